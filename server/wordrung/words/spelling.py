"""What a doubtful string meant: a log-linear choice between its neighbours and leaving it alone."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from evp_index.index import Index
from evp_index.records import Written
from wordrung.words.names import opens
from wordrung.words.slips import COMMON_SLIP, Features, Neighbours
from wordrung.words.tokens import Token

WEIGHTS_FILE = Path(__file__).with_name("spelling.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_text("utf-8"))["weights"]
IN_DOCUMENT = math.exp(WEIGHTS["in_document"])
"""How much likelier a correction is when the writer has spelt it rightly elsewhere."""

_RARE = 3.0
_LEAST_CHANCE = 0.01
_EAGERNESS = 1.5
"""A missed slip may pass for an advanced word, which is worse than a needless question."""


def is_doubtful(written: Written) -> bool:
    """A rare real word or a name may be a slip too: *wether*, *frome*."""
    return not written.uses and (not written.stem or written.zipf < _RARE)


class Speller:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._neighbours = lru_cache(2_000)(Neighbours(index).of)

    def chances(self, tokens: Sequence[Token], at: int, capitals_tell: bool) -> dict[str, float]:
        """The probability of each correction, and under the word itself, that of none."""
        scores = {
            word: sum(WEIGHTS.get(name, 0) * value for name, value in features.items())
            for word, features in self.options(tokens, at, capitals_tell).items()
        }
        token = tokens[at]
        written = self._index.written(token.norm)
        if token.text.islower() and (written.regular_for or not written.is_name):
            scores[token.norm] -= _EAGERNESS
        best = max(scores.values())
        odds = {word: math.exp(score - best) for word, score in scores.items()}
        total = sum(odds.values())
        return {word: odd / total for word, odd in odds.items() if odd / total > _LEAST_CHANCE}

    def options(self, tokens: Sequence[Token], at: int, capitals_tell: bool) -> dict[str, Features]:
        token = tokens[at]
        written = self._index.written(token.norm)
        before = tokens[at - 1].norm if at else "."
        after = tokens[at + 1].norm if at + 1 < len(tokens) else "."
        options = {
            other: {
                **features,
                "fits_before": self._fit(before, other.split()[0]),
                "fits_after": self._fit(other.split()[-1], after),
            }
            for other, features in self._neighbours(token.norm).items()
        }
        is_attested = written.stem or (written.is_name and not written.regular_for)
        has_capital = capitals_tell and token.text[0].isupper()
        options[token.norm] = {
            "kept": 1,
            "kept_frequency": max(
                written.zipf if is_attested else min(written.zipf, COMMON_SLIP), 1.5
            ),
            "kept_real": bool(written.stem),
            "kept_name": written.is_name and not written.regular_for,
            "kept_foreign": written.is_foreign or not token.norm.isascii(),
            "kept_short": len(token.norm) < 4,
            "kept_capital": has_capital and not opens(tokens, at),
            "kept_known_capital": has_capital and (written.is_name or token.text.isupper()),
        }
        return options

    def _fit(self, first: str, second: str) -> float:
        return math.log1p(self._index.pair_count(first, second))
