"""One meaning of a word or phrase: a line of the lexicon."""

import re
from dataclasses import dataclass

from evp_index.levels import Level

CONTENT_CLASSES = ("noun", "verb", "adjective", "adverb")
CLOSED_CLASSES = (
    "pronoun",
    "determiner",
    "preposition",
    "conjunction",
    "modal",
    "auxiliary",
    "exclamation",
    "number",
)
CLASSES = CONTENT_CLASSES + CLOSED_CLASSES

_ALTERNATIVE = re.compile(r"(\?)?([^#(]+?)(?:#([^(]+?))?(?: *\(\+(.+)\))?")
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


@dataclass(frozen=True, slots=True)
class Sense:
    """The fields are the lexicon's columns, in order."""

    headword: str
    pos: str
    guideword: str
    level: Level
    share: int = 100
    forms: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    grammar: tuple[str, ...] = ()
    collocations: tuple[str, ...] = ()
    definition: str = ""
    gloss: str = ""
    examples: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.headword}|{self.pos}|{self.guideword}"

    @property
    def is_phrase(self) -> bool:
        return " " in self.headword


@dataclass(frozen=True, slots=True)
class Alternative:
    """A replacement for a sense, written `fulfil#DO (+need, requirement)`."""

    headword: str
    guideword: str = ""
    partners: tuple[str, ...] = ()
    is_loose: bool = False
    """Written with a `?` in front: it fits most sentences, but the writer must judge."""

    @classmethod
    def parse(cls, text: str) -> "Alternative":
        if not (match := _ALTERNATIVE.fullmatch(text)):
            raise ValueError(f"{text!r} is not of the form word#GUIDEWORD (+partner, partner)")
        mark, headword, guideword, listed = match.groups("")
        partners = tuple(partner.strip(" +") for partner in listed.split(",") if partner)
        return cls(headword, guideword, partners, bool(mark))

    def names(self, sense: Sense, pos: str) -> bool:
        """Whether this, given as an alternative for a `pos`, points to the sense."""
        same_word = (sense.headword, sense.pos) == (self.headword, pos)
        return same_word and self.guideword in ("", sense.guideword)

    def __str__(self) -> str:
        pin = f"#{self.guideword}" if self.guideword else ""
        limit = f" (+{', '.join(self.partners)})" if self.partners else ""
        return "?" * self.is_loose + self.headword + pin + limit


def unbracket(example: str) -> tuple[str, list[tuple[int, int]]]:
    """An example as plain text, with the spans that its brackets held."""
    spans = [
        (match.start() - 2 * before, match.end() - 2 * before - 2)
        for before, match in enumerate(_BRACKETED.finditer(example))
    ]
    return _BRACKETED.sub(r"\1", example), spans
