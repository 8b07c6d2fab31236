"""Which column holds what: by the header if there is one, and otherwise by the contents."""

import re
from collections.abc import Callable, Sequence

from evp_index.files import COLUMNS
from evp_index.levels import Level
from evp_index.sense import CLASSES

Columns = dict[str, int]

_HEADERS = {name: name for name in (*COLUMNS, "topic")} | {
    **dict.fromkeys(["baseword", "word", "words", "lemma", "term", "vocabulary"], "headword"),
    **dict.fromkeys(["cefr", "cefrlevel"], "level"),
    **dict.fromkeys(["partofspeech", "wordclass"], "pos"),
    "meaning": "definition",
    "example": "examples",
}
_CLASSES = {name: name for name in CLASSES} | {
    "n": "noun",
    "v": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "prep": "preposition",
    "pron": "pronoun",
    "conj": "conjunction",
    "det": "determiner",
    "interjection": "exclamation",
    "phrasal verb": "verb",
    "modal verb": "modal",
    "auxiliary verb": "auxiliary",
    "phrase": "",
    "idiom": "",
}


def word_class(cell: str) -> str | None:
    """Empty for a phrase, which may act as anything. None if the cell names no class."""
    return _CLASSES.get(cell.lower().rstrip("."))


def level_in(cell: str) -> Level | None:
    return Level.__members__.get(cell.upper().rstrip("+"))


def by_header(cells: Sequence[str]) -> Columns | None:
    names = [_HEADERS.get(re.sub(r"[\W_]", "", cell.lower())) for cell in cells]
    columns = {name: at for at, name in reversed(list(enumerate(names))) if name}
    return columns if {"headword", "level"} <= columns.keys() else None


def by_contents(rows: Sequence[Sequence[str]]) -> Columns | None:
    width = max(map(len, rows), default=0)
    free = {at: [row[at] for row in rows if at < len(row) and row[at]] for at in range(width)}
    columns: Columns = {}

    def claim(name: str, fits: Callable[[str], object], filled: float = 0) -> None:
        for at, cells in free.items():
            if (
                len(cells) > filled * len(rows)
                and sum(bool(fits(c)) for c in cells) > len(cells) * 0.6
            ):
                columns[name] = at
                del free[at]
                return

    claim("level", level_in, filled=0.5)
    claim("headword", lambda cell: any(map(str.isalpha, cell)), filled=0.5)
    claim("pos", lambda cell: word_class(cell) is not None)
    claim("guideword", str.isupper)
    claim("definition", lambda cell: cell.count(" ") > 2)
    claim("topic", lambda cell: cell[0].islower() and "/" not in cell)
    return columns if {"headword", "level"} <= columns.keys() else None
