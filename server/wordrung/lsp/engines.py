"""Loading analysers in the background, so that the editor never waits for a download."""

import asyncio
from collections.abc import Callable
from threading import Thread

from lsprotocol import types

from wordrung.errors import WordrungError
from wordrung.lsp.progress import ProgressBar
from wordrung.lsp.protocol import QuietServer, log_failure
from wordrung.pipeline.analyser import Analyser, analysers
from wordrung.settings import Settings


class Engines:
    def __init__(self, server: QuietServer, on_change: Callable[[], None]) -> None:
        self._server = server
        self._on_change = on_change
        self._best: dict[Settings, Analyser | None] = {}

    def best_for(self, settings: Settings) -> Analyser | None:
        """The best analyser that is ready now. A better one may follow, with a call to `on_change`."""
        if settings.engine not in self._best:
            self._best[settings.engine] = None
            self._start(settings.engine, settings.engine)
        return self._best[settings.engine]

    def forget(self, lexicon: str) -> None:
        self._best = {
            engine: best for engine, best in self._best.items() if engine.lexicon != lexicon
        }

    def keep_only(self, wanted: set[Settings]) -> None:
        self._best = {engine: best for engine, best in self._best.items() if engine in wanted}

    def _start(self, engine: Settings, tried: Settings) -> None:
        loop = asyncio.get_running_loop()
        Thread(target=self._load, args=(engine, tried, loop), daemon=True).start()

    def _load(self, engine: Settings, tried: Settings, loop: asyncio.AbstractEventLoop) -> None:
        bar, on_loop = ProgressBar(self._server), loop.call_soon_threadsafe

        def progress(task: str, part: float | None) -> None:
            on_loop(bar.report, task, part)

        try:
            for analyser in analysers(tried, progress):
                on_loop(self._arrived, engine, analyser)
        except WordrungError as error:
            on_loop(self._failed, engine, tried, str(error))
        except Exception as error:
            log_failure(error)
            on_loop(self._failed, engine, tried, "loading failed: the log says where")
        on_loop(bar.end)

    def _arrived(self, engine: Settings, analyser: Analyser) -> None:
        if engine in self._best:
            self._best[engine] = analyser
            for notice in analyser.notices:
                self._server.tell(notice)
            self._on_change()

    def _failed(self, engine: Settings, tried: Settings, reason: str) -> None:
        """A setting that cannot be honoured gives a message and the defaults."""
        if tried == Settings().engine:
            self._server.tell(reason, types.MessageType.Error)
        else:
            self._server.tell(f"{reason}. The defaults are in use.", types.MessageType.Warning)
            self._start(engine, Settings().engine)
