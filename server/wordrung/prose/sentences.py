"""From a paragraph's source to its sentences, cleaned of markup and typing accidents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from msgspec import Struct

from wordrung.prose.masks import BREAK, HIDDEN, OBJECT, QUOTED, Format

LONGEST = 400
"""Past this many characters a sentence is cut, so that a keystroke never costs more than that."""


class Sentence(Struct, frozen=True):
    text: str
    """One line, with plain apostrophes and single spaces."""
    offsets: Sequence[int]
    """Where each character of `text` starts in the paragraph's source; `ends` is where it ends."""
    ends: Sequence[int]
    quoted: bool

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The place in the paragraph's source of a span of `text`."""
        return self.offsets[start], self.ends[end - 1]


_PLAIN_SIGNS = str.maketrans("’‘´ʼ′`，。！？；：‐‑।؟", "'''''',.!?;:--.?")
_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Mt Jr Sr vs cf Fig No al approx".split()
_END = re.compile(
    "".join(rf"(?<!\b{abbreviation})" for abbreviation in _ABBREVIATIONS)
    + r"(?<!\b[A-Z])(?<!\.[a-z])(?<![.!?…])"
    rf"[.!?…]++[\"'”)\]{HIDDEN}]*+"
    rf"(?:\s++(?![a-z])|(?<=[^.]\.)(?<!etc\.)\s++|(?<=[a-z ][.!?])(?=[A-Z](?:[a-z]|\s)))"
)
_LINE = re.compile(r"([^\r\n]*+)(\r\n|\r|\n)")
_RUNS_ON = re.compile(
    r"(?:,|\b(?:a|an|the|of|to|in|on|at|for|with|by|from|and|or|but|that|when|because|if))\s*$"
)
_OPENS_A_LINE = re.compile(r"\s*(?:[-*•–]\s|\d+[.)]\s|[A-Z])")
_SHORT_LINE = 45
_CUTS = (re.compile(r"[;:,]\s"), re.compile(r"\s(?=(?:and|but|because|so)\b)"), re.compile(r"\s"))
_UNSEEN = f"{HIDDEN}{QUOTED}\u00ad\u200b-\u200f\ufeff"
_UNTIDY = re.compile(
    rf"(?P<unseen>[{_UNSEEN}]++)|(?P<space>\s[\s{_UNSEEN}]++|[^\S ])"
    rf"|(?P<object>{OBJECT}++\w*+)|(?P<run>[^\w\s])(?P=run){{3,}}+"
    r"|(?P<odd>\w[\u0300-\u036f]++|[\ufb00-\ufb06\uff21-\uff5a])|[\x00-\x1f\ud800-\udfff]"
)


def sentences(source: str, format: Format) -> list[Sentence]:
    masked = format.mask(source)
    if not masked.isascii():
        masked = masked.translate(_PLAIN_SIGNS)
    masked = _break_short_lines(masked.replace("`", "'"))
    quotation = masked.find(QUOTED)
    found = (_clean(masked, start, end, 0 <= quotation < end) for start, end in _spans(masked))
    return [sentence for sentence in found if any(map(str.isalnum, sentence.text))]


def _break_short_lines(masked: str) -> str:
    """A title, a greeting or a list item ends with its line, full stop or not."""

    def mark(line: re.Match[str]) -> str:
        is_short = len(line[1]) < _SHORT_LINE and not _RUNS_ON.search(line[1])
        ends = is_short and _OPENS_A_LINE.match(masked, line.end())
        return line[1] + BREAK * len(line[2]) if ends else line[0]

    last = max(masked.rfind("\n"), masked.rfind("\r")) + 1
    return _LINE.sub(mark, masked[:last]) + masked[last:]


def _spans(masked: str) -> Iterator[tuple[int, int]]:
    start = 0
    for part in masked.split(BREAK):
        stop = start + len(part)
        for end in [*(match.end() for match in _END.finditer(masked, start, stop)), stop]:
            while end - start > LONGEST:
                cuts = (cut.search(masked, start + LONGEST // 2, start + LONGEST) for cut in _CUTS)
                middle = next((cut.end() for cut in cuts if cut), start + LONGEST)
                yield start, middle
                start = middle
            if end > start:
                yield start, end
            start = end
        start = stop + 1


def _clean(masked: str, start: int, end: int, quoted: bool) -> Sentence:
    raw = masked[start:end]
    start += len(raw) - len(raw.lstrip())
    raw = raw.strip()
    end = start + len(raw)
    if not _UNTIDY.search(raw):
        return Sentence(raw, range(start, end), range(start + 1, end + 1), quoted)
    parts: list[str] = []
    offsets: list[int] = []
    ends: list[int] = []
    for match in [*_UNTIDY.finditer(masked, start, end), None]:
        stop = match.start() if match else end
        parts.append(masked[start:stop])
        offsets += range(start, stop)
        ends += range(start + 1, stop + 1)
        if match:
            start = match.end()
            parts.append(tidy := _tidy(match))
            offsets += [stop] * len(tidy)
            ends += [start] * len(tidy)
    return Sentence("".join(parts), offsets, ends, quoted)


def _tidy(match: re.Match[str]) -> str:
    if match["unseen"]:
        return ""
    if match["odd"]:
        return unicodedata.normalize("NFKC", match[0])
    return match[0][0] if match["object"] or match["run"] else " "
