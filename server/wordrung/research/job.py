"""What is done to each record of a corpus."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from wordrung.errors import WordrungError
from wordrung.models.download import Progress
from wordrung.pipeline.analyser import shared_analyser
from wordrung.prose.files import checked
from wordrung.reports.records import VERSION, Failure, report
from wordrung.research.records import BadRecord, Record
from wordrung.settings import LANGUAGES, Settings
from wordrung.userdata.overrides import Overrides

Chunk = list[tuple[int, Record | BadRecord]]

_encode = msgspec.json.Encoder(enc_hook=str).encode


class Done(NamedTuple):
    lines: bytes
    records: int
    failures: int


@dataclass(frozen=True)
class Job:
    """The user's own overrides play no part, so that anyone gets the same result."""

    settings: Settings
    column: str = "text"
    by_word: bool = False

    @property
    def needs_torch(self) -> bool:
        has_weights = self.settings.estimator and any(
            Path(self.settings.estimator).glob("*.safetensors")
        )
        return self.settings.selector == "llm" or bool(has_weights)

    def check(self, opening: list[Record | BadRecord], source: Path) -> None:
        """A wrong file or column is one error, not an error row for every record."""
        if not opening:
            raise WordrungError(f"{source} has no records")
        if not any(isinstance(record, dict) and self.column in record for record in opening):
            if isinstance(first := opening[0], BadRecord):
                raise WordrungError(f"{source}, record 1: {first.reason}")
            fields = ", ".join(map(str, first))
            raise WordrungError(
                f"{source} has no field {self.column!r}: name one of {fields} with --text-column"
            )

    def fingerprint(self, source: Path, progress: Progress) -> str:
        analyser = shared_analyser(self.settings, progress)
        report(
            analyser.analyse(
                "This loads, once, what each worker needs.", self.settings, Overrides()
            )
        )
        facts = (
            self,
            VERSION,
            analyser.name,
            analyser.index.version,
            source.stat().st_size,
            source.stat().st_mtime_ns,
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    def run(self, chunk: Chunk) -> Done:
        lines, failures = [], 0
        for number, record in chunk:
            try:
                lines += [_encode(row) for row in self._rows(number, record)]
            except Exception as error:  # one record must not end a run of hours
                reason = str(error) if isinstance(error, WordrungError) else type(error).__name__
                lines.append(_encode({"record": number, **asdict(Failure(None, reason))}))
                failures += 1
        return Done(b"".join(line + b"\n" for line in lines), len(chunk), failures)

    def _rows(self, number: int, record: Record | BadRecord) -> Iterator[dict[str, object]]:
        if isinstance(record, BadRecord):
            raise WordrungError(record.reason)
        if not isinstance(text := record.get(self.column), str):
            raise WordrungError(f"the record has no text in {self.column!r}")
        settings, lang = self.settings, str(record.get("lang")).strip().lower()
        if settings.lang == "auto" and lang in LANGUAGES:
            settings = settings.updated({"lang": lang})
        found = report(
            shared_analyser(settings).analyse(checked(text, "the text"), settings, Overrides())
        )
        if self.by_word:
            yield from (
                {"record": number, **asdict(word), "versions": found.versions}
                for word in found.words
            )
        else:
            source = {name: value for name, value in record.items() if name != self.column}
            yield {"record": number, "source": source, **asdict(found)}
