"""The LLM's second opinion, got in another process while the user is not typing."""

import asyncio
import multiprocessing
import os
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path

from wordrung.errors import ModelUnavailableError
from wordrung.lsp.draft import Draft
from wordrung.models.processes import follow_parent
from wordrung.models.voting import Question, ask
from wordrung.pipeline.document import Paragraph
from wordrung.senses.llm import NAME


class Refiner:
    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()

    async def refine_next(self, draft: Draft) -> bool:
        """Refines the sentence nearest the user that the LLM has not seen. False if there is none."""
        analyser, document = draft.analyser, draft.document
        if not (analyser and (opinion := analyser.second_opinion) and (found := _unseen(draft))):
            return False
        paragraph, text = found
        # Cancelling cannot stop the model, but with the lock no stale work can queue behind it.
        await self._turn.acquire()
        work = asyncio.get_running_loop().run_in_executor(
            None, opinion.refine, [(text, paragraph.scored[text])], document.sentences(), self._ask
        )
        work.add_done_callback(lambda _: self._turn.release())
        [paragraph.scored[text]] = await asyncio.shield(work)
        if not paragraph.is_removed:
            document.settle(paragraph, analyser.index)
        return True

    def _ask(
        self, folder: Path, questions: Sequence[Question], stop_early: bool
    ) -> list[list[float]]:
        if self._process is None:
            self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)
        try:
            return self._process.submit(ask, folder, questions, stop_early).result()
        except BrokenExecutor:
            self.stop()
            raise ModelUnavailableError("the LLM has stopped, perhaps for lack of memory") from None

    def stop(self) -> None:
        """Gives the model's memory back."""
        if self._process:
            self._process.shutdown(wait=False, cancel_futures=True)
            self._process = None


def _unseen(draft: Draft) -> tuple[Paragraph, str] | None:
    for number in draft.outwards():
        paragraph = draft.document.paragraphs[number]
        place = draft.focus - draft.document.starts[number]
        for sentence in sorted(
            paragraph.sentences, key=lambda s: max(s.offsets[0] - place, place - s.ends[-1])
        ):
            if paragraph.evidence and paragraph.scored[sentence.text].selector != NAME:
                return paragraph, sentence.text
    return None


def _begin() -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(10)  # typing comes first
