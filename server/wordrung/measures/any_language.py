"""Features that any language has: length, words' commonness, readability and diversity."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from wordrung.errors import WordrungError
from wordrung.words.foreign import is_known, lemma_of

WORDING = "uses:"

_WORD = re.compile(r"[^\W\d_][\w\u0900-\u0963\u064b-\u065f]*")
_SENTENCE_END = re.compile(r"[.!?؟।]+\s|\n")
_BANDS = (2, 3, 3.5, 4, 4.5, 5, 6)
_WINDOW = 30
_SMALL_WORDS = 120
_COMMON_WORDS = 1500
_WORDING_WEIGHT = 5


def general_features(text: str, lang: str) -> dict[str, float]:
    written = _WORD.findall(text) or [""]
    words, total = [word.lower() for word in written], len(written)
    lengths = [n for part in _SENTENCE_END.split(text) if (n := len(_WORD.findall(part)))] or [1]
    zipfs, syllables, known, lemmas = zip(*(_facts(word, lang) for word in written), strict=True)
    letters, per_sentence = np.array([len(word) for word in words]), total / len(lengths)
    rightly_spelt = {
        lemma: zipf for lemma, zipf, ok in zip(lemmas, zipfs, known, strict=True) if ok
    }
    commonest = _commonest(lang, _SMALL_WORDS)
    return {
        "log_words": math.log(total),
        "log_characters": math.log(len(text) + 1),
        "log_sentences": math.log(len(lengths)),
        "log_words_a_sentence": math.log(per_sentence),
        "log_longest_sentence": math.log(max(lengths)),
        "letters_a_word": float(letters.mean()),
        "syllables_a_word": sum(syllables) / total,
        "long_words": float((letters > 6).mean()),
        "very_long_words": float((letters > 9).mean()),
        "flesch": 206.835 - 1.015 * min(per_sentence, 60) - 84.6 * sum(syllables) / total,
        "lix": min(per_sentence, 60) + 100 * float((letters > 6).mean()),
        "type_token_ratio": len(set(words)) / total,
        "guiraud": len(set(lemmas)) / math.sqrt(total),
        "moving_diversity": _moving_diversity(lemmas),
        "forms_a_lemma": len(set(words)) / len(set(lemmas)),
        "log_known_lemmas": math.log1p(len(rightly_spelt)),
        "unknown_words": math.sqrt(1 - sum(known) / total),
        "unseen_words": math.sqrt(sum(zipf < 1.5 for zipf in zipfs) / total),
        "mean_zipf": float(np.mean([zipf for zipf in zipfs if zipf] or [0])),
        "small_word_kinds": math.sqrt(len(commonest.intersection(words))),
        "small_words": sum(word in commonest for word in words) / total,
        "commas": math.sqrt(len(re.findall("[,،]", text)) / total),
        "other_signs": math.sqrt(len(re.findall(r"[;:()\"«„–-]", text)) / total),
        "questions": math.sqrt(len(re.findall("[?!؟]", text)) / total),
        "capitals": sum(word[:1].isupper() for word in written) / total,
        "digits": math.sqrt(len(re.findall(r"\d+", text)) / total),
        "accents": sum(not word.isascii() for word in words) / total,
        **{
            f"lemmas_below_zipf_{band}": math.sqrt(sum(z < band for z in rightly_spelt.values()))
            for band in _BANDS
        },
    }


def wording_features(text: str, lang: str) -> dict[str, float]:
    """Which words and pairs occur. A rarer word counts only by its ending, to keep the topic out."""
    common = _commonest(lang, _COMMON_WORDS)
    words = [w if w in common else f"-{w[-2:]}" for w in _WORD.findall(text.lower())]
    grams = sorted({*words, *map(" ".join, pairwise(words))})
    return {WORDING + gram: _WORDING_WEIGHT / math.sqrt(len(grams)) for gram in grams}


def syntactic_features(text: str, pipeline: str) -> dict[str, float]:
    """Word classes, morphology, relations and tree height, from the user's spaCy pipeline."""
    doc = _pipeline(pipeline)(text)
    counts = Counter(
        name
        for token in doc
        for name in (f"pos_{token.pos_}", f"dep_{token.dep_}", *(f"morph_{m}" for m in token.morph))
    )
    depths = [sum(1 for _ in token.ancestors) for token in doc] or [0]
    return {name: math.sqrt(count / len(doc)) for name, count in counts.items()} | {
        "tree_height": max(depths),
        "mean_depth": sum(depths) / len(depths),
    }


@cache
def _pipeline(name: str) -> Any:
    """Only one that is installed, because an estimator that names it may come from anyone."""
    import spacy

    if name not in spacy.util.get_installed_models():
        raise WordrungError(f"{name!r} is not an installed spaCy pipeline")
    return spacy.load(name, exclude=["ner"])


@lru_cache(50_000)
def _facts(word: str, lang: str) -> tuple[float, int, bool, str]:
    import wordfreq

    has_counts = lang in _counted_languages()
    zipf = wordfreq.zipf_frequency(word, lang) if has_counts else 0.0
    hyphenator = _hyphenator(lang)
    syllables = len(hyphenator.positions(word)) + 1 if hyphenator else (len(word) + 1) // 2
    return zipf, syllables, is_known(word, lang), lemma_of(word, lang)


@cache
def _counted_languages() -> frozenset[str]:
    import wordfreq

    return frozenset(wordfreq.available_languages())


@cache
def _commonest(lang: str, count: int) -> frozenset[str]:
    import wordfreq

    return frozenset(wordfreq.top_n_list(lang, count) if lang in _counted_languages() else ())


@cache
def _hyphenator(lang: str) -> Any:
    import pyphen

    return pyphen.Pyphen(lang=lang) if lang in pyphen.LANGUAGES else None


def _moving_diversity(lemmas: Sequence[str]) -> float:
    size = min(_WINDOW, len(lemmas))
    windows = [len(set(lemmas[at : at + size])) for at in range(len(lemmas) - size + 1)]
    return sum(windows) / len(windows) / size
