"""Where the user's data and the caches live, and how files there are replaced safely."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs

from wordrung.errors import WordrungError


def data_folder() -> Path:
    """What cannot be made again: overrides, saved words and imported lexicons."""
    home = os.environ.get("WORDRUNG_HOME")
    return Path(home) if home else platformdirs.user_data_path("wordrung", appauthor=False)


def cache_folder() -> Path:
    """What can be deleted at any time. It holds none of the user's text."""
    home = os.environ.get("WORDRUNG_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("wordrung", False)


def cached_file(name: str) -> Path:
    """Where a cache file is, or can be written: in a read-only home, that is a passing place."""
    path = cache_folder() / name
    if path.exists():
        return path
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError:
        return Path(_passing_folder().name, name)
    return path


@cache
def _passing_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="wordrung-", ignore_cleanup_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write. It becomes `path` in one step, and only if all went well."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
            partial = Path(folder, path.name)
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise WordrungError(f"{path} cannot be written: {error.strerror or error}") from error
