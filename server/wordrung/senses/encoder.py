"""The default selector: a word's vector in context against each sense's examples."""

import json
import math
from array import array
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from evp_index.index import Index
from evp_index.sense import CLASSES
from wordrung.models.download import Progress, no_progress
from wordrung.models.encoder import Encoder, Vectors
from wordrung.senses.cues import phrase_cues, sense_cues
from wordrung.senses.selector import Likely, Scored
from wordrung.senses.space import DATA, describe, shipped_space, unit
from wordrung.senses.vectors import SCALE, pack, vector_table
from wordrung.words.propose import Proposal
from wordrung.words.readings import Candidates, Reading

_MIDDLING = 0.5  # the cosine assumed for a word that has no sense vector

WEIGHTS_FILE = DATA / "weights.json"
SENSE_FEATURES = (
    "cosine",
    "word_class",
    "prior",
    "share",
    "level",
    "cosine_squared",
    "collocates",
    "grammar",
)


@dataclass(frozen=True, slots=True)
class Observed:
    """What the encoder sees in a sentence, before any weighing."""

    readings: list[Reading]
    """Those that have candidates in the lexicon."""
    starts: list[int]
    """Where each reading's rows of `features` start, and where the last one's end."""
    features: Vectors
    vectors: Vectors
    """One for each reading."""
    token_vectors: Vectors
    meaning: Vectors


class EncoderSelector:
    name = "encoder"

    def __init__(self, encoder: Encoder, index: Index, progress: Progress = no_progress) -> None:
        self._encoder = encoder
        self._index = index
        self._space = shipped_space()
        self._table = self.sense_vectors = vector_table(index, encoder, self._space, progress)
        weights = json.loads(WEIGHTS_FILE.read_text("utf-8"))
        self.sense_weights = np.array([weights["sense"][n] for n in SENSE_FEATURES], np.float32)
        self._phrase_weights: dict[str, float] = weights["phrase"]

    def score(self, proposal: Proposal) -> Scored:
        seen = self.observe(proposal)
        if seen is None:
            return replace(Likely().score(proposal), selector=self.name)
        starts, lengths = seen.starts[:-1], np.diff(seen.starts)
        scores = seen.features @ self.sense_weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(lengths))
        chances = array("f", (odds / np.add.reduceat(odds, starts).repeat(lengths)).tobytes())
        weights = {
            row: _logistic(sum(self._phrase_weights[name] * x for name, x in features.items()))
            for row, features in self.phrase_features(proposal, seen).items()
        }
        scored = {
            id(reading): replace(
                reading,
                probabilities=chances[seen.starts[row] : seen.starts[row + 1]],
                weight=weights.get(row, reading.weight),
            )
            for row, reading in enumerate(seen.readings)
            if row in weights or len(reading.probabilities) > 1
        }
        return Scored(
            proposal.tokens,
            tuple(scored.get(id(reading), reading) for reading in proposal.readings),
            self.name,
            vectors=pack(seen.token_vectors),
            meaning=seen.meaning.astype(np.float16),
        )

    def observe(self, proposal: Proposal) -> Observed | None:
        readings = [
            reading
            for reading in proposal.readings
            if reading.candidates.entries and not reading.candidates.entries[0].is_estimated
        ]
        if not readings:
            return None
        states = self._encoder.encode(proposal.words)
        singles = [(at,) for at in range(len(states))]
        groups = {
            g: row for row, g in enumerate(dict.fromkeys(singles + [r.tokens for r in readings]))
        }
        directions, classes = self._space.place(describe(states, list(groups)))
        lengths = [len(reading.candidates.entries) for reading in readings]
        rows = np.array([groups[reading.tokens] for reading in readings]).repeat(lengths)
        facts = np.concatenate([_facts(reading.candidates) for reading in readings])
        numbers, word_classes = facts[:, :2].astype(np.intp).T
        facts[:, 0] = np.einsum(
            "ij,ij->i", self._table[numbers].astype(np.float32), directions[rows]
        )
        facts[:, 0] /= SCALE
        facts[:, 1] = np.maximum(classes[rows, word_classes], -8)
        facts[:, 5] = facts[:, 0] ** 2
        starts = [0, *accumulate(lengths)]
        collocates, grammar = sense_cues(proposal, readings, starts, self._index)
        facts[collocates, 6] = facts[grammar, 7] = 1
        meaning = unit(states.mean(axis=0) - self._space.centre)
        return Observed(
            readings,
            starts,
            facts,
            directions[rows[starts[:-1]]],
            directions[: len(states)],
            meaning,
        )

    def phrase_features(self, proposal: Proposal, seen: Observed) -> dict[int, dict[str, float]]:
        """What sets each phrase against the literal reading of its words, by row of `seen`."""
        phrases = [
            (row, reading)
            for row, reading in enumerate(seen.readings)
            if reading.is_phrase and reading.candidates.entries[0].sense.examples
        ]
        if not phrases:
            return {}
        best: list[float] = np.maximum.reduceat(seen.features[:, 0], seen.starts[:-1]).tolist()
        literal = {
            reading.tokens[0]: cosine
            for reading, cosine in zip(seen.readings[::-1], best[::-1], strict=True)
            if len(reading.tokens) == 1
        }
        found = {}
        for row, reading in phrases:
            is_verb = reading.candidates.entries[0].sense.pos == "verb"
            head = proposal.words[reading.tokens[0 if is_verb else -1]]
            drift = self._drift(reading, head, seen.vectors[row])
            each = [literal.get(at, _MIDDLING) for at in reading.tokens]
            found[row] = phrase_cues(proposal, reading) | {
                "cosine": best[row],
                "drift_to_head": drift,
                "verb_drift_to_head": drift * is_verb,
                "words_as_words": sum(each) / len(each),
            }
        return found

    def _drift(self, phrase: Reading, head: str, use: Vectors) -> float:
        """How much nearer this use is to the head word's senses than the phrase usually is.

        *Come back* is always close to *come*; *run into* is close to *run* only when literal.
        """
        senses = self._table[[one.number for one in self._index.written(head).uses]] / SCALE
        own = self._table[[entry.number for entry in phrase.candidates.entries]] / SCALE
        usual = (own @ senses.T).max(axis=1, initial=0) @ phrase.candidates.priors
        return max(float((senses @ use).max(initial=0) - usual), 0)


@lru_cache(16_000)
def _facts(candidates: Candidates) -> NDArray[np.float32]:
    """The features that no sentence changes, with room for those that `observe` will fill.

    Until then the first two hold the entry's number and its word class.
    """
    return np.array(
        [
            (
                entry.number,
                CLASSES.index(entry.sense.pos),
                math.log(prior),
                math.log(max(entry.sense.share, 1) / 100),
                entry.sense.level,
                *(0, 0, 0),
            )
            for entry, prior in zip(candidates.entries, candidates.priors, strict=True)
        ],
        np.float32,
    )


def _logistic(score: float) -> float:
    return 1 / (1 + math.exp(-score))
