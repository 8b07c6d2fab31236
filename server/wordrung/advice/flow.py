"""Sentences that repeat the last one, or jump away from their paragraph.

`wordrung evaluate cohesion` measures both on planted faults and on native writers' papers.
"""

from collections.abc import Iterator, Sequence

from wordrung.measures.cohesion import echo, likeness
from wordrung.pipeline.results import Line, Passage

REPEATS = "This sentence says much the same as the last one."
JUMPS = "This sentence jumps away from those around it. Does it need a link, or another place?"

_SAME = 0.85
_FOLLOWS = 0.55
_UNRELATED = 0.35
_FEWEST_WORDS = 7
_NEIGHBOURS = 3


def breaks_in_flow(passage: Passage, earlier: Sequence[Passage]) -> Iterator[tuple[Line, str]]:
    before = [line for paragraph in earlier[-1:] for line in paragraph[-_NEIGHBOURS:]]
    lines = [*before, *passage]
    for at, line in enumerate(passage, start=len(before)):
        if at == 0 or len(line.words) < _FEWEST_WORDS or line.sentence.quoted:
            continue
        if (alike := likeness(lines[at - 1], line) or 0) > _SAME:
            yield line, REPEATS
        elif alike < _FOLLOWS and len(before) < at < len(lines) - 1:
            around = lines[max(at - _NEIGHBOURS, 0) : at] + lines[at + 1 : at + 1 + _NEIGHBOURS]
            if _is_unrelated(line, around):
                yield line, JUMPS


def _is_unrelated(line: Line, around: Sequence[Line]) -> bool:
    return len(around) >= _NEIGHBOURS and (echo(line, around) or 1) < _UNRELATED
