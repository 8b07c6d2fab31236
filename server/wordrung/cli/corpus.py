"""`wordrung corpus`."""

from pathlib import Path

import click

from wordrung.cli.console import needing, showing_progress
from wordrung.cli.options import setting_options, settings_from


@click.command()
@click.argument("source", metavar="IN", type=Path)
@click.option("-o", "--output", "out", metavar="OUT.jsonl", type=Path, required=True)
@click.option("--text-column", default="text", show_default=True)
@click.option("--words", is_flag=True, help="Write one row a word, not one a record.")
@click.option("--workers", type=click.IntRange(1), help="[default: one for each core]")
@click.option("--ray", is_flag=True, help="Run on Ray Data.")
@setting_options()
def corpus(
    source: Path,
    out: Path,
    text_column: str,
    words: bool,
    workers: int | None,
    ray: bool,
    **given: object,
) -> None:
    """Analyse a JSON Lines, JSON, CSV or Parquet corpus. Run it again to go on after a stop."""
    from wordrung.research.corpus import on_cores, on_ray, run_corpus
    from wordrung.research.job import Job

    job = Job(settings_from(given), text_column, words)
    with needing("ray" if ray else "research"), showing_progress() as progress:
        done = run_corpus(source, out, job, on_ray if ray else on_cores(workers), progress)
    click.echo(f"{done.records:,} records, of which {done.failures:,} have an error row.", err=True)
