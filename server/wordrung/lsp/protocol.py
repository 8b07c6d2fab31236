"""pygls, without the habits that would hurt a prose tool."""

import logging
import os
import sys
import traceback
from typing import Any, BinaryIO

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.language_server import lsp_method

from wordrung.errors import WordrungError

log = logging.getLogger("wordrung")


class Protocol(LanguageServerProtocol):
    """Leaves documents to us: pygls's own split lines on characters that the protocol does not.

    These are no generators, because pygls keeps a future for ever for each notification to one.
    """

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: Any) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_OPEN](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: Any) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: Any) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_CLOSE](params)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls would leave a request with invalid params unanswered."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self.send_plain(id=data["id"], error={"code": error.code, "message": error.message})
            raise

    def send_plain(self, **message: object) -> None:
        """Sends plain values as they are, which for 500 diagnostics is many times faster."""
        body = msgspec.json.encode({"jsonrpc": "2.0", **message})
        if self.writer:
            self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))


class QuietServer(LanguageServer):
    protocol: Protocol

    def report_server_error(self, error: Exception, source: Any) -> None:
        if not isinstance(error.__context__, WordrungError):
            log_failure(error)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"Wordrung: {message}"))


def log_failure(error: BaseException) -> None:
    """Only the kind and the place, because an exception's message can quote the user's text."""
    cause = error.__context__ or error
    log.error("%s\n%s", type(cause).__name__, "".join(traceback.format_tb(cause.__traceback__)))


def private_stdout() -> BinaryIO:
    """The real standard output. From now on, whatever a library prints goes to standard error."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs whole messages
    stream = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return stream
