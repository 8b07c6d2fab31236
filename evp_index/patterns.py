"""Phrase patterns, such as `give {sth} up` or `in/with regard to`, and matching them to words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from evp_index.sense import Sense

Inflect = Callable[[str, str], Iterable[str]]
"""Gives the forms of a word as a part of speech, or as any when that is empty."""


class Slot(StrEnum):
    START = "{^}"
    OBJECT = "{sth}"
    POSSESSIVE = "{sb's}"
    MODIFIER = "{adj}"
    GAP = "{...}"


@dataclass(frozen=True, slots=True)
class Literal:
    forms: frozenset[str]
    optional: bool = False
    marked: bool = False
    """Stands in square brackets: in a confusion, the words to correct."""


Pattern = tuple[Literal | Slot, ...]

POSSESSIVES = frozenset(["my", "your", "his", "her", "its", "our", "their", "whose"])
REFLEXIVES = frozenset(
    "myself yourself himself herself itself oneself ourselves yourselves themselves".split()
)
_WIDTHS = {
    Slot.OBJECT: range(1, 5),
    Slot.POSSESSIVE: range(1, 5),
    Slot.MODIFIER: range(3),
    Slot.GAP: range(1, 13),
}
_ENDS_AN_OBJECT = frozenset(
    "and but or so because if when while who which to is are was were will would can could "
    "not i he she we they in on at for from with by into up out off down".split()
)
_NEEDS_A_NOUN = frozenset(["a", "an", "the", "of", "my", "your", "our", "their", "its", "very"])
_NO_MODIFIER = _ENDS_AN_OBJECT | frozenset(["it", "them", "him", "me", "us", "you", "of"])
_CONTRACTIONS = {"n't": "not", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am"}
_STEMS = {"ca": "can", "wo": "will", "sha": "shall"}
_WORD = re.compile(r"\w+(?=n't)|n't|can(?=not\b)|o'clock|'(?:s|d|m|ll|ve|re)\b|\w+|[^\w\s-]")


def split_words(text: str) -> list[str]:
    """Lexicon text as patterns see it: lower case, hyphens dropped, contractions in full."""
    words = _WORD.findall(text.lower())
    return in_full(words) if "'" in text else words


def in_full(words: Sequence[str]) -> list[str]:
    """`wo`, `n't` becomes `will`, `not`. Only the sentence can tell what `'s` and `'d` mean."""
    return [
        _STEMS.get(word, word) if after == "n't" else _CONTRACTIONS.get(word, word)
        for word, after in zip(words, [*words[1:], ""], strict=False)
    ]


def patterns_of(sense: Sense, inflect: Inflect) -> list[Pattern]:
    return [parse(text, sense.pos, inflect) for text in sense.forms or (sense.headword,)]


def parse(text: str, pos: str, inflect: Inflect) -> Pattern:
    """The first word of a verb, the last of a noun, and any word with a `*` may be inflected."""
    parts = text.replace("{sb}", "{sth}").replace("{oneself}", "/".join(REFLEXIVES)).split()
    while parts and parts[-1] in (Slot.OBJECT, Slot.GAP, Slot.MODIFIER):
        parts.pop()
    while parts and parts[0] in (Slot.OBJECT, Slot.GAP, Slot.MODIFIER):
        parts.pop(0)
    head = {"verb": 0, "modal": 0, "auxiliary": 0, "noun": len(parts) - 1}.get(pos)
    pattern: list[Literal | Slot] = []
    marked = False
    for place, part in enumerate(parts):
        marked = marked or part.startswith("[")
        if part.startswith("{"):
            pattern.append(Slot(part))
        else:
            as_pos = ("noun" if pos == "noun" else "verb") if place == head else None
            pattern += _literals(part.strip("[]"), "" if "*" in part else as_pos, inflect, marked)
        marked = marked and not part.endswith("]")
    if not any(isinstance(part, Literal) and not part.optional for part in pattern):
        raise ValueError(f"the pattern {text!r} has no fixed word")
    return tuple(pattern)


def _literals(part: str, pos: str | None, inflect: Inflect, marked: bool) -> Iterator[Literal]:
    choices = [split_words(choice) for choice in re.sub(r"[()*]", "", part).split("/")]
    if len({len(choice) for choice in choices}) > 1 or part.count("(") != part.count(")"):
        raise ValueError(f"{part!r}: a choice or an optional part must be single words")
    for words in zip(*choices, strict=True):
        forms = set(words)
        if pos is not None:
            forms.update(form for word in words for form in inflect(word, pos))
        if forms & {"a", "an"}:
            forms |= {"a", "an"}
        if forms & {"is", "has"}:
            forms.add("'s")
        if forms & {"had", "would"}:
            forms.add("'d")
        yield Literal(frozenset(forms), part.startswith("("), marked)


def required(pattern: Pattern) -> list[frozenset[str]]:
    """The forms of each word that every match must have."""
    return [part.forms for part in pattern if isinstance(part, Literal) and not part.optional]


def find(pattern: Pattern, words: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """For each place where the pattern occurs, the positions of its fixed words.

    If some of them are marked, only those are given.
    """
    has_marks = any(isinstance(part, Literal) and part.marked for part in pattern)
    first = pattern[0]
    needed = first.forms if isinstance(first, Literal) and not first.optional else None
    last = None
    for start, word in enumerate(words):
        if needed is None or word in needed:
            found = _match(pattern, words, start)
            if found and found[-1][0] != last:
                last = found[-1][0]
                yield tuple(at for at, marked in found if marked or not has_marks)


def _match(pattern: Pattern, words: Sequence[str], at: int) -> tuple[tuple[int, bool], ...] | None:
    if not pattern:
        return ()
    part, rest = pattern[0], pattern[1:]
    if part is Slot.START:
        return _match(rest, words, at) if at == 0 else None
    if isinstance(part, Slot):
        for width in _WIDTHS[part]:
            if at + width <= len(words) and _fills(part, words[at : at + width]):
                if (found := _match(rest, words, at + width)) is not None:
                    is_own = part is Slot.POSSESSIVE and words[at] in POSSESSIVES and width == 1
                    return ((at, False), *found) if is_own else found
        return None
    if at < len(words) and words[at] in part.forms:
        if (found := _match(rest, words, at + 1)) is not None:
            return ((at, part.marked), *found)
    return _match(rest, words, at) if part.optional else None


def _fills(slot: Slot, words: Sequence[str]) -> bool:
    if slot is Slot.GAP:
        return True
    if slot is Slot.POSSESSIVE:
        return (words[-1] in POSSESSIVES and len(words) == 1) or words[-1] in ("'s", "'")
    if not all(word[0].isalnum() or word[0] in "'$£€%" for word in words):
        return False
    if slot is Slot.MODIFIER:
        return _NO_MODIFIER.isdisjoint(words)
    return _ENDS_AN_OBJECT.isdisjoint(words) and words[-1] not in _NEEDS_A_NOUN
