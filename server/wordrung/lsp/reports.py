"""The commands behind the report panels. Their work is long, so it is done off the loop."""

import asyncio
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlparse

from wordrung.errors import WordrungError
from wordrung.lsp.commands import command
from wordrung.lsp.session import Session
from wordrung.measures.repetition import shared_words
from wordrung.pipeline.analyser import Analyser, open_analyser
from wordrung.reports.batch import Batch
from wordrung.reports.overview import Overview
from wordrung.reports.records import Failure
from wordrung.settings import Settings, settings_in


def register(session: Session) -> None:
    def batch(settings: Settings | None = None) -> Batch:
        ready = {d.settings.engine: d.analyser for d in session.drafts.values() if d.analyser}

        def analyser_for(engine: Settings) -> Analyser:
            if engine not in ready:
                ready[engine] = open_analyser(engine)
            return ready[engine]

        return Batch(
            lambda folder: settings or settings_in(folder, session.settings),
            analyser_for,
            session.overrides,
        )

    @command(session, "report")
    async def report(uri: str, earlier: str | None = None) -> str:
        from wordrung.reports.pages import text_page

        draft = session.drafts.get(uri)
        if draft is None or draft.settings.hidden:
            raise WordrungError("help is hidden" if draft else "the document is not open")
        while draft.backlog or not (analyser := draft.analyser):
            await asyncio.sleep(0.02)
            if uri not in session.drafts:
                raise WordrungError("the document has been closed")
        document, settings, wishes, others = (
            draft.document.snapshot(),
            draft.settings,
            draft.wishes,
            batch(draft.settings),
        )

        def page() -> str:
            before = others.row(Path(earlier), Path(earlier).name) if earlier else None
            if isinstance(before, Failure):
                raise WordrungError(before.error)
            name = PurePosixPath(unquote(urlparse(uri).path)).name
            return text_page(Overview(name, analyser.conclude(document, settings, wishes)), before)

        return await asyncio.to_thread(page)

    @command(session, "classReport")
    async def class_report(folder: str, shared_as_prompt: bool = False) -> dict[str, object]:
        from wordrung.reports.pages import class_page

        essays = batch()

        def page() -> dict[str, object]:
            rows = [
                row for _, row in essays.check([Path(folder)], shared_as_prompt=shared_as_prompt)
            ]
            analyses = [row.analysis for row in rows if isinstance(row, Overview)]
            return {"html": class_page(rows), "shared": shared_words(analyses)}

        return await asyncio.to_thread(page)
