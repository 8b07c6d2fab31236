"""A whole text's level: a small linear model on named features, one for each mode."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import msgspec

from evp_index.index import Index
from evp_index.levels import Level
from wordrung.measures.features import counted_lines, features
from wordrung.measures.reasons import REASONS
from wordrung.pipeline.results import Passage

DATA = Path(__file__).with_name("data")
FEWEST_WORDS = 25

_WORTH_SAYING = 0.06  # of a level
_MOST_REASONS = 5


class Reason(msgspec.Struct, frozen=True):
    feature: str
    effect: float
    """In levels, against a typical text."""
    text: str
    advice: str = ""


class Estimate(msgspec.Struct, frozen=True):
    score: float
    level: str
    low: str
    high: str
    label: str
    """What to show people: the range, such as `about B1–B2`."""
    reasons: tuple[Reason, ...] = ()


class LevelModel(msgspec.Struct, frozen=True):
    credit: str
    typical_score: float
    margin: float
    """A range this far either side of the score holds the truth about 80% of the time."""
    weights: dict[str, float]
    typical: dict[str, float]

    def effects(self, values: Mapping[str, float]) -> dict[str, float]:
        return {n: weight * (values[n] - self.typical[n]) for n, weight in self.weights.items()}

    def score(self, values: Mapping[str, float]) -> float:
        return min(max(self.typical_score + sum(self.effects(values).values()), 1), 6)


@cache
def shipped_model(mode: str) -> LevelModel:
    return msgspec.json.decode((DATA / f"{mode}.json").read_bytes(), type=LevelModel)


def estimate(passages: Iterable[Passage], index: Index, mode: str) -> Estimate | None:
    passages = list(passages)
    lines = counted_lines(passages)
    if not lines or sum(len(line.words) for p in passages for line in p) < FEWEST_WORDS:
        return None
    model, values = shipped_model(mode), features(lines, index)
    strongest = sorted(model.effects(values).items(), key=lambda item: -abs(item[1]))
    reasons = tuple(
        _reason(name, effect, values[name] > model.typical[name], mode)
        for name, effect in strongest[:_MOST_REASONS]
        if abs(effect) >= _WORTH_SAYING
    )
    return around(model.score(values), model.margin, mode, reasons)


def around(score: float, margin: float, mode: str, reasons: tuple[Reason, ...] = ()) -> Estimate:
    low, level, high = (Level.nearest(score + shift) for shift in (-margin, 0, margin))
    if mode == "writing" and level >= Level.C1:  # too few C2 essays were seen to tell them apart
        low, level, high = min(low, Level.C1), Level.C1, Level.C2 if low >= Level.C1 else Level.C1
    return Estimate(
        round(score, 2), level.name, low.name, high.name, label(low, high, mode), reasons
    )


def label(low: Level, high: Level, mode: str) -> str:
    if mode == "writing" and low >= Level.C1:
        return "C1 or above"
    return f"about {low}" if low == high else f"about {low}–{high}"


def _reason(name: str, effect: float, is_high: bool, mode: str) -> Reason:
    high, low, advice = REASONS[name]
    is_helpful = mode == "writing" and effect < 0
    return Reason(name, round(effect, 2), high if is_high else low, advice if is_helpful else "")
