"""The hover."""

from lsprotocol import types

from wordrung.lsp.pointing import point
from wordrung.lsp.session import Session
from wordrung.reports.explanation import explain


def register(session: Session) -> None:
    @session.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        found = await point(session, params.text_document.uri, params.position)
        if found is None or not (text := explain(found.around, found.word, found.adviser)):
            return None
        unit = found.around.line.unit(found.word)
        content = types.MarkupContent(types.MarkupKind.Markdown, text)
        return types.Hover(content, found.range(unit[0].start, unit[-1].end))
