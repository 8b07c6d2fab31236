"""Saved words as a spreadsheet, or as notes for Anki."""

import csv
import io
from collections.abc import Sequence
from html import escape
from pathlib import Path

from wordrung.errors import WordrungError
from wordrung.home import replacing
from wordrung.reports.spreadsheet import spreadsheet
from wordrung.userdata.saved import SavedWord

# Anki's own text format. The GUID lets a later import update a card instead of doubling it.
_ANKI_HEADER = (
    "#separator:tab\n#html:true\n#notetype:Basic\n#deck:Wordrung\n#guid column:1\n#tags column:4\n"
)


def export_words(words: Sequence[SavedWord], path: Path) -> None:
    writers = {".csv": _as_csv, ".txt": _for_anki}
    if path.suffix.lower() not in writers:
        raise WordrungError(f"{path}: end the name with .csv for a spreadsheet, or .txt for Anki")
    with replacing(path) as partial:
        partial.write_bytes(writers[path.suffix.lower()](words))


def _as_csv(words: Sequence[SavedWord]) -> bytes:
    header = ("word", "part of speech", "level", "definition", "example", "my sentence", "saved")
    rows = (
        (w.headword, w.pos, w.level, w.definition, w.example, " ".join(w.sentences), w.saved)
        for w in words
    )
    return spreadsheet([header, *rows])


def _for_anki(words: Sequence[SavedWord]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for word in words:
        front = "<br>".join(
            [f"<b>{escape(word.headword)}</b> ({escape(word.pos)})", *map(escape, word.sentences)]
        )
        back = f"{escape(word.definition)}<br><i>{escape(word.example)}</i>"
        writer.writerow([f"wordrung:{word.sense}", front, back, f"wordrung {word.level}"])
    return (_ANKI_HEADER + text.getvalue()).encode()
