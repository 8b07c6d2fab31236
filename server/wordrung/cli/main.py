"""The `wordrung` command."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from wordrung.errors import WordrungError

# The matrices are tiny, so BLAS threads would only spin on the core that the editor needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_COMMANDS = ("check", "define", "serve", "lexicon", "corpus", "train", "evaluate")


class _Commands(click.Group):
    """Each command is the module of its name, imported only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"wordrung.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # By default, walking the caches for cycles takes several frames every few sentences.
        gc.set_threshold(20_000, 10, 1000)
        try:
            return super().invoke(ctx)
        except WordrungError as error:
            from wordrung.cli.console import complain

            complain(error)
            sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordrung")
def main() -> None:
    """The CEFR level of each English word, in the meaning used."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe may lack curly quotes
        sys.stdout.reconfigure(errors="replace")
