"""The words that one text, or a whole class, leans on."""

from collections import Counter
from collections.abc import Iterable, Sequence

from evp_index.levels import Level
from evp_index.records import Entry
from wordrung.measures.profile import earns_credit
from wordrung.pipeline.results import Analysis, Word

_TOO_OFTEN = 3
_MOST = 8
_FEWEST_ESSAYS = 4
_MOST_ESSAYS = 0.6
_MORE_THAN_CHANCE = 8


def repeated(words: Iterable[Word]) -> list[tuple[Entry, int]]:
    """Basic senses that come back again and again, commonest first."""
    counts = Counter(
        w.entry for w in words if w.entry and earns_credit(w) and w.entry.sense.level <= Level.B1
    )
    return [(entry, count) for entry, count in counts.most_common(_MOST) if count >= _TOO_OFTEN]


def shared_words(analyses: Sequence[Analysis]) -> list[str]:
    """Headwords that most essays have, far more often than English does: probably the prompt's."""
    if len(analyses) < _FEWEST_ESSAYS:
        return []
    essays = [
        Counter(w.entry.sense.headword for w in analysis.words if w.entry and earns_credit(w))
        for analysis in analyses
    ]
    total = sum(len(analysis.words) for analysis in analyses)
    written = analyses[0].index.written
    return [
        headword
        for headword, users in Counter(word for essay in essays for word in essay).most_common()
        if users >= _MOST_ESSAYS * len(essays)
        and sum(essay[headword] for essay in essays) / total
        > _MORE_THAN_CHANCE * 10 ** ((written(headword.lower()).zipf or 5) - 9)
    ]


def overused(analyses: Sequence[Analysis]) -> list[tuple[Entry, int, int]]:
    """Senses that several pupils repeat and that have replacements: uses, and essays that repeat it."""
    topic = set(shared_words(analyses))
    uses = Counter(word.entry for a in analyses for word in a.words if earns_credit(word))
    essays = Counter(entry for analysis in analyses for entry, _ in repeated(analysis.words))
    found = [
        (entry, uses[entry], count)
        for entry, count in essays.most_common()
        if count > 1 and entry.sense.alternatives and entry.sense.headword not in topic
    ]
    return found[:_MOST]
