"""`wordrung serve`."""

import sys

import click

from wordrung.cli.options import setting_options, settings_from
from wordrung.models.hub import has_llm_extra


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, help="Some clients pass this unasked.")
@click.option("--has-llm", is_flag=True, hidden=True, help="Exit with 0 if the extra is installed.")
@setting_options()
def serve(stdio: bool, has_llm: bool, **given: object) -> None:
    """Run the language server on standard input and output."""
    if has_llm:
        sys.exit(not has_llm_extra())
    from wordrung.lsp.server import run

    run(settings_from(given))
