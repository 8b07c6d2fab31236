"""How a format says which spans are prose.

A format turns source into a *mask*: a string of the same length in which markup has been replaced
by the characters below. Offsets in the mask are therefore offsets in the source.
"""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

HIDDEN = "\u2060"
"""Takes no room: `**un**fair` is one word."""
OBJECT = "\ufffc"
"""Stands in the sentence as a thing, but is no word: code or a formula."""
BREAK = "\u2029"
"""Ends a sentence."""
QUOTED = "\u2063"
"""Makes the rest of the paragraph a quotation. Takes no room."""

ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});"


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    mask: Callable[[str], str]
    """Masks one paragraph."""
    fenced: str = "(?!)"
    """A pattern for what is not prose and may hold blank lines. Unclosed, it runs to the end."""


def fill(match: re.Match[str], character: str) -> str:
    return character * len(match[0])


def decode_entity(match: re.Match[str]) -> str:
    return html.unescape(match[0]).ljust(len(match[0]), HIDDEN)
