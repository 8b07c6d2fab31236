"""Whether a replacement takes what follows the word, by the lexicon's `grammar` column."""

from functools import lru_cache

from evp_index.inflection import Form
from evp_index.notation import PREPOSITIONS
from evp_index.sense import Sense
from wordrung.advice.surroundings import OBJECT_PRONOUNS, SUBJECT_PRONOUNS, Surroundings

_QUESTION_WORDS = frozenset("what how why where when who whether which if".split())
_INTERCHANGEABLE = frozenset(["about", "at", "in", "on", "of", "for", "with", "to"])


@lru_cache(8_000)
def complements(sense_grammar: tuple[str, ...]) -> frozenset[str]:
    """What each frame puts after the word, in short: `obj`, `obj to do`, `with`, `that`."""
    found = set()
    for frame in sense_grammar:
        after = [
            "obj" if w in ("sth", "sb", "oneself", "it") else w
            for w in frame.partition("~")[2].split()
        ]
        cut = next((at for at, word in enumerate(after) if word in PREPOSITIONS), None)
        if cut is not None and after[cut : cut + 2] != ["to", "do"]:
            after = after[: cut + 1]
        found.add(" ".join(after).replace("noun", "obj"))
    return frozenset(found)


def verb_complement(around: Surroundings, after: int, sense: Sense, *, has_object: bool) -> str:
    """`has_object` says that the object stood earlier: in a passive, or inside a phrasal verb."""
    own = complements(sense.grammar)
    if has_object:
        following = _following(around, after)
        return f"obj {following}" if f"obj {following}" in own or following == "to do" else "obj"
    following = _following(around, after)
    if following and (following in own or following in ("to do", "that", "doing", "do")):
        return following
    end = around.noun_phrase_end(after)
    if end == after:
        if following == "wh" and around.norm(after) not in ("when", "if", "where"):
            return "wh"
        return "" if "" in own else "obj"
    if around.pos(end) in ("modal", "auxiliary") or around.headword(end) == "be":
        return "that" if "that" in own else "obj"
    second = _following(around, end) or ("obj" if around.noun_phrase_end(end) > end else "")
    if around.pos(end) == "verb" and "that" in own and f"obj {second}" not in own:
        return "that"
    is_bound = second in ("do", "adj") or (
        second == "obj" and around.norm(after) in OBJECT_PRONOUNS
    )
    return f"obj {second}" if f"obj {second}" in own or is_bound else "obj"


def other_complement(around: Surroundings, after: int, sense: Sense) -> str:
    """For a noun or adjective only a listed complement is one: *of* can follow any noun."""
    following = _following(around, after)
    return following if following in complements(sense.grammar) else ""


def _following(around: Surroundings, at: int) -> str:
    word = around.norm(at)
    if word == "to" and around.could_be(
        at + 1 + (around.pos(at + 1) == "adverb"), "verb", Form.BASE
    ):
        return "to do"
    if word == "to" and around.pos(at + 1) == "auxiliary":
        return "to do"
    if word in SUBJECT_PRONOUNS - {"there"} or (word == "that" and around.pos(at) == "conjunction"):
        return "that"
    if word in _QUESTION_WORDS:
        return "wh"
    if word in PREPOSITIONS:
        return word
    if around.pos(at) == "verb":
        return {Form.GERUND: "doing", Form.BASE: "do"}.get(around.form(at) or Form.PAST, "")
    return "adj" if around.pos(at) == "adjective" and around.noun_phrase_end(at) == at else ""


def new_preposition(complement: str, old: Sense, new: Sense) -> str | None:
    """What the preposition after the word must become: empty to drop it, None if nothing is safe.

    It is clear only where the old sense has this one way to bring in its object, and the new
    sense has just one other: *think about* and *consider*, *afraid of* and *fearful of*.
    """
    theirs, ours = complements(new.grammar), complements(old.grammar)
    if complement not in _INTERCHANGEABLE:
        return None
    options = (theirs - ours) & (PREPOSITIONS | {"obj"})
    if old.pos == "verb":
        return (
            "" if "obj" in options and "obj" not in ours and len(ours & PREPOSITIONS) <= 2 else None
        )
    is_only_way = len(ours & PREPOSITIONS) == 1 and len(theirs & PREPOSITIONS) == 1
    return next(iter(theirs & PREPOSITIONS)) if is_only_way and old.pos == "adjective" else None
