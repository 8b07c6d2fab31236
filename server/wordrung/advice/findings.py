"""What Wordrung has to say about a paragraph, at the places where it applies."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from wordrung.advice.edits import Edit, rewrite
from wordrung.advice.flow import breaks_in_flow
from wordrung.advice.restraint import Repeat, worth_mentioning
from wordrung.advice.suggestions import Adviser, Suggestion
from wordrung.advice.surroundings import Surroundings
from wordrung.measures.profile import is_beyond
from wordrung.pipeline.results import Analysis, Line, Passage, Word
from wordrung.words.readings import Kind

PARAGRAPHS_REMEMBERED = 3
"""How many earlier paragraphs count when a word is said to be repeated."""

_LONGEST_SENTENCE = (12, 18, 25, 32, 40, 50)  # in words, for readers at A1 to C2


class Topic(StrEnum):
    LEVEL = "level"
    SPELLING = "spelling"
    CONFUSION = "confusion"
    REPETITION = "repetition"
    UPGRADE = "upgrade"
    LONG_SENTENCE = "long-sentence"
    COHESION = "cohesion"
    LANGUAGE = "language"


class Fix(Struct, frozen=True):
    title: str
    edits: tuple[Edit, ...]

    @classmethod
    def of(cls, suggestion: Suggestion) -> "Fix":
        definition = suggestion.entry.sense.definition
        return cls(f"Use “{suggestion.text}” ({suggestion.label}): {definition}", suggestion.edits)


class Finding(Struct, frozen=True):
    start: int
    end: int
    topic: Topic
    message: str
    is_hint: bool = True
    """A hint can be passed over; anything else is worth a look."""
    fixes: tuple[Fix, ...] = ()


def findings(
    passage: Passage, earlier: Sequence[Passage], theme: frozenset[str], adviser: Adviser
) -> list[Finding]:
    """`theme` holds the headwords that the text is about, which it has a right to repeat."""
    found = [*_levels(passage, adviser), *_mistakes(passage)]
    if adviser.settings.mode == "reading":
        found += _long_sentences(passage, adviser)
    else:
        found += map(_variety, worth_mentioning(passage, earlier, theme, adviser))
        found += (
            Finding(*line.span(), Topic.COHESION, message)
            for line, message in breaks_in_flow(passage, earlier)
        )
    return sorted(found, key=lambda finding: finding.start)


def theme_of(opening: Passage) -> frozenset[str]:
    """A text's title or first sentence says what it is about."""
    return frozenset(
        word.entry.sense.headword for line in opening[:1] for word in line.words if word.entry
    )


def all_findings(analysis: Analysis) -> Iterator[Finding]:
    adviser, passages = Adviser.of(analysis), analysis.passages
    for number, passage in enumerate(passages):
        earlier = passages[max(number - PARAGRAPHS_REMEMBERED, 0) : number]
        yield from findings(passage, earlier, theme_of(passages[0]), adviser)


def _levels(passage: Passage, adviser: Adviser) -> Iterator[Finding]:
    settings, seen = adviser.settings, set()
    is_reading = settings.mode == "reading"
    for line in passage:
        for word in line.words:
            if word.level is None or word.level <= settings.target or word.entry in seen:
                continue
            unit = line.unit(word)
            if (word.kind is not Kind.CONTENT and word.phrase is None) or any(
                w.correction for w in unit
            ):
                continue
            if (
                not is_beyond(word, settings.target, adviser.overrides)
                if is_reading
                else word.is_copied
            ):
                continue
            seen.add(word.entry)
            is_hint = not is_reading or word.level == settings.target + 1
            verdict = (
                ""
                if not is_reading
                else ": probably guessable"
                if is_hint
                else ": teach or replace"
            )
            yield Finding(word.start, unit[-1].end, Topic.LEVEL, _named(word) + verdict, is_hint)


def _named(word: Word) -> str:
    is_estimated = word.entry is not None and word.entry.is_estimated
    doubt = " (estimated)" if is_estimated else "" if word.is_sure else " (unsure of the sense)"
    return f"{word.level} {'word' if word.phrase is None else 'phrase'}{doubt}"


def _mistakes(passage: Passage) -> Iterator[Finding]:
    for line in passage:
        for word in line.words:
            if (fix := correction_fix(line, word)) and (note := word.reading.note):
                yield Finding(word.start, word.end, Topic.CONFUSION, note, False, (fix,))
            elif fix:
                message = f"Did you mean “{word.correction}”?"
                yield Finding(word.start, word.end, Topic.SPELLING, message, False, (fix,))


def correction_fix(line: Line, word: Word) -> Fix | None:
    if word.correction is None:
        return None
    places = [word.token] if word.phrase is not None else word.reading.tokens
    edits = rewrite(line, dict.fromkeys(places, "") | {word.token: word.correction})
    return Fix(
        f"Change to “{word.correction}”" if word.correction else f"Remove “{word.text}”", edits
    )


def gloss_fix(around: Surroundings, word: Word) -> Fix | None:
    """Keeps a hard word and explains it. Square brackets show that a quotation did not."""
    if word.entry is None or not (gloss := word.entry.sense.gloss):
        return None
    end = around.line.unit(word)[-1].end
    if around.norm(word.reading.tokens[-1] + 1) in ("(", "[", "'s"):
        return None
    text = f" [{gloss}]" if around.is_quoted(word) else f" ({gloss})"
    return Fix(f"Keep and gloss:{text}", (Edit(end, end, text),))


def _long_sentences(passage: Passage, adviser: Adviser) -> Iterator[Finding]:
    target = adviser.settings.target
    for line in passage:
        if line.scored.is_english and len(line.words) > _LONGEST_SENTENCE[target - 1]:
            message = f"{len(line.words)} words: a long sentence for {target} readers"
            yield Finding(*line.span(), Topic.LONG_SENTENCE, message)


def _variety(repeat: Repeat) -> Finding:
    offered = " or ".join(f"“{suggestion.text}”" for suggestion in repeat.suggestions[:2])
    if repeat.count > 1:
        topic, message = (
            Topic.REPETITION,
            f"You have used “{repeat.headword}” {repeat.count} times. Try {offered}.",
        )
    else:
        topic, message = Topic.UPGRADE, f"“{repeat.headword}” says little. Try {offered}."
    return Finding(
        repeat.start, repeat.end, topic, message, False, tuple(map(Fix.of, repeat.suggestions))
    )
