"""A learned space in which uses of one sense lie close together.

A use is described by four of the encoder's vectors: its own, those of the tokens before and after
it, and the sentence's mean. One linear map takes these to a direction, and to odds for each part
of speech. `scripts/fit_space.py` fits it on the lexicon's examples.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from wordrung.models.encoder import WIDTH, Vectors

DATA = Path(__file__).with_name("data")
SPACE_FILE = DATA / "space.npz"
DIMENSIONS = 256


class Space:
    def __init__(self, path: Path) -> None:
        self.version = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        with np.load(path) as arrays:
            self._matrix: Vectors = arrays["matrix"].astype(np.float32)
            self._bias: Vectors = arrays["bias"].astype(np.float32)
            self.centre: Vectors = arrays["centre"].astype(np.float32)

    def place(self, uses: Vectors) -> tuple[Vectors, Vectors]:
        """For each described use, its unit vector and the log-probability of each word class."""
        mapped = uses @ self._matrix + self._bias
        odds = mapped[:, DIMENSIONS:] - mapped[:, DIMENSIONS:].max(axis=1, keepdims=True)
        return unit(mapped[:, :DIMENSIONS]), odds - np.log(np.exp(odds).sum(axis=1, keepdims=True))


@cache
def shipped_space() -> Space:
    return Space(SPACE_FILE)


def describe(states: Vectors, groups: Sequence[Sequence[int]]) -> Vectors:
    """One row for each group of tokens."""
    padded = np.zeros((len(states) + 2, WIDTH), np.float32)
    padded[1:-1] = states
    rows = padded[[(group[0] + 1, group[0], group[-1] + 2, 0) for group in groups], :]
    rows[:, 3] = states.mean(axis=0)
    for row, group in enumerate(groups):
        if len(group) > 1:
            rows[row, 0] = states[list(group)].mean(axis=0)
    return rows.reshape(len(groups), 4 * WIDTH)


def unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return vectors / (lengths + np.float32(1e-9))
