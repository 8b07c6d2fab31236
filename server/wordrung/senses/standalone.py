"""A sense for an imported row that matches none of ours, from what the row has."""

import re
from collections.abc import Iterator, Sequence

from evp_index import patterns
from evp_index.estimates import estimate_pos
from evp_index.importers.phrases import fixed_words, patterns_for
from evp_index.importers.rows import Row
from evp_index.index import Index
from evp_index.inflection import all_forms
from evp_index.notation import LABELS
from evp_index.sense import CONTENT_CLASSES, Sense, unbracket

_SHARE_OF_A_NEW_CLASS = 3
_SHARE_OF_A_LOOSE_PHRASE, _SHARE_OF_A_TIGHT_PHRASE = 35, 85
_MOST_EXAMPLES = 6


def standalone(row: Row, index: Index) -> Sense | None:
    found = [pattern for pattern in patterns_for(row.headword) if _parses(pattern)]
    phrases = [pattern for pattern in found if " " in pattern]
    if phrases and " " in found[0]:
        return _phrase(row, phrases, index)
    if not found:
        return None
    word = row.headword if re.fullmatch(r"[\w.'-]+", row.headword) else found[0].split("/")[0]
    kin = [entry.sense for entry in index.senses_of(word)]
    pos = row.pos or (kin[0].pos if kin else estimate_pos(word))
    examples = [
        e if "[" in e else re.sub(rf"(?i)\b{re.escape(word)}\w*", r"[\g<0>]", e, count=1)
        for e in row.listed("examples")
    ]
    return Sense(
        word,
        pos,
        row.guideword,
        row.level,
        _SHARE_OF_A_NEW_CLASS if kin else 100,
        row.listed("forms"),
        tuple(label for label in row.listed("labels") if label in LABELS),
        row.listed("grammar"),
        row.listed("collocations"),
        row.definition,
        row.cells.get("gloss", ""),
        tuple(example for example in examples if "[" in example),
    )


def _parses(pattern: str) -> bool:
    try:
        return bool(patterns.parse(pattern, "", lambda word, _: [word]))
    except ValueError:
        return False


def _phrase(row: Row, texts: Sequence[str], index: Index) -> Sense:
    words = [part.split("/")[0] for part in fixed_words(texts[0])]
    classes = [_commonest_class(word, index) for word in words]
    can_be_verb = any(entry.sense.pos == "verb" for entry in index.senses_of(words[0]))
    if can_be_verb and (
        classes[0] in ("verb", "auxiliary") or row.pos == "verb" or "{" in texts[0]
    ):
        pos = "verb"
    else:
        pos = "noun" if set(classes) <= {"noun", "adjective"} else "adverb"
    # `be` is often far from the rest, or replaced by `seem` or `get`.
    texts = [t.removeprefix("be ") if len(fixed_words(t)) > 2 else t for t in texts]
    pos = "adjective" if words[0] == "be" and not texts[0].startswith("be ") else pos
    lent = list(_examples(texts, pos, words, index))[:_MOST_EXAMPLES]
    is_tight = len(words) > 2 or all(kind in CONTENT_CLASSES for kind in classes) or len(lent) > 1
    return Sense(
        row.headword if " " in row.headword else " ".join(words),
        pos,
        row.guideword,
        row.level,
        _SHARE_OF_A_TIGHT_PHRASE if is_tight else _SHARE_OF_A_LOOSE_PHRASE,
        tuple(texts),
        definition=row.definition,
        examples=tuple(lent),
    )


def _commonest_class(word: str, index: Index) -> str:
    use = max(index.written(word).uses, key=lambda use: use.part, default=None)
    return index.entry(use.number).sense.pos if use else "noun"


def _examples(texts: Sequence[str], pos: str, words: Sequence[str], index: Index) -> Iterator[str]:
    """Our examples of its rarest word in which the phrase happens to occur, bracketed anew."""

    def inflect(word: str, as_pos: str) -> set[str]:
        senses = (e.sense for e in index.senses_of(word) if as_pos in ("", e.sense.pos))
        return {text for sense in senses for text, _ in all_forms(sense)}

    parsed = [patterns.parse(text, pos, inflect) for text in texts]
    rarest = min(words, key=lambda word: index.written(word).zipf)
    for use in index.written(rarest).uses:
        for example in index.entry(use.number).sense.examples:
            plain = patterns.split_words(unbracket(example)[0])
            if places := next(
                (p for pattern in parsed for p in patterns.find(pattern, plain)), None
            ):
                text = " ".join(f"[{w}]" if at in places else w for at, w in enumerate(plain))
                yield re.sub(r" (?=[^\w\[])", "", text[0].upper() + text[1:])
