"""A class as a spreadsheet: one row for each text."""

from collections.abc import Sequence

from evp_index.levels import Level
from wordrung.reports.overview import Overview
from wordrung.reports.records import Failure
from wordrung.reports.spreadsheet import spreadsheet

_COLUMNS = (
    *("file", "estimate", "score", "level", "low", "high", "words"),
    *(f"{level} %" for level in Level),
    *("coverage %", "mistakes", "repeated", "notices", "error"),
)


def class_table(rows: Sequence[Overview | Failure]) -> bytes:
    cells = map(_cells, rows)
    return spreadsheet([_COLUMNS, *([row.get(name, "") for name in _COLUMNS] for row in cells)])


def _cells(row: Overview | Failure) -> dict[str, object]:
    if isinstance(row, Failure):
        return {"file": row.file, "error": row.error}
    cells: dict[str, object] = {
        "file": row.name,
        "words": len(row.analysis.words),
        "notices": " ".join(row.notices),
    }
    if found := row.estimate:
        cells |= {name: getattr(found, name) for name in ("score", "level", "low", "high")}
        cells["estimate"] = found.label
    if row.profile.total:
        cells |= {
            f"{level} %": round(100 * share, 1) for level, share in row.profile.shares.items()
        }
        cells["coverage %"] = round(100 * row.coverage, 1)
        cells["mistakes"] = len(row.mistakes)
        cells["repeated"] = ", ".join(entry.sense.headword for entry, _, _ in row.repeated())
    return cells
