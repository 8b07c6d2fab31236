"""The open documents and the settings that apply to each."""

import asyncio
import time
from collections.abc import Coroutine, Mapping
from pathlib import Path
from typing import Any

from lsprotocol import types

from wordrung.errors import ModelUnavailableError, WordrungError
from wordrung.lsp.diagnostics import MOST, STILL_TYPING, diagnostics
from wordrung.lsp.draft import Draft
from wordrung.lsp.engines import Engines
from wordrung.lsp.protocol import Protocol, QuietServer
from wordrung.lsp.refiner import Refiner
from wordrung.lsp.scheduler import Scheduler
from wordrung.lsp.status import status
from wordrung.measures.estimators import load_estimator
from wordrung.reports.records import VERSION
from wordrung.settings import Settings, settings_in
from wordrung.userdata.overrides import Overrides, load_overrides

_PAUSE = 0.3
_A_SCREENFUL = 3000  # characters


class Session(QuietServer):
    def __init__(self, settings: Settings) -> None:
        super().__init__("wordrung", VERSION, protocol_cls=Protocol)
        self.launch_settings = self.settings = settings
        self.overrides = Overrides()
        self.drafts: dict[str, Draft] = {}
        self.engines = Engines(self, self.analyser_changed)
        self.refiner = Refiner()
        self.scheduler = Scheduler(self, self.drafts.values, self.publish)
        self.wants_status = False
        self._complaints: set[str] = set()
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def take_settings(self, values: Mapping[str, object]) -> None:
        """One bad value does not spoil the others."""
        self.settings = self.launch_settings
        for name, value in values.items():
            try:
                self.settings = self.settings.updated({name: value})
            except WordrungError as error:
                self.complain(error)
        self.reconfigure()

    def reconfigure(self) -> None:
        """Brings every draft up to date with the settings, the user's files and the analysers."""
        try:
            self.overrides = load_overrides()
        except WordrungError as error:
            self.complain(error)
        for draft in self.drafts.values():
            settings = self._settings_in(draft.folder).updated(draft.chosen)
            settings = self._with_usable_estimator(settings)
            draft.configure(settings, self.engines.best_for(settings), self.overrides)
        self.engines.best_for(self.settings)
        if self.settings.selector != "llm":
            self.refiner.stop()
        in_use = (draft.settings for draft in self.drafts.values())
        self.engines.keep_only({settings.engine for settings in (self.settings, *in_use)})
        self.scheduler.wake()

    def _settings_in(self, folder: Path | None) -> Settings:
        try:
            return settings_in(folder, self.settings) if folder else self.settings
        except WordrungError as error:
            self.complain(error)
            return self.settings

    def _with_usable_estimator(self, settings: Settings) -> Settings:
        try:
            if settings.estimator:
                load_estimator(Path(settings.estimator).expanduser())
        except WordrungError as error:
            self.complain(error)
            return settings.updated({"estimator": ""})
        return settings

    def complain(self, error: WordrungError) -> None:
        """Says each thing once."""
        if str(error) not in self._complaints:
            self._complaints.add(str(error))
            self.tell(str(error), types.MessageType.Warning)

    def look_at(self, draft: Draft, offset: int) -> None:
        """If not every diagnostic could be sent, those near the new place are wanted now."""
        has_moved = abs(offset - draft.focus) > _A_SCREENFUL
        if has_moved:
            draft.look_at(offset)
        if has_moved and draft.published_count == MOST:
            self._publish_again(draft)

    def publish(self, draft: Draft) -> None:
        found = diagnostics(draft)
        self.send_diagnostics(draft.uri, draft.version, found)
        draft.published_count = len(found)
        draft.is_published, draft.published_at = True, time.monotonic()
        draft.caught_up.set()
        self.start(draft.uri, self._after_a_pause(draft))

    def send_diagnostics(self, uri: str, version: int, found: list[dict[str, object]]) -> None:
        params = {"uri": uri, "version": version, "diagnostics": found}
        self.protocol.send_plain(method=types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params=params)

    def start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work in the background, in place of any that has the same name."""
        self.stop(name)
        self._tasks[name] = asyncio.create_task(work)

    def stop(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    async def _after_a_pause(self, draft: Draft) -> None:
        """What can wait until the user stops typing."""
        if draft.typed_at:
            await asyncio.sleep(_PAUSE)
        self._refresh_colours()
        if self.wants_status:
            self.protocol.send_plain(method="wordrung/status", params=await status(draft))
        if not draft.backlog and await self._refined(draft):
            self._publish_again(draft)
        elif draft.typed_at:
            await asyncio.sleep(draft.typed_at[1] + STILL_TYPING - time.monotonic())
            draft.typed_at = None
            self._publish_again(draft)

    async def _refined(self, draft: Draft) -> bool:
        try:
            return await self.refiner.refine_next(draft)
        except ModelUnavailableError as error:
            self.refiner.stop()
            if draft.analyser:
                draft.analyser.go_on_without_llm(error)
                self.complain(WordrungError(draft.analyser.notices[0]))
            return True

    def _publish_again(self, draft: Draft) -> None:
        draft.expect_publishing()
        self.scheduler.wake()

    def analyser_changed(self) -> None:
        self.reconfigure()
        for draft in self.drafts.values():
            self._publish_again(draft)

    def _refresh_colours(self) -> None:
        if workspace := self.client_capabilities.workspace:
            if workspace.semantic_tokens and workspace.semantic_tokens.refresh_support:
                self.workspace_semantic_tokens_refresh(None)
            if workspace.inlay_hint and workspace.inlay_hint.refresh_support:
                self.workspace_inlay_hint_refresh(None)
