"""The forms of a word: regular ones by rule, the rest from the lexicon's `forms` column."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from evp_index.sense import Sense


class Form(StrEnum):
    BASE = "base"
    PLURAL = "plural"
    THIRD = "third"
    PAST = "past"
    PARTICIPLE = "participle"
    GERUND = "gerund"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


Paradigm = dict[Form, tuple[str, ...]]

_BE: Paradigm = {
    Form.BASE: ("be", "are", "am"),
    Form.THIRD: ("is",),
    Form.PAST: ("was", "were"),
    Form.PARTICIPLE: ("been",),
    Form.GERUND: ("being",),
}
_SPELLING = re.compile(r"(.+) \((US|also)\)")
_ONE_SHORT_SYLLABLE = re.compile(r"(?:.*-)?(?:s?qu|[^aeiou]*)[aeiou][^aeiouwxy]")
_SINGLE_L = re.compile(r".*(?:[^aeiou][aeiou]|ue|ia|qua)l")
_STRESSED_L = ("rol", "pel", "excel", "rebel", "fil", "stil", "appal", "annul", "extol")
_SHORT_ADJECTIVE = re.compile(
    r"(?:un)?(?:s?qu|[^aeiouy]*|y)[aeiouy]+[^aeiouy]*(?:e|e?y|le|ow|er|ue|ely|et)?"
)


def spellings(sense: Sense) -> dict[str, str]:
    """Each accepted spelling of a single word, with its mark: `US`, `also` or none."""
    marked = (_SPELLING.fullmatch(form) for form in sense.forms)
    return {sense.headword: ""} | {match[1]: match[2] for match in marked if match}


def unmarked(form: str) -> str:
    return _SPELLING.sub(r"\1", form)


def paradigm(sense: Sense, spelling: str = "") -> Paradigm:
    """The forms of a single word, the usual one first."""
    base = spelling or sense.headword
    if base == "be":
        return _BE
    listed = [tuple(form.split("/")) for form in sense.forms if not _SPELLING.fullmatch(form)]
    forms = regular_paradigm(base, sense.pos)
    match sense.pos:
        case "modal" if base == "have":
            forms = paradigm(replace(sense, pos="verb"))
        case "verb" | "auxiliary":
            forms |= _irregular_verb(listed)
        case "noun" if listed:
            forms[Form.PLURAL] = tuple(form for variants in listed for form in variants)
        case "noun" if "countable" not in sense.labels and sense.labels:
            del forms[Form.PLURAL]
        case "adjective" | "adverb" if listed:
            forms |= zip((Form.COMPARATIVE, Form.SUPERLATIVE), listed, strict=False)
        case "adjective" | "adverb" if "ungradable" in sense.labels:
            forms = {Form.BASE: (base,)}
        case _ if listed:
            forms[Form.BASE] += tuple(form for variants in listed for form in variants)
    return forms


def all_forms(sense: Sense) -> Iterator[tuple[str, Form]]:
    """Every way to write a single word, in lower case."""
    for spelling in spellings(sense):
        for form, texts in paradigm(sense, spelling).items():
            for text in texts:
                yield text.lower(), form


def form_by_text(sense: Sense) -> dict[str, Form]:
    """Where two forms are written alike, the first in the paradigm."""
    return dict(reversed(list(all_forms(sense))))


def regular_paradigm(base: str, pos: str) -> Paradigm:
    forms: Paradigm = {Form.BASE: (base,)}
    if pos == "noun":
        forms[Form.PLURAL] = (_with_s(base),)
    elif pos in ("verb", "auxiliary"):
        forms[Form.THIRD] = (base + "es" if re.search("[^aeiou]o$", base) else _with_s(base),)
        forms[Form.PAST] = forms[Form.PARTICIPLE] = _with_ending(base, "ed")
        forms[Form.GERUND] = _with_ending(base, "ing")
    elif pos in ("adjective", "adverb") and _SHORT_ADJECTIVE.fullmatch(base):
        forms[Form.COMPARATIVE] = _with_ending(base, "er")
        forms[Form.SUPERLATIVE] = _with_ending(base, "est")
    return forms


def _irregular_verb(listed: list[tuple[str, ...]]) -> Paradigm:
    forms: Paradigm = {}
    for variants in listed:
        if (variants[0].endswith("ing") and Form.PAST in forms) or variants[0].endswith("eing"):
            forms[Form.GERUND] = variants
        elif variants[0].endswith("s"):
            forms[Form.THIRD] = variants
        else:
            forms[Form.PARTICIPLE] = variants
            forms.setdefault(Form.PAST, variants)
    return forms


def _with_s(base: str) -> str:
    if re.search("(s|x|z|ch|sh)$", base):
        return base + "es"
    return base[:-1] + "ies" if re.search("[^aeiou]y$", base) else base + "s"


def _with_ending(base: str, ending: str) -> tuple[str, ...]:
    if ending == "ing" and base.endswith("ie"):
        return (base[:-2] + "ying",)
    if ending == "ing" and base.endswith(("ee", "oe", "ye")):
        return (base + ending,)
    if base.endswith("e"):
        return (base[:-1] + ending,)
    if ending != "ing" and re.search("[^aeiou]y$", base):
        return (base[:-1] + "i" + ending,)
    if _ONE_SHORT_SYLLABLE.fullmatch(base) or base.endswith(_STRESSED_L):
        return (base + base[-1] + ending,)
    if _SINGLE_L.fullmatch(base):
        return base + "l" + ending, base + ending  # British, then American
    return (base + ending,)
