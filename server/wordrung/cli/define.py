"""`wordrung define`."""

import click
from rich.console import Console

from wordrung.cli.console import showing_progress
from wordrung.cli.options import setting_options, settings_from
from wordrung.reports.terminal import definitions
from wordrung.userdata.lexicons import open_lexicon
from wordrung.words.lookup import look_up, pronunciation


@click.command()
@click.argument("words", metavar="WORD", nargs=-1, required=True)
@setting_options("lexicon")
def define(words: tuple[str, ...], **given: object) -> None:
    """Show the senses of a word or phrase, with their levels."""
    with showing_progress() as progress:
        index = open_lexicon(settings_from(given).lexicon, progress)
    for entries in look_up(" ".join(words), index):
        Console().print(definitions(entries, pronunciation(entries[0].sense.headword)))
