"""`wordrung evaluate`."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from evp_index.levels import Level
from wordrung.cli.console import needing, print_tables, showing_progress
from wordrung.cli.options import setting_options, settings_from
from wordrung.cli.train import recipe_options
from wordrung.models.download import Progress
from wordrung.research.tables import Table

_selector_options = setting_options("lexicon", "selector", "model", "llm_words", "llm_context")


@click.group()
def evaluate() -> None:
    """Repeat the papers' experiments on labelled files."""


def _experiment(tables: Callable[..., Iterable[Table]]) -> click.Command:
    @wraps(tables)
    def run(as_json: bool, **options: Any) -> None:
        with needing("research"), showing_progress() as progress:
            found = list(tables(progress, **options))
        print_tables(found, as_json=as_json)

    return evaluate.command()(
        click.option("--json", "as_json", is_flag=True, help="One line a table.")(run)
    )


@_experiment
@click.argument("path", type=Path)
@_selector_options
def words(progress: Progress, path: Path, **given: object) -> Iterable[Table]:
    """Word levels against labels, beside a random baseline."""
    from wordrung.pipeline.analyser import open_analyser
    from wordrung.research.words import evaluate_words

    return evaluate_words(path, open_analyser(settings_from(given), progress), progress)


@_experiment
@click.option(
    "--headwords",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    help="For each number of options.",
)
@_selector_options
def senses(progress: Progress, headwords: int, **given: object) -> Iterable[Table]:
    """Sense accuracy by number of options, on held-out examples."""
    from wordrung.research.senses import evaluate_senses

    return evaluate_senses(settings_from(given), headwords, progress)


@_experiment
@click.argument("path", type=Path)
@click.option("--word", "headwords", multiple=True, default=["work", "like"], show_default=True)
@_selector_options
def consistency(
    progress: Progress, path: Path, headwords: tuple[str, ...], **given: object
) -> Iterable[Table]:
    """A word's levels against those of the essays that use it."""
    from wordrung.pipeline.analyser import open_analyser
    from wordrung.research.words import evaluate_consistency

    return evaluate_consistency(
        path, headwords, open_analyser(settings_from(given), progress), progress
    )


@_experiment
@click.argument("paths", nargs=-1, required=True, type=Path)
@click.option("--plot", type=Path, help="Save the cumulative plot by essay level here.")
@setting_options("mode")
@_selector_options
def essays(
    progress: Progress, paths: tuple[Path, ...], plot: Path | None, **given: object
) -> Iterable[Table]:
    """The level model, cross-validated, beside the paper's composite and SVR."""
    from wordrung.pipeline.analyser import open_analyser
    from wordrung.research.essays import evaluate_essays, load_essays, plot_cumulative

    settings = settings_from(given)
    found = load_essays(paths, open_analyser(settings, progress), progress)
    if plot:
        plot_cumulative(found, plot)
    return evaluate_essays(found, settings.mode)


@_experiment
@click.argument("native", type=Path)
@click.argument("learner", type=Path)
@setting_options("cohesion_model")
def cohesion(progress: Progress, native: Path, learner: Path, **given: object) -> Iterable[Table]:
    """The cohesion measures on native and learner texts, and our advice on planted faults."""
    from wordrung.measures.cohesion import cohesion_of
    from wordrung.pipeline.analyser import open_analyser
    from wordrung.research.cohesion import evaluate_cohesion

    settings = settings_from(given)
    analyser = open_analyser(settings, progress)
    return evaluate_cohesion(
        native,
        learner,
        analyser,
        lambda lines: cohesion_of(lines, settings.cohesion_model),
        progress,
    )


@_experiment
@click.argument("paths", nargs=-1, required=True, type=Path)
@click.option(
    "--method",
    type=click.Choice(["features", "encoder", "prompt"]),
    default="features",
    show_default=True,
)
@click.option(
    "--folds",
    type=click.IntRange(1, 5),
    default=5,
    show_default=True,
    help="How many fifths to hold out in turn.",
)
@click.option(
    "--variant",
    type=click.Choice(["base", "en-read", "en-write", "lang-read", "lang-write"]),
    default="en-write",
    show_default=True,
)
@click.option("--descriptors", type=Path, help="A TOML file of your own, for prompting.")
@recipe_options
def texts(
    progress: Progress,
    paths: tuple[Path, ...],
    method: str,
    folds: int,
    variant: str,
    descriptors: Path | None,
    text_column: str,
    lang: str,
    **options: Any,
) -> Iterable[Table]:
    """Text levels in any language, by features, a fine-tuned encoder or prompting."""
    from wordrung.research.classification import by_encoder, by_features, evaluate_texts
    from wordrung.research.prompting import prompted_levels
    from wordrung.research.texts import load_texts
    from wordrung.research.training import Recipe, featurise

    recipe, (found, note) = Recipe(**options), load_texts(paths, text_column, lang)

    def prompting(_seen: list[int], held: list[int]) -> list[Level]:
        return prompted_levels(
            [found[at] for at in held], variant, recipe.model, descriptors, progress
        )

    if method == "features":
        predict = by_features(found, featurise(found, recipe.pipeline, progress), recipe.classifier)
    else:
        predict = by_encoder(found, recipe, progress) if method == "encoder" else prompting
    return evaluate_texts(found, predict, folds, note)
