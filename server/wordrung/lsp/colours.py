"""Each word's level as a semantic token, and as a label after it."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from lsprotocol import types

from evp_index.levels import Level
from wordrung.lsp.draft import Draft
from wordrung.lsp.session import Session
from wordrung.pipeline.results import Line, Word
from wordrung.words.readings import Kind

LEGEND = types.SemanticTokensLegend([f"level{level}" for level in Level], [])

_PATIENCE = 0.1
_BETWEEN_BREATHS = 20  # paragraphs
_UNBROKEN = re.compile(r"[^\r\n]+")

Mark = tuple[int, int, Level, bool]
"""A coloured span, and whether it ends its word or phrase."""


def register(session: Session) -> None:
    async def marks(uri: str, range: types.Range | None) -> tuple[Draft | None, list[Mark]]:
        draft = session.drafts.get(uri)
        if draft is None or draft.settings.hidden:
            return None, []
        if not draft.is_published:  # or the edited paragraph would flicker
            with suppress(TimeoutError):
                await asyncio.wait_for(draft.caught_up.wait(), _PATIENCE)
        return draft, await _marks(draft, range)

    async def tokens(uri: str, range: types.Range | None) -> types.SemanticTokens:
        draft, found = await marks(uri, range)
        is_shown = draft and found and draft.settings.colours != "none"
        return types.SemanticTokens(_encoded(draft, found) if draft and is_shown else [])

    @session.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
    async def full(params: types.SemanticTokensParams) -> types.SemanticTokens:
        return await tokens(params.text_document.uri, None)

    @session.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)
    async def in_range(params: types.SemanticTokensRangeParams) -> types.SemanticTokens:
        return await tokens(params.text_document.uri, params.range)

    @session.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    async def labels(params: types.InlayHintParams) -> list[types.InlayHint]:
        draft = session.drafts.get(params.text_document.uri)
        if draft is None or not draft.settings.labels:
            return []
        _, found = await marks(draft.uri, params.range)
        last = [(end, level) for _, end, level, is_last in found if is_last]
        lines, columns = draft.positions.places([end for end, _ in last])
        return [
            types.InlayHint(types.Position(line, column), level.name, padding_left=True)
            for line, column, (_, level) in zip(lines.tolist(), columns.tolist(), last, strict=True)
        ]


async def _marks(draft: Draft, wanted: types.Range | None) -> list[Mark]:
    """Starts again if an edit comes between two breaths, so that the result is of one version."""
    document, version = draft.document, draft.version
    start, end = 0, len(document.text)
    if wanted:
        start, end = map(draft.positions.offset, (wanted.start, wanted.end))
        if not start <= draft.focus <= end:
            draft.look_at(start)
    found: list[Mark] = []
    last = min(document.paragraph_at(end) + 1, len(document.paragraphs))
    for count, number in enumerate(range(document.paragraph_at(start), last), start=1):
        for line in draft.passage(number):
            found += _line_marks(draft, line, document.starts[number])
        if count % _BETWEEN_BREATHS == 0 and not draft.backlog:
            await asyncio.sleep(0)
            if (draft.document, draft.version) != (document, version):
                return await _marks(draft, wanted)
    return [mark for mark in found if mark[1] > start and mark[0] < end]


def _line_marks(draft: Draft, line: Line, offset: int) -> Iterator[Mark]:
    for word in line.words:
        if word.level and _is_coloured(word, word.level, draft):
            is_last = word.phrase is None or word is line.unit(word)[-1]
            for part in _UNBROKEN.finditer(word.text):  # a token may not span lines
                start = offset + word.start
                ends_word = part.end() == len(word.text)
                yield start + part.start(), start + part.end(), word.level, is_last and ends_word


def _is_coloured(word: Word, level: Level, draft: Draft) -> bool:
    settings = draft.settings
    if word.correction is not None:
        return False
    if settings.colours == "all":
        return True
    if settings.mode == "reading" and word.sense in draft.wishes.overrides.known:
        return False
    is_own = settings.mode == "reading" or not word.is_copied
    return (
        level >= settings.target
        and is_own
        and (word.kind is Kind.CONTENT or word.phrase is not None)
    )


def _encoded(draft: Draft, marks: list[Mark]) -> list[int]:
    starts, ends, levels, _ = np.array(marks, np.int64).T
    lines, columns = draft.positions.places(starts)
    lengths = draft.positions.places(ends)[1] - columns
    down = np.diff(lines, prepend=0)
    across = np.where(down == 0, np.diff(columns, prepend=0), columns)
    data: list[int] = np.stack([down, across, lengths, levels - 1, 0 * levels], 1).ravel().tolist()
    return data
