"""Spending the few diagnostics on what matters: repeated basic words, linkers and vague words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from evp_index.levels import Level
from evp_index.records import Entry
from wordrung.advice.suggestions import SAFE, Adviser, Suggestion, surroundings
from wordrung.advice.surroundings import Surroundings
from wordrung.pipeline.results import Passage, Word
from wordrung.words.readings import Kind

WORDS_A_FINDING = 34
"""Keeps this advice to at most 3 in 100 words."""

_TOO_OFTEN = 3
_VAGUE = frozenset(
    "good,bad,nice,big,great,thing,stuff,get,a lot of,lots of,a lot,very,really".split(",")
)


class Repeat(Struct, frozen=True):
    start: int
    end: int
    headword: str
    count: int
    """Uses so far, or 1 for a word that is only vague."""
    suggestions: list[Suggestion]


def worth_mentioning(
    passage: Passage, earlier: Sequence[Passage], theme: frozenset[str], adviser: Adviser
) -> list[Repeat]:
    allowed = sum(len(line.words) for line in passage) // WORDS_A_FINDING
    if not allowed:
        return []
    counts = Counter(entry for before in earlier for _, _, entry in _open_to_change(before, theme))
    wanted = []
    for around, word, entry in _open_to_change(passage, theme):
        counts[entry] += 1
        if counts[entry] >= _TOO_OFTEN:
            wanted.append((counts[entry], around, word, entry))
        elif entry.sense.headword in _VAGUE:
            wanted.append((1, around, word, entry))
    found: list[Repeat] = []
    for count, around, word, entry in sorted(wanted, key=lambda item: -item[0]):
        offered = {repeat.suggestions[0].entry for repeat in found}
        suggestions = _urged(adviser, around, word.token, count > 1)
        if fresh := [
            s
            for s in suggestions
            if s.entry not in offered and s.entry.sense.headword not in _VAGUE
        ]:
            end = around.line.unit(word)[-1].end
            found.append(Repeat(word.start, end, entry.sense.headword, count, fresh))
            if len(found) == allowed:
                break
    return found


@lru_cache(16)
def _open_to_change(
    passage: Passage, theme: frozenset[str]
) -> list[tuple[Surroundings, Word, Entry]]:
    return [
        (around, word, word.entry)
        for around in surroundings(passage)
        for word in around.line.words
        if word.entry and word.is_first and _could_vary(word, theme)
    ]


@lru_cache(256)
def _urged(adviser: Adviser, around: Surroundings, token: int, level_too: bool) -> list[Suggestion]:
    """Kept, since a keystroke changes the counts in the next few paragraphs but not their words."""
    return adviser.suggest(around, around.words[token], level_too=level_too, least=SAFE)


def _could_vary(word: Word, theme: frozenset[str]) -> bool:
    """A repeated noun is nearly always the topic, and varying it would only confuse."""
    if word.entry is None or word.is_copied or not word.entry.sense.alternatives:
        return False
    sense = word.entry.sense
    if "linker" in sense.labels or sense.headword in _VAGUE:
        return True
    is_basic = word.kind is Kind.CONTENT and sense.level <= Level.B1
    return is_basic and sense.pos != "noun" and sense.headword not in theme
