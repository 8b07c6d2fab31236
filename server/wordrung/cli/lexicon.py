"""`wordrung lexicon`."""

import sys
from pathlib import Path

import click
import msgspec

from evp_index.files import COLUMNS
from evp_index.inflection import unmarked
from evp_index.records import OPEN
from wordrung.cli.console import showing_progress
from wordrung.cli.options import setting_options, settings_from
from wordrung.reports.terminal import printable
from wordrung.settings import LANGUAGES
from wordrung.userdata.lexicons import imported_names, load_imported, open_lexicon

_MOST_LINES = 20


@click.group()
def lexicon() -> None:
    """Import, list, remove and export lexicons."""


@lexicon.command("import")
@click.argument("file", type=Path)
@click.option("--name", required=True, help="What to call it, for --lexicon.")
@click.option("--lang", default="en", type=click.Choice(list(LANGUAGES)), help="Its language.")
@click.option("--verbose", is_flag=True, help="List every row that was skipped or not aligned.")
def import_file(file: Path, name: str, lang: str, verbose: bool) -> None:
    """Import an export of the EVP, or your own word list."""
    from wordrung.userdata.importing import import_lexicon

    with showing_progress() as progress:
        lines = import_lexicon(file, name, lang, progress)
    shown = lines if verbose else lines[:_MOST_LINES]
    click.echo("\n".join(map(printable, shown)))
    if len(lines) > len(shown):
        click.echo(f"… and {len(lines) - len(shown):,} more, which --verbose lists.")


@lexicon.command("list")
def list_lexicons() -> None:
    """List the lexicons that --lexicon can name."""
    click.echo(f"{OPEN}\tWordrung's own")
    for name in imported_names():
        found = load_imported(name)
        click.echo(f"{name}\t{len(found.rows):,} rows of {found.source} ({found.lang})")


@lexicon.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an imported lexicon."""
    from wordrung.userdata.importing import remove_lexicon

    remove_lexicon(name)


@lexicon.command()
@setting_options("lexicon")
def export(**given: object) -> None:
    """Print every sense as a line of JSON."""
    with showing_progress() as progress:
        index = open_lexicon(settings_from(given).lexicon, progress)
    for entry in index.entries():
        sense = entry.sense
        row = {name: getattr(sense, name) for name in COLUMNS}
        row |= {"level": sense.level.name, "forms": [unmarked(form) for form in sense.forms]}
        row |= {"id": entry.id, "lexicon": entry.lexicon}
        sys.stdout.buffer.write(msgspec.json.encode(row) + b"\n")
