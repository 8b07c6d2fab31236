"""`wordrung lexicon`."""

import sys

import click
import msgspec

from evp_index.files import COLUMNS
from evp_index.inflection import unmarked
from wordrung.cli.console import showing_progress
from wordrung.cli.options import setting_options, settings_from
from wordrung.userdata.lexicons import open_lexicon


@click.group()
def lexicon() -> None:
    """Import, list, remove and export lexicons."""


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
