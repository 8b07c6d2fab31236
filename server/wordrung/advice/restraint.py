"""Spending the few diagnostics on what matters: repeated basic words, linkers and vague words."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from evp_index.levels import Level
from wordrung.advice.suggestions import SAFE, Adviser, Suggestion, surroundings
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
    counts = Counter(w.entry for p in earlier for line in p for w in line.words if w.is_first)
    wanted = []
    for around in surroundings(passage):
        for word in around.line.words:
            if word.entry and word.is_first:
                counts[word.entry] += 1
                is_repeated = counts[word.entry] >= _TOO_OFTEN and _could_vary(word, theme)
                if is_repeated or (word.entry.sense.headword in _VAGUE and not word.is_copied):
                    wanted.append(
                        (counts[word.entry] if is_repeated else 1, around, word, word.entry)
                    )
    found: list[Repeat] = []
    for count, around, word, entry in sorted(wanted, key=lambda item: -item[0]):
        offered = {repeat.suggestions[0].entry for repeat in found}
        suggestions = adviser.suggest(around, word, level_too=count > 1)
        if fresh := [
            s
            for s in suggestions
            if s.entry not in offered and s.safety >= SAFE and s.entry.sense.headword not in _VAGUE
        ]:
            end = around.line.unit(word)[-1].end
            found.append(Repeat(word.start, end, entry.sense.headword, count, fresh))
            if len(found) == allowed:
                break
    return found


def _could_vary(word: Word, theme: frozenset[str]) -> bool:
    """A repeated noun is nearly always the topic, and varying it would only confuse."""
    if word.entry is None or word.is_copied:
        return False
    sense = word.entry.sense
    if "linker" in sense.labels or sense.headword in _VAGUE:
        return True
    is_basic = word.kind is Kind.CONTENT and sense.level <= Level.B1
    return is_basic and sense.pos != "noun" and sense.headword not in theme
