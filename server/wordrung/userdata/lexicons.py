"""Opening a lexicon by name, compiling it first if the cache lacks it."""

import hashlib
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import evp_index
from evp_index.confusions import read_confusions
from evp_index.files import OPEN_LEXICON, read_senses
from evp_index.importers.rows import Row
from evp_index.index import Index
from evp_index.records import OPEN, Entry
from evp_index.sense import Sense
from wordrung import senses
from wordrung.errors import WordrungError
from wordrung.home import cached_file, data_folder, replacing
from wordrung.models.download import Progress, no_progress
from wordrung.models.encoder import installed_encoder
from wordrung.senses.align import Alignment, align
from wordrung.userdata import files

_NAME = re.compile(r"[\w][\w.-]{0,60}")
_UNUSED_FOR = 24 * 3600


class Imported(files.Stored, frozen=True):
    """The rows as they were read, so that a later version can align them again."""

    source: str = ""
    lang: str = "en"
    rows: tuple[Row, ...] = ()


def lexicon_file(name: str) -> Path:
    if not _NAME.fullmatch(name) or name.lower() == OPEN:
        raise WordrungError(f"{name!r} cannot name an imported lexicon: use letters, digits and -")
    return data_folder() / "lexicons" / f"{name}.json"


def imported_names() -> list[str]:
    return sorted(path.stem for path in (data_folder() / "lexicons").glob("[!.]*.json"))


def load_imported(name: str) -> Imported:
    if name not in imported_names():
        known = ", ".join([OPEN, *imported_names()])
        raise WordrungError(f"there is no lexicon called {name!r}: there is only {known}")
    return files.load(lexicon_file(name), Imported)


def open_lexicon(name: str = OPEN, progress: Progress = no_progress) -> Index:
    if name == OPEN:
        code = Path(evp_index.__file__).parent.rglob("*.py")
        version = _digest(map(Path.read_bytes, sorted([*OPEN_LEXICON.rglob("*.tsv"), *code])))
        return _index(name, version, lambda: [Entry(s, s.id) for s in read_senses()], progress)
    imported, ours = load_imported(name), open_lexicon(OPEN, progress)
    if imported.lang != "en":
        version = _digest([ours.version.encode(), files.encode(imported)])
        return _index(name, version, lambda: _as_listed(name, imported), progress, imported.lang)
    return index_import(
        name, imported, ours, lambda: aligned(name, imported, ours, progress), progress
    )


def _as_listed(name: str, imported: Imported) -> list[Entry]:
    return [
        Entry(
            Sense(
                row.headword, row.pos or "word", row.guideword, row.level, definition=row.definition
            ),
            row.id,
            name,
        )
        for row in imported.rows
    ]


def aligned(name: str, imported: Imported, ours: Index, progress: Progress) -> Alignment:
    return align(imported.rows, name, ours, installed_encoder(), progress)


def index_import(
    name: str,
    imported: Imported,
    ours: Index,
    alignment: Callable[[], Alignment],
    progress: Progress,
) -> Index:
    code = (path.read_bytes() for path in sorted(Path(senses.__file__).parent.glob("*.py")))
    version = _digest([ours.version.encode(), files.encode(imported), *code])
    return _index(name, version, lambda: alignment().entries, progress)


def _index(
    name: str,
    version: str,
    entries: Callable[[], Sequence[Entry]],
    progress: Progress,
    lang: str = "en",
) -> Index:
    path = cached_file(f"lexicon-{name}-{version}.sqlite")
    with suppress(sqlite3.DatabaseError):  # missing or damaged
        return Index(path, name, version)
    from evp_index.compile import compile_index

    found = entries()
    progress("Indexing the lexicon (once)", None)
    with replacing(path) as partial:
        try:
            compile_index(found, read_confusions(), lang, partial)
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error
    forget_compiled(name, older_than=_UNUSED_FOR)
    return Index(path, name, version)


def forget_compiled(name: str, older_than: float = 0) -> None:
    for path in cached_file("lexicon").parent.glob(f"lexicon-{name}-{'[0-9a-f]' * 12}[.-]*"):
        with suppress(OSError):  # on Windows, another editor may have it open
            if time.time() - path.stat().st_mtime >= older_than:
                path.unlink()


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:12]
