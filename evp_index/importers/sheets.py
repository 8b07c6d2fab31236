"""A spreadsheet, CSV or JSON file as rows of text."""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Iterator
from unicodedata import normalize

from python_calamine import CalamineError, CalamineWorkbook

Sheet = list[tuple[str, list[str]]]
"""Each row's place, such as `row 7`, and its cells."""

LARGEST_UNPACKED = 200_000_000


class UnreadableError(ValueError):
    """The file is no word list. The message continues a sentence that begins with its name."""


def read_sheets(data: bytes, suffix: str, decode: Callable[[bytes], str]) -> list[Sheet]:
    if suffix in (".xlsx", ".xls", ".ods"):
        return list(_workbook(data))
    return [_json(decode(data)) if suffix == ".json" else _delimited(decode(data))]


def _workbook(data: bytes) -> Iterator[Sheet]:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
            if sum(member.file_size for member in members) > LARGEST_UNPACKED:
                raise UnreadableError(f"unpacks to over {LARGEST_UNPACKED // 10**6} MB")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            yield [(f"{name}, row {n}", list(map(_text, row))) for n, row in enumerate(rows, 1)]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise UnreadableError(f"is not a spreadsheet that can be read ({error})") from None


def _json(text: str) -> Sheet:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"is not valid JSON ({error})") from None
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise UnreadableError("must be a list of objects, one for each word")
    names = list(dict.fromkeys(name for item in items for name in item))
    rows = (
        (f"row {n}", [_text(item.get(name)) for name in names]) for n, item in enumerate(items, 1)
    )
    return [("header", names), *rows]


def _delimited(text: str) -> Sheet:
    delimiter = max(
        "\t;,|", key=lambda sign: sum(sign in line for line in text[:50_000].splitlines()[:200])
    )
    # Our own format has no quoting, and its definitions may begin with a quotation mark.
    is_plain = delimiter == "\t" and "\texamples" in text[:500]
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if is_plain else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
    )
    try:
        return [(f"row {reader.line_num}", list(map(_text, cells))) for cells in reader]
    except csv.Error as error:
        raise UnreadableError(f"is not valid CSV near row {reader.line_num} ({error})") from None


def _text(cell: object) -> str:
    if isinstance(cell, list):
        return "|".join(map(_text, cell))
    if isinstance(cell, bool):  # a spreadsheet takes the words "true" and "false" for values
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else " ".join(normalize("NFKC", str(cell)).replace("’", "'").split())
