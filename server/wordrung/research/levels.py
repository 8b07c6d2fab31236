"""Fitting and cross-validating the two level models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear

from evp_index.levels import Level
from wordrung.measures.estimate import LevelModel, around

Numbers = NDArray[np.float64]

FEATURES = {
    "writing": "length variety rarity from_b1 phrases hard_grammar inflected adverb "
    "sentence_length -run_ons -misspellings -mechanics -odd_pairs",
    "reading": "length variety from_a2 from_c1 sentence_length run_ons pronoun modal",
}
"""Each can only raise the level, or with a minus lower it, so that every reason makes sense."""

MOST_FOR_LENGTH = 0.3
"""Levels for each e-fold of length, so that doubling a short text adds at most a fifth of one."""

_RIDGE = 0.03
_COVERAGE = 0.8


@dataclass(frozen=True)
class Sample:
    features: Mapping[str, float]
    truth: float
    is_cefr: bool
    """If not, the truth is on a corpus's own scale, with steps of about a level."""
    group: str = ""
    """Texts of one group, such as one prompt, are never on both sides of a split."""


def fit(samples: Sequence[Sample], mode: str, credit: str = "") -> LevelModel:
    """Ridge regression. Each scale has its own intercept and the same weight in all."""
    names = FEATURES[mode].replace("-", "").split()
    values = np.array([[sample.features[name] for name in names] for sample in samples])
    truth = np.array([sample.truth for sample in samples], float)
    is_cefr = np.array([sample.is_cefr for sample in samples])
    anchor = is_cefr if is_cefr.any() else ~is_cefr
    x, y, weight = values.copy(), truth.copy(), np.ones(len(truth))
    for scale in (is_cefr, ~is_cefr):
        if scale.any():
            x[scale] -= values[scale].mean(axis=0)
            y[scale] -= truth[scale].mean()
            weight[scale] = 1 / scale.sum()
    limits = [
        (-np.inf, 0) if name[0] == "-" else (0, MOST_FOR_LENGTH if name == "length" else np.inf)
        for name in FEATURES[mode].split()
    ]
    weights = _ridge(x, y, weight, limits)
    centre = float(truth[anchor].mean())
    return LevelModel(
        credit,
        round(centre, 3),
        _margin(centre + x[anchor] @ weights, truth[anchor], mode),
        dict(zip(names, weights.round(4).tolist(), strict=True)),
        dict(zip(names, values[anchor].mean(axis=0).round(4).tolist(), strict=True)),
    )


def _ridge(
    x: Numbers, y: Numbers, weight: Numbers, limits: Sequence[tuple[float, float]]
) -> Numbers:
    weighted = x * np.sqrt(weight)[:, None]
    penalty = np.diag(np.sqrt(_RIDGE * (weighted**2).sum(axis=0) + 1e-9))
    wanted = np.concatenate([y * np.sqrt(weight), np.zeros(len(limits))])
    return np.asarray(lsq_linear(np.vstack([weighted, penalty]), wanted, np.transpose(limits)).x)


def _margin(scores: Numbers, truth: Numbers, mode: str) -> float:
    levels = [Level.nearest(value - 0.01).name for value in truth]
    for margin in np.arange(0.1, 2, 0.02).round(2).tolist():
        ranges = (around(score, margin, mode) for score in scores)
        if (
            np.mean([r.low <= level <= r.high for r, level in zip(ranges, levels, strict=True)])
            > _COVERAGE + 0.015
        ):
            break
    return float(margin)


def folds(groups: Sequence[str], count: int = 5) -> NDArray[np.int64]:
    """A fold for each sample. One with no group is a group by itself."""
    keys = [group or f"#{at}" for at, group in enumerate(groups)]
    distinct = list(dict.fromkeys(keys))
    order = np.random.default_rng(0).permutation(len(distinct))
    fold = {key: place % count for key, place in zip(distinct, order.tolist(), strict=True)}
    return np.array([fold[key] for key in keys])


def cross_validated(samples: Sequence[Sample], mode: str) -> list[tuple[float, float]]:
    """Each sample's score and margin, from a model that has not seen it."""
    fold = folds([sample.group for sample in samples])
    models = {
        held: fit([s for s, f in zip(samples, fold, strict=True) if f != held], mode)
        for held in set(fold.tolist())
    }
    return [
        (models[f].score(s.features), models[f].margin)
        for s, f in zip(samples, fold.tolist(), strict=True)
    ]
