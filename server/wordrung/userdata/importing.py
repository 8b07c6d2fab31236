"""Importing and removing a user's word list."""

from contextlib import suppress
from pathlib import Path

from evp_index.importers.rows import Read, read_rows
from evp_index.importers.sheets import UnreadableError, read_sheets
from evp_index.records import OPEN
from wordrung.errors import ModelUnavailableError, WordrungError
from wordrung.models.download import Progress
from wordrung.models.encoder import install_encoder, installed_encoder
from wordrung.prose.files import decode, read_bytes
from wordrung.senses.space import shipped_space
from wordrung.senses.vectors import vector_table
from wordrung.userdata import files, lexicons


def import_lexicon(path: Path, name: str, lang: str, progress: Progress) -> list[str]:
    """Gives a summary, then the details. An older import is replaced only when all else is done."""
    target = lexicons.lexicon_file(name)
    read = _read(path)
    imported = lexicons.Imported(
        path.name.encode(errors="replace").decode(), lang, tuple(read.rows)
    )
    summary, details = f"Read {len(read.rows):,} rows of {imported.source} as “{name}”", []
    if lang == "en":
        with suppress(ModelUnavailableError):  # alignment then goes by the words alone
            installed_encoder() or install_encoder(progress=progress)
        ours = lexicons.open_lexicon(OPEN, progress)
        alignment = lexicons.aligned(name, imported, ours, progress)
        index = lexicons.index_import(name, imported, ours, lambda: alignment, progress)
        if encoder := installed_encoder():
            vector_table(index, encoder, shipped_space(), progress)
        alone = alignment.alone
        summary += f": {len(read.rows) - len(alone):,} aligned with our senses, {len(alone):,} on their own"
        details = [f"On its own, {row.place}: {row.headword}" for row in alone]
    files.save(target, imported)
    summary += f". Skipped {len(read.skipped):,}, and {read.repeats:,} repeats."
    return [summary, *(f"Skipped {reason}" for reason in read.skipped), *details]


def _read(path: Path) -> Read:
    if not (data := read_bytes(path)).strip():
        raise WordrungError(f"{path} is empty")
    try:
        return read_rows(read_sheets(data, path.suffix.lower(), lambda text: decode(text, path)))
    except UnreadableError as error:
        raise WordrungError(f"{path} {error}") from None


def remove_lexicon(name: str) -> None:
    try:
        lexicons.lexicon_file(name).unlink()
    except FileNotFoundError:
        raise WordrungError(f"there is no lexicon called {name!r}") from None
    except OSError as error:
        raise WordrungError(f"{name!r} cannot be removed: {error.strerror}") from None
    lexicons.forget_compiled(name)
