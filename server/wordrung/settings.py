"""Every setting, declared once.

The command line's options, `wordrung.toml`, the extension's manifest and the manual are all made
from `Settings`.
"""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from evp_index.levels import Level
from wordrung.errors import WordrungError

FILE_NAME = "wordrung.toml"
FILE_VERSION = 1
LANGUAGES = {
    "en": "English",
    "ar": "Arabic",
    "cs": "Czech",
    "cy": "Welsh",
    "de": "German",
    "es": "Spanish",
    "et": "Estonian",
    "fr": "French",
    "hi": "Hindi",
    "it": "Italian",
    "nl": "Dutch",
    "pt": "Portuguese",
    "ru": "Russian",
}


def _setting(
    default: Any,
    description: str,
    choices: tuple[str, ...] = (),
    *,
    in_workspace: bool = False,
    editor_only: bool = False,
) -> Any:
    facts = {
        "description": description,
        "choices": choices,
        "in_workspace": in_workspace,
        "editor_only": editor_only,
    }
    return field(default=default, metadata=facts)


@dataclass(frozen=True, slots=True)
class Settings:
    mode: str = _setting(
        "writing",
        "Writing asks how strong your vocabulary is; reading asks if a class can read the text.",
        ("writing", "reading"),
        in_workspace=True,
    )
    target: Level = _setting(
        Level.B1,
        "The level that you are working towards, or your class's level.",
        tuple(Level.__members__),
        in_workspace=True,
    )
    lexicon: str = _setting(
        "open", "The lexicon that gives the levels: ours, or one you imported.", in_workspace=True
    )
    prompt: str = _setting(
        "", "The task's prompt. Words copied from it earn no credit.", in_workspace=True
    )
    lang: str = _setting("auto", "The text's language.", ("auto", *LANGUAGES), in_workspace=True)
    selector: str = _setting(
        "encoder", "How a word's sense is chosen.", ("encoder", "likely", "llm", "pos")
    )
    model: str = _setting(
        "",
        "For the llm selector, an instruction model on the hub or in a folder. "
        "For the encoder, a folder to take the model from instead of downloading it.",
    )
    llm_words: str = _setting(
        "unsure",
        "Ask the LLM about words that the encoder is unsure of, or let it alone decide them all.",
        ("unsure", "all"),
    )
    llm_context: str = _setting(
        "sentence", "What the LLM sees around a word.", ("sentence", "essay")
    )
    estimator: str = _setting("", "A folder made by `wordrung train`, to estimate a text's level.")
    cohesion_model: str = _setting(
        "", "A model on the hub or in a folder, for the cohesion measures. Needs the llm extra."
    )
    colours: str = _setting(
        "target",
        "Which words take their level's colour: those at or above the target, all, or none.",
        ("target", "all", "none"),
        editor_only=True,
    )
    labels: bool = _setting(False, "Write the level after each coloured word.", editor_only=True)
    hidden: bool = _setting(False, "Hide all help, for a timed attempt.", editor_only=True)

    @property
    def engine(self) -> "Settings":
        """Only the settings that decide how sentences are scored. Changing others runs no model."""
        names = ("lexicon", "lang", "selector", "model", "llm_words", "llm_context")
        return Settings(**{name: getattr(self, name) for name in names})

    def updated(self, values: Mapping[str, object]) -> "Settings":
        """These settings with some changed, each checked."""
        return replace(self, **{name: _parse(name, value) for name, value in values.items()})


DECLARED = {setting.name: setting for setting in fields(Settings)}


def _parse(name: str, value: object) -> Any:
    if name not in DECLARED:
        raise WordrungError(f"there is no setting called {name!r}")
    default, choices = DECLARED[name].default, DECLARED[name].metadata["choices"]
    if choices:
        chosen = {choice.lower(): choice for choice in choices}.get(str(value).strip().lower())
        if chosen is None:
            raise WordrungError(f"{name} cannot be {value!r}: use {', '.join(choices)}")
        return Level[chosen] if isinstance(default, Level) else chosen
    if not isinstance(value, type(default)):
        wanted = "true or false" if isinstance(default, bool) else "text in quotes"
        raise WordrungError(f"{name} must be {wanted}, not {value!r}")
    return value


def settings_in(folder: Path, settings: Settings) -> Settings:
    """The settings as changed by the nearest `wordrung.toml` in or above the folder."""
    folder = folder.absolute()
    for parent in (folder, *folder.parents):
        if os.path.isfile(path := parent / FILE_NAME):  # noqa: PTH113 (no error if it is locked)
            return _with_file(settings, path)
    return settings


def _with_file(settings: Settings, path: Path) -> Settings:
    """Such a file may come from anyone, so it cannot name a program or a model to run."""
    try:
        values = tomllib.loads(path.read_text("utf-8-sig"))
        if values.pop("version", FILE_VERSION) != FILE_VERSION:
            raise WordrungError("it was written for a newer Wordrung")
        for name in values.keys() & DECLARED.keys():
            if not DECLARED[name].metadata["in_workspace"]:
                raise WordrungError(f"{name} is your own setting, and cannot be set in this file")
        return settings.updated(values)
    except UnicodeDecodeError:
        raise WordrungError(f"{path}: save this file as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError, WordrungError) as error:
        raise WordrungError(f"{path}: {error}") from None
