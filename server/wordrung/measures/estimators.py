"""Trained estimators of a text's level, for any language. A saved one is data, never a pickle."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from evp_index.index import Index
from evp_index.levels import Level
from wordrung.errors import WordrungError
from wordrung.measures.any_language import general_features, syntactic_features, wording_features
from wordrung.measures.estimate import DATA, FEWEST_WORDS, Estimate, label
from wordrung.measures.features import counted_lines, features
from wordrung.models.hub import require_llm_extra
from wordrung.pipeline.results import Passage
from wordrung.userdata import files

if TYPE_CHECKING:
    from wordrung.models.classifier import Classifier

FILE_NAME = "estimator.json"
SHIPPED = DATA / "merlin"
ANY = "*"

_COVERAGE = 0.8
_FURTHEST = 4  # standard deviations, so that one odd feature cannot decide the level


class Tree(msgspec.Struct, frozen=True):
    """Parallel lists, by node. A leaf has no children."""

    left: list[int]
    right: list[int]
    feature: list[int]
    threshold: list[float]
    shares: list[list[float]]

    def predict(self, values: Sequence[float]) -> list[float]:
        node = 0
        while self.left[node] > node:
            goes_left = values[self.feature[node]] <= self.threshold[node]
            node = max(self.left[node] if goes_left else self.right[node], node + 1)
        return self.shares[node]


class Model(msgspec.Struct, frozen=True, omit_defaults=True):
    """Ordinal logistic regression if it has weights, a forest if it has trees, and else an encoder."""

    levels: list[str]
    features: list[str] = []
    means: list[float] = []
    scales: list[float] = []
    weights: list[float] = []
    wording: dict[str, float] = {}
    thresholds: list[float] = []
    """The score at which each level gives way to the next."""
    trees: list[Tree] = []

    def standardised(self, values: Mapping[str, float]) -> list[float]:
        row = np.array([values.get(name, 0.0) for name in self.features])
        return list(np.clip((row - self.means) / self.scales, -_FURTHEST, _FURTHEST).tolist())

    def probabilities(self, values: Mapping[str, float]) -> list[float]:
        row = self.standardised(values)
        if self.trees:
            return list(np.mean([tree.predict(row) for tree in self.trees], axis=0).tolist())
        score = np.dot(self.weights, row) + sum(
            self.wording.get(n, 0) * x for n, x in values.items()
        )
        below = 1 / (1 + np.exp(np.clip(score - np.array(self.thresholds), -30, 30)))
        return list(np.diff([0, *below, 1]).tolist())


class Estimator(files.Stored, frozen=True):
    models: dict[str, Model] = {}
    """By language; `*` serves any."""
    for_sentences: bool = False
    pipeline: str = ""
    credit: str = ""

    def model_for(self, lang: str) -> Model | None:
        return self.models.get(lang) or self.models.get(ANY)


@cache
def load_estimator(folder: Path) -> Estimator:
    estimator = files.load(folder / FILE_NAME, Estimator)
    if not estimator.models:
        raise WordrungError(f"{folder} holds no estimator: `wordrung train` makes one")
    return estimator


def text_features(
    text: str, lang: str, pipeline: str, english: tuple[Sequence[Passage], Index] | None
) -> dict[str, float]:
    values = general_features(text, lang) | wording_features(text, lang)
    if english and (lines := counted_lines(english[0])):
        values |= {f"english_{name}": value for name, value in features(lines, english[1]).items()}
    return values | (syntactic_features(text, pipeline) if pipeline else {})


def estimate_with(
    folder: Path, passages: Sequence[Passage], lang: str, index: Index
) -> Estimate | None:
    estimator = load_estimator(folder)
    model, text = estimator.model_for(lang), prose_of(passages)
    words = sum(len(line.words) for passage in passages for line in passage)
    if model is None or words < (1 if estimator.for_sentences else FEWEST_WORDS):
        return None
    try:
        if not model.features:
            return as_estimate(
                model.levels, _classifier(folder, len(model.levels)).probabilities(text)
            )
        values = text_features(
            text, lang, estimator.pipeline, (passages, index) if lang == "en" else None
        )
        return as_estimate(model.levels, model.probabilities(values))
    except (IndexError, KeyError, OSError, ValueError) as error:
        raise WordrungError(
            f"the estimator in {folder} is damaged ({type(error).__name__})"
        ) from None


def prose_of(passages: Sequence[Passage]) -> str:
    """Without markup, and with a repeated sentence only once."""
    return "\n".join(dict.fromkeys(line.sentence.text for passage in passages for line in passage))


def as_estimate(names: Sequence[str], chances: Sequence[float]) -> Estimate:
    """The range grows from the likeliest level until it holds 80% of the probability."""
    levels = [Level[name] for name in names]
    best = low = high = int(np.argmax(chances))
    while sum(chances[low : high + 1]) < _COVERAGE and high - low + 1 < len(levels):
        goes_down = high + 1 == len(levels) or (low > 0 and chances[low - 1] > chances[high + 1])
        low, high = (low - 1, high) if goes_down else (low, high + 1)
    score = round(float(np.dot(levels, chances)), 2)
    is_top = levels[low] == levels[-1] < Level.C2
    shown = f"{levels[low]} or above" if is_top else label(levels[low], levels[high], "reading")
    return Estimate(score, names[best], names[low], names[high], shown)


@cache
def _classifier(folder: Path, classes: int) -> "Classifier":
    require_llm_extra()
    from wordrung.models.classifier import Classifier

    return Classifier(folder, classes)
