"""Checking many files, where one bad file must not stop the others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from wordrung.errors import WordrungError
from wordrung.measures.repetition import shared_words
from wordrung.pipeline.analyser import Analyser
from wordrung.prose.files import read_text
from wordrung.prose.folders import texts_in
from wordrung.prose.formats import format_of
from wordrung.reports.overview import Overview
from wordrung.reports.records import Failure
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides

Row = Overview | Failure

OWN_PAGE = "Made by Wordrung. Levels follow"


class Batch:
    def __init__(
        self,
        settings_in: Callable[[Path], Settings],
        analyser_for: Callable[[Settings], Analyser],
        overrides: Overrides,
    ) -> None:
        self._settings_in = settings_in
        self._analyser_for = analyser_for
        self._overrides = overrides

    def check(
        self, paths: Sequence[Path], *, shared_as_prompt: bool = False
    ) -> Iterator[tuple[Path, Row]]:
        if not shared_as_prompt:
            return self._rows(paths, ())
        analyses = [row.analysis for _, row in self._rows(paths, ()) if isinstance(row, Overview)]
        return self._rows(paths, shared_words(analyses))

    def _rows(self, paths: Iterable[Path], prompt: Sequence[str]) -> Iterator[tuple[Path, Row]]:
        for given in paths:
            if not given.is_dir():
                yield given, self.row(given, str(given), prompt)
            elif found := texts_in(given):
                rows = (
                    (path, self.row(path, str(path.relative_to(given)), prompt)) for path in found
                )
                yield from ((path, row) for path, row in rows if not _is_own_report(row))
            else:
                yield (
                    given,
                    Failure(str(given), f"{given} holds no .docx, .txt, .md, .html or .tex file"),
                )

    def row(self, path: Path, name: str, prompt: Sequence[str] = ()) -> Row:
        name = name.encode(errors="replace").decode()
        try:
            text = read_text(path)
            settings = self._settings_in(path.parent)
        except WordrungError as error:
            return Failure(name, str(error).encode(errors="replace").decode())
        settings = settings.updated({"prompt": ", ".join([settings.prompt, *prompt])})
        analyser = self._analyser_for(settings.engine)
        return Overview(name, analyser.analyse(text, settings, self._overrides, format_of(path)))


def _is_own_report(row: Row) -> bool:
    """A class report saved among the essays must not be marked with them next time."""
    return isinstance(row, Overview) and OWN_PAGE in row.analysis.text[-2000:]
