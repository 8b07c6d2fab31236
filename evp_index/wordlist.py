"""English beyond the lexicon: which strings are real words or names, and how common they are.

Frequencies come from wordfreq, which also counts misspellings, so whether a word is real comes
from the SCOWL spelling dictionary that spylls carries.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import wordfreq
from spylls.hunspell import Dictionary

_BRITISH = (
    (r"iz(?=e|ing|ation|able)", "is"),
    (r"yz(?=e|ing)", "ys"),
    (r"(?<=\w\w[^aeiouts])or(?=s?$|ed$|ing$|ful|less|abl|ite)", "our"),
    (r"(?<=[a-z][tb])er(?=s?$)", "re"),
    (r"(?<=\w[aeiou])l(?=ed$|ing$|ers?$|ors?$|ous)", "ll"),
    (r"(?<=[hp])e(?=m[ao]|di)", "ae"),
)
_INFLECTIONS = frozenset("SDGT")
_OTHER_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")


@dataclass(frozen=True, slots=True)
class WordList:
    zipf: dict[str, float]
    """Log10 of a string's uses in a billion words."""
    stems: dict[str, str]
    """Each real word in lower case, with its uninflected form."""
    names: frozenset[str]
    foreign: frozenset[str]
    """Everyday words of other languages that are rare or unknown in English."""


def load_wordlist() -> WordList:
    zipf = _zipf("en", "large")
    stems: dict[str, str] = {}
    names = set()
    for word, stem in _dictionary_words():
        if not word.islower():
            names.add(word.lower())
        elif word in zipf and (word == stem or word not in stems):
            stems[word] = stem
    for word, stem in list(stems.items()):
        for american, british in _BRITISH:
            spelling = re.sub(american, british, word)
            # A rule also makes misspellings, but they are far rarer than the word itself.
            if zipf.get(spelling, 0) > zipf[word] - 1:
                stems.setdefault(spelling, re.sub(american, british, stem))
    foreign = {
        word
        for language in _OTHER_LANGUAGES
        for word, frequency in _zipf(language, "small").items()
        if frequency > 4.5 and (word not in stems or zipf[word] < frequency - 1)
    }
    return WordList(zipf, stems, frozenset(names), frozenset(foreign))


def _zipf(language: str, size: str) -> dict[str, float]:
    return {
        word: round(9 + math.log10(wordfreq.cB_to_freq(-centibels)), 2)
        for centibels, words in enumerate(wordfreq.get_frequency_list(language, size))
        for word in words
    }


def _dictionary_words() -> Iterator[tuple[str, str]]:
    dictionary = Dictionary.from_files("en_US")
    for entry in dictionary.dic.words:
        starts = [""] + [p.add for flag in entry.flags for p in dictionary.aff.PFX.get(flag, ())]
        for start in starts:
            stem = start + entry.stem
            yield stem, stem
            for flag in entry.flags - {"M"}:  # M is the possessive
                for suffix in dictionary.aff.SFX.get(flag, ()):
                    if suffix.cond_regexp.search(stem):
                        word = stem.removesuffix(suffix.strip) + suffix.add
                        yield word, stem if flag in _INFLECTIONS else word
