"""Each paragraph's findings, kept until something that they depend on changes."""

from collections.abc import Iterator
from itertools import islice
from weakref import WeakKeyDictionary

from wordrung.advice.findings import PARAGRAPHS_REMEMBERED, Finding, findings, theme_of
from wordrung.lsp.draft import Draft
from wordrung.pipeline.document import Paragraph
from wordrung.pipeline.results import Passage

_kept: WeakKeyDictionary[Paragraph, tuple[object, list[Finding]]] = WeakKeyDictionary()


class Findings:
    """A view of a draft as it is now. Make a new one after an edit."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._adviser = draft.adviser
        self._passages: dict[int, Passage] = {}
        self._theme = theme_of(next(self._prose(range(len(draft.document.paragraphs))), ()))

    def of(self, number: int) -> list[Finding]:
        """Placed from the paragraph's own start."""
        if not (self._adviser and (passage := self._passage(number))):
            return []
        earlier = list(islice(self._prose(range(number - 1, -1, -1)), PARAGRAPHS_REMEMBERED))
        inputs = (passage, earlier[::-1], self._theme, self._adviser)
        paragraph = self._draft.document.paragraphs[number]
        kept = _kept.get(paragraph)
        if kept is None or kept[0] != inputs:
            kept = _kept[paragraph] = inputs, findings(*inputs)
        return kept[1]

    def _prose(self, numbers: range) -> Iterator[Passage]:
        paragraphs = self._draft.document.paragraphs
        return (self._passage(number) for number in numbers if paragraphs[number].sentences)

    def _passage(self, number: int) -> Passage:
        if number not in self._passages:
            self._passages[number] = self._draft.passage(number)
        return self._passages[number]
