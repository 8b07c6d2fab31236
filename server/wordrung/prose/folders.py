"""Finding the texts in a folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordrung.prose.files import ADVICE
from wordrung.prose.formats import BY_SUFFIX

ANNOTATED = " (wordrung)"
"""Ends the name of an annotated copy, which is no essay itself."""

_SUFFIXES = {*BY_SUFFIX, *ADVICE, ".docx"}
_LEFT_ALONE = ("~$", ".", "__MACOSX")  # Word's lock files, and hidden files


def texts_in(folder: Path) -> list[Path]:
    """In the order that a person would give them: *essay 2* before *essay 10*."""
    return sorted(_walk(folder), key=_natural)


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        is_left = any(part.startswith(_LEFT_ALONE) for part in path.relative_to(folder).parts)
        is_text = path.suffix.lower() in _SUFFIXES and not path.stem.endswith(ANNOTATED)
        if is_text and not is_left and not path.is_dir():
            yield path


def _natural(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(path).casefold())
