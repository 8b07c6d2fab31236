"""What a whole document shows that one sentence cannot."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from evp_index.index import Index
from evp_index.levels import Level
from wordrung.senses.selector import Scored
from wordrung.words import names
from wordrung.words.readings import Kind


class Evidence(Struct, frozen=True):
    """What one paragraph shows, and the words that it would like to know more about."""

    names: frozenset[str]
    words: frozenset[str]
    counts: dict[str, int]
    questions: frozenset[str]


class Context(Struct, frozen=True):
    """The document's answers to one paragraph's questions."""

    names: frozenset[str] = frozenset()
    """Seen where a capital can only mean a name, and never in lower case."""
    words: frozenset[str] = frozenset()
    """Seen in lower case, rightly spelt."""
    ceiling: Level = Level.C2
    """Rare senses above this level would be a surprise in this text."""
    is_english: bool = True


def gather(sentences: Iterable[Scored], index: Index) -> Evidence:
    seen_names, words, questions = set(), set(), set()
    counts: Counter[str] = Counter()
    for scored in sentences:
        counts["english" if scored.is_english else "foreign"] += len(scored.tokens)
        for reading in scored.readings:
            token = scored.tokens[at := reading.tokens[0]]
            if len(reading.tokens) > 1:
                continue
            if reading.weight < 1 or not token.text.islower():
                questions.add((reading.correction or token.norm).lower())
            if reading.kind is Kind.NAME:
                is_sign = token.text[0].isupper() and not names.opens(scored.tokens, at)
                if is_sign and reading.weight > 0.5 and not reading.correction:
                    seen_names.add(token.norm)
            elif reading.weight == 1 and reading.candidates.entries and not reading.correction:
                if token.text.islower():
                    words.add(token.norm)
                counts["words"] += 1
                counts["advanced"] += reading.candidates.entries[0].sense.level >= Level.B2
                counts[index.written(token.norm).variety] += 1
    return Evidence(frozenset(seen_names), frozenset(words), counts, frozenset(questions))


@dataclass
class Tally:
    """The evidence of all paragraphs, kept up to date as they come and go."""

    names: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, evidence: Evidence) -> None:
        self.names.update(evidence.names)
        self.words.update(evidence.words)
        self.counts.update(evidence.counts)

    def remove(self, evidence: Evidence) -> None:
        for counter, gone in ((self.names, evidence.names), (self.words, evidence.words)):
            for word in gone:
                counter[word] -= 1
                if not counter[word]:
                    del counter[word]
        self.counts.subtract(evidence.counts)

    @property
    def is_english(self) -> bool:
        return self.counts["foreign"] <= self.counts["english"]

    @property
    def variety(self) -> str:
        return "American" if self.counts["American"] > self.counts["British"] else "British"

    @property
    def ceiling(self) -> Level:
        """Until there is enough text to judge by, it counts as middling."""
        advanced = (self.counts["advanced"] + 2) / (self.counts["words"] + 25)
        return Level.B1 if advanced < 0.04 else Level.B2 if advanced < 0.08 else Level.C2

    def context(self, evidence: Evidence) -> Context:
        words = frozenset(filter(self.words.__contains__, evidence.questions))
        seen_names = frozenset(filter(self.names.__contains__, evidence.questions))
        return Context(seen_names - words, words, self.ceiling, self.is_english)
