"""A text's named features. All but `length` are rates, so writing more does not raise them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from evp_index.index import Index
from evp_index.inflection import Form
from evp_index.levels import Level
from wordrung.pipeline.results import Line, Passage, Word
from wordrung.words.readings import Kind

_WINDOW = 40
_RECENT = 100
_LIST = 5
_RUN_ON = 35
_ENOUGH_WORDS = 300
_EXPECTED_PAIR = 11.2  # the sum of two words' Zipf values, above which the examples should have it
_PERSONAL = frozenset("i me my you your we us our".split())
_PLAIN_LINKS = frozenset(["because", "so", "but", "and"])
_ABSTRACT = ("tion", "sion", "ment", "ness", "ity", "ance", "ence", "ism", "ship")


def counted_lines(passages: Iterable[Passage]) -> list[tuple[Line, list[Word]]]:
    """Leaves out what is no evidence of anything: a repeated sentence, and a bare list of words."""
    lines = {line.sentence.text.lower(): line for passage in passages for line in passage}
    kept = (
        (line, list(_outside_lists(line.words)))
        for line in lines.values()
        if line.scored.is_english
    )
    return [(line, words) for line, words in kept if words]


def _outside_lists(words: Sequence[Word]) -> Iterator[Word]:
    def is_hard(word: Word) -> bool:
        return word.kind is Kind.UNKNOWN or (word.level or 0) >= Level.B2

    for hard, run in groupby(words, is_hard):
        found = list(run)
        if not hard or len(found) < min(_LIST, max(len(words), 2)):
            yield from found


def features(lines: Sequence[tuple[Line, list[Word]]], index: Index) -> dict[str, float]:
    words = [word for _, own in lines for word in own]
    return _vocabulary(words, index) | _sentences(lines) | _accuracy(lines, len(words), index)


def _vocabulary(words: Sequence[Word], index: Index) -> dict[str, float]:
    last_seen: dict[str, int] = {}
    counts: Counter[str] = Counter()
    levels = [0] * (len(Level) + 1)
    rarity = letters = content = 0.0
    for at, word in enumerate(words):
        entry = word.entry
        key = entry.sense.headword if entry else word.text.lower()
        gap, last_seen[key] = at - last_seen.get(key, -_RECENT), at
        counts["repeats"] += gap < _WINDOW and word.is_first
        if entry is None or word.level is None or word.is_copied or word.correction is not None:
            continue
        sense = entry.sense
        counts[sense.pos] += 1
        counts["personal"] += sense.headword in _PERSONAL
        counts["plain_links"] += sense.headword in _PLAIN_LINKS
        counts["phrases"] += word.phrase == word.start and word.level >= Level.B1
        if word.kind is Kind.FUNCTION:
            counts["hard_grammar"] += word.level >= Level.B1
            continue
        counts["inflected"] += word.form in (Form.PARTICIPLE, Form.PAST, Form.GERUND)
        counts["abstract"] += key.endswith(_ABSTRACT)
        content += 1
        letters += min(len(word.text), 10)
        rarity += min(6 - index.written(word.text.lower()).zipf, 2.5)
        levels[word.level] += gap >= _RECENT
    total, content = len(words), max(content, 1)
    window = min(_WINDOW, total)
    return {
        "length": math.log(min(total, _ENOUGH_WORDS)),
        # The first words have had less chance to repeat anything.
        "variety": 1 - counts["repeats"] / (total - window / 3),
        "rarity": rarity / content,
        "word_length": letters / content,
        "from_a2": sum(levels[Level.A2 :]) / total,
        "from_b1": math.sqrt(sum(levels[Level.B1 :]) / total),
        "from_b2": math.sqrt(sum(levels[Level.B2 :]) / total),
        "from_c1": math.sqrt(sum(levels[Level.C1 :]) / total),
        **{
            name: math.sqrt(counts[name] / total)
            for name in "phrases hard_grammar inflected abstract personal plain_links "
            "preposition adverb adjective modal auxiliary determiner noun pronoun conjunction".split()
        },
    }


def _sentences(lines: Sequence[tuple[Line, list[Word]]]) -> dict[str, float]:
    lengths = [len(words) for _, words in lines]
    total = sum(lengths)
    commas = sum(
        line.sentence.text.count(", ") for line, own in lines if len(own) == len(line.words)
    )
    return {
        "sentence_length": sum(n * math.log(min(n, _RUN_ON)) for n in lengths) / total,
        "run_ons": sum(max(n - _RUN_ON, 0) for n in lengths) / total,
        "commas": math.sqrt(min(commas / total, 0.09)),
    }


def _accuracy(
    lines: Sequence[tuple[Line, list[Word]]], total: int, index: Index
) -> dict[str, float]:
    slips = misplaced = expected = missing = 0
    for line, words in lines:
        tokens, text = line.scored.tokens, line.sentence.text
        slips += sum(word.correction is not None or word.kind is Kind.UNKNOWN for word in words)
        misplaced += text[0].islower() + text.count(" i ") + text.count(" ,") + text.endswith(" .")
        plain = (word for word in words if word.level and word.correction is None)
        for first, second in pairwise(plain):
            if second.token == first.token + 1:
                pair = tokens[first.token].norm, tokens[second.token].norm
                commonness = index.written(pair[0]).zipf + index.written(pair[1]).zipf
                if commonness > _EXPECTED_PAIR:
                    expected += 1
                    missing += not index.pair_count(*pair)
    return {
        "misspellings": math.sqrt(slips / total),
        "mechanics": math.sqrt(min(misplaced / total, 0.1)),
        "odd_pairs": (missing + 0.5) / (expected + 10),
    }
