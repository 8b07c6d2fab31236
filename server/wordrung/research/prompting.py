"""Asking an instruction model for a text's level, in the five ways of the UniversalCEFR paper."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from evp_index.levels import Level
from wordrung.errors import WordrungError
from wordrung.models.download import Progress
from wordrung.models.hub import model_folder, require_llm_extra, suggested_model
from wordrung.models.voting import Question, ask
from wordrung.research.texts import Text

DESCRIPTORS = Path(__file__).with_name("descriptors.toml")

_LONGEST = 4000
_AT_ONCE = 8


def prompted_levels(
    texts: Sequence[Text], variant: str, model: str, descriptors: Path | None, progress: Progress
) -> list[Level]:
    require_llm_extra()
    known = _read(DESCRIPTORS) | (_read(descriptors) if descriptors else {})
    questions = [
        Question(_stem(text, variant, known), tuple(Level.__members__), shuffled=False)
        for text in texts
    ]
    folder, answers = model_folder(model or suggested_model(), progress), []
    for done in range(0, len(questions), _AT_ONCE):
        progress("Prompting", done / len(questions))
        answers += ask(folder, questions[done : done + _AT_ONCE], stop_early=False)
    return [Level(answer.index(max(answer)) + 1) for answer in answers]


def _read(path: Path) -> dict[str, dict[str, list[str]]]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise WordrungError(f"{path} cannot be read: {error}") from None


def _stem(text: Text, variant: str, known: dict[str, dict[str, list[str]]]) -> str:
    """The descriptors come first, so that all texts share them as a prefix."""
    lines = ["Give the CEFR level of the text below. Reply with the number of one option only."]
    if variant != "base":
        where, skill = variant.split("-")
        lang = "en" if where == "en" else text.lang
        found = known.get(lang, {}).get(skill, [])
        if len(found) != len(Level):
            raise WordrungError(
                f"there are no six “{skill}” descriptors for {lang}: give some with --descriptors"
            )
        lines += (f"{level}: {descriptor}" for level, descriptor in zip(Level, found, strict=True))
    return "\n".join([*lines, "", f"Text: {text.text[:_LONGEST]}"])
