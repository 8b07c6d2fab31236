"""Which of our senses an imported row could be about."""

from evp_index.importers.phrases import fixed_words, patterns_for
from evp_index.importers.rows import Row
from evp_index.index import Index
from evp_index.inflection import Form
from evp_index.notation import PREPOSITIONS
from evp_index.patterns import split_words
from evp_index.records import Entry

_VERBS = frozenset(["verb", "modal", "auxiliary"])
_SMALL_WORDS = frozenset(["determiner", "pronoun", "number"])
_FILLERS = {"{sth}": "it", "{sb's}": "my", "{oneself}": "myself"}
_PADDING = frozenset(["be", "a", "an", "the", "to", "that", "not"])


def targets(row: Row, index: Index) -> list[Entry]:
    if found := _as_word(row.headword, row.pos, index):
        return found
    patterns = patterns_for(row.headword)
    phrases = {entry: None for pattern in patterns for entry in _as_phrase(pattern, index)}
    if phrases:
        return list(phrases)
    # `tell sb to do sth` and `look happy/sad, etc.` are ways to use a word, not phrases.
    for pattern in (
        patterns_for(row.headword, open_lists=True)[:1] if " " in row.headword else patterns
    ):
        core = [word for word in fixed_words(pattern) if word not in _PADDING]
        is_frame = "{sth}" in pattern or "etc" in row.headword or len(fixed_words(pattern)) == 1
        if len(core) == 1 and is_frame and "'s}" not in pattern and "{oneself}" not in pattern:
            return [entry for word in core[0].split("/") for entry in _as_word(word, "", index)]
    return []


def _as_word(headword: str, pos: str, index: Index) -> list[Entry]:
    uses = index.written(headword.lower()).uses
    entries = [index.entry(use.number) for use in uses if use.form is Form.BASE]
    entries += [
        entry
        for use in uses
        if use.form is not Form.BASE
        and _is_mostly_written(entry := index.entry(use.number), headword)
    ] * (not entries)
    same_case = [e for e in entries if e.sense.headword.islower() == headword.islower()]
    entries = same_case or entries
    kin = next((group for group in (_VERBS, _SMALL_WORDS) if pos in group), frozenset())
    exact = [entry for entry in entries if pos in ("", entry.sense.pos)]
    return exact or [entry for entry in entries if entry.sense.pos in kin]


def _is_mostly_written(entry: Entry, form: str) -> bool:
    """Another list may make a headword of *arms* or *based*, which we keep under *arm* and *base*."""
    examples = entry.sense.examples
    return sum(f"[{form.lower()}]" in example.lower() for example in examples) > 0.7 * len(examples)


def _as_phrase(pattern: str, index: Index) -> list[Entry]:
    """Our phrases that have all its words, apart from a small one at either end."""
    parts = pattern.split()
    found: list[Entry] = []
    for choice in range(min(max(part.count("/") for part in parts) + 1, 6)):
        chosen = [part.split("/")[min(choice, part.count("/"))] for part in parts]
        words = split_words(" ".join(_FILLERS.get(part, part) for part in chosen))
        matches = [
            (t, places) for t, places in index.matches(words) if t.numbers and len(places) > 1
        ]
        longest = max((len(places) for _, places in matches), default=0)
        for template, places in matches:
            outside = words[: places[0]] + words[places[-1] + 1 :]
            is_whole = (_PADDING | PREPOSITIONS | {"my"}).issuperset(outside) and len(outside) < 2
            if (
                is_whole
                and len(places) == longest
                and not (outside and outside[0] in PREPOSITIONS - {"to", "of"})
            ):
                found += map(index.entry, template.numbers)
    return found
