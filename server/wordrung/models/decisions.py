"""The LLM's past decisions, on disk by hash, so that it is never asked the same thing twice."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import suppress
from typing import Any

import diskcache
from diskcache.core import MODE_RAW

from wordrung.home import cached_file

MOST_BYTES = 64_000_000


class _TextOnly(diskcache.Disk):  # type: ignore[misc]
    """diskcache would unpickle whatever it found (CVE-2025-69872)."""

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> Any:
        return value if mode == MODE_RAW and isinstance(value, str) else None

    def get(self, key: Any, raw: bool) -> Any:
        return key if raw else None


class Decisions:
    def __init__(self) -> None:
        self._folder = cached_file("decisions")
        try:
            self._cache = self._open()
        except sqlite3.DatabaseError:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._cache = self._open()

    def _open(self) -> Any:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        return diskcache.Cache(self._folder, disk=_TextOnly, size_limit=MOST_BYTES)

    def get(self, *question: object) -> list[float] | None:
        with suppress(sqlite3.DatabaseError, ValueError, TypeError):
            return [float(value) for value in json.loads(self._cache.get(_key(question)))]
        return None

    def put(self, answer: list[float], *question: object) -> None:
        with suppress(sqlite3.DatabaseError, OSError, diskcache.Timeout):  # it is only a cache
            self._cache.set(_key(question), json.dumps(answer))


def _key(question: tuple[object, ...]) -> str:
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()
