"""Whether a replacement keeps the company that the word has in this sentence."""

import math
import re
import sys
from functools import lru_cache

from evp_index.index import Index
from evp_index.records import Entry
from evp_index.sense import Alternative
from wordrung.advice.surroundings import INTENSIFIERS, Surroundings

_REACH = 4
_LIGHT_VERBS = frozenset("make do take give pay have get keep play set catch tell go put".split())


@lru_cache(4_000)
def collocates(entry: Entry) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z-]+", " ".join(entry.sense.collocations).lower()))


@lru_cache(500)
def _company(entry: Entry, index: Index) -> frozenset[str]:
    examples = " ".join(index.whole_entry(entry.number).sense.examples)
    return collocates(entry) | set(map(sys.intern, re.findall(r"[a-z-]+", examples.lower())))


def partners(around: Surroundings, pos: str, first: int, last: int) -> dict[int, str]:
    """The words that this one depends on or governs, each with its part of speech."""
    places = []
    if pos == "noun":
        start = around.noun_phrase_start(first)
        places = [*range(start, first), around.before_adverbs(start)]
    elif pos in ("adjective", "determiner", "verb"):
        end = around.noun_phrase_end(last + 1)
        places = [end - 1] if end > last + 1 else [*range(first + 1, last)]
    elif pos == "adverb":
        places = [first - 1, last + 1]
    kinds = ("noun", "verb", "adjective")
    return {at: around.pos(at) for at in places if around.pos(at) in kinds}


def is_allowed(
    alternative: Alternative, around: Surroundings, first: int, last: int, own: dict[int, str]
) -> bool:
    """A replacement limited to certain partners needs one, as the word's own if it has any."""
    if not alternative.partners:
        return True
    wanted = set(alternative.partners)
    if "very" in wanted and around.norm(first - 1) not in wanted:
        wanted -= INTENSIFIERS  # they count only just before the word
    nouns = [at for at, pos in own.items() if pos == "noun" and at > first]
    near = [first - 1, *nouns] if nouns else range(first - _REACH, last + _REACH + 1)
    return any(around.headword(at) in wanted or around.norm(at) in wanted for at in near)


def fit(
    old: Entry, new: Entry, around: Surroundings, first: int, own: dict[int, str], index: Index
) -> float | None:
    """How well the new sense suits the word's partners. None if it would break a collocation."""
    score = 0.0
    for at, pos in own.items():
        names = {around.headword(at), around.norm(at)}
        head = new.sense.headword
        pair = (around.norm(at), head) if at < first else (head, around.norm(at))
        seen = index.pair_count(*pair)
        partner = around.words[at].entry
        is_theirs = partner is not None and head in collocates(partner)
        if not names.isdisjoint(collocates(new)) or is_theirs:
            score += 1.5
        elif seen or not names.isdisjoint(_company(new, index)):
            score += 0.5 + 0.3 * math.log1p(seen)
        elif not names.isdisjoint(collocates(old)) or (
            partner is not None and old.sense.headword in collocates(partner)
        ):
            is_bound = pos == "noun" and old.sense.pos == "noun"
            if is_bound or not _LIGHT_VERBS.isdisjoint({*names, old.sense.headword}):
                return None
            score -= 1
        elif pos == "noun" and old.sense.pos == "noun":
            return None
    return score
