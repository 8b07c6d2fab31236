"""Findings as diagnostics."""

import time
from collections.abc import Iterator

from lsprotocol import types

from wordrung.advice.findings import Finding, Topic
from wordrung.lsp.draft import Draft
from wordrung.lsp.findings import Findings
from wordrung.measures.overall import what_is_known

MOST = 500
STILL_TYPING = 3.0
"""For this many seconds after a keystroke, the word at the cursor is taken to be unfinished."""

_HINT, _INFORMATION = (
    types.DiagnosticSeverity.Hint.value,
    types.DiagnosticSeverity.Information.value,
)


def diagnostics(draft: Draft) -> list[dict[str, object]]:
    if draft.settings.hidden:
        return []
    nearest = sorted(_nearby(draft), key=lambda placed: abs(placed[0] - draft.focus))[:MOST]
    if draft.analyser and (lang := draft.analyser.language_of(draft.document)) != "en":
        [known] = what_is_known(lang, draft.analyser.index, draft.settings)
        nearest = [(0, 0, Finding(0, 0, Topic.LANGUAGE, known, False)), *nearest[: MOST - 1]]
    nearest.sort(key=lambda placed: placed[:2])
    places = draft.positions.places([offset for placed in nearest for offset in placed[:2]])
    lines, columns = (array.tolist() for array in places)
    return [
        {
            "range": {
                "start": {"line": lines[2 * n], "character": columns[2 * n]},
                "end": {"line": lines[2 * n + 1], "character": columns[2 * n + 1]},
            },
            "severity": _HINT if finding.is_hint else _INFORMATION,
            "source": "wordrung",
            "code": finding.topic,
            "message": finding.message,
        }
        for n, (_, _, finding) in enumerate(nearest)
    ]


def _nearby(draft: Draft) -> Iterator[tuple[int, int, Finding]]:
    findings, starts, count = Findings(draft), draft.document.starts, 0
    is_typing = draft.typed_at is not None and time.monotonic() - draft.typed_at[1] < STILL_TYPING
    cursor = draft.typed_at[0] if draft.typed_at and is_typing else -1
    for number in draft.outwards():
        start = starts[number]
        for finding in findings.of(number):
            first, last = start + finding.start, start + finding.end
            if not (first < cursor <= last and finding.topic in (Topic.SPELLING, Topic.CONFUSION)):
                count += 1
                yield first, last, finding
        if count >= MOST:
            return
