"""Labelled texts in UniversalCEFR's format, ready for training and measuring."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from evp_index.levels import Level
from wordrung.errors import WordrungError
from wordrung.research.records import level_of, whole_records
from wordrung.words.foreign import detect


@dataclass(frozen=True)
class Text:
    text: str
    level: Level
    lang: str
    format: str
    category: str

    @property
    def group(self) -> str:
        """Copies that differ only in case, spacing or punctuation must not cross a split."""
        return "".join(filter(str.isalnum, self.text.casefold()))


def load_texts(
    paths: Sequence[Path], column: str = "text", lang: str = "auto"
) -> tuple[list[Text], str]:
    """With a sentence that says how many records were left out."""
    records = [record for path in paths for record in whole_records(path, column)]
    texts = [
        Text(
            text,
            level,
            str(record.get("lang") or (detect(text) if lang == "auto" else lang)).strip().lower(),
            record.get("format") or "unknown",
            record.get("category") or "unknown",
        )
        for record in records
        if (level := level_of(record.get("cefr_level"))) and (text := str(record[column]).strip())
    ]
    if len({text.level for text in texts}) < 2:
        raise WordrungError(
            "the records need a cefr_level field, with at least two different levels"
        )
    return (
        texts,
        f"{len(texts):,} texts; {len(records) - len(texts):,} left out for having no text or no level from A1 to C2.",
    )
