"""What the commands say beside their results: progress and complaints, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click
import msgspec
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bars

from wordrung.errors import WordrungError
from wordrung.home import replacing
from wordrung.models.download import Progress
from wordrung.research.tables import Table


def complain(error: object) -> None:
    line = "".join(c if c.isprintable() else " " for c in str(error))
    click.echo(f"wordrung: {line}", err=True)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar on a terminal; in a log, one line as each task begins."""
    console, begun = Console(stderr=True), set()
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bars = Bars(*columns, console=console, transient=True, redirect_stdout=False)
    bar = bars.add_task("")

    def show(task: str, part: float | None) -> None:
        if console.is_terminal:
            bars.start()
            bars.update(bar, description=task, completed=part or 0, total=1)
        elif (kind := task.partition(":")[0]) not in begun:
            begun.add(kind)
            click.echo(f"{task}…", err=True)

    try:
        yield show
    finally:
        if console.is_terminal:
            bars.stop()


@contextmanager
def writing(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that replaces any old one only once it is complete."""
    if path is None:
        yield sys.stdout.buffer
    else:
        with replacing(path) as partial, partial.open("wb") as file:
            yield file


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'in the checkout, run pip install ".[{extra}]"'
        raise WordrungError(f"this needs {error.name}, from the {extra} extra: {advice}") from None


def print_tables(tables: Iterable[Table], *, as_json: bool = False) -> None:
    from rich import box, table

    console = Console(markup=False, highlight=False)
    for found in tables:
        if as_json:
            click.echo(msgspec.json.encode(found, enc_hook=float))
            continue
        shown = table.Table(*found.columns, box=box.SIMPLE_HEAD)
        for row in found.rows:
            shown.add_row(*("–" if cell is None else str(cell) for cell in row))
        console.print(found.title, style="bold")
        console.print(shown, *[found.note + "\n"] * bool(found.note))
