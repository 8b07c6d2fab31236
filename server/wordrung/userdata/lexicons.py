"""Opening a lexicon by name, compiling it first if the cache lacks it."""

import hashlib
import sqlite3
from collections.abc import Iterable
from pathlib import Path

import evp_index
from evp_index.confusions import read_confusions
from evp_index.files import OPEN_LEXICON, read_senses
from evp_index.index import Index
from evp_index.records import OPEN, Entry
from wordrung.home import cached_file, replacing
from wordrung.models.download import Progress, no_progress


def open_lexicon(name: str = OPEN, progress: Progress = no_progress) -> Index:
    code = Path(evp_index.__file__).parent.rglob("*.py")
    version = _digest([*OPEN_LEXICON.rglob("*.tsv"), *code])
    path = cached_file(f"lexicon-{name}-{version}.sqlite")
    try:
        return Index(path, name, version)
    except sqlite3.DatabaseError:
        from evp_index.compile import compile_index

        progress("Indexing the lexicon (once)", None)
        entries = [Entry(sense, sense.id) for sense in read_senses()]
        with replacing(path) as partial:
            compile_index(entries, read_confusions(), partial)
        return Index(path, name, version)


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
