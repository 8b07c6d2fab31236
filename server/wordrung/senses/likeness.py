"""How well an imported row describes one of our senses of the same word."""

import re
from functools import lru_cache

import numpy as np

from evp_index.importers.rows import Row
from evp_index.index import Index
from evp_index.sense import Alternative, Sense
from wordrung.models.encoder import Encoder, Vectors
from wordrung.senses.space import shipped_space, unit

_EMPTY = frozenset(
    "a an the to of or and in on at for with be is are it that you your someone something sth sb "
    "etc if when used use who which as by do have has they their".split()
)
_WORDS, _MEANING, _LEVEL, _TOPIC, _COMMONNESS = 1.0, 4.0, 0.55, 0.3, 0.5


class Likeness:
    def __init__(self, index: Index, encoder: Encoder | None) -> None:
        self._index = index
        self._encoder = encoder
        self._vector = lru_cache(200)(self._encode)
        self._lemmas = lru_cache(2_000)(self._lemmatise)

    def __call__(self, row: Row, sense: Sense) -> float:
        """A guideword may be a near synonym, a topic or a typical object, so all are looked for."""
        hint = self._lemmas(f"{row.guideword} {row.headword}") - self._lemmas(sense.headword)
        defined = self._lemmas(row.definition) - self._lemmas(sense.headword)
        fields = [
            (sense.guideword, 1.6),
            (
                " ".join(
                    [sense.gloss, *(Alternative.parse(a).headword for a in sense.alternatives)]
                ),
                1.1,
            ),
            (sense.definition, 1.0),
            (" ".join(sense.collocations + sense.grammar + sense.labels), 0.7),
            (" ".join(sense.examples), 0.3),
        ]

        def overlap(words: frozenset[str]) -> float:
            found = sum(w * len(words & self._lemmas(text)) for text, w in fields)
            return float(found / max(len(words), 1) ** 0.5)

        topics = self._lemmas(row.cells.get("topic", ""))
        score = _WORDS * (overlap(hint) + overlap(defined)) + _COMMONNESS * sense.share / 100
        score += _TOPIC * bool(topics & self._lemmas(" ".join(sense.labels)))
        score -= _LEVEL * min(abs(row.level - sense.level), 2.5)
        if self._encoder and (hint or defined):
            theirs = (
                f"{row.guideword} {row.definition}" if row.guideword or defined else row.headword
            )
            ours = f"{sense.guideword} {sense.definition} {sense.gloss}"
            score += _MEANING * (float(self._vector(theirs) @ self._vector(ours)) - 0.2)
        return score

    def _lemmatise(self, text: str) -> frozenset[str]:
        return frozenset(map(self._lemma, set(re.findall(r"[a-z]+", text.lower())) - _EMPTY))

    def _lemma(self, word: str) -> str:
        return self._index.written(word).stem or word

    def _encode(self, text: str) -> Vectors:
        words = re.findall(r"[a-z]+", text.lower())
        if self._encoder is None or not words:
            return np.zeros_like(shipped_space().centre)
        return unit(self._encoder.encode(words).mean(axis=0) - shipped_space().centre)
