"""Which spans of LaTeX are prose."""

import re
import unicodedata

from wordrung.prose.masks import BREAK, HIDDEN, OBJECT, Format, fill

_NO_PROSE_INSIDE = (
    "equation|align|alignat|gather|multline|eqnarray|displaymath|math|verbatim|lstlisting|minted"
    "|tikzpicture|thebibliography|comment"
)
_ENVIRONMENT = (
    rf"\\begin\{{(?P<name>(?:{_NO_PROSE_INSIDE})\*?)\}}(?s:.*?)(?:\\end\{{(?P=name)\}}|\Z)"
)
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_OPTION = r"\[[^\[\]\n]*+\]"
_PROSE_COMMANDS = (
    "emph|textbf|textit|textsl|textsc|textsf|textrm|textup|underline|uline|mbox|text|enquote"
)
_PART_COMMANDS = (
    "part|chapter|(?:sub){0,2}section|(?:sub)?paragraph|title|caption|footnote|frametitle"
)
_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}
_MARKUP = re.compile(
    r"(?P<escape>\\[%$&#_{}])"
    r"|(?P<accent>\\(?P<mark>['`\"^~])\{?(?P<letter>[A-Za-z])(?:(?<=\{.)\})?)"
    r"|(?P<quote>``|'')"
    rf"|(?P<object>{_ENVIRONMENT}"
    r"|\$\$[^$]*+\$\$|\$(?:\\.|[^$\\])*+\$|\\\((?s:.{0,1000}?)\\\)|\\\[(?s:.{0,1000}?)\\\]"
    rf"|\\verb(?P<edge>\W).*?(?P=edge)|\\(?:\w*ref|cite\w*|url|texttt)\*?(?:{_OPTION})*{_GROUP})"
    rf"|(?P<part>\\(?:{_PART_COMMANDS})\*?(?:{_OPTION})?\{{(?P<title>(?:[^{{}}]|{_GROUP})*+)\}})"
    rf"|(?P<line>\\\\|&|\\item\b(?:{_OPTION})?|\\(?:begin|end)(?:{_GROUP}|{_OPTION})++)"
    r"|(?P<space>~|\\[ ,;:!]|%.*)"
    rf"|\\(?:{_PROSE_COMMANDS})\b|\\textcolor{_GROUP}"
    rf"|\\[A-Za-z@]+\*?(?:{_GROUP}|{_OPTION})*+|\\.|[{{}}]"
)
_LINK = re.compile(rf"\\href{_GROUP}")


def _mask(source: str) -> str:
    return _MARKUP.sub(_mask_markup, _LINK.sub(lambda link: fill(link, HIDDEN), source))


def _mask_markup(match: re.Match[str]) -> str:
    if match["escape"]:
        return HIDDEN + match[0][1]
    if match["accent"]:
        letter = unicodedata.normalize("NFC", match["letter"] + _ACCENTS[match["mark"]])
        return letter.ljust(len(match[0]), HIDDEN)
    if match["quote"]:
        return ("“" if match[0] == "``" else "”") + HIDDEN
    if match["part"]:
        return BREAK * (match.start("title") - match.start()) + _mask(match["title"]) + BREAK
    if match["object"]:
        return fill(match, OBJECT)
    return fill(match, BREAK if match["line"] else " " if match["space"] else HIDDEN)


LATEX = Format("latex", _mask, rf"^[ \t]*{_ENVIRONMENT}")
