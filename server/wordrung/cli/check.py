"""`wordrung check`."""

import sys
from pathlib import Path

import click
import msgspec
from rich.console import Console

from wordrung.cli.console import showing_progress
from wordrung.cli.options import setting_options, settings_from
from wordrung.pipeline.analyser import open_analyser
from wordrung.prose.files import read_text
from wordrung.prose.formats import format_of
from wordrung.reports.records import report
from wordrung.reports.terminal import terminal_report
from wordrung.userdata.overrides import load_overrides


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option("--format", type=click.Choice(["text", "json"]), default="text")
@setting_options()
def check(paths: tuple[Path, ...], format: str, **given: object) -> None:
    """Show the level of each word in some files."""
    with showing_progress() as progress:
        analyser = open_analyser(settings_from(given), progress)
    for path in paths:
        analysis = analyser.analyse(
            read_text(path), settings_from(given, path.parent), load_overrides(), format_of(path)
        )
        if format == "json":
            sys.stdout.buffer.write(msgspec.json.encode(report(analysis, str(path))) + b"\n")
        else:
            Console().print(terminal_report(analysis, str(path)))
