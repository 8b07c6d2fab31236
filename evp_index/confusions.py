"""Mistakes that learners make with real words, such as *a negative affect*."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evp_index import patterns
from evp_index.files import OPEN_LEXICON


@dataclass(frozen=True, slots=True)
class Confusion:
    pattern: str
    """A phrase pattern with the wrong words in square brackets."""
    correction: str
    """What replaces them. A word with a `*` takes the form that the wrong one had."""
    note: str
    example: str
    """A sentence with the mistake, which the pattern must match."""


def read_confusions(folder: Path = OPEN_LEXICON) -> list[Confusion]:
    lines = (folder / "confusions.tsv").read_text("utf-8").splitlines()[1:]
    return [Confusion(*line.split("\t")) for line in lines]


def confusion_faults(
    confusion: Confusion, inflect: patterns.Inflect, correct: list[list[str]]
) -> Iterator[str]:
    """`correct` holds sentences of good English, none of which may match."""
    pattern = patterns.parse(confusion.pattern, "", inflect)
    literals = [part for part in pattern if isinstance(part, patterns.Literal)]
    if not any(literal.marked for literal in literals):
        yield f"{confusion.pattern}: no word is in square brackets"
    if not any(patterns.find(pattern, patterns.split_words(confusion.example))):
        yield f"{confusion.pattern}: does not match its example"
    for words in correct:
        if any(patterns.find(pattern, words)):
            yield f"{confusion.pattern}: matches good English: {' '.join(words)}"
