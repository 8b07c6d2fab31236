"""Which spans of HTML are prose."""

import re

from wordrung.prose.masks import BREAK, ENTITY, HIDDEN, OBJECT, QUOTED, Format, decode_entity, fill

_FENCED = (
    r"<!--(?s:.*?)(?:-->|\Z)"
    r"|(?i:<(?P<raw>head|script|style|pre|svg|template)\b(?s:.*?)(?:</(?P=raw)\s*>|\Z))"
)
_INLINE_TAGS = frozenset(
    "a abbr b cite em font i ins mark o:p q s small span strong sub sup time u wbr".split()
)
_MARKUP = re.compile(
    r"(?P<object><(?P<code>code|kbd|math)\b(?s:.{0,1000}?)</(?P=code)>)"
    r"|<(?P<closing>/?)(?P<tag>[!?A-Za-z][\w:-]*+)[^<>]*+>"
    rf"|(?P<entity>{ENTITY})|(?P<newline>[\r\n])",
    re.IGNORECASE,
)


def _mask_markup(match: re.Match[str]) -> str:
    if match["entity"]:
        return decode_entity(match)
    if not match["tag"]:
        return fill(match, OBJECT if match["object"] else " ")
    if match["tag"].lower() == "blockquote" and not match["closing"]:
        return QUOTED.rjust(len(match[0]), BREAK)
    return fill(match, HIDDEN if match["tag"].lower() in _INLINE_TAGS else BREAK)


HTML = Format("html", lambda source: _MARKUP.sub(_mask_markup, source), _FENCED)
