"""The rows of a word list, as they are kept after an import."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from evp_index.importers.columns import by_contents, by_header, level_in, word_class
from evp_index.importers.sheets import Sheet, UnreadableError
from evp_index.levels import Level

MOST_ROWS = 200_000

_GUIDEWORD = re.compile(r"(.+?) ?\(([^a-z()]*)\)")
_HEADER_WITHIN = 20
_LONGEST_HEADWORD = 200


class Row(Struct, frozen=True, omit_defaults=True):
    place: str
    cells: dict[str, str]
    """By column name, as written."""

    @property
    def headword(self) -> str:
        match = _GUIDEWORD.fullmatch(self.cells["headword"])
        return match[1] if match else self.cells["headword"]

    @property
    def guideword(self) -> str:
        match = _GUIDEWORD.fullmatch(self.cells["headword"])
        return (self.cells.get("guideword") or (match[2] if match else "")).strip().upper()

    @property
    def level(self) -> Level:
        return Level[self.cells["level"][:2].upper()]

    @property
    def pos(self) -> str:
        return word_class(self.cells.get("pos", "")) or ""

    @property
    def definition(self) -> str:
        return self.cells.get("definition", "")

    @property
    def id(self) -> str:
        """From the content, so that it is the same in any order or shape of file."""
        content = [self.headword, self.pos, self.guideword, self.level.name, self.definition]
        digest = hashlib.sha256("\t".join(content).encode(errors="replace")).hexdigest()[:6]
        return f"{self.headword}|{self.pos}|{self.guideword}#{digest}"

    def listed(self, column: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.cells.get(column, "").split("|"))))


@dataclass
class Read:
    rows: list[Row] = field(default_factory=list)
    repeats: int = 0
    skipped: list[str] = field(default_factory=list)
    """Each with its place and the reason."""


def read_rows(sheets: Sequence[Sheet]) -> Read:
    if sum(map(len, sheets)) > MOST_ROWS:
        raise UnreadableError(f"is over the limit of {MOST_ROWS:,} rows")
    read, seen = Read(), set()
    for row in (row for sheet in sheets for row in _rows(sheet, read.skipped)):
        if row.id in seen:
            read.repeats += 1
        else:
            seen.add(row.id)
            read.rows.append(row)
    if not read.rows:
        raise UnreadableError("has no column of words beside a column of levels (A1 to C2)")
    return read


def _rows(sheet: Sheet, skipped: list[str]) -> Iterator[Row]:
    sheet = [(place, cells) for place, cells in sheet if any(cells)]
    headers = ((at, by_header(cells)) for at, (_, cells) in enumerate(sheet[:_HEADER_WITHIN], 1))
    start, columns = next(((at, found) for at, found in headers if found), (0, None))
    columns = columns or by_contents([cells for _, cells in sheet[:2000]])
    if columns is None:
        skipped += [f"{place} and on: no words with levels" for place, _ in sheet[:1]]
        return
    for place, cells in sheet[start:]:
        named = {name: cells[at] for name, at in columns.items() if at < len(cells) and cells[at]}
        headword = named.get("headword", "")
        if not any(map(str.isalnum, headword)) or len(headword) > _LONGEST_HEADWORD:
            skipped.append(f"{place}: no word")
        elif level_in(named.get("level", "")):
            yield Row(place, named)
        elif not by_header(cells):
            skipped.append(
                f"{place}: “{headword}” has the level “{named.get('level', '')}”, not A1 to C2"
            )
