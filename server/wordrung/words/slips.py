"""The words that a misspelling is near to, and the kinds of slip that would lead to it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from evp_index.index import Index

Features = dict[str, float]

COMMON_SLIP = 2.3
"""The Zipf value above which a string that no dictionary has is in wide use."""

_VOWELS = "aeiouy"
_ALIKE = (_VOWELS, "cksq", "szx", "pb", "fv", "vw", "gj", "dt", "mn", "tsc", "wu")
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"ph", "f"),
        (r"(?:ss|t|sh|c)(?=i[oae])|ch|sh", "x"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"ck|c|q", "k"),
        (r"gh|(?<=.)[aeiouyhw]", ""),
        (r"^[aeiou]", "a"),
        (r"(.)\1", r"\1"),
    )
]
_SHORTLIST = 10
_LONGEST_WORD = 24


class Neighbours:
    def __init__(self, index: Index) -> None:
        self._index = index

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for word in self._index.corrections:
            words[word[0]].append(word)
        return words

    def of(self, word: str) -> dict[str, Features]:
        """The likeliest intended words, each with what is known of it apart from any sentence."""
        if not 1 < len(word) <= _LONGEST_WORD:
            return {}
        near = dict(self._near(word))
        near.pop(word, None)
        ranked = sorted(near, key=lambda other: (2 * near[other] - self._zipf(other), other))
        found = {other: self._features(word, other) for other in ranked[:_SHORTLIST]}
        if irregular := self._index.written(word).regular_for:
            found[irregular] = {"irregular": 1, "frequency": self._zipf(irregular)}
        for cut in range(1, len(word) - 1):
            parts = word[:cut], word[cut:]
            if (count := self._index.pair_count(*parts)) > 1:
                commonness = min(map(self._zipf, parts))
                found[" ".join(parts)] = {
                    "no_space": 1,
                    "pair": math.log(count),
                    "frequency": commonness,
                }
        return found

    def _near(self, word: str) -> Iterator[tuple[str, float]]:
        most = 1 if len(word) < 4 else 2 if len(word) < 6 else 3 if len(word) < 9 else 4
        initials = {word[1], *(letter for alike in _ALIKE if word[0] in alike for letter in alike)}
        for initial in {word[0], *initials}:
            limit = most if initial == word[0] else min(most, 1 + (len(word) > 5) + (len(word) > 8))
            choices = self._by_initial.get(initial, [])
            for other, distance, _ in process.extract(
                word, choices, scorer=OSA.distance, score_cutoff=limit, limit=40
            ):
                yield other, distance

    def _zipf(self, word: str) -> float:
        return self._index.written(word).zipf

    def _features(self, word: str, other: str) -> Features:
        features: Features = defaultdict(float)
        edits = Levenshtein.editops(other, word)
        for edit in edits:
            features[_slip(edit.tag, other, edit.src_pos, word, edit.dest_pos)] += 1
        features["swapped"] = len(edits) - OSA.distance(word, other)
        features["same_letters"] = sorted(word) == sorted(other)
        features["same_sound"] = _sound(word) == _sound(other)
        features["other_initial"] = word[0] != other[0]
        features["other_ending"] = word[-1] != other[-1]
        features["other_inflection"] = _inflection(word) != _inflection(other)
        features["slips_a_letter"] = len(edits) / len(word)
        features["frequency"] = self._zipf(other)
        # A misspelling that many people make is a small one.
        is_small = OSA.distance(word, other) == 1 and word[0] == other[0] and word[-1] == other[-1]
        features["far_from_common"] = 0 if is_small else max(self._zipf(word) - COMMON_SLIP, 0)
        return features


def _inflection(word: str) -> str:
    return next((ending for ending in ("ss", "s", "d", "ing", "ly") if word.endswith(ending)), "")


def _slip(edit: str, meant: str, at: int, typed: str, typed_at: int) -> str:
    if edit == "replace":
        pair = meant[at] + typed[typed_at]
        if all(letter in _VOWELS for letter in pair):
            return "wrong_vowel"
        if any(pair[0] in alike and pair[1] in alike for alike in _ALIKE):
            return "wrong_alike"
        return "wrong_key" if any(pair in row or pair[::-1] in row for row in _ROWS) else "wrong"
    change, word, place = ("lost", meant, at) if edit == "delete" else ("extra", typed, typed_at)
    if word[place] * 2 in word[max(place - 1, 0) : place + 2]:
        return f"{change}_double"
    return f"{change}_vowel" if word[place] in _VOWELS else f"{change}_consonant"


@lru_cache(8_000)
def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word
