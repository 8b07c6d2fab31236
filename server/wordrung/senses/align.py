"""Joining an imported list to the open lexicon.

Definitions alone choose senses poorly, so our senses stay the ones that are chosen among, and each
takes the level of the row that describes it best. A row left over becomes a sense of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evp_index.importers.rows import Row
from evp_index.index import Index
from evp_index.records import Entry
from evp_index.sense import Sense
from wordrung.models.download import Progress
from wordrung.models.encoder import Encoder
from wordrung.senses.likeness import Likeness
from wordrung.senses.standalone import standalone
from wordrung.senses.targets import targets

_GOOD_ENOUGH = -0.9
_FOR_A_NEW_ROW = 1.6
"""How much worse a fit a sense will accept from a row that no other sense has taken."""


@dataclass(frozen=True)
class Alignment:
    entries: list[Entry]
    alone: list[Row]
    """The rows that describe none of our senses, and so work from what they have."""


def align(
    rows: Sequence[Row], name: str, index: Index, encoder: Encoder | None, progress: Progress
) -> Alignment:
    index = index.unabridged()
    options = {row.id: targets(row, index) for row in rows}
    groups = defaultdict(list)
    for row in rows:
        if options[row.id]:
            groups[options[row.id][0].sense.headword].append(row)
    likeness = Likeness(index, encoder)
    taken: dict[Entry, Row] = {}
    entries: list[Entry] = []
    for done, group in enumerate(groups.values()):
        if done % 100 == 0:
            progress("Aligning senses", done / len(groups))
        is_trivial = len(group) == 1
        scores = {
            (row.id, entry): 0 if is_trivial else likeness(row, entry.sense)
            for row in group
            for entry in options[row.id]
        }
        for row, entry in _pairs(group, scores):
            sense = _relabelled(entry.sense, row)
            is_first = taken.setdefault(entry, row) is row
            entries.append(Entry(sense if is_first else replace(sense, share=1), row.id, name))
    alone = [row for row in rows if not options[row.id]]
    entries += (Entry(own, row.id, name) for row in alone if (own := standalone(row, index)))
    listed = {entry.sense.headword for entry in entries}
    has_phrases = sum(" " in headword for headword in listed) > 0.1 * len(listed)
    fallback = [
        entry
        for entry in index.entries()
        if entry not in taken and not (has_phrases and _is_covered(entry.sense, listed))
    ]
    return Alignment(entries + fallback, alone)


def _pairs(
    rows: Sequence[Row], scores: dict[tuple[str, Entry], float]
) -> Iterator[tuple[Row, Entry]]:
    """Every sense gets a row and every row a sense. The first row for a sense is its best."""
    by_id = {row.id: row for row in rows}
    ranked = sorted(scores, key=lambda pair: -scores[pair])
    best: dict[Entry, float] = {}
    for pair in ranked:
        best.setdefault(pair[1], scores[pair])
    used_rows, used_senses = set(), set()
    for wants_new_row, wants_new_sense in ((True, True), (False, True), (True, False)):
        for row_id, entry in ranked:
            if (wants_new_row and row_id in used_rows) or (
                wants_new_sense and entry in used_senses
            ):
                continue
            least = max(best[entry] - _FOR_A_NEW_ROW, _GOOD_ENOUGH)
            if not (wants_new_row and wants_new_sense) or scores[row_id, entry] >= least:
                used_rows.add(row_id)
                used_senses.add(entry)
                yield by_id[row_id], entry


def _relabelled(sense: Sense, row: Row) -> Sense:
    return replace(sense, level=row.level, definition=row.definition or sense.definition)


def _is_covered(sense: Sense, listed: set[str]) -> bool:
    """A list that has phrases, but not this compound, means its words to be taken one by one."""
    return sense.is_phrase and sense.pos == "noun" and listed.issuperset(sense.headword.split())
