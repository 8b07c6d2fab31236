"""How a text's content words spread over the levels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evp_index.levels import Level
from wordrung.pipeline.results import Word
from wordrung.userdata.overrides import Overrides
from wordrung.words.readings import Kind


@dataclass(frozen=True, slots=True)
class Profile:
    counts: dict[Level, int]
    length: int
    """All the text's words, of any kind."""

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def shares(self) -> dict[Level, float]:
        return {level: count / (self.total or 1) for level, count in self.counts.items()}

    @property
    def of_all_words(self) -> dict[Level, float]:
        """The level shares of Bannò, Knill and Gales (2025), which divide by the text's length."""
        return {level: count / (self.length or 1) for level, count in self.counts.items()}

    @property
    def composite(self) -> float:
        """Their naive score: those shares weighted from 1 for A1 to 6 for C2."""
        return sum(level * share for level, share in self.of_all_words.items())


def earns_credit(word: Word) -> bool:
    """A phrase counts once. A mistake, or a word copied from the prompt, does not count."""
    is_own = word.correction is None and not word.is_copied
    return word.kind is Kind.CONTENT and word.is_first and is_own


def profile(words: Sequence[Word]) -> Profile:
    counts = Counter(word.level for word in words if earns_credit(word))
    return Profile({level: counts[level] for level in Level}, len(words))


def is_beyond(word: Word, target: Level, overrides: Overrides) -> bool:
    """Whether a class at the target would not know the word."""
    if word.entry is None or word.level is None or word.level <= target:
        return False
    return (word.sense or word.entry.sense.headword) not in overrides.known


def coverage(words: Iterable[Word], target: Level, overrides: Overrides) -> float:
    """The part of all running words that a class at the target can read. Names and numbers count."""
    flags = [word.kind is Kind.UNKNOWN or is_beyond(word, target, overrides) for word in words]
    return 1 - sum(flags) / len(flags) if flags else 1.0
