"""How likely a replacement is to sound natural and keep the meaning, in this sentence."""

import json
import math
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from evp_index.index import Index
from evp_index.records import Entry
from wordrung.advice.surroundings import Surroundings
from wordrung.pipeline.results import Word
from wordrung.senses.vectors import SCALE, Packed

WEIGHTS_FILE = Path(__file__).with_name("safety.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_text("utf-8"))

_IF_UNATTESTED = 0.8
_MOST_IF_LOOSE = 0.75  # too little for it to be pressed on anyone
_USUAL_COSINE = 0.45


def chance(evidence: Mapping[str, float]) -> float:
    """An adjective and noun never seen together may be breaking a term, such as *senior editor*."""
    fitted = 1 / (1 + math.exp(-sum(WEIGHTS.get(name, 0) * x for name, x in evidence.items())))
    fitted *= _IF_UNATTESTED if evidence["unattested"] else 1
    return min(fitted, _MOST_IF_LOOSE) if evidence["loose"] else fitted


def in_context(
    around: Surroundings, word: Word, new: Entry, text: str, index: Index, senses: Packed | None
) -> dict[str, float]:
    """What this sentence says for and against `text`, the new sense as it would be written."""
    places, words = word.reading.tokens, text.lower().split()
    before, after = around.norm(places[0] - 1), around.norm(places[-1] + 1)
    old_pairs = (before, around.norm(places[0])), (around.norm(places[-1]), after)
    was_left, was_right = (math.log1p(index.pair_count(*pair)) for pair in old_pairs)
    left, right = (
        math.log1p(index.pair_count(*pair)) for pair in ((before, words[0]), (words[-1], after))
    )
    is_bound = (
        around.pos(places[-1] + 1) in ("noun", "adjective"),
        around.pos(places[0] - 1) in ("verb", "adjective"),
    )
    vectors, as_old, as_new = around.line.scored.vectors, _USUAL_COSINE, _USUAL_COSINE
    if vectors is not None and senses is not None and word.entry:
        cosines = senses[[word.entry.number, new.number]] @ vectors[word.token].astype(np.float32)
        as_old, as_new = (cosines / SCALE**2).tolist()
    return {
        "confidence": word.confidence,
        "like_old_sense": as_old,
        "like_new_sense": as_new,
        "seen_left": left,
        "seen_right": right,
        "loses_next": is_bound[0] * was_right * (not right),
        "loses_previous": is_bound[1] * was_left * (not left),
    }


@lru_cache(16_000)
def in_general(old: Entry, new: Entry, index: Index) -> dict[str, float]:
    """What the lexicon says of the pair, whatever the sentence."""
    before, after = old.sense, new.sense
    theirs = [other for _, other in index.alternatives(after)]
    return {
        "bias": 1,
        "rank": math.log1p([other for _, other in index.alternatives(before)].index(new)),
        "mutual": old in theirs,
        "first_for_each_other": old in theirs[:1],
        "old_share": before.share / 100,
        "new_share": after.share / 100,
        "old_commonness": index.written(before.headword).zipf - 5 if not before.is_phrase else 0,
        "levels_up": max(after.level - before.level, 0),
        "levels_down": max(before.level - after.level, 0),
        "to_phrase": after.is_phrase and not before.is_phrase,
        "from_phrase": before.is_phrase,
        "formal": "formal" in after.labels,
        **{pos: before.pos == pos for pos in ("noun", "verb", "adjective")},
    }
