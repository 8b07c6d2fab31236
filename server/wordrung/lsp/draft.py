"""A document that is open in the editor."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from wordrung.advice.suggestions import Adviser
from wordrung.lsp.positions import Positions
from wordrung.pipeline.analyser import Analyser
from wordrung.pipeline.document import Document
from wordrung.pipeline.resolve import Wishes
from wordrung.pipeline.results import Passage
from wordrung.prose.masks import Format
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides


class Draft:
    def __init__(
        self, item: types.TextDocumentItem, format: Format, folder: Path | None, encoding: str
    ) -> None:
        self.uri = item.uri
        self.version = item.version
        self.folder = folder
        self.document = Document(item.text, format)
        self.positions = Positions(item.text, encoding)
        self.settings = Settings()
        self.chosen: dict[str, object] = {}
        """Settings that the user has chosen for this document alone."""
        self.analyser: Analyser | None = None
        self.wishes = Wishes()
        self.focus = 0
        """Where the user last typed or pointed."""
        self.typed_at: tuple[int, float] | None = None
        self.touched = time.monotonic()
        self.is_published = False
        self.published_at = self.touched
        self.published_count = 0
        self.fresh = list(self.document.paragraphs)
        """The paragraphs that the next diagnostics should wait for."""
        self.backlog = deque(self.fresh)
        self.caught_up = asyncio.Event()
        self._adviser: Adviser | None = None

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        start, end = 0, len(self.document.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(map(self.positions.offset, (change.range.start, change.range.end)))
        new = self.document.edit(start, end, change.text)
        self.positions.edited(self.document.text, start, end, len(change.text))
        self.focus = start + len(change.text)
        is_typing = len(change.text) <= 2 and end - start <= 2
        self.typed_at = (self.focus, time.monotonic()) if is_typing else None
        self.fresh = [p for p in self.fresh if p.is_waiting and not self.is_published] + new
        self.backlog.extendleft(reversed(new))

    def configure(
        self, settings: Settings, analyser: Analyser | None, overrides: Overrides
    ) -> None:
        if (settings, analyser, overrides) == (self.settings, self.analyser, self.wishes.overrides):
            return
        if analyser is not self.analyser:
            self.document = Document(self.document.text, self.document.format)
            self.fresh = list(self.document.paragraphs)
            self.look_at(self.focus, everywhere=True)
            self.published_at = time.monotonic()
        self.settings, self.analyser = settings, analyser
        self.wishes = analyser.wishes(settings, overrides) if analyser else Wishes(overrides)
        self._adviser = None
        self.expect_publishing()

    def expect_publishing(self) -> None:
        self.touched = time.monotonic()
        if self.is_published:
            self.published_at = self.touched
        self.is_published = False
        self.caught_up.clear()

    def look_at(self, offset: int, *, everywhere: bool = False) -> None:
        """Puts what is near the offset first in the backlog."""
        self.focus = offset
        if self.backlog or everywhere:
            paragraphs = self.document.paragraphs
            self.backlog = deque(paragraphs[n] for n in self.outwards() if paragraphs[n].is_waiting)

    def outwards(self) -> Iterator[int]:
        """Paragraph numbers, nearest to the focus first."""
        starts, focus = self.document.starts, self.focus
        after = min(self.document.paragraph_at(focus), len(starts))
        before = after - 1
        while before >= 0 or after < len(starts):
            if before < 0 or (
                after < len(starts) and starts[after] - focus <= focus - starts[before + 1]
            ):
                yield after
                after += 1
            else:
                yield before
                before -= 1

    @property
    def adviser(self) -> Adviser | None:
        variety = self.document.tally.variety
        if self.analyser and not (self._adviser and self._adviser.variety == variety):
            self._adviser = Adviser(
                self.analyser.index,
                self.settings,
                self.wishes.overrides,
                variety,
                self.analyser.selector.sense_vectors,
            )
        return self._adviser

    def passage(self, number: int) -> Passage:
        return self.document.passage(number, self.wishes)

    async def passages(self) -> list[Passage]:
        """All of them, without holding up a keystroke. After an edit they are of mixed versions."""
        found: list[Passage] = []
        while len(found) < len(self.document.paragraphs):
            found.append(self.passage(len(found)))
            await asyncio.sleep(0)
        return found
