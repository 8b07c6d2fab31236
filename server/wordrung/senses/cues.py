"""Signs in the words themselves of which sense is meant, or that a match is really the phrase."""

import math
from collections.abc import Sequence
from functools import lru_cache

from evp_index.index import Index
from evp_index.notation import PREPOSITIONS
from evp_index.patterns import POSSESSIVES
from wordrung.words.propose import Proposal
from wordrung.words.readings import Candidates, Reading

_OPENS_A_NOUN_PHRASE = POSSESSIVES | {"a", "an", "the", "this", "these", "that", "those"}
_PRONOUNS = frozenset(["me", "you", "him", "her", "it", "us", "them"])


_REACH = 4
_TOO_COMMON = 6.3  # Zipf


def sense_cues(
    proposal: Proposal, readings: Sequence[Reading], starts: Sequence[int], index: Index
) -> tuple[list[int], list[int]]:
    """The rows of candidates that have a collocate nearby, and their own preposition next."""
    stems = [index.written(word).stem or word for word in proposal.words]
    collocates, grammar = [], []
    for reading, start in zip(readings, starts, strict=False):
        if len(reading.probabilities) > 1:
            partners, prepositions = _signs(reading.candidates, index)
            first, after = reading.tokens[0], reading.tokens[-1] + 1
            for stem in partners.keys() & stems[max(first - _REACH, 0) : after + _REACH]:
                collocates += [start + at for at in partners[stem]]
            for word in prepositions.keys() & proposal.words[after : after + 1]:
                grammar += [start + at for at in prepositions[word]]
    return collocates, grammar


@lru_cache(8_000)
def _signs(candidates: Candidates, index: Index) -> tuple[dict[str, bytes], dict[str, list[int]]]:
    partners: dict[str, list[int]] = {}
    prepositions: dict[str, list[int]] = {}
    for at, entry in enumerate(candidates.entries[:256]):
        for word in set(" ".join(entry.sense.collocations).lower().split()):
            if (written := index.written(word)).zipf < _TOO_COMMON:
                partners.setdefault(written.stem or word, []).append(at)
        for frame in entry.sense.grammar:
            for word in PREPOSITIONS.intersection(frame.partition("~")[2].split()[:1]):
                prepositions.setdefault(word, []).append(at)
    return {stem: bytes(at) for stem, at in partners.items()}, prepositions


def phrase_cues(proposal: Proposal, reading: Reading) -> dict[str, float]:
    words, places = proposal.words, reading.tokens
    sense = reading.candidates.entries[0].sense
    between = [words[at] for at in range(places[0], places[-1]) if at not in places]
    after = words[places[-1] + 1] if places[-1] + 1 < len(words) else "."
    before = words[places[0] - 1] if places[0] else "."
    is_verb = sense.pos == "verb"
    return {
        "bias": 1,
        "share": math.log(reading.weight / (1 - reading.weight)),
        "length": min(len(places), 4),
        "gap": 0 if _PRONOUNS.issuperset(between) else min(len(between), 3),
        "preposition": is_verb and bool(between) and after in _OPENS_A_NOUN_PHRASE,
        "noun_not_verb": is_verb and before in _OPENS_A_NOUN_PHRASE - {"that", "this"},
        "ends_clause": not after[0].isalnum(),
        "is_verb": is_verb,
        "is_noun": sense.pos == "noun",
    }
