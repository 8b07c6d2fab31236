"""Inflecting a sense, whether it is a word or a phrase, and telling which form it was written in."""

from functools import lru_cache

from evp_index.index import Index
from evp_index.inflection import Form, paradigm, spellings
from evp_index.sense import Sense


def head_place(sense: Sense) -> int:
    """Which word inflects: a verb's first, and a noun's last unless it is like *way of life*."""
    words = sense.headword.split()
    if sense.pos != "noun":
        return 0
    return words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1


@lru_cache(4_000)
def inflected(sense: Sense, form: Form, variety: str, index: Index) -> str | None:
    """None if it has no such form, or several that depend on the subject."""
    words, at = sense.headword.split(), head_place(sense)
    if (head := _head(sense, index)) is None:
        return sense.headword if form is Form.BASE else None
    american = [text for text, mark in spellings(head).items() if mark == "US"]
    is_american = variety == "American"
    texts = paradigm(head, american[0] if american and is_american else "").get(form)
    if not texts or (words[at] == "be" and form in (Form.BASE, Form.PAST)):
        return None
    is_regional = len(texts) == 2 and texts[1].endswith(("ed", "ing"))
    words[at] = texts[1 if is_american and is_regional else 0]
    return " ".join(words)


@lru_cache(4_000)
def forms_of(sense: Sense, written: str, index: Index) -> frozenset[Form]:
    """Every form in which the word that inflects is written so."""
    if (head := _head(sense, index)) is None:
        is_base = written == sense.headword.split()[head_place(sense)].lower()
        return frozenset([Form.BASE] * is_base)
    tables = [paradigm(head, spelling) for spelling in spellings(head)]
    return frozenset(form for table in tables for form, texts in table.items() if written in texts)


def _head(sense: Sense, index: Index) -> Sense | None:
    if not sense.is_phrase:
        return sense
    entries = index.senses_of(sense.headword.split()[head_place(sense)])
    senses = [entry.sense for entry in entries if entry.sense.pos == sense.pos]
    return max(senses, key=lambda s: ("countable" in s.labels, s.share), default=None)
