"""What a report on one text says, ready for a template."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from evp_index.levels import Level
from evp_index.records import Entry
from wordrung.advice.findings import Finding, Topic, all_findings
from wordrung.measures.cohesion import likeness
from wordrung.measures.estimate import Estimate
from wordrung.measures.overall import estimate_for, notices_for
from wordrung.measures.profile import Profile, coverage, earns_credit, is_beyond, profile
from wordrung.measures.repetition import repeated
from wordrung.pipeline.results import Analysis, Line, Passage, Word
from wordrung.words.readings import Kind

_MOST_STRENGTHS = 8
_HARDEST = 3


class Stretch(NamedTuple):
    """Some of the text, which is one word if `word` is given."""

    text: str
    word: Word | None = None
    is_coloured: bool = False
    is_labelled: bool = False


@dataclass(frozen=True)
class Overview:
    name: str
    analysis: Analysis

    @property
    def title(self) -> str:
        """A page is handed on, so it does not show where the file was kept."""
        return PurePath(self.name).name

    @property
    def is_reading(self) -> bool:
        return self.analysis.settings.mode == "reading"

    @property
    def target(self) -> Level:
        return self.analysis.settings.target

    @cached_property
    def estimate(self) -> Estimate | None:
        return estimate_for(self.analysis)

    @property
    def notices(self) -> tuple[str, ...]:
        return notices_for(self.analysis)

    @cached_property
    def profile(self) -> Profile:
        return profile(self.analysis.words)

    @cached_property
    def coverage(self) -> float:
        return coverage(self.analysis.words, self.target, self.analysis.overrides)

    @cached_property
    def findings(self) -> list[Finding]:
        return [f for f in all_findings(self.analysis) if f.topic is not Topic.LEVEL]

    @cached_property
    def mistakes(self) -> list[Word]:
        return [word for word in self.analysis.words if word.correction is not None]

    @cached_property
    def senses(self) -> dict[Entry, Word]:
        """Each sense that earns credit, with its first use."""
        words = reversed(self.analysis.words)
        return {w.entry: w for w in words if w.entry and earns_credit(w) and w.is_sure}

    def strengths(self) -> list[Word]:
        listed = (word for entry, word in self.senses.items() if not entry.is_estimated)
        best = sorted(listed, key=lambda word: (-(word.level or 0), word.start))
        return [
            word
            for word in best[:_MOST_STRENGTHS]
            if (word.level or 0) >= max(self.target - 1, Level.A2)
        ]

    def repeated(self) -> list[tuple[Entry, int, list[Entry]]]:
        return [
            (entry, count, self.instead_of(entry)) for entry, count in repeated(self.analysis.words)
        ]

    def instead_of(self, entry: Entry) -> list[Entry]:
        found = self.analysis.index.alternatives(entry.sense)
        free = (new for alternative, new in found if not alternative.partners)
        return [new for new in free if new.sense.level <= self.target + 1][:3]

    def glossary(self) -> list[Word]:
        words = (w for w in reversed(self.analysis.words) if w.is_first and self._is_beyond(w))
        firsts = {word.entry: word for word in words if word.correction is None}
        return sorted(
            firsts.values(), key=lambda w: w.entry.sense.headword.lower() if w.entry else ""
        )

    def hardest(self) -> list[Line]:
        def burden(line: Line) -> float:
            steps = sum(
                (word.level or 0) - self.target for word in line.words if self._is_beyond(word)
            )
            return steps and steps + len(line.words) / 10

        return [
            line
            for line in sorted(self.analysis.lines(), key=burden, reverse=True)[:_HARDEST]
            if burden(line)
        ]

    def flow(self) -> list[tuple[Line, float]]:
        """Each sentence after the first, with its likeness to the one before."""
        pairs = ((line, likeness(before, line)) for before, line in pairwise(self.analysis.lines()))
        return [(line, value) for line, value in pairs if value is not None]

    def paragraphs(self) -> Iterator[Passage]:
        return (passage for passage in self.analysis.passages if passage)

    def stretches(self, line: Line) -> Iterator[Stretch]:
        """A sentence without its markup."""
        text, tokens, done = line.sentence.text, line.scored.tokens, 0
        for word in line.words:
            last = word.token if word.phrase is not None else word.reading.tokens[-1]
            start, end = tokens[word.token].start, tokens[last].end
            is_open_class = word.kind is Kind.CONTENT or word.phrase is not None
            level = word.level if is_open_class and word.correction is None else None
            is_last = word is line.unit(word)[-1]
            yield Stretch(text[done:start])
            yield Stretch(
                text[start:end],
                word,
                bool(level and level >= self.target),
                bool(level and level > self.target and is_last),
            )
            done = end
        yield Stretch(text[done:])

    def _is_beyond(self, word: Word) -> bool:
        return is_beyond(word, self.target, self.analysis.overrides)
