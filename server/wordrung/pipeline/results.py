"""What analysis gives: plain, immutable values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from evp_index.index import Index
from evp_index.inflection import Form
from evp_index.levels import Level
from evp_index.records import Entry
from wordrung.prose.sentences import Sentence
from wordrung.senses.selector import Scored
from wordrung.senses.vectors import Packed
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides
from wordrung.words.readings import Kind, Reading

SURE_OF_LEVEL = 0.6


class Word(Struct, frozen=True, gc=False):
    start: int
    end: int
    text: str
    kind: Kind
    reading: Reading
    token: int
    entry: Entry | None = None
    level: Level | None = None
    form: Form = Form.BASE
    confidence: float = 1.0
    """The probability that the sense is right."""
    level_confidence: float = 1.0
    phrase: int | None = None
    """Where the phrase that the word belongs to starts."""
    correction: str | None = None
    is_copied: bool = False
    """The task's prompt has it too."""

    @property
    def sense(self) -> str | None:
        return (self.entry and self.entry.id) or None

    @property
    def is_sure(self) -> bool:
        return self.level_confidence >= SURE_OF_LEVEL

    @property
    def is_first(self) -> bool:
        """False for the later words of a phrase, so that it counts once."""
        return self.phrase in (None, self.start)


class Line(Struct, frozen=True, eq=False):
    """A sentence with its words."""

    sentence: Sentence
    scored: Scored
    words: tuple[Word, ...]
    offset: int
    """Where the sentence's paragraph starts."""

    def span(self, first_token: int = 0, last_token: int = -1) -> tuple[int, int]:
        tokens = self.scored.tokens
        start, end = self.sentence.span(tokens[first_token].start, tokens[last_token].end)
        return self.offset + start, self.offset + end

    def unit(self, word: Word) -> list[Word]:
        """The word, or all the words of its phrase."""
        return [word] if word.phrase is None else [w for w in self.words if w.phrase == word.phrase]


Passage = tuple[Line, ...]
"""A paragraph's sentences."""


@dataclass(frozen=True)
class Analysis:
    text: str
    settings: Settings
    index: Index
    overrides: Overrides
    passages: tuple[Passage, ...]
    selector: str
    """The one that really answered, which may not be the one asked for."""
    lang: str
    variety: str
    """`British` or `American`: the spelling that the text mostly uses."""
    notices: tuple[str, ...]
    sense_vectors: Packed | None

    @property
    def has_levels(self) -> bool:
        return self.lang == self.index.lang

    def lines(self) -> Iterator[Line]:
        return (line for passage in self.passages for line in passage)

    @cached_property
    def words(self) -> list[Word]:
        return [word for line in self.lines() for word in line.words]
