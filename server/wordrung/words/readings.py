"""What one or more tokens might be."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from evp_index.inflection import Form
from evp_index.records import Entry
from evp_index.sense import CLOSED_CLASSES


class Kind(StrEnum):
    CONTENT = "content"
    FUNCTION = "function"
    NAME = "name"
    NUMBER = "number"
    UNKNOWN = "unknown"


class Candidates(Struct, frozen=True, eq=False):
    """The senses that a written form or a phrase can have. One value serves every occurrence."""

    entries: tuple[Entry, ...] = ()
    forms: tuple[Form, ...] = ()
    priors: tuple[float, ...] = ()

    @classmethod
    def of(cls, found: Sequence[tuple[Entry, Form, float]]) -> "Candidates":
        total = sum(weight for _, _, weight in found)
        ranked = sorted(found, key=lambda item: -item[2])
        return cls(
            tuple(entry for entry, _, _ in ranked),
            tuple(form for _, form, _ in ranked),
            tuple(weight / total for _, _, weight in ranked),
        )


NO_CANDIDATES = Candidates()


class Reading(Struct, frozen=True, gc=False):
    tokens: tuple[int, ...]
    weight: float
    """For one token, the probability among its readings; for several, that they belong together."""
    candidates: Candidates = NO_CANDIDATES
    probabilities: Sequence[float] = ()
    """One for each candidate: its prior, until a selector has looked at the sentence."""
    kind: Kind = Kind.UNKNOWN
    """What the tokens are if there is no candidate."""
    is_phrase: bool = False
    correction: str | None = None
    note: str = ""
    """Why a real word is a mistake here."""
    is_refined: bool = False
    """The LLM has been asked about it."""


def kind_of(entry: Entry) -> Kind:
    sense = entry.sense
    if sense.pos == "number":
        return Kind.NUMBER
    is_content = sense.pos not in CLOSED_CLASSES and sense.headword not in ("be", "not")
    return Kind.CONTENT if is_content else Kind.FUNCTION
