"""Which estimate a text gets, and what is known for its language."""

from collections.abc import Sequence
from pathlib import Path

from evp_index.index import Index
from wordrung.measures.estimate import Estimate, estimate
from wordrung.measures.estimators import SHIPPED, estimate_with, load_estimator
from wordrung.pipeline.results import Analysis, Passage
from wordrung.settings import LANGUAGES, Settings


def overall(
    passages: Sequence[Passage], lang: str, index: Index, settings: Settings
) -> Estimate | None:
    if folder := _estimator_folder(lang, settings):
        return estimate_with(folder, passages, lang, index)
    return estimate(passages, index, settings.mode) if lang == "en" else None


def estimate_for(analysis: Analysis) -> Estimate | None:
    return overall(analysis.passages, analysis.lang, analysis.index, analysis.settings)


def notices_for(analysis: Analysis) -> tuple[str, ...]:
    return (*analysis.notices, *what_is_known(analysis.lang, analysis.index, analysis.settings))


def what_is_known(lang: str, index: Index, settings: Settings) -> list[str]:
    """One message, or none for English with the usual models."""
    folder = _estimator_folder(lang, settings)
    model = folder and load_estimator(folder).model_for(lang)
    name = LANGUAGES.get(lang, "this language")
    if model:
        whose = "Your estimator" if settings.estimator else f"The estimator for {name} writing"
        level = f"{whose} has seen only {model.levels[0]} to {model.levels[-1]}."
    else:
        level = f"There is no estimator for {name} {settings.mode}."
    if lang == "en":
        return [level] if model else []
    opening = (
        f"This text is taken to be in {name}."
        if lang in LANGUAGES
        else "This text is not in English."
    )
    if index.lang == lang:
        return [f"{opening} Word levels are from your list, by lemma and not by sense. {level}"]
    return [f"{opening} Its words have no levels unless you import a list. {level}"]


def _estimator_folder(lang: str, settings: Settings) -> Path | None:
    own = [Path(settings.estimator).expanduser()] if settings.estimator else []
    shipped = [SHIPPED] if lang != "en" and settings.mode == "writing" else []
    return next(
        (folder for folder in own + shipped if load_estimator(folder).model_for(lang)), None
    )
