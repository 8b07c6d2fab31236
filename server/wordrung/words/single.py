"""The readings of one token by itself: its senses, a name, a number, or a misspelling."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from evp_index.index import Index
from evp_index.inflection import Form
from evp_index.patterns import split_words
from wordrung.words import names
from wordrung.words.readings import NO_CANDIDATES, Candidates, Kind, Reading, kind_of
from wordrung.words.spelling import Speller, is_doubtful
from wordrung.words.tokens import ADDRESS, Token

_WRONG_CASE = 0.02
_TAKES_IS = frozenset("he she it that there here what who where how everyone everything".split())
_AFTER_IS = frozenset(["a", "an", "the", "not", "going"])
_AFTER_HAS = frozenset(["been", "got", "had", "better"])
_NO_APOSTROPHE = re.compile(
    r"(do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should|must)(nt)"
    r"|(i)(m|ve)|(you|they)(re|ve|ll)|(that|there|what|he|she)(s)"
)
_ABBREVIATIONS = frozenset(["e.g.", "i.e.", "e.g", "i.e"])


class Singles:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.speller = Speller(index)
        self.candidates = lru_cache(16_000)(self._candidates)

    def _candidates(self, text: str, capital: bool | None = None) -> Candidates:
        """`capital` is whether the writer chose one, which tells *May* from *may*."""
        if " " in text:
            entries = self._index.senses_of(text)
            if entries:
                return Candidates.of([(entry, Form.BASE, entry.sense.share) for entry in entries])
            return self._candidates(min(text.split(), key=lambda w: self._index.written(w).zipf))
        found = []
        for use in self._index.written(text).uses:
            entry = self._index.entry(use.number)
            agrees = capital in (None, entry.sense.headword[0].isupper())
            found.append((entry, use.form, use.part * (1 if agrees else _WRONG_CASE)))
        if not found and (estimated := self._index.estimated(text)):
            found.append((estimated, Form.BASE, 1.0))
        return Candidates.of(found) if found else NO_CANDIDATES

    def readings(self, tokens: Sequence[Token], at: int, capitals_tell: bool) -> list[Reading]:
        token = tokens[at]
        word = _in_full(tokens, at) if token.norm[0] == "'" else token.norm
        if not word.isascii() and self._index.written(plain := _unaccented(word)).uses:
            word = plain if len(word) > 3 else word  # café and naïve, but not sí or là
        written = self._index.written(word)
        if written.uses and token.text.islower():
            return [self._as_word(at, word, capital=False)]
        if not any(map(str.isalnum, word)):
            return []
        if not written.uses and (kind := _kind_by_shape(token)):
            return [Reading((at,), 1.0, kind=kind)]
        if match := _NO_APOSTROPHE.fullmatch(word):
            return [self._with_apostrophe(at, match)]
        chances = {word: 1.0}
        if is_doubtful(written) and word.isalpha() and not _is_affix(tokens, at):
            chances = self.speller.chances(tokens, at, capitals_tell)
        readings = [
            self._as_word(at, other, chance, correction=other)
            for other, chance in chances.items()
            if other != word
        ]
        if kept := chances.get(word):
            readings += self._as_written(tokens, at, word, kept, capitals_tell)
        return sorted(readings, key=lambda reading: -reading.weight)

    def _as_written(
        self, tokens: Sequence[Token], at: int, word: str, weight: float, capitals_tell: bool
    ) -> list[Reading]:
        written = self._index.written(word)
        has_capital = capitals_tell and tokens[at].text[0].isupper()
        if not (written.uses or written.stem):
            is_name = written.is_name or has_capital
            return [Reading((at,), weight, kind=Kind.NAME if is_name else Kind.UNKNOWN)]
        if has_capital:
            name = names.name_chance(tokens, at, self._index)
        else:
            name = names.SURE if _is_mostly_a_name(word, self._index) else 0.0
        capital = True if has_capital and not names.opens(tokens, at) else None
        as_word = self._as_word(at, word, weight * (1 - name), capital=capital)
        return [as_word, Reading((at,), weight * name, kind=Kind.NAME)] if name else [as_word]

    def _as_word(
        self,
        at: int,
        word: str,
        weight: float = 1.0,
        *,
        capital: bool | None = None,
        correction: str | None = None,
    ) -> Reading:
        candidates = self.candidates(word, capital)
        if correction is None:
            return Reading((at,), weight, candidates, candidates.priors)
        if not candidates.entries:
            return Reading((at,), weight, kind=Kind.NAME, correction=correction.capitalize())
        if candidates.entries[0].sense.headword[0].isupper():
            correction = correction.capitalize()
        return Reading((at,), weight, candidates, candidates.priors, correction=correction)

    def _with_apostrophe(self, at: int, match: re.Match[str]) -> Reading:
        stem, ending = filter(None, match.groups())
        meant = (
            f"{stem}n't" if ending == "nt" else f"{stem.upper() if stem == 'i' else stem}'{ending}"
        )
        first = self.candidates(split_words(meant)[0])
        uses = zip(first.entries, first.forms, first.priors, strict=True)
        candidates = Candidates.of([use for use in uses if kind_of(use[0]) is Kind.FUNCTION])
        return Reading((at,), 1.0, candidates, candidates.priors, correction=meant)


def _unaccented(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def _in_full(tokens: Sequence[Token], at: int) -> str:
    """What `'s` or `'d` stands for. A possessive is no word."""
    before = tokens[at - 1].norm if at else ""
    after = tokens[at + 1].norm if at + 1 < len(tokens) else ""
    if tokens[at].norm == "'d":
        return (
            "had" if after in _AFTER_HAS or (after.endswith("ed") and after != "need") else "would"
        )
    if tokens[at].norm != "'s":
        return tokens[at].norm
    if before == "let":
        return "us"
    if after in _AFTER_HAS - {"better"}:
        return "has"
    return "is" if before in _TAKES_IS or after in _AFTER_IS else "'"


def _kind_by_shape(token: Token) -> Kind | None:
    if token.norm.isalpha():
        return None
    if ADDRESS.fullmatch(token.text):
        return Kind.NAME
    if token.norm[0].isdigit():
        return Kind.NUMBER
    is_name = token.text[0].isupper() and token.norm not in _ABBREVIATIONS
    return Kind.NAME if is_name else Kind.UNKNOWN


def _is_affix(tokens: Sequence[Token], at: int) -> bool:
    """*Non*, *anti* and their like are no words, and no mistakes."""
    is_joined = tokens[at].hyphenated or (at + 1 < len(tokens) and tokens[at + 1].hyphenated)
    return is_joined and len(tokens[at].norm) <= 5


def _is_mostly_a_name(word: str, index: Index) -> bool:
    """A word this common would be in the lexicon if it were not for the name: *john*, *china*."""
    written = index.written(word)
    return written.is_name and not written.uses and written.zipf > 3.9
