"""What every line of the open lexicon must satisfy."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from evp_index import patterns
from evp_index.inflection import all_forms
from evp_index.levels import Level
from evp_index.notation import GRAMMAR_WORDS, LABELS, NUMBER_LABELS
from evp_index.sense import CLASSES, Alternative, Sense, unbracket

MOST_USES_OF_A_FRAME = 12


def by_headword(senses: Collection[Sense]) -> dict[str, list[Sense]]:
    entries = defaultdict(list)
    for sense in senses:
        entries[sense.headword].append(sense)
    return dict(entries)


def inflector(entries: dict[str, list[Sense]]) -> patterns.Inflect:
    def inflect(word: str, pos: str) -> set[str]:
        senses = [s for s in entries.get(word, ()) if pos in ("", s.pos)]
        if pos == "noun" or not senses:
            senses.append(Sense(word, pos or "noun", "", Level.C2))
        return {text for sense in senses for text, _ in all_forms(sense)}

    return inflect


def entry_faults(
    entry: Sequence[Sense], inflect: patterns.Inflect, *, is_common: bool
) -> Iterator[str]:
    """The faults of one headword's senses."""
    first = entry[0]
    total = sum(sense.share for sense in entry)
    if total > 100 or (total < 100 and not first.is_phrase):
        yield f"{first.headword}: the shares sum to {total}"
    for sense_id, count in Counter(sense.id for sense in entry).items():
        if count > 1:
            yield f"{sense_id}: the id is used {count} times"
    least = 4 if first.is_phrase else 2 if len(entry) == 1 else 12 if is_common else 8
    for sense in entry:
        for fault in (*_column_faults(sense), *_example_faults(sense, least, inflect)):
            yield f"{sense.id}: {fault}"


def _column_faults(sense: Sense) -> Iterator[str]:
    if sense.pos not in CLASSES:
        yield f"unknown part of speech {sense.pos!r}"
    if not re.fullmatch(r"[^\sa-z|#()]+( [^\sa-z|#()]+){0,2}", sense.guideword):
        yield "a guideword is one to three words in capitals"
    if sense.share < 1:
        yield "a share is at least 1"
    if unknown := set(sense.labels) - LABELS:
        yield f"unknown labels {sorted(unknown)}"
    if sense.pos == "noun" and NUMBER_LABELS.isdisjoint(sense.labels):
        yield "a noun is countable, uncountable or plural"
    if sense.pos == "verb" and not sense.grammar:
        yield "a verb needs its grammar"
    for frame in sense.grammar:
        if "~" not in frame or not GRAMMAR_WORDS.issuperset(frame.split()):
            yield f"the grammar {frame!r} is outside the notation"
    if any("~" not in collocation for collocation in sense.collocations):
        yield "each collocation needs a ~"
    if not sense.definition:
        yield "no definition"
    if len(sense.gloss.split()) > 5 or (sense.level >= Level.B1 and not sense.gloss):
        yield "from B1 up, a gloss of one to five words is needed"


def _example_faults(sense: Sense, least: int, inflect: patterns.Inflect) -> Iterator[str]:
    if len(set(sense.examples)) < least:
        yield f"{len(set(sense.examples))} different examples, of {least} needed"
    try:
        own_patterns = patterns.patterns_of(sense, inflect) if sense.is_phrase else []
    except ValueError as error:
        yield str(error)
        return
    forms = {text for text, _ in all_forms(sense)}
    for example in sense.examples:
        text, spans = unbracket(example)
        held = [text[start:end].lower() for start, end in spans]
        if not held or "[" in text or "]" in text:
            yield f"brackets are missing or unpaired: {example}"
        elif sense.is_phrase:
            words = patterns.split_words(text)
            if not any(any(patterns.find(pattern, words)) for pattern in own_patterns):
                yield f"no pattern matches: {example}"
        elif not forms.issuperset(held):
            yield f"the brackets hold no known form: {example}"


def alternative_faults(entries: dict[str, list[Sense]]) -> Iterator[str]:
    for sense in (sense for entry in entries.values() for sense in entry):
        for text in sense.alternatives:
            wanted = Alternative.parse(text)
            found = [s for s in entries.get(wanted.headword, ()) if wanted.names(s, sense.pos)]
            if len(found) != 1:
                yield f"{sense.id}: the alternative {text!r} names {len(found)} senses"
            elif "offensive" in found[0].labels or found[0].headword == sense.headword:
                yield f"{sense.id}: the alternative {text!r} must not be offered"


def frame_faults(senses: Collection[Sense]) -> Iterator[str]:
    """A sentence reused with other words in its brackets teaches neither learner nor selector."""
    users = defaultdict(set)
    for sense in senses:
        for example in sense.examples:
            frame = re.sub(r"\[.*\]", "[]", example)
            if len(frame.split()) > 4:
                users[frame].add(sense.headword)
    for frame, headwords in users.items():
        if len(headwords) > MOST_USES_OF_A_FRAME:
            yield f"{len(headwords)} headwords share the frame: {frame}"
