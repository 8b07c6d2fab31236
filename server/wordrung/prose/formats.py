"""The formats that Wordrung reads, by name and by file suffix."""

from pathlib import PurePath

from wordrung.prose.html import HTML
from wordrung.prose.latex import LATEX
from wordrung.prose.markdown import MARKDOWN
from wordrung.prose.masks import Format

PLAIN = Format("text", mask=str)
FORMATS = {format.name: format for format in (PLAIN, MARKDOWN, LATEX, HTML)}
BY_SUFFIX = {
    ".txt": PLAIN,
    ".md": MARKDOWN,
    ".markdown": MARKDOWN,
    ".tex": LATEX,
    ".html": HTML,
    ".htm": HTML,
}


def format_of(path: PurePath) -> Format:
    return BY_SUFFIX.get(path.suffix.lower(), PLAIN)
