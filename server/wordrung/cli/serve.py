"""`wordrung serve`."""

import click

from wordrung.cli.options import setting_options, settings_from


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, help="Some clients pass this unasked.")
@setting_options()
def serve(stdio: bool, **given: object) -> None:
    """Run the language server on standard input and output."""
    from wordrung.lsp.server import run

    run(settings_from(given))
