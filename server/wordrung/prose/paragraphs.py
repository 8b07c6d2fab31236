"""Cutting source into paragraphs, each of which can be read without the others."""

import re
from collections.abc import Iterator
from functools import cache

from wordrung.prose.masks import Format

LONGEST = 3000
"""Past this many characters a paragraph is cut, so that an edit never costs more than that."""

_UNWRAPPED_LINE = 130
_FULL_STOP = re.compile(r"[.!?][\"'’”)]*\s+(?=[\"'‘“(]?[A-Z])")
_CUTS = (_FULL_STOP, re.compile(r"\s(?=(?:and|but|because)\b)"), re.compile(r"\s"))


def paragraph_ends(source: str, format: Format, start: int = 0) -> Iterator[tuple[int, bool]]:
    """Where each stretch from `start` on ends, and whether it is prose.

    What follows an end does not depend on what stands before it, so after an edit the cutting can
    begin at a nearby end and stop at the first one that has not moved.
    """
    boundary, fenced = _patterns(format)
    while start < len(source):
        if match := fenced.match(source, start):
            start = match.end()
            yield start, False
        else:
            start = _prose_end(source, start, boundary, fenced)
            yield start, True


def _prose_end(source: str, start: int, boundary: re.Pattern[str], fenced: re.Pattern[str]) -> int:
    limit = start + LONGEST
    for match in boundary.finditer(source, start, limit):
        if match["blank"] or (match["stop"] and _is_unwrapped(source, start, match.start())):
            return match.end()
        opening = match.end() if source[match.start()] != "<" else match.start()
        if fenced.match(source, opening):
            return opening
    if limit >= len(source):
        return len(source)
    cuts = (cut.search(source, start + LONGEST * 2 // 3, limit) for cut in _CUTS)
    return next((cut.end() for cut in cuts if cut), limit)


def _is_unwrapped(source: str, start: int, end: int) -> bool:
    """Word and most web pages end a paragraph with one line break; an editor that wraps does not."""
    return end - max(source.rfind("\n", start, end), start) > _UNWRAPPED_LINE


@cache
def _patterns(format: Format) -> tuple[re.Pattern[str], re.Pattern[str]]:
    blank = r"(?:\r\n|\r(?!\n)|\n)(?:[^\S\r\n]*+(?:\r\n|\r|\n))++"
    closed = r"|</(?i:p|div|li|h[1-6]|tr|blockquote)>" if format.name == "html" else ""
    boundary = rf"(?P<blank>{blank}{closed})|(?P<stop>[.!?\"”’][ \t]*+\r?\n(?![ \t]*+[\r\n]))|\n|<"
    return re.compile(boundary), re.compile(format.fenced, re.MULTILINE)
