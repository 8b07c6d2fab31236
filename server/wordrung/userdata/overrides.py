"""Where the user has had the last word."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from evp_index.files import successors
from wordrung.home import data_folder
from wordrung.userdata import files
from wordrung.words.tokens import Token

_WORDS_EACH_SIDE = 3


class Overrides(files.Stored, frozen=True):
    senses: dict[str, str] = {}
    """The sense meant, by the word among its neighbours: `the plan [worked] well`."""
    names: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    """Senses that the class knows, whatever their level, and words to leave as they are spelt."""
    muted: frozenset[str] = frozenset()
    """Senses for which no replacement is wanted."""


def place_of(tokens: Sequence[Token], at: int) -> str:
    """Names a use of a word in a way that outlasts edits elsewhere in its sentence."""
    before = [token.norm for token in tokens[max(at - _WORDS_EACH_SIDE, 0) : at]]
    after = [token.norm for token in tokens[at + 1 : at + 1 + _WORDS_EACH_SIDE]]
    return " ".join([*before, f"[{tokens[at].norm}]", *after])


def overrides_file() -> Path:
    return data_folder() / "overrides.json"


def load_overrides() -> Overrides:
    stored, renamed = files.load(overrides_file(), Overrides), successors()
    return Overrides(
        {place: renamed.get(sense, sense) for place, sense in stored.senses.items()},
        frozenset(name.lower() for name in stored.names),
        frozenset(renamed.get(sense, sense) for sense in stored.known),
        frozenset(renamed.get(sense, sense) for sense in stored.muted),
    )


def choose_sense(place: str, sense_id: str) -> None:
    files.change(
        overrides_file(), Overrides, lambda o: replace(o, senses=o.senses | {place: sense_id})
    )


def add_to(list_name: str, item: str) -> None:
    """`list_name` is `names`, `known` or `muted`."""
    files.change(
        overrides_file(),
        Overrides,
        lambda o: replace(o, **{list_name: getattr(o, list_name) | {item}}),
    )
