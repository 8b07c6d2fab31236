"""Streaming the records of a corpus file, whatever its format."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from evp_index.levels import Level
from wordrung.errors import WordrungError

Record = dict[str, Any]

LARGEST_FIELD = 20_000_000

_FIELDS = frozenset("title lang source_name format category cefr_level license text".split())
_HEADER_WITHIN = 10


class BadRecord(msgspec.Struct, frozen=True):
    """Stands in the place of a record that could not be read."""

    reason: str


def read_records(path: Path) -> Iterator[Record | BadRecord]:
    readers = {
        ".jsonl": _json_lines,
        ".ndjson": _json_lines,
        ".json": _json,
        ".csv": _csv,
        ".tsv": _csv,
        ".parquet": _parquet,
    }
    if path.suffix.lower() not in readers:
        raise WordrungError(f"{path}: the name must end in {', '.join(readers)}")
    try:
        for record in readers[path.suffix.lower()](path):
            is_whole = isinstance(record, dict | BadRecord)
            yield record if is_whole else BadRecord("the record is not an object")
    except OSError as error:
        raise WordrungError(f"{path} cannot be read: {error.strerror or error}") from None
    except UnicodeDecodeError:
        raise WordrungError(f"{path} is not UTF-8: save it as UTF-8") from None
    except csv.Error as error:
        raise WordrungError(f"{path} is not valid CSV: {error}") from None


def whole_records(path: Path, *needed: str) -> list[Record]:
    """For measuring and fitting, where a record that is skipped would bias the result."""
    records = []
    for number, record in enumerate(read_records(path), start=1):
        if isinstance(record, BadRecord):
            raise WordrungError(f"{path}, record {number}: {record.reason}")
        if missing := [name for name in needed if record.get(name) is None]:
            raise WordrungError(f"{path}, record {number}: there is no {missing[0]!r}")
        records.append(record)
    if not records:
        raise WordrungError(f"{path} has no records")
    return records


def level_of(label: object) -> Level | None:
    """`b1` and `B1+` are B1. A bare `B`, `NA` or nothing at all is no level."""
    return Level.__members__.get(str(label).strip().upper().rstrip("+"))


def _json_lines(path: Path) -> Iterator[Any]:
    with path.open("rb") as lines:
        for line in filter(bytes.strip, lines):
            try:
                yield msgspec.json.decode(line.decode("utf-8-sig"))
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                yield BadRecord(f"the line is not JSON in UTF-8 ({error})")


def _json(path: Path) -> Iterator[Any]:
    """A list of records, or records one after another."""
    import ijson

    with path.open("rb") as file:
        opening = file.read(4096)
        start = len(opening) - len(opening.lstrip(b"\xef\xbb\xbf \t\r\n"))
        file.seek(start)
        prefix = "item" if opening[start : start + 1] == b"[" else ""
        try:
            yield from ijson.items(file, prefix, use_float=True, multiple_values=True)
        except ijson.JSONError as error:
            raise WordrungError(f"{path} is not valid JSON: {str(error).splitlines()[0]}") from None


def _csv(path: Path) -> Iterator[Any]:
    csv.field_size_limit(LARGEST_FIELD)
    with path.open(encoding="utf-8-sig", newline="") as file:
        opening = list(islice(file, _HEADER_WITHIN))
        delimiter = max(",;\t", key=lambda sign: _header(opening, sign)[1])
        rows = csv.reader(
            chain(opening[_header(opening, delimiter)[0] :], file),
            delimiter=delimiter,
            skipinitialspace=True,
            strict=True,
        )
        names = [
            n.strip().lower() if n.strip().lower() in _FIELDS else n.strip() for n in next(rows, [])
        ]
        for cells in rows:
            if any(cells[len(names) :]):
                yield BadRecord(f"the row has {len(cells)} cells, and the header {len(names)}")
            elif any(map(str.strip, cells)):
                yield dict(zip(names, cells, strict=False))


def _header(lines: list[str], delimiter: str) -> tuple[int, int]:
    """Its line and width. It is the first line, unless a later one is plainly a header."""
    rows = [[cell.strip(' "\r\n').lower() for cell in line.split(delimiter)] for line in lines]
    at = next((at for at, cells in enumerate(rows) if "text" in cells), 0)
    return at, len(rows[at]) if rows else 0


def _parquet(path: Path) -> Iterator[Any]:
    from pyarrow import ArrowException, parquet

    try:
        for batch in parquet.ParquetFile(path).iter_batches(batch_size=256):
            yield from batch.to_pylist()
    except ArrowException as error:
        raise WordrungError(f"{path} is not valid Parquet: {error}") from None
