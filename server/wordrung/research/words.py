"""`evaluate words` and `consistency`: Tables 2 and 5 of Bannò, Knill and Gales (2025)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from evp_index.levels import Level
from wordrung.errors import WordrungError
from wordrung.models.download import Progress
from wordrung.pipeline.analyser import Analyser
from wordrung.pipeline.results import Word
from wordrung.research.records import level_of, whole_records
from wordrung.research.tables import Cell, Table, percent
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides


@dataclass(frozen=True)
class _Case:
    level: Level | None
    sense: str | None
    is_ambiguous: bool
    word: Word | None


def _words(analyser: Analyser, text: str) -> list[Word]:
    return analyser.analyse(text, Settings(), Overrides()).words


def _cases(path: Path, analyser: Analyser, progress: Progress) -> Iterator[_Case]:
    records = whole_records(path, "text", "words")
    for done, record in enumerate(records):
        progress("Choosing senses", done / len(records))
        words = _words(analyser, record["text"])
        for gold in record["words"]:
            if not isinstance(gold, dict) or not isinstance(gold.get("start"), int):
                raise WordrungError(
                    f"{path}, record {done + 1}: each word needs a start and a level"
                )
            word = next((w for w in words if w.start <= gold["start"] < w.end), None)
            levels = (
                {entry.sense.level for entry in word.reading.candidates.entries} if word else set()
            )
            yield _Case(
                level_of(gold.get("level")),
                gold.get("sense"),
                gold.get("ambiguous", len(levels) > 1),
                word,
            )


def evaluate_words(path: Path, analyser: Analyser, progress: Progress) -> Iterator[Table]:
    cases, random = list(_cases(path, analyser, progress)), Random(0)
    options = [case.word.reading.candidates.entries if case.word else () for case in cases]
    systems = {
        analyser.name: [case.word.level if case.word else None for case in cases],
        "random": [random.choice(entries).sense.level if entries else None for entries in options],
    }
    accuracy: list[list[Cell]] = []
    f1: list[list[Cell]] = []
    for name, levels in systems.items():
        pairs = list(zip(cases, levels, strict=True))
        kinds = ([True], [False], [True, False])
        accuracy.append(
            [
                name,
                *(percent([c.level == g for c, g in pairs if c.is_ambiguous in k]) for k in kinds),
            ]
        )
        f1.append(
            [name, *(_f1([(c.level is level, g is level) for c, g in pairs]) for level in Level)]
        )
    yield Table(
        f"Level right, % of {len(cases):,} words",
        ["", "Ambiguous", "Non-ambiguous", "All"],
        accuracy,
    )
    yield Table("F1 by level", ["", *Level.__members__], f1)
    if judged := [
        (c.word.confidence, c.word.sense == c.sense) for c in cases if c.sense and c.word
    ]:
        yield _calibration(judged)


def _f1(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    either = sum(truth + guess for truth, guess in pairs)
    return (
        round(200 * sum(truth and guess for truth, guess in pairs) / either, 1) if either else None
    )


def _calibration(judged: Sequence[tuple[float, bool]]) -> Table:
    rows: list[list[Cell]] = []
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1), (0, 1)):
        if own := [(confidence, right) for confidence, right in judged if low < confidence <= high]:
            mean = round(100 * sum(confidence for confidence, _ in own) / len(own), 1)
            rows.append([f"{low} to {high}", len(own), mean, percent([right for _, right in own])])
    return Table(
        "Sense right, by confidence",
        ["Confidence", "Words", "Mean confidence, %", "Right, %"],
        rows,
    )


def evaluate_consistency(
    path: Path, headwords: Sequence[str], analyser: Analyser, progress: Progress
) -> Iterator[Table]:
    """A sense should turn up in essays of its own level or above."""
    records = whole_records(path, "text")
    uses: dict[str, list[tuple[Level, Level]]] = {headword.lower(): [] for headword in headwords}
    for done, record in enumerate(records):
        progress("Reading the essays", done / len(records))
        if essay := level_of(record.get("cefr_level")):
            for word in _words(analyser, record["text"]):
                if word.entry and word.level and word.entry.sense.headword.lower() in uses:
                    uses[word.entry.sense.headword.lower()].append((word.level, essay))
    for headword, found in uses.items():
        counts = Counter(found)
        rows: list[list[Cell]] = [
            [
                level.name,
                *(counts[level, essay] for essay in Level),
                percent([e >= level for own, e in found if own == level]),
            ]
            for level in sorted({level for level, _ in found})
        ]
        yield Table(
            f"“{headword}”: {len(found)} uses, by the essay's level",
            ["Sense", *Level.__members__, "At or above, %"],
            rows,
        )
