"""`wordrung train`."""

from pathlib import Path
from typing import Any

import click

from wordrung.cli.console import needing, print_tables, showing_progress
from wordrung.cli.options import Command
from wordrung.research.tables import Table

_MOST_FEATURES = 8


def recipe_options(command: Command) -> Command:
    for option in (
        click.option("--text-column", default="text", show_default=True),
        click.option("--lang", default="auto", help="For records that have no lang field."),
        click.option(
            "--classifier",
            type=click.Choice(["logistic", "forest"]),
            default="logistic",
            show_default=True,
        ),
        click.option(
            "--pipeline", default="", help="An installed spaCy pipeline, for syntactic features."
        ),
        click.option(
            "--model", default="", help="The encoder or instruction model: a hub name or a folder."
        ),
        click.option("--epochs", type=click.IntRange(1), default=3, show_default=True),
        click.option(
            "--rate", type=float, default=4e-5, show_default=True, help="The learning rate."
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("paths", metavar="IN...", nargs=-1, required=True, type=Path)
@click.option(
    "--method", type=click.Choice(["features", "encoder"]), default="features", show_default=True
)
@click.option("-o", "--output", "out", metavar="DIR", type=Path, required=True)
@recipe_options
def train(
    paths: tuple[Path, ...], method: str, out: Path, text_column: str, lang: str, **recipe: Any
) -> None:
    """Train an estimator on texts that have a cefr_level."""
    from wordrung.research import training
    from wordrung.research.texts import load_texts

    texts, note = load_texts(paths, text_column, lang)
    with needing("research"), showing_progress() as progress:
        ranked = training.train(texts, method, training.Recipe(**recipe), out, progress)
    print_tables(
        Table(
            f"What matters most, {lang}",
            ["Feature", "Levels moved"],
            [list(row) for row in rows[:_MOST_FEATURES]],
        )
        for lang, rows in ranked.items()
    )
    click.echo(f"{note} Use the estimator with --estimator {out}")
