"""How alike neighbouring words and sentences are. These describe a text; they do not grade it.

mv5 and mv10 are the mean similarity of the word pairs in a moving window, k1 to k10 that of words
so far apart, foc that of adjacent sentences, and soc that of sentences with one between them.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from evp_index.levels import Level
from wordrung.models.download import no_progress
from wordrung.models.encoder import Vectors
from wordrung.models.hub import model_folder, require_llm_extra
from wordrung.pipeline.results import Line
from wordrung.senses.space import unit
from wordrung.senses.vectors import SCALE
from wordrung.words.readings import Kind

if TYPE_CHECKING:
    from wordrung.models.embedder import Embedder

Summary = dict[str, float]

STATISTICS = ("mean", "median", "q5", "q95", "iqr")
_WINDOWS = (5, 10)
_DISTANCES = range(1, 11)
MEASURES = (*(f"mv{n}" for n in _WINDOWS), *(f"k{k}" for k in _DISTANCES), "foc", "soc")


def cohesion(words: Sequence[Vectors], sentences: Vectors) -> dict[str, Summary | None]:
    """`words` has one array for each sentence. A measure that the text is too short for is None."""
    flat = unit(np.concatenate(words))
    owner = np.arange(len(words)).repeat([len(sentence) for sentence in words])
    apart = {k: _similarity(flat, k) for k in _DISTANCES}
    values = {f"k{k}": found[owner[:-k] == owner[k:]] for k, found in apart.items()}
    for size in _WINDOWS:
        starts = np.flatnonzero(owner[: 1 - size] == owner[size - 1 :])
        sums = [_moving_sums(apart[k], size - k)[starts] for k in range(1, size)]
        values[f"mv{size}"] = np.sum(sums, axis=0) / (size * (size - 1) / 2)
    values["foc"], values["soc"] = (_similarity(unit(sentences), k) for k in (1, 2))
    return {name: _summary(values[name]) for name in MEASURES}


def cohesion_of(lines: Iterable[Line], model: str = "") -> dict[str, Summary | None] | None:
    """From a model that the user names, or the vectors that chose the senses, if there are any."""
    if model:
        vectors = [_embedded(line, model) for line in lines if line.words]
        return cohesion(vectors, np.array([v.mean(axis=0) for v in vectors])) if vectors else None
    found = [
        (line.scored.vectors[[word.token for word in line.words]], line.scored.meaning)
        for line in lines
        if line.scored.vectors is not None and line.scored.meaning is not None and line.words
    ]
    if not found:
        return None
    words = [vectors.astype(np.float32) for vectors, _ in found]
    return cohesion(words, np.array([meaning for _, meaning in found], np.float32))


def _embedded(line: Line, model: str) -> Vectors:
    tokens = (line.scored.tokens[word.token] for word in line.words)
    return _embedder(model).encode(line.sentence.text, [(t.start, t.end) for t in tokens])


@cache
def _embedder(model: str) -> "Embedder":
    require_llm_extra()
    from wordrung.models.embedder import Embedder

    return Embedder(model_folder(model, no_progress))


def likeness(first: Line, second: Line) -> float | None:
    """The cosine of two sentences' meanings."""
    if first.scored.meaning is None or second.scored.meaning is None:
        return None
    return float(first.scored.meaning.astype(np.float32) @ second.scored.meaning.astype(np.float32))


def echo(line: Line, others: Sequence[Line]) -> float | None:
    """How closely the other sentences echo this one's content words, the harder ones above all."""
    found = [_content(other) for other in others]
    if (own := _content(line)) is None or not (known := [pair[0] for pair in found if pair]):
        return None
    nearest = (own[0] @ np.concatenate(known).T).max(axis=1)
    return float(nearest @ own[1]) / sum(own[1])


def _content(line: Line) -> tuple[Vectors, list[int]] | None:
    words = [word for word in line.words if word.kind not in (Kind.FUNCTION, Kind.NUMBER)]
    if line.scored.vectors is None or not words:
        return None
    vectors = line.scored.vectors[[word.token for word in words]].astype(np.float32) / np.float32(
        SCALE
    )
    return vectors, [min(word.level or Level.B2, Level.B2) for word in words]


def _similarity(vectors: Vectors, distance: int) -> NDArray[np.float64]:
    cosines = np.einsum("ij,ij->i", vectors[:-distance], vectors[distance:])
    return (np.asarray(cosines, np.float64) + 1) / 2


def _moving_sums(values: NDArray[np.float64], size: int) -> NDArray[np.float64]:
    totals = np.concatenate([[0], values.cumsum()])
    return np.asarray(totals[size:] - totals[:-size])


def _summary(values: NDArray[np.float64]) -> Summary | None:
    if not len(values):
        return None
    places = np.array([0.05, 0.25, 0.5, 0.75, 0.95]) * (len(values) - 1)
    q5, q25, median, q75, q95 = np.interp(places, np.arange(len(values)), np.sort(values)).tolist()
    found = (float(values.sum()) / len(values), median, q5, q95, q75 - q25)
    return {name: round(value, 4) for name, value in zip(STATISTICS, found, strict=True)}
