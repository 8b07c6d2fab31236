"""`wordrung check`."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import click

from evp_index.levels import Level
from wordrung.cli import output
from wordrung.cli.console import complain, showing_progress
from wordrung.cli.options import setting_options, settings_from
from wordrung.errors import WordrungError
from wordrung.pipeline.analyser import Analyser, open_analyser
from wordrung.reports.batch import Batch, Row
from wordrung.reports.records import Failure
from wordrung.settings import Settings
from wordrung.userdata.overrides import load_overrides

TOO_HARD, UNREADABLE = 1, 2


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option(
    "--format", type=click.Choice(list(output.WRITERS)), help="[default: by OUT, or text]"
)
@click.option("-o", "--output", "out", metavar="OUT", type=Path, help="A file; for docx, a folder.")
@click.option(
    "--compare", metavar="EARLIER", type=Path, help="An earlier draft, for the HTML report."
)
@click.option(
    "--shared-as-prompt", is_flag=True, help="Treat words that most texts share as the prompt's."
)
@click.option(
    "--fail-above",
    type=click.Choice(list(Level.__members__), case_sensitive=False),
    help="Exit with status 1 if a text's estimated level is above this.",
)
@setting_options()
def check(
    paths: tuple[Path, ...],
    format: str | None,
    out: Path | None,
    compare: Path | None,
    shared_as_prompt: bool,
    fail_above: str | None,
    **given: object,
) -> None:
    """Show the level of each word in some files or folders."""
    format = format or output.format_for(out)
    if compare and (format != "html" or len(paths) > 1 or paths[0].is_dir()):
        raise WordrungError("--compare needs one file to check, and --format html")
    output.refuse_to_overwrite(out, [*paths, *filter(None, [compare])])
    settings_from(given)  # a bad option is one error, not one for each file
    batch = Batch(cache(lambda folder: settings_from(given, folder)), _analyser, load_overrides())
    statuses = [0]
    rows = _noting(batch.check(paths, shared_as_prompt=shared_as_prompt), fail_above, statuses)
    if compare:
        output.write_comparison(batch.row(compare, str(compare)), next(rows)[1], out)
    else:
        output.WRITERS[format](rows, out)
    sys.exit(max(statuses))


@cache
def _analyser(settings: Settings) -> Analyser:
    with showing_progress() as progress:
        return open_analyser(settings, progress)


def _noting(
    rows: Iterable[tuple[Path, Row]], limit: str | None, statuses: list[int]
) -> Iterator[tuple[Path, Row]]:
    for path, row in rows:
        if isinstance(row, Failure):
            complain(row.error)
            statuses.append(UNREADABLE)
        elif limit and row.estimate and Level[row.estimate.level] > Level[limit]:
            complain(f"{path} is {row.estimate.level}, above {limit}")
            statuses.append(TOO_HARD)
        yield path, row
