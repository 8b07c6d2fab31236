"""Which spans of Markdown are prose.

Markdown parsers give no source offsets for inline text, so the markup is masked by pattern.
"""

import re

from wordrung.prose.masks import (
    BREAK,
    ENTITY,
    HIDDEN,
    OBJECT,
    QUOTED,
    Format,
    decode_entity,
    fill,
)

_FENCED = (
    r"\A\ufeff?(?P<front>---|\+\+\+)[ \t]*\r?\n(?=\w[\w -]*[:=])(?s:.{0,3000}?)\n(?P=front)[ \t]*\r?$"
    r"|^[ \t>]*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?s:.*?)(?:\n[ \t>]*(?P=fence)[`~]*[ \t]*\r?$|\Z)"
    r"|^[ \t]*\$\$[ \t]*\r?$(?s:.*?)(?:\$\$|\Z)"
    r"|^[ \t]*<!--(?s:.*?)(?:-->|\Z)"
    r"|^<(?P<raw>script|style|pre)\b(?s:.*?)(?:</(?P=raw)>|\Z)"
)
_NOT_A_LINE_OF_PROSE = re.compile(
    r"^[ \t]*(?:\[(?!\^)[^\]\n]+\]:[ \t].*|[-=*_|: \t]{3,}\r?$)", re.MULTILINE
)
_HEADING = re.compile(r"^([ \t>]*#{1,6}[ \t])(.*)(\n?)", re.MULTILINE)
_LINE_MARKER = re.compile(
    r"^\ufeff?(?P<quote>(?:[ \t]*>)*)(?P<item>[ \t]*(?:[-*+]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?)?",
    re.MULTILINE,
)
_INLINE = re.compile(
    r"(?P<escape>\\[^\w\s])"
    r"|(?P<object>(?P<ticks>(?<!`)`{1,3}+)(?s:.{1,500}?)(?P=ticks)"
    r"|\$\$[^$]{1,500}\$\$|(?<![\w$])\$(?=[^\s$])[^$\n]{1,200}(?<=\S)\$(?!\d)"
    r"|<(?:https?|mailto):[^<>\s]+>|https?://[^\s<>)\]]+)"
    r"|(?P<line><br ?/?>|\|)"
    r"|(?P<hidden>!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\]:?|<!--(?s:.{0,500}?)-->"
    r"|\]\((?:[^()\n]|\([^()\n]*\)){0,500}\)|\]\[[^\[\]\n]*\]|\[(?=[^\[\]]{0,500}\][(\[])"
    r"|</?[A-Za-z][A-Za-z0-9-]*(?:\s+[\w-]+=[^<>]{0,500})? ?/?>|\*+|~~|(?<!\w)_++|_++(?!\w))"
    rf"|(?P<entity>{ENTITY})"
)


def _mask(source: str) -> str:
    masked = _NOT_A_LINE_OF_PROSE.sub(lambda line: fill(line, BREAK), source)
    masked = _HEADING.sub(lambda h: BREAK * len(h[1]) + h[2] + BREAK * len(h[3]), masked)
    return _INLINE.sub(_mask_inline, _LINE_MARKER.sub(_mask_marker, masked))


def _mask_marker(match: re.Match[str]) -> str:
    return (QUOTED * len(match["quote"])).ljust(len(match[0]), BREAK if match["item"] else HIDDEN)


def _mask_inline(match: re.Match[str]) -> str:
    if match["escape"]:
        return HIDDEN + match[0][1]
    if match["entity"]:
        return decode_entity(match)
    return fill(match, OBJECT if match["object"] else BREAK if match["line"] else HIDDEN)


MARKDOWN = Format("markdown", _mask, _FENCED)
