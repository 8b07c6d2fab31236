"""Choosing which readings of a sentence stand, given the document and the user's overrides."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wordrung.pipeline.evidence import Context
from wordrung.senses.selector import Scored
from wordrung.userdata.overrides import Overrides, place_of
from wordrung.words import names
from wordrung.words.readings import Kind, Reading, kind_of
from wordrung.words.spelling import IN_DOCUMENT
from wordrung.words.tokens import Token

_NAME_SEEN_IN_LOWER_CASE = 0.15


def choose_readings(
    scored: Scored, context: Context, overrides: Overrides
) -> Iterator[tuple[Reading, int | None]]:
    """Readings that do not overlap, each with the candidate that the user picked, if any."""
    tokens = scored.tokens
    if not context.is_english:
        places = sorted({reading.tokens[0] for reading in scored.readings})
        yield from ((Reading((at,), 1.0), None) for at in places)
        return
    singles: dict[int, list[Reading]] = {}
    groups = []
    for reading in scored.readings:
        if len(reading.tokens) == 1 and not reading.is_phrase and not reading.note:
            singles.setdefault(reading.tokens[0], []).append(reading)
        elif reading.weight > 0.5:
            groups.append(reading)
    taken: set[int] = set()
    for reading, pick in _picked(scored, overrides):
        if taken.isdisjoint(reading.tokens):
            taken.update(reading.tokens)
            yield reading, pick
    best = {
        at: found[0]
        if found[0].weight == 1 and not (overrides.names or context.names or overrides.known)
        else _best_single(found, tokens[at], context, overrides)
        for at, found in singles.items()
    }
    groups.sort(key=lambda group: (not group.note, -len(group.tokens), -group.weight))
    for group in groups:
        is_named = all(_is_name(best.get(at)) for at in (group.tokens[0], group.tokens[-1]))
        is_allowed = group.correction is None or not _is_known(group, tokens, overrides)
        if taken.isdisjoint(group.tokens) and is_allowed and not is_named:
            taken.update(group.tokens)
            yield group, None
    yield from ((reading, None) for at, reading in best.items() if reading and at not in taken)


def _picked(scored: Scored, overrides: Overrides) -> Iterator[tuple[Reading, int]]:
    for reading in scored.readings if overrides.senses else ():
        for at in reading.tokens:
            if meant := overrides.senses.get(place_of(scored.tokens, at)):
                ids = [entry.id for entry in reading.candidates.entries]
                if meant in ids:
                    yield reading, ids.index(meant)


def own_correction(scored: Scored, at: int, context: Context, overrides: Overrides) -> str | None:
    """What a word inside a phrase was meant to be, if it is misspelt."""
    own = [r for r in scored.readings if r.tokens == (at,) and not r.is_phrase and not r.note]
    best = _best_single(own, scored.tokens[at], context, overrides)
    return best.correction if best else None


def _best_single(
    readings: Sequence[Reading], token: Token, context: Context, overrides: Overrides
) -> Reading | None:
    if not readings:
        return None
    place = readings[0].tokens
    is_listed = any(_is_listed(reading) for reading in readings)
    may_be_name = token.text[0].isupper() or not is_listed
    if may_be_name and token.norm in overrides.names:
        return Reading(place, 1.0, kind=Kind.NAME)
    if token.norm in overrides.known:
        readings = [r for r in readings if r.correction is None] or [Reading(place, 1.0)]
    if len(readings) == 1 and token.norm not in context.names:
        return readings[0]

    def weight(reading: Reading) -> float:
        if reading.correction is not None:
            return reading.weight * (
                IN_DOCUMENT if reading.correction.lower() in context.words else 1
            )
        if reading.kind is Kind.NAME and reading.weight <= names.LIKELY:
            return reading.weight * (_NAME_SEEN_IN_LOWER_CASE if token.norm in context.words else 1)
        return reading.weight

    best = max(readings, key=weight)
    if may_be_name and token.norm in context.names and not _is_grammar(best):
        return Reading(place, 1.0, kind=Kind.NAME)
    return replace(best, weight=weight(best) / sum(map(weight, readings)))


def _is_name(reading: Reading | None) -> bool:
    return reading is not None and reading.kind is Kind.NAME


def _is_listed(reading: Reading) -> bool:
    entries = reading.candidates.entries
    return bool(entries) and reading.correction is None and not entries[0].is_estimated


def _is_grammar(reading: Reading) -> bool:
    return _is_listed(reading) and kind_of(reading.candidates.entries[0]) is Kind.FUNCTION


def _is_known(group: Reading, tokens: Sequence[Token], overrides: Overrides) -> bool:
    return " ".join(tokens[at].norm for at in group.tokens) in overrides.known
