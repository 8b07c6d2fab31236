"""Showing long work in the editor."""

import uuid
from concurrent.futures import Future

from lsprotocol import types

from wordrung.lsp.protocol import QuietServer


class ProgressBar:
    """Appears at the first report, in clients that can show one."""

    def __init__(self, server: QuietServer) -> None:
        self._server = server
        self._token = ""
        self._shown: tuple[str, int | None] | None = None
        self._wanted: tuple[str, int | None] | None = None

    def report(self, task: str, part: float | None) -> None:
        window = self._server.client_capabilities.window
        self._wanted = task, None if part is None else int(part * 100)
        if not self._token and window and window.work_done_progress:
            self._token = str(uuid.uuid4())
            created = self._server.protocol.send_request(
                types.WINDOW_WORK_DONE_PROGRESS_CREATE,
                types.WorkDoneProgressCreateParams(self._token),
            )
            created.add_done_callback(self._begin)
        elif self._shown and self._shown != self._wanted:
            self._shown = self._wanted
            self._send(types.WorkDoneProgressReport(message=task, percentage=self._wanted[1]))

    def _begin(self, created: Future[None]) -> None:
        if created.cancelled() or created.exception():
            return
        task, percentage = self._shown = self._wanted or ("", None)
        self._send(
            types.WorkDoneProgressBegin("Wordrung", message=task, percentage=percentage or 0)
        )
        if self._wanted is None:
            self.end()

    def end(self) -> None:
        self._wanted = None
        if self._shown:
            self._send(types.WorkDoneProgressEnd())
            self._token, self._shown = "", None

    def _send(self, value: object) -> None:
        self._server.progress(types.ProgressParams(self._token, value))
