"""Mistakes that learners make with real words, such as *a negative affect*."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from evp_index import patterns
from evp_index.files import OPEN_LEXICON
from evp_index.sense import Sense, unbracket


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
    confusions: Iterable[Confusion], inflect: patterns.Inflect, senses: Iterable[Sense]
) -> Iterator[str]:
    """The senses' examples are good English, so no confusion may match one."""
    correct = defaultdict(list)
    for example in (example for sense in senses for example in sense.examples):
        words = patterns.split_words(unbracket(example)[0])
        for word in set(words):
            correct[word].append(words)
    for confusion in confusions:
        try:
            pattern = patterns.parse(confusion.pattern, "", inflect)
        except ValueError as error:
            yield f"{confusion.pattern}: {error}"
            continue
        if not any(isinstance(part, patterns.Literal) and part.marked for part in pattern):
            yield f"{confusion.pattern}: no word is in square brackets"
        if not any(patterns.find(pattern, patterns.split_words(confusion.example))):
            yield f"{confusion.pattern}: does not match its example"
        rarest = min(
            patterns.required(pattern), key=lambda forms: sum(len(correct[f]) for f in forms)
        )
        suspects = (words for form in rarest for words in correct[form])
        if words := next((w for w in suspects if any(patterns.find(pattern, w))), []):
            yield f"{confusion.pattern}: matches good English: {' '.join(words)}"
