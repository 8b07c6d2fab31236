"""The options that commands share, made from the declared settings."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import click

from wordrung.settings import DECLARED, Settings, settings_in

Command = TypeVar("Command", bound=Callable[..., object])
Given = Mapping[str, object]


def setting_options(*names: str) -> Callable[[Command], Command]:
    """Adds an option for each named setting, or for all that apply outside an editor."""

    def add(command: Command) -> Command:
        for name, setting in reversed(DECLARED.items()):
            facts = setting.metadata
            if name in names or not (names or facts["editor_only"]):
                shown = f"  [default: {setting.default}]" if setting.default else ""
                command = click.option(
                    f"--{name.replace('_', '-')}",
                    metavar="|".join(facts["choices"]) or None,
                    is_flag=isinstance(setting.default, bool),
                    default=None,
                    help=facts["description"] + shown,
                )(command)
        return command

    return add


def settings_from(given: Given, folder: Path | None = None) -> Settings:
    """Options win over the `wordrung.toml` that applies in the folder, and that over defaults."""
    settings = settings_in(folder, Settings()) if folder else Settings()
    return settings.updated({name: value for name, value in given.items() if value is not None})
