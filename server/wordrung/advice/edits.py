"""Changes to the source that touch words only, so that markup around them survives."""

import re
from collections.abc import Sequence

from msgspec import Struct

from wordrung.pipeline.results import Line
from wordrung.words.capitals import cased_like

_VOWEL_SOUND = re.compile(
    r"(?!uni[^dmn]|unanim|u[^aeiounp][aeiou]|eu|one\b|once)[aeiou]|h(?:our|on[eo]|eir)"
)


class Edit(Struct, frozen=True):
    start: int
    end: int
    text: str


def rewrite(line: Line, changes: dict[int, str]) -> tuple[Edit, ...]:
    """Gives each token its new text, or deletes it if that is empty, and mends capitals and a/an."""
    tokens = line.scored.tokens
    first = min(changes)
    lead = min((at for at, text in changes.items() if text), default=first)
    changes = changes | {lead: changes[lead] and cased_like(tokens[first].text, changes[lead])}
    if first and changes[lead] and tokens[first - 1].norm in ("a", "an"):
        article = "an" if _VOWEL_SOUND.match(changes[lead].lower()) else "a"
        if article != tokens[first - 1].norm:
            changes[first - 1] = cased_like(tokens[first - 1].text, article)
    edits: list[Edit] = []
    for at, text in sorted(changes.items()):
        start, end = line.span(at, at)
        if not text and at < lead:
            end = _past_space(line, at, end)
        elif not text:
            start = _before_space(line, at, start)
        if edits and edits[-1].end == start:
            before = edits.pop()
            start, text = before.start, before.text + text
        edits.append(Edit(start, end, text))
    return tuple(edits)


def _past_space(line: Line, at: int, end: int) -> int:
    token = line.scored.tokens[at]
    is_spaced = line.sentence.text[token.end : token.end + 1] == " "
    is_adjacent = is_spaced and line.offset + line.sentence.offsets[token.end] == end
    return end + 1 if is_adjacent else end


def _before_space(line: Line, at: int, start: int) -> int:
    token = line.scored.tokens[at]
    if token.start and line.sentence.text[token.start - 1] in " -":
        gap = line.sentence.span(token.start - 1, token.start)
        if line.offset + gap[1] == start:
            return line.offset + gap[0]
    return start


def apply(text: str, edits: Sequence[Edit]) -> str:
    for edit in sorted(edits, key=lambda edit: -edit.start):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text
