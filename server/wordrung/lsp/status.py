"""The `wordrung/status` notification, which feeds a status bar."""

import asyncio

from wordrung.lsp.draft import Draft
from wordrung.measures.profile import coverage


async def status(draft: Draft) -> dict[str, object]:
    settings, analyser = draft.settings, draft.analyser
    facts: dict[str, object] = {
        "uri": draft.uri,
        "mode": settings.mode,
        "target": settings.target.name,
        "hidden": settings.hidden,
        "busy": bool(draft.backlog),
        "selector": analyser and analyser.selector.name,
        "notices": analyser.notices if analyser else (),
    }
    if not draft.backlog and not settings.hidden and draft.document.tally.is_english:
        passages = await draft.passages()
        words = (word for passage in passages for line in passage for word in line.words)
        facts["coverage"] = await asyncio.to_thread(
            coverage, words, settings.target, draft.wishes.overrides
        )
    return facts
