"""`evaluate essays`: our level models, and the essay experiment of Bannò, Knill and Gales (2025)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import pearsonr, spearmanr
from sklearn.svm import SVR

from evp_index.levels import Level
from wordrung.errors import WordrungError
from wordrung.measures.estimate import FEWEST_WORDS, around
from wordrung.measures.features import counted_lines, features
from wordrung.measures.profile import Profile, profile
from wordrung.models.download import Progress, no_progress
from wordrung.pipeline.analyser import Analyser
from wordrung.research.levels import Sample, cross_validated, folds
from wordrung.research.records import Record, level_of, whole_records
from wordrung.research.tables import Cell, Table, percent
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides

TRAITS = ("vocabulary", "phraseology", "grammar", "syntax", "cohesion", "conventions")
_TABLE_7 = {1: 11, 1.5: 33, 2: 57, 2.5: 93, 3: 88, 3.5: 62, 4: 130, 4.5: 20, 5: 40}
_FEWEST_ESSAYS = 20


@dataclass(frozen=True)
class Essay:
    file: str
    record: Record
    sample: Sample
    profile: Profile


def load_essays(
    paths: Sequence[Path], analyser: Analyser, progress: Progress = no_progress
) -> list[Essay]:
    """Each record needs `text`, and `cefr_level` or a numeric `score`; `prompt` groups the folds."""
    essays: list[Essay] = []
    for path in paths:
        records, before = whole_records(path, "text"), len(essays)
        for done, record in enumerate(records):
            progress(f"Analysing {path.name}", done / len(records))
            analysis = analyser.analyse(record["text"], Settings(), Overrides())
            lines, truth = counted_lines(analysis.passages), _truth(record)
            if truth is not None and lines and len(analysis.words) >= FEWEST_WORDS:
                values = features(lines, analyser.index)
                sample = Sample(values, truth, "score" not in record, record.get("prompt") or "")
                essays.append(Essay(path.name, record, sample, profile(analysis.words)))
        if len(essays) - before < _FEWEST_ESSAYS:
            raise WordrungError(
                f"{path} has under {_FEWEST_ESSAYS} texts with a cefr_level or a score"
            )
    return essays


def _truth(record: Record) -> float | None:
    if "score" not in record:
        return level_of(record.get("cefr_level"))
    try:
        return float(record["score"])
    except (TypeError, ValueError):
        return None


def evaluate_essays(essays: Sequence[Essay], mode: str) -> Iterator[Table]:
    predicted = cross_validated([essay.sample for essay in essays], mode)
    for file in dict.fromkeys(essay.file for essay in essays):
        own = [
            (essay, *found)
            for essay, found in zip(essays, predicted, strict=True)
            if essay.file == file
        ]
        subset, scores = [essay for essay, _, _ in own], [score for _, score, _ in own]
        systems = {
            "Wordrung's estimate": scores,
            "SVR on level shares": _svr(subset),
            "Composite": [essay.profile.composite for essay in subset],
            "Length alone": [float(essay.profile.length) for essay in subset],
        }
        yield _correlations(file, subset, systems)
        if subset[0].sample.is_cefr:
            yield _agreement(file, own, mode)
        elif all(trait in essay.record for essay in subset for trait in TRAITS):
            yield _traits(file, subset, systems)


def _svr(essays: Sequence[Essay]) -> list[float]:
    shares = np.array([list(essay.profile.of_all_words.values()) for essay in essays])
    truth = np.array([essay.sample.truth for essay in essays])
    fold, scores = folds([essay.sample.group for essay in essays]), np.zeros(len(essays))
    for held in set(fold.tolist()):
        scores[fold == held] = (
            SVR().fit(shares[fold != held], truth[fold != held]).predict(shares[fold == held])
        )
    return list(scores)


def _correlations(file: str, essays: Sequence[Essay], systems: dict[str, list[float]]) -> Table:
    truth = [essay.sample.truth for essay in essays]
    is_ellipse = not essays[0].sample.is_cefr and set(truth) <= _TABLE_7.keys()
    rows: list[list[Cell]] = []
    for name, scores in systems.items():
        rows.append([name, _r(truth, scores), round(float(spearmanr(truth, scores)[0]), 3)])
        if is_ellipse:
            rows[-1].append(_like_table_7(truth, scores))
    columns = ["", "Pearson", "Spearman"] + ["Pearson, drawn like Table 7"] * is_ellipse
    return Table(f"{file}: {len(essays)} texts, five folds", columns, rows)


def _like_table_7(truth: Sequence[float], scores: Sequence[float]) -> float:
    """Each essay is weighted so that the scores spread as in the paper's sample."""
    weights = [_TABLE_7[value] / truth.count(value) for value in truth]
    covariance = np.cov(truth, scores, aweights=weights)
    return round(float(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1])), 3)


def _agreement(file: str, found: Sequence[tuple[Essay, float, float]], mode: str) -> Table:
    pairs = [
        (Level(int(essay.sample.truth)), around(score, margin, mode))
        for essay, score, margin in found
    ]
    row: list[Cell] = [
        percent([e.level == truth.name for truth, e in pairs]),
        percent([abs(Level[e.level] - truth) <= 1 for truth, e in pairs]),
        percent([e.low <= truth.name <= e.high for truth, e in pairs]),
        round(float(np.mean([Level[e.high] - Level[e.low] + 1 for _, e in pairs])), 2),
    ]
    return Table(f"{file}: levels", ["Exact", "Within one", "In range", "Range width"], [row])


def _traits(file: str, essays: Sequence[Essay], systems: dict[str, list[float]]) -> Table:
    rows: list[list[Cell]] = [
        [
            trait,
            *(_r([float(e.record[trait]) for e in essays], scores) for scores in systems.values()),
        ]
        for trait in TRAITS
    ]
    return Table(f"{file}: Pearson with each trait", ["", *systems], rows)


def _r(first: Sequence[float], second: Sequence[float]) -> float:
    return round(float(pearsonr(first, second)[0]), 3)


def plot_cumulative(essays: Sequence[Essay], path: Path) -> None:
    """The paper's Figure 5: the share of words at each level or above, by the essay's level."""
    from matplotlib.figure import Figure

    files = list(dict.fromkeys(essay.file for essay in essays))
    figure = Figure(figsize=(5.5 * len(files), 4.2), layout="constrained")
    for file, axes in zip(files, figure.subplots(1, len(files), squeeze=False)[0], strict=True):
        own = [essay for essay in essays if essay.file == file]
        for truth in sorted({essay.sample.truth for essay in own}):
            shares = [list(e.profile.shares.values()) for e in own if e.sample.truth == truth]
            name = Level(int(truth)).name if own[0].sample.is_cefr else f"{truth:g}"
            curve = np.mean(shares, axis=0)[::-1].cumsum()
            axes.plot(
                [level.name for level in reversed(Level)], curve, label=f"{name} ({len(shares)})"
            )
        axes.set(
            title=file, xlabel="Word level", ylabel="Share of content words at this level or above"
        )
        axes.legend(title="Essay level")
    figure.savefig(path, dpi=150)
