"""The lexicon as text: sorted, tab-separated files with one sense a line."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from evp_index.levels import Level
from evp_index.sense import Sense

OPEN_LEXICON = Path(__file__).parent / "lexicon" / "en"
COLUMNS = tuple(field.name for field in fields(Sense))
MOST_LINES = 1000

_LISTS = frozenset(field.name for field in fields(Sense) if field.default == ())


def parse_line(line: str) -> Sense:
    cells = line.split("\t")
    if len(cells) != len(COLUMNS):
        raise ValueError(f"{len(cells)} columns instead of {len(COLUMNS)}")
    row: dict[str, Any] = dict(zip(COLUMNS, cells, strict=True))
    for name in _LISTS:
        row[name] = tuple(row[name].split("|")) if row[name] else ()
    row["level"], row["share"] = Level.parse(row["level"]), int(row["share"])
    return Sense(**row)


def format_line(sense: Sense) -> str:
    return "\t".join(
        "|".join(getattr(sense, name)) if name in _LISTS else str(getattr(sense, name))
        for name in COLUMNS
    )


def sense_files(folder: Path = OPEN_LEXICON) -> list[Path]:
    """Each file is named after the point in the alphabet where it starts."""
    return sorted((folder / "senses").glob("*.tsv"), key=lambda path: path.stem)


def read_senses(folder: Path = OPEN_LEXICON) -> Iterator[Sense]:
    for path in sense_files(folder):
        for number, line in enumerate(path.read_text("utf-8").splitlines()[1:], start=2):
            try:
                yield parse_line(line)
            except ValueError as error:
                raise ValueError(f"{path.name}, line {number}: {error}") from None


@cache
def successors() -> dict[str, str]:
    """For each sense id that was released and then renamed or merged, the id that it has now."""
    lines = (OPEN_LEXICON / "retired.tsv").read_text("utf-8").splitlines()[1:]
    return dict(line.split("\t") for line in lines)


def sort_key(sense: Sense) -> tuple[str, str, int, int, str]:
    return _letters(sense), sense.headword, -sense.share, sense.level, sense.id


def write_senses(senses: Iterable[Sense], folder: Path = OPEN_LEXICON) -> None:
    """Keeps the files' boundaries, so that diffs stay small, and halves a file that is too long."""
    starts = [path.stem for path in sense_files(folder)] or ["a"]
    (folder / "senses").mkdir(parents=True, exist_ok=True)
    for start, group in groupby(
        sorted(senses, key=sort_key),
        key=lambda sense: starts[max(bisect_right(starts, _letters(sense)) - 1, 0)],
    ):
        _write_file(folder / "senses", start, list(group))


def _write_file(folder: Path, start: str, senses: list[Sense]) -> None:
    if len(senses) > MOST_LINES:
        middle = _letters(senses[len(senses) // 2])[:4]
        _write_file(folder, start, [sense for sense in senses if _letters(sense) < middle])
        _write_file(folder, middle, [sense for sense in senses if _letters(sense) >= middle])
    else:
        lines = ["\t".join(COLUMNS), *map(format_line, senses), ""]
        (folder / f"{start}.tsv").write_text("\n".join(lines), "utf-8", newline="\n")


def _letters(sense: Sense) -> str:
    return "".join(filter(str.isalnum, sense.headword.lower()))
