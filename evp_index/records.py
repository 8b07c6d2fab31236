"""What the compiled index stores."""

from msgspec import Struct

from evp_index.confusions import Confusion
from evp_index.inflection import Form
from evp_index.patterns import Literal, Slot
from evp_index.sense import Sense

OPEN = "open"


class Entry(Struct, frozen=True, array_like=True, cache_hash=True):
    """A sense as one lexicon gives it."""

    sense: Sense
    id: str
    """The sense's id, or that of the imported row which set its level. Empty if estimated."""
    lexicon: str = OPEN
    number: int = -1
    """The place in the compiled index; an estimated sense has none."""

    @property
    def is_estimated(self) -> bool:
        return self.number < 0


class Use(Struct, frozen=True, array_like=True):
    """One way to read a written form."""

    number: int
    form: Form
    part: float
    """The part of the form's uses that are this sense."""


class Written(Struct, frozen=True, array_like=True):
    """All that is known of a string in lower case."""

    zipf: float = 0.0
    uses: tuple[Use, ...] = ()
    stem: str = ""
    """For a real word, its uninflected form."""
    is_name: bool = False
    is_foreign: bool = False
    regular_for: str = ""
    """The form that a learner means by this one: *children* for *childs*."""
    variety: str = ""
    """`British` or `American`, if only one of them spells it so."""


class Template(Struct, frozen=True, array_like=True):
    """A pattern with the senses that it may stand for, or the mistake that it shows."""

    pattern: tuple[Literal | Slot, ...]
    numbers: tuple[int, ...] = ()
    confusion: Confusion | None = None
