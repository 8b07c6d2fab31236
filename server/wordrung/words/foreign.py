"""Languages other than English: which one a text is in, and levels by lemma from a user's list."""

import re
from contextlib import suppress
from functools import lru_cache

from evp_index.index import Index
from evp_index.inflection import Form
from wordrung.words.propose import Proposal
from wordrung.words.readings import NO_CANDIDATES, Candidates, Kind, Reading
from wordrung.words.tokens import tokenize

_ENOUGH_TO_TELL = 3000
_ARABIC_VOWELS = re.compile("[\u064b-\u065f\u0640]")
_ARABIC_ARTICLE = re.compile("^[وف]?(?:[بك]?ال|لل)(?=...)")


def detect(text: str) -> str:
    import py3langid

    return str(py3langid.classify(text[:_ENOUGH_TO_TELL].encode(errors="replace"))[0])


def lemma_of(word: str, lang: str) -> str:
    import simplemma

    word = word.rpartition("'")[2] or word  # l'homme
    if lang == "ar":
        word = _ARABIC_ARTICLE.sub("", _ARABIC_VOWELS.sub("", word))
    with suppress(ValueError):  # a language that it lacks, or no word at all
        word = simplemma.lemmatize(word, lang)
    return word.lower()


def is_known(word: str, lang: str) -> bool:
    import simplemma

    with suppress(ValueError):
        return simplemma.is_known(word, lang)
    return True


class ListProposer:
    """Nothing here can tell senses apart, so a word's lowest level comes first."""

    def __init__(self, index: Index, lang: str) -> None:
        self._index, self._lang = index, lang
        self._candidates = lru_cache(16_000)(self._look_up)

    def propose(self, sentence: str) -> Proposal:
        tokens, readings = tokenize(sentence), []
        for at, token in enumerate(tokens):
            if token.text[0].isalnum():
                found = self._candidates(token.text)
                kind = Kind.NUMBER if token.text[0].isdigit() else Kind.UNKNOWN
                readings.append(Reading((at,), 1.0, found, found.priors, kind))
        return Proposal(tokens, tuple(token.norm for token in tokens), tuple(readings))

    def _look_up(self, word: str) -> Candidates:
        if self._index.lang != self._lang:
            return NO_CANDIDATES
        senses_of = self._index.senses_of
        entries = senses_of(word) or senses_of(lemma_of(word, self._lang))
        return Candidates.of([(entry, Form.BASE, 0.2**entry.sense.level) for entry in entries])
