"""Scoring sentences off the event loop, one at a time, with what is being typed first."""

import asyncio
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from wordrung.lsp.draft import Draft
from wordrung.lsp.progress import ProgressBar
from wordrung.lsp.protocol import QuietServer, log_failure
from wordrung.pipeline.analyser import Analyser
from wordrung.pipeline.document import Paragraph
from wordrung.senses.selector import Scored

_FIRST_SIGN_OF_LIFE = 0.15
_BETWEEN_UPDATES = 0.7
_LONG_WORK = 30  # paragraphs


class Scheduler:
    def __init__(
        self,
        server: QuietServer,
        drafts: Callable[[], Iterable[Draft]],
        publish: Callable[[Draft], None],
    ) -> None:
        self._drafts = drafts
        self._publish = publish
        self._bar = ProgressBar(server)
        self._worker = ThreadPoolExecutor(1, "wordrung-scoring")
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def score(self, analyser: Analyser, sentence: str) -> Scored:
        return await asyncio.get_running_loop().run_in_executor(
            self._worker, analyser.score, sentence
        )

    async def _work(self) -> None:
        while waiting := [
            d for d in self._drafts() if d.analyser and (d.backlog or not d.is_published)
        ]:
            draft = max(waiting, key=lambda draft: (not draft.is_published, draft.touched))
            try:
                await self._step(draft)
            except Exception as error:  # one paragraph must not stop the rest
                log_failure(error)
                draft.is_published = not draft.backlog or not draft.backlog.popleft()
                draft.caught_up.set()
        self._bar.end()

    async def _step(self, draft: Draft) -> None:
        if draft.backlog and not self._is_ready(draft):
            await self._advance(draft, draft.backlog[0])
        waited = time.monotonic() - draft.published_at
        is_late = waited > (_BETWEEN_UPDATES if draft.is_published else _FIRST_SIGN_OF_LIFE)
        if draft in self._drafts() and (self._is_ready(draft) or is_late or not draft.backlog):
            self._publish(draft)
            if len(draft.backlog) > _LONG_WORK:
                done = 1 - len(draft.backlog) / max(len(draft.document.paragraphs), 1)
                self._bar.report("Reading the document", max(done, 0))

    @staticmethod
    def _is_ready(draft: Draft) -> bool:
        return not draft.is_published and not any(p.is_waiting for p in draft.fresh)

    async def _advance(self, draft: Draft, paragraph: Paragraph) -> None:
        if not (draft.analyser and paragraph.is_waiting):
            draft.backlog.popleft()
        elif (sentence := next(paragraph.unscored(), None)) is not None:
            paragraph.scored[sentence] = await self.score(draft.analyser, sentence)
        else:
            draft.document.settle(paragraph, draft.analyser.index)
            draft.backlog.popleft()
            await asyncio.sleep(0)
