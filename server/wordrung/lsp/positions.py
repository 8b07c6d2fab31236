"""Converting between offsets in code points and the protocol's lines and columns."""

import re
from collections.abc import Sequence

import numpy as np
from lsprotocol import types
from numpy.typing import NDArray

Offsets = NDArray[np.int64]

_LINE_END = re.compile(r"\r\n|\r|\n")  # the protocol knows no others
_EXTRA_UNITS = {
    "utf-8": re.compile("[\u0080-\U0010ffff]"),
    "utf-16": re.compile("[\U00010000-\U0010ffff]"),
    "utf-32": re.compile("(?!)"),
}


class Positions:
    """A line index that is patched on each edit, so no conversion reads the text again."""

    def __init__(self, text: str, encoding: str) -> None:
        self._encoding = encoding
        self._text = ""
        self._lines: Offsets = np.zeros(1, np.int64)
        self._wide: Offsets = np.zeros(0, np.int64)
        """A character's offset, once for each code unit that it has beyond the first."""
        self.edited(text, 0, 0, len(text))

    def edited(self, text: str, start: int, end: int, length: int) -> None:
        """`text` is the new text, in which `length` characters have replaced `start:end`."""
        self._text, shift, stop = text, length - (end - start), start + length
        # One character either side, because an edit can join or part the halves of a CRLF.
        ends = (match.end() for match in _LINE_END.finditer(text, max(start - 1, 0), stop + 2))
        new_lines = [offset for offset in ends if offset <= stop + 1]
        self._lines = _splice(self._lines, max(start, 1), end + 2, new_lines, shift)
        new_wide = [
            match.start()
            for match in _EXTRA_UNITS[self._encoding].finditer(text, start, stop)
            for _ in range(self._extra_units(match[0]))
        ]
        self._wide = _splice(self._wide, start, end, new_wide, shift)

    def _extra_units(self, character: str) -> int:
        is_bytes = self._encoding == "utf-8"
        return len(character.encode("utf-8", "surrogatepass")) - 1 if is_bytes else 1

    def offset(self, position: types.Position) -> int:
        """A place past the end of its line, or of the text, means that end."""
        if position.line >= len(self._lines):
            return len(self._text)
        start = int(self._lines[position.line])
        end = len(self._text)
        if position.line + 1 < len(self._lines):
            end = int(self._lines[position.line + 1]) - 1
            end -= self._text[max(end - 1, start) : end + 1] == "\r\n"
        before = int(self._wide.searchsorted(start))
        units = start + before + position.character
        wide = self._wide[before : self._wide.searchsorted(end)]
        passed = int((wide + np.arange(before, before + len(wide))).searchsorted(units))
        return min(start + position.character - passed, end)

    def places(self, offsets: Sequence[int] | Offsets) -> tuple[Offsets, Offsets]:
        """The line and the column of each offset."""
        offsets = np.asarray(offsets, np.int64)
        lines = self._lines.searchsorted(offsets, side="right") - 1
        starts = self._lines[lines]
        wide = self._wide.searchsorted(offsets) - self._wide.searchsorted(starts)
        return lines, offsets - starts + wide

    def range(self, start: int, end: int) -> types.Range:
        lines, columns = self.places([start, end])
        return types.Range(*map(types.Position, lines.tolist(), columns.tolist()))


def _splice(offsets: Offsets, start: int, end: int, new: list[int], shift: int) -> Offsets:
    first, last = offsets.searchsorted([start, end])
    return np.concatenate([offsets[:first], np.array(new, np.int64), offsets[last:] + shift])
