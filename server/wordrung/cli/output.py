"""Writing the results of `check` in each format. Each imports only what it needs."""

import io
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import click
import msgspec

from wordrung.cli.console import writing
from wordrung.errors import WordrungError
from wordrung.prose.files import read_bytes
from wordrung.prose.folders import ANNOTATED, texts_in
from wordrung.reports.batch import OWN_PAGE, Row
from wordrung.reports.overview import Overview
from wordrung.reports.records import Failure, report

Rows = Iterable[tuple[Path, Row]]


def format_for(out: Path | None) -> str:
    suffix = out.suffix.lower().lstrip(".").replace("jsonl", "json") if out else ""
    return suffix if suffix in WRITERS else "text"


def refuse_to_overwrite(out: Path | None, paths: Sequence[Path]) -> None:
    if out and out.is_file() and OWN_PAGE.encode() not in out.read_bytes()[-2000:]:
        originals = (
            text for path in paths for text in (texts_in(path) if path.is_dir() else [path])
        )
        if any(original.exists() and out.samefile(original) for original in originals):
            raise WordrungError(f"{out} is one of the texts to check, and would be overwritten")


def _text(rows: Rows, out: Path | None) -> None:
    from rich.console import Console

    from wordrung.reports.terminal import terminal_report

    saved = io.StringIO()
    console = Console(file=saved if out else None)
    for _, row in rows:
        if isinstance(row, Overview):
            console.print(terminal_report(row))
    if out:
        with writing(out) as file:
            file.write(saved.getvalue().encode())


def _json(rows: Rows, out: Path | None) -> None:
    with writing(out) as file:
        for path, row in rows:
            name = str(path).encode(errors="replace").decode()
            record = (
                Failure(name, row.error) if isinstance(row, Failure) else report(row.analysis, name)
            )
            file.write(msgspec.json.encode(record) + b"\n")


def _csv(rows: Rows, out: Path | None) -> None:
    from wordrung.reports.table import class_table

    table = class_table([row for _, row in rows])
    with writing(out) as file:
        file.write(table)


def _html(rows: Rows, out: Path | None) -> None:
    from wordrung.reports.pages import class_page, text_page

    first, *others = found = [row for _, row in rows]
    if others or isinstance(first, Overview):
        page = text_page(first) if isinstance(first, Overview) and not others else class_page(found)
        with writing(out) as file:
            file.write(page.encode())


def write_comparison(earlier: Row, later: Row, out: Path | None) -> None:
    from wordrung.reports.pages import text_page

    if isinstance(earlier, Failure):
        raise WordrungError(earlier.error)
    if isinstance(later, Overview):
        with writing(out) as file:
            file.write(text_page(later, earlier).encode())


def _docx(rows: Rows, out: Path | None) -> None:
    from wordrung.reports.annotated import annotated_copy

    for path, row in rows:
        if isinstance(row, Overview):
            original = read_bytes(path) if path.suffix.lower() == ".docx" else None
            target = _unused_name(path, out)
            with writing(target) as file:
                file.write(annotated_copy(row.analysis, original))
            click.echo(target)


def _unused_name(original: Path, out: Path | None) -> Path:
    """An older copy may hold the teacher's own comments by now, so it is never replaced."""
    if out and out.suffix.lower() == ".docx" and not out.exists():
        return out
    folder, stem = original.parent, original.stem
    if out:
        folder, stem = (out.parent, stem) if out.suffix.lower() == ".docx" else (out, stem)
    target, number = folder / f"{stem}{ANNOTATED}.docx", 1
    while target.exists():
        number += 1
        target = folder / f"{stem} {number}{ANNOTATED}.docx"
    return target


WRITERS: dict[str, Callable[[Rows, Path | None], None]] = {
    "text": _text,
    "json": _json,
    "csv": _csv,
    "html": _html,
    "docx": _docx,
}
