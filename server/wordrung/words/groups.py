"""The readings of several tokens together: phrases, compounds, split words and confusions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from evp_index.confusions import Confusion
from evp_index.index import Index
from evp_index.inflection import Form, paradigm
from wordrung.words.readings import NO_CANDIDATES, Candidates, Reading
from wordrung.words.single import Singles
from wordrung.words.tokens import Token

CERTAIN = 1.0

_SUREST_PHRASE = 0.99
_NEVER_A_FIRST_PART = frozenset(
    "a i the no to in on he we me be so as at or of do go am is it us an for not per".split()
)
_JOINED_BEATS_CHANCE_BY = 2.2


class Groups:
    def __init__(self, index: Index, singles: Singles) -> None:
        self._index = index
        self._singles = singles
        self._phrase = lru_cache(8_000)(self._phrase_candidates)

    def readings(self, tokens: Sequence[Token], words: Sequence[str]) -> Iterator[Reading]:
        """`words` are the tokens as meant: with misspellings put right."""
        phrases: dict[tuple[int, ...], set[int]] = defaultdict(set)
        for template, places in self._index.matches(words):
            if template.confusion:
                yield self._confusion(template.confusion, places, words)
            elif len(places) > 1 or len(template.pattern) > 1:
                phrases[places].update(template.numbers)
        for places, numbers in phrases.items():
            candidates, weight = self._phrase(frozenset(numbers))
            yield Reading(places, weight, candidates, candidates.priors, is_phrase=True)
        yield from self._joined(tokens)

    def _phrase_candidates(self, numbers: frozenset[int]) -> tuple[Candidates, float]:
        entries = [self._index.entry(number) for number in sorted(numbers)]
        weight = min(sum(entry.sense.share for entry in entries) / 100, _SUREST_PHRASE)
        return Candidates.of([(e, Form.BASE, e.sense.share) for e in entries]), weight

    def _confusion(
        self, confusion: Confusion, places: tuple[int, ...], words: Sequence[str]
    ) -> Reading:
        wrong = self._singles.candidates(words[places[0]])
        meant = " ".join(
            self._inflected_like(word.rstrip("*"), wrong) if word.endswith("*") else word
            for word in confusion.correction.split()
        )
        candidates = self._singles.candidates(meant.lower()) if meant else NO_CANDIDATES
        return Reading(
            tuple(range(places[0], places[-1] + 1)),
            CERTAIN,
            candidates,
            candidates.priors,
            correction=meant,
            note=confusion.note,
        )

    def _inflected_like(self, headword: str, wrong: Candidates) -> str:
        senses = sorted(self._index.senses_of(headword), key=lambda entry: -entry.sense.share)
        for entry in senses:
            for other, form in zip(wrong.entries, wrong.forms, strict=True):
                if other.sense.pos == entry.sense.pos:
                    return paradigm(entry.sense).get(form, (headword,))[0]
        return headword

    def _joined(self, tokens: Sequence[Token]) -> Iterator[Reading]:
        written = self._index.written
        for at in range(1, len(tokens)):
            first, second = tokens[at - 1].norm, tokens[at].norm
            if tokens[at].hyphenated:
                if not tokens[at - 1].hyphenated:
                    yield from self._hyphenated(tokens, at - 1)
            elif (whole := written(first + second)).uses and self._is_split(first, second):
                by_chance = written(first).zipf + written(second).zipf - 9
                if whole.zipf > by_chance + _JOINED_BEATS_CHANCE_BY and tokens[at].text.islower():
                    found = self._singles.candidates(first + second)
                    yield Reading((at - 1, at), 0.9, found, found.priors, correction=first + second)

    def _is_split(self, first: str, second: str) -> bool:
        return (
            first not in _NEVER_A_FIRST_PART
            and (first + second).isalpha()
            and min(len(first), len(second)) > 1
            and not self._index.pair_count(first, second)
        )

    def _hyphenated(self, tokens: Sequence[Token], start: int) -> Iterator[Reading]:
        end = start + 1
        while end < len(tokens) and tokens[end].hyphenated:
            end += 1
        parts = [token.norm for token in tokens[start:end]]
        for whole in ("-".join(parts), "".join(parts)):
            written = self._index.written(whole)
            has_affix = not self._index.written(parts[0]).uses
            if written.uses or (written.stem and has_affix):
                found = self._singles.candidates(whole)
                yield Reading(tuple(range(start, end)), CERTAIN, found, found.priors)
                return
