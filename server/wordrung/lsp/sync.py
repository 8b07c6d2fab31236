"""Opening, changing and closing documents."""

from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlparse

from lsprotocol import types
from pygls.uris import to_fs_path

from wordrung.lsp.draft import Draft
from wordrung.lsp.session import Session
from wordrung.prose.files import LONGEST_TEXT
from wordrung.prose.formats import FORMATS, format_of

_VIEWS_OF_THE_PAST = frozenset(["git", "gitlens", "diff", "vscode-scm", "fugitive", "diffview"])
_LANGUAGE_IDS = {"plaintext": "text", "tex": "latex", "plaintex": "latex"}


def register(session: Session) -> None:
    @session.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        item, address = params.text_document, urlparse(params.text_document.uri)
        if address.scheme in _VIEWS_OF_THE_PAST:
            return
        if len(item.text) > LONGEST_TEXT:
            session.tell(f"this document is over the limit of {LONGEST_TEXT:,} characters")
            return
        by_id = FORMATS.get(_LANGUAGE_IDS.get(item.language_id, item.language_id))
        format = by_id or format_of(PurePosixPath(unquote(address.path)))
        path = to_fs_path(item.uri) if address.scheme == "file" else None
        encoding = types.PositionEncodingKind(session.workspace.position_encoding).value
        session.drafts[item.uri] = Draft(
            item, format, Path(path).parent if path else None, encoding
        )
        session.reconfigure()

    @session.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if draft := session.drafts.get(params.text_document.uri):
            draft.version = params.text_document.version
            for change in params.content_changes:
                draft.apply(change)
            session.stop(draft.uri)
            draft.expect_publishing()
            session.scheduler.wake()

    @session.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if draft := session.drafts.pop(params.text_document.uri, None):
            session.stop(draft.uri)
            session.send_diagnostics(draft.uri, draft.version, [])
            draft.caught_up.set()
