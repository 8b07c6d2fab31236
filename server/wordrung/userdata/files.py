"""The user's own files: readable, versioned JSON that is never left half written."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from wordrung.errors import WordrungError
from wordrung.home import replacing

VERSION = 1


class Stored(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Unknown fields are refused, because saving again would drop them."""

    version: int = VERSION


T = TypeVar("T", bound=Stored)


def load(path: Path, kind: type[T]) -> T:
    try:
        value = msgspec.json.decode(path.read_text("utf-8-sig"))
        if isinstance(value, dict) and value.get("version", VERSION) != VERSION:
            raise WordrungError(f"{path} was written by a newer Wordrung: upgrade to read it")
        return msgspec.convert(value, kind)
    except (FileNotFoundError, NotADirectoryError):
        return kind()
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise WordrungError(
            f"{path} cannot be read ({error}). It has been left as it is: mend or move it."
        ) from error


def encode(value: Stored) -> bytes:
    return msgspec.json.encode(value, order="deterministic")


def save(path: Path, value: Stored) -> None:
    with replacing(path) as partial:
        partial.write_bytes(msgspec.json.format(encode(value), indent=2) + b"\n")


def change(path: Path, kind: type[T], how: Callable[[T], T]) -> T:
    """Reads, changes and writes under a lock, so that two editors lose nothing of each other's."""
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=10):
            value = how(load(path, kind))
            save(path, value)
    except OSError as error:
        raise WordrungError(f"{path} cannot be written: {error.strerror or error}") from error
    return value
