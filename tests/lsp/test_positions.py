import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from wordrung.lsp.positions import Positions

UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
texts = st.text("ab é€😀\r\n\u2028\x0c\x85", max_size=12)


@pytest.mark.parametrize("encoding", UNITS)
@given(text=texts, edits=st.lists(st.tuples(st.integers(0, 30), st.integers(0, 4), texts)))
def test_positions_follow_any_edits(encoding, text, edits):
    codec, width = UNITS[encoding]
    positions = Positions(text, encoding)
    for start, length, inserted in edits:
        start, end = min(start, len(text)), min(start + length, len(text))
        text = text[:start] + inserted + text[end:]
        positions.edited(text, start, end, len(inserted))
    for offset in range(len(text) + 1):
        if text[max(offset - 1, 0) : offset + 1] != "\r\n" or offset == 0:
            *above, line = re.split(r"\r\n|\r|\n", text[:offset])
            expected = Position(len(above), len(line.encode(codec)) // width)
            assert positions.range(offset, offset).start == expected
            assert positions.offset(expected) == offset


def test_a_place_past_the_end_means_the_end():
    positions = Positions("ab\r\nc😀", "utf-16")
    places = [Position(0, 9), Position(1, 9), Position(7, 0)]
    assert [positions.offset(place) for place in places] == [2, 6, 6]
