"""The `wordrung/status` notification, which feeds a status bar."""

import asyncio

from wordrung.advice.suggestions import Adviser
from wordrung.lsp.draft import Draft
from wordrung.measures.overall import overall
from wordrung.measures.profile import coverage
from wordrung.pipeline.results import Passage


async def status(draft: Draft) -> dict[str, object]:
    settings, analyser = draft.settings, draft.analyser
    facts: dict[str, object] = {
        "uri": draft.uri,
        "version": draft.version,
        "mode": settings.mode,
        "target": settings.target.name,
        "hidden": settings.hidden,
        "busy": bool(draft.backlog),
        "selector": analyser and analyser.name,
        "asked": analyser and analyser.second_opinion and analyser.second_opinion.asked,
        "notices": analyser.notices if analyser else (),
    }
    if analyser and (adviser := draft.adviser) and not (draft.backlog or settings.hidden):
        lang = analyser.language_of(draft.document)
        facts |= await asyncio.to_thread(_measured, await draft.passages(), lang, adviser)
    return facts


def _measured(passages: list[Passage], lang: str, adviser: Adviser) -> dict[str, object]:
    words = (word for passage in passages for line in passage for word in line.words)
    found = overall(passages, lang, adviser.index, adviser.settings)
    known = coverage(words, adviser.settings.target, adviser.overrides)
    return {"coverage": known, "estimate": found and found.label}
