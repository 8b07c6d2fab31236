"""From a sentence's scored readings to its words. Pure and cheap: it runs no model."""

from msgspec import Struct

from evp_index.inflection import Form
from evp_index.levels import Level
from evp_index.records import Entry
from wordrung.pipeline.choose import choose_readings, own_correction
from wordrung.pipeline.evidence import Context
from wordrung.pipeline.results import Line, Word
from wordrung.prose.sentences import Sentence
from wordrung.senses.selector import Scored
from wordrung.userdata.overrides import Overrides
from wordrung.words.capitals import cased_like
from wordrung.words.readings import Kind, Reading, kind_of

_SURE_OF_AN_ADVANCED_FIX = 0.9
_RARE_SENSE = 0.25
_SURPRISE_A_LEVEL = 0.45


class Wishes(Struct, frozen=True, eq=False):
    """What the user has said, apart from the text."""

    overrides: Overrides = Overrides()
    prompt: frozenset[str] = frozenset()
    """The headwords of the task's prompt."""


def resolve(
    sentence: Sentence, scored: Scored, source: str, offset: int, context: Context, wishes: Wishes
) -> Line:
    """`source` is the sentence's paragraph, and `offset` is added to every place in it."""
    tokens, starts, ends = scored.tokens, sentence.offsets, sentence.ends
    words = []
    for reading, pick in choose_readings(scored, context, wishes.overrides):
        first, last = reading.tokens[0], reading.tokens[-1]
        rows = [(at, at) for at in reading.tokens] if reading.is_phrase else [(first, last)]
        phrase = offset + starts[tokens[first].start] if reading.is_phrase else None
        kind, entry, level, form, confidence, of_level = _sense(reading, pick, context)
        is_copied = entry is not None and entry.sense.headword in wishes.prompt
        for at, until in rows:
            start, end = starts[tokens[at].start], ends[tokens[until].end - 1]
            correction = reading.correction
            if reading.is_phrase:
                correction = own_correction(scored, at, context, wishes.overrides)
            if correction:
                correction = cased_like(tokens[at].text, correction)
            words.append(
                Word(
                    offset + start,
                    offset + end,
                    source[start:end],
                    kind,
                    reading,
                    at,
                    entry,
                    level,
                    form,
                    confidence,
                    of_level,
                    phrase,
                    correction,
                    is_copied,
                )
            )
    return Line(sentence, scored, tuple(sorted(words, key=lambda word: word.start)), offset)


def _sense(
    reading: Reading, pick: int | None, context: Context
) -> tuple[Kind, Entry | None, Level | None, Form, float, float]:
    entries, chances = reading.candidates.entries, reading.probabilities
    if not entries:
        return reading.kind, None, None, Form.BASE, reading.weight, 1.0
    if pick is not None:
        confidence = of_level = 1.0
    elif len(entries) == 1:
        pick, confidence, of_level = 0, reading.weight, reading.weight
    else:
        if context.ceiling < Level.C2:
            chances = _less_surprising(reading, context.ceiling)
        pick = chances.index(max(chances))
        chosen = entries[pick].sense.level
        same = sum(p for e, p in zip(entries, chances, strict=True) if e.sense.level == chosen)
        confidence, of_level = reading.weight * chances[pick], reading.weight * same
    entry = entries[pick]
    if (
        reading.correction
        and entry.sense.level >= Level.C1
        and reading.weight < _SURE_OF_AN_ADVANCED_FIX
    ):
        return Kind.UNKNOWN, None, None, Form.BASE, confidence, 1.0
    kind = kind_of(entry)
    level = None if kind is Kind.NUMBER else entry.sense.level
    return kind, entry, level, reading.candidates.forms[pick], confidence, of_level


def _less_surprising(reading: Reading, ceiling: Level) -> list[float]:
    """A beginner's *I love this land* more likely misuses a common sense than shows a rare one."""
    candidates = reading.candidates
    chances = [
        chance * _SURPRISE_A_LEVEL ** (entry.sense.level - ceiling)
        if prior < _RARE_SENSE and entry.sense.level > ceiling
        else chance
        for entry, prior, chance in zip(
            candidates.entries, candidates.priors, reading.probabilities, strict=True
        )
    ]
    total = sum(chances)
    return [chance / total for chance in chances]
