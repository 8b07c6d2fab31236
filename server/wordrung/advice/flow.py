"""Sentences that repeat the last one, or jump away from their paragraph.

`wordrung evaluate cohesion` measures both on planted faults and on native writers' papers.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from statistics import fmean

from wordrung.measures.cohesion import echo, likeness
from wordrung.pipeline.results import Line, Passage

REPEATS = "This sentence says much the same as the last one."
JUMPS = "This sentence jumps away from those around it. Does it need a link, or another place?"

_SAME = 0.85
_FOLLOWS = 0.55
_STRANGE = 7.1
_FEWEST_WORDS = 7
_LONG = 30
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
            if _is_unrelated(line, tuple(around)):
                yield line, JUMPS


@lru_cache(64)
def _is_unrelated(line: Line, around: tuple[Line, ...]) -> bool:
    """A stranger is less like its neighbours than they are like each other.

    A short sentence shares little with any other, so it takes more to call it one. The weights are
    a logistic regression's, on planted sentences against texts' own.
    """
    if len(around) < _NEIGHBOURS:
        return False
    own = fmean(likeness(line, other) or 0 for other in around)
    theirs = fmean(likeness(*pair) or 0 for pair in combinations(around, 2))
    length = math.log1p(min(len(line.words), _LONG))
    return 12.7 * theirs - 18 * own - 17.6 * (echo(line, around) or 1) + 4.5 * length > _STRANGE
