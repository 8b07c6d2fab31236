"""A guess at the level of a real word that the lexicon lacks."""

import re
from collections.abc import Callable, Iterator

from evp_index.levels import Level

_PREFIXES = ("un", "re", "non", "dis", "mis", "over", "under", "pre", "anti", "in", "im")
_SUFFIXES = {
    "adverb": ("ly", "ally"),
    "adjective": ("able", "ful", "less", "ish", "ous", "ive", "al", "ic", "ed", "ing", "y"),
    "verb": ("ise", "ize", "ify"),
    "noun": ("ness", "ment", "er", "or", "ist", "ism", "ity", "ion", "ation", "ship", "s"),
}
_BY_FREQUENCY = ((4.0, Level.B2), (3.2, Level.C1))


def estimate_level(word: str, zipf: float, lowest_level: Callable[[str], Level | None]) -> Level:
    """The lexicon holds what is taught up to B1, so nothing outside it is put below B2."""
    level = next((level for least, level in _BY_FREQUENCY if zipf >= least), Level.C2)
    family = [found for relative in _relatives(word) if (found := lowest_level(relative))]
    return Level(max(min(level, min(family) + 2), Level.B2)) if family else level


def estimate_pos(word: str) -> str:
    endings = (
        (len(end), pos) for pos, ends in _SUFFIXES.items() for end in ends if word.endswith(end)
    )
    return max(endings, default=(0, "noun"))[1]


def _relatives(word: str) -> Iterator[str]:
    for prefix in _PREFIXES:
        if word.startswith(prefix) and len(word) > len(prefix) + 3:
            yield word.removeprefix(prefix)
    for suffix in (suffix for suffixes in _SUFFIXES.values() for suffix in suffixes):
        if word.endswith(suffix) and len(stem := word.removesuffix(suffix)) > 3:
            yield from (stem, stem + "e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem))
