"""`evaluate cohesion`: the tests of the paper on embedding similarity, and of our advice on flow."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
from scipy.stats import pearsonr, ttest_ind
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from wordrung.advice.findings import Topic, all_findings
from wordrung.errors import WordrungError
from wordrung.measures.cohesion import MEASURES, STATISTICS, Summary
from wordrung.models.download import Progress
from wordrung.pipeline.analyser import Analyser
from wordrung.pipeline.results import Analysis, Line
from wordrung.research.levels import Numbers
from wordrung.research.records import Record, level_of, whole_records
from wordrung.research.tables import Cell, Table, percent
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides

Measure = Callable[[Sequence[Line]], dict[str, Summary | None] | None]

MATCHED_LENGTH = 200
_NAMES = [f"{measure}_{statistic}" for measure in MEASURES for statistic in STATISTICS]
_SHOWN = ("mv5_mean", "mv10_q5", "k1_mean", "k2_q95", "foc_mean", "foc_iqr", "soc_mean")


def evaluate_cohesion(
    native: Path, learner: Path, analyser: Analyser, measure: Measure, progress: Progress
) -> Iterator[Table]:
    def analyse(text: str) -> Analysis:
        return analyser.analyse(text, Settings(), Overrides())

    def measured(path: Path) -> tuple[list[Record], Numbers]:
        records, rows = whole_records(path, "text"), {}
        for done, record in enumerate(records):
            progress(f"Measuring {path.name}", done / len(records))
            found = (lines := _opening(analyse(record["text"]))) and measure(lines)
            if found and all(found.values()):
                rows[done] = [(found[m] or {})[s] for m in MEASURES for s in STATISTICS]
        if len(rows) < 10:
            raise WordrungError(f"{path} needs ten texts of {MATCHED_LENGTH} words or more")
        return [records[at] for at in rows], np.array(list(rows.values()))

    (papers, of_natives), (essays, of_learners) = measured(native), measured(learner)
    yield _native_or_learner(of_natives, of_learners)
    yield from _between_levels(essays, of_learners)
    if all("score" in essay and "cohesion" in essay for essay in essays):
        yield _with_ratings(essays, of_learners)
    yield _planted([paper["text"] for paper in papers], analyse, progress)


def _opening(analysis: Analysis) -> list[Line]:
    """The sentences that hold the first words. Empty if the text is too short."""
    lines = list(analysis.lines())
    totals = np.cumsum([len(line.words) for line in lines])
    enough = int(totals.searchsorted(MATCHED_LENGTH)) + 1
    return lines[:enough] if enough <= len(lines) else []


def _native_or_learner(natives: Numbers, learners: Numbers) -> Table:
    values, is_learner = (
        np.vstack([natives, learners]),
        [False] * len(natives) + [True] * len(learners),
    )
    model, split = (
        make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000)),
        StratifiedKFold(shuffle=True, random_state=0),
    )
    rows: list[list[Cell]] = []
    for name, starts in (
        ("mv5, mv10", "mv"),
        ("k1 to k10", "k"),
        ("foc, soc", ("foc", "soc")),
        ("All", ""),
    ):
        columns = [at for at, feature in enumerate(_NAMES) if feature.startswith(starts)]
        auc = cross_val_score(
            model, values[:, columns], is_learner, cv=split, scoring="roc_auc"
        ).mean()
        rows.append([name, round(float(auc), 3)])
    note = f"On each text's first {MATCHED_LENGTH} words. The two groups also write on different topics."
    return Table(
        f"{len(natives)} native against {len(learners)} learner texts",
        ["Measures", "AUC"],
        rows,
        note,
    )


def _between_levels(essays: Sequence[Record], values: Numbers) -> Iterator[Table]:
    levels = np.array(
        [level_of(e.get("cefr_level")) or int(float(e.get("score", 0))) for e in essays]
    )
    kept = [
        level for level in sorted(set(levels.tolist())) if level and (levels == level).sum() > 4
    ]
    pairs = list(pairwise(kept))
    rows: list[list[Cell]] = []
    for name in _SHOWN:
        column = values[:, _NAMES.index(name)]
        tests = (
            ttest_ind(column[levels == high], column[levels == low], equal_var=False)
            for low, high in pairs
        )
        rows.append([name, *(f"{test.statistic:.2f} (p {test.pvalue:.3f})" for test in tests)])
    if pairs:
        yield Table(
            "Welch's t between levels", ["", *(f"{low} to {high}" for low, high in pairs)], rows
        )


def _with_ratings(essays: Sequence[Record], values: Numbers) -> Table:
    score, rated = (
        np.array([float(essay[key]) for essay in essays]) for key in ("score", "cohesion")
    )

    def apart_from_score(column: Numbers) -> Numbers:
        return np.asarray(column - np.polyval(np.polyfit(score, column, 1), score))

    rows: list[list[Cell]] = []
    for name in _SHOWN:
        column = values[:, _NAMES.index(name)]
        pairs = (
            (column, score),
            (column, rated),
            (apart_from_score(column), apart_from_score(rated)),
        )
        rows.append([name, *(round(float(pearsonr(*pair)[0]), 3) for pair in pairs)])
    return Table(
        "Pearson with ratings", ["", "Overall", "Cohesion", "Cohesion, overall held constant"], rows
    )


def _planted(texts: Sequence[str], analyse: Callable[[str], Analysis], progress: Progress) -> Table:
    """Plants a sentence from another paper, or the last one with a fifth of its words dropped."""
    random, alarms = Random(0), 0
    found: dict[str, list[bool]] = {"repeat": [], "foreign": []}

    def marked(analysis: Analysis) -> list[int]:
        return [
            finding.start for finding in all_findings(analysis) if finding.topic is Topic.COHESION
        ]

    def inner(analysis: Analysis) -> list[Line]:
        return [
            line for passage in analysis.passages for line in passage[1:-1] if len(line.words) >= 10
        ]

    for done, text in enumerate(texts):
        progress("Planting faults", done / len(texts))
        analysis = analyse(text)
        alarms += len(marked(analysis))
        own, others = inner(analysis), inner(analyse(texts[(done + len(texts) // 2) % len(texts)]))
        if own and others:
            line = random.choice(own)
            first, *middle, last = line.sentence.text.split()
            repeat = " ".join([first, *(word for word in middle if random.random() > 0.2), last])
            end = line.span()[1]
            for kind, planted in (
                ("repeat", repeat),
                ("foreign", random.choice(others).sentence.text),
            ):
                found[kind].append(
                    end + 1 in marked(analyse(f"{text[:end]} {planted}{text[end:]}"))
                )
    row: list[Cell] = [
        percent(found["repeat"]),
        percent(found["foreign"]),
        round(alarms / len(texts), 2),
    ]
    return Table(
        "Advice on flow, in native papers",
        ["Repeats found, %", "Foreign sentences found, %", "False alarms a paper"],
        [row],
    )
