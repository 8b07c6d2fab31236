"""Compiling a lexicon into one SQLite file, so that opening it costs nothing."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import msgpack
from msgspec.structs import replace

from evp_index import patterns
from evp_index.checks import by_headword, inflector
from evp_index.confusions import Confusion
from evp_index.inflection import (
    Form,
    form_by_text,
    paradigm,
    regular_paradigm,
    spellings,
)
from evp_index.pairs import pack_pairs
from evp_index.priors import form_frequencies
from evp_index.records import Entry, Template, Use, Written
from evp_index.sense import Sense
from evp_index.wordlist import WordList, load_wordlist

_RAREST_CORRECTION = 2.6
_RAREST_NAME_CORRECTION = 3.6
_RAREST_KEPT = 2.0
_PLAIN_ENDINGS = {Form.PLURAL: "s", Form.THIRD: "s", Form.PAST: "ed", Form.GERUND: "ing"}


def compile_index(
    entries: Sequence[Entry], confusions: Iterable[Confusion], lang: str, path: Path
) -> None:
    # Forms and phrases follow English rules. In another language, only headwords are looked up.
    senses = [entry.sense for entry in entries if lang == "en"]
    wordlist = load_wordlist() if lang == "en" else WordList({}, {}, frozenset(), frozenset())
    written = _written(senses, wordlist)
    templates = _templates(senses, confusions if lang == "en" else ())
    headwords = defaultdict(list)
    for number, entry in enumerate(entries):
        headwords[entry.sense.headword.lower()].append(number)
    tables: dict[str, Iterable[tuple[object, object]]] = {
        "entries": ((n, replace(entry, number=n)) for n, entry in enumerate(entries)),
        "headwords": headwords.items(),
        "written": sorted(written.items()),
        "templates": enumerate(templates),
        "anchors": _anchors(templates, wordlist.zipf).items(),
        "lists": [
            ("corrections", _corrections(written)),
            ("size", len(entries)),
            ("lang", lang),
            ("pairs", pack_pairs(senses)),
        ],
    }
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        for name, rows in tables.items():
            kind = "INTEGER" if name in ("entries", "templates") else "TEXT"
            compact = "WITHOUT ROWID" if name == "written" else ""
            database.execute(f"CREATE TABLE {name} (key {kind} PRIMARY KEY, value) {compact}")
            packed = ((key, msgpack.encode(value)) for key, value in rows)
            database.executemany(f"INSERT INTO {name} VALUES (?, ?)", packed)


def _written(senses: Sequence[Sense], wordlist: WordList) -> dict[str, Written]:
    uses = _uses(senses, wordlist)
    regular, varieties = dict(_over_regular(senses)), dict(_varieties(senses))
    common = {text for text, zipf in wordlist.zipf.items() if zipf >= _RAREST_KEPT}
    texts = {*uses, *regular, *wordlist.stems, *wordlist.names, *wordlist.foreign, *common}
    return {
        text: Written(
            wordlist.zipf.get(text, 0.0),
            uses.get(text, ()),
            wordlist.stems.get(text, ""),
            text in wordlist.names,
            text in wordlist.foreign and text not in uses,
            "" if text in uses else regular.get(text, ""),
            varieties.get(text, ""),
        )
        for text in texts
    }


def _uses(senses: Sequence[Sense], wordlist: WordList) -> dict[str, tuple[Use, ...]]:
    forms = [form_by_text(sense) for sense in senses]
    uses = {}
    for text, by_sense in form_frequencies(senses, wordlist.zipf).items():
        total = sum(by_sense.values())
        uses[text] = tuple(Use(n, forms[n][text], f / total) for n, f in by_sense.items())
    for text, stem in wordlist.stems.items():  # the plural of an uncountable noun: *waters*
        if text.endswith("s") and text not in uses:
            nouns = [use for use in uses.get(stem, ()) if senses[use.number].pos == "noun"]
            if total := sum(use.part for use in nouns):
                uses[text] = tuple(Use(use.number, Form.PLURAL, use.part / total) for use in nouns)
    return uses


def _over_regular(senses: Iterable[Sense]) -> Iterator[tuple[str, str]]:
    """What a learner writes who knows only the simplest rule: *childs*, *familys*, *geting*."""
    for sense in sorted(senses, key=lambda sense: (-sense.level, sense.share)):
        real = {} if sense.is_phrase else paradigm(sense)
        for form, texts in reversed(regular_paradigm(sense.headword, sense.pos).items()):
            if form in real and form in _PLAIN_ENDINGS:
                yield texts[0], real[form][0]
                yield sense.headword + _PLAIN_ENDINGS[form], real[form][0]


def _varieties(senses: Sequence[Sense]) -> Iterator[tuple[str, str]]:
    """Only spellings that mean nothing else count: *check* is American for *cheque*, but no sign."""
    found = defaultdict(set)
    for sense in (sense for sense in senses if not sense.is_phrase):
        marks = spellings(sense)
        for spelling, mark in marks.items():
            variety = "" if "US" not in marks.values() else "American" if mark else "British"
            for texts in paradigm(sense, spelling).values():
                found[texts[0]].add(variety)
    return ((text, varieties.pop()) for text, varieties in found.items() if len(varieties) == 1)


def _templates(senses: Sequence[Sense], confusions: Iterable[Confusion]) -> list[Template]:
    inflect = inflector(by_headword(senses))
    numbers = defaultdict(list)
    for number, sense in enumerate(senses):
        if sense.is_phrase:
            for pattern in patterns.patterns_of(sense, inflect):
                numbers[pattern].append(number)
    return [Template(pattern, tuple(found)) for pattern, found in numbers.items()] + [
        Template(patterns.parse(confusion.pattern, "", inflect), confusion=confusion)
        for confusion in confusions
    ]


def _anchors(
    templates: Sequence[Template], zipf: Mapping[str, float]
) -> dict[str, dict[str, list[int]]]:
    """Templates by their two rarest words, so that a sentence tries only a handful."""
    anchors: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, template in enumerate(templates):
        words = sorted(
            patterns.required(template.pattern),
            key=lambda f: max(zipf.get(t, 7 * (not t.isalpha())) for t in f),
        )
        for rarest in words[0]:
            for second in words[1] if len(words) > 1 else [rarest]:
                anchors[rarest][second].append(number)
    return anchors


def _corrections(written: Mapping[str, Written]) -> list[str]:
    """The words that a misspelling may be corrected to."""
    return sorted(
        text
        for text, facts in written.items()
        if text.isalpha()
        and (
            (facts.uses and (facts.stem or facts.zipf >= _RAREST_KEPT))
            or (facts.stem and facts.zipf >= _RAREST_CORRECTION)
            or (facts.is_name and facts.zipf >= _RAREST_NAME_CORRECTION)
        )
    )
