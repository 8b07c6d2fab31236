"""Checks the open lexicon, and prints each fault. With --confusable, lists weak examples instead."""

import sys
from collections.abc import Iterator

import numpy as np
import wordfreq

from evp_index import checks
from evp_index.confusions import confusion_faults, read_confusions
from evp_index.files import MOST_LINES, read_senses, sense_files, sort_key, successors
from evp_index.sense import Sense
from wordrung.models.encoder import install_encoder, installed_encoder
from wordrung.senses.examples import content_key, described_examples
from wordrung.senses.space import shipped_space, unit
from wordrung.senses.vectors import read_shards

COMMONEST = 500


def faults(senses: list[Sense]) -> Iterator[str]:
    entries = checks.by_headword(senses)
    inflect = checks.inflector(entries)
    # wordfreq counts I'm and don't apart, and would take a hyphen or a space for two words.
    frequencies = {w: wordfreq.word_frequency(w, "en") for w in entries if w.isalpha()}
    commonest = set(sorted(frequencies, key=lambda word: -frequencies[word])[:COMMONEST])
    for headword, entry in entries.items():
        yield from checks.entry_faults(entry, inflect, is_common=headword in commonest)
    yield from checks.alternative_faults(entries)
    yield from checks.frame_faults(senses)
    yield from confusion_faults(read_confusions(), inflect, senses)
    ids = {sense.id for sense in senses}
    for retired, successor in successors().items():
        if retired in ids or successor not in ids:
            yield f"retired.tsv must map an id that is gone to one that exists: {retired}"
    is_long = any(path.read_bytes().count(b"\n") > MOST_LINES + 1 for path in sense_files())
    shipped = read_shards(shipped_space())
    if (
        is_long
        or senses != sorted(senses, key=sort_key)
        or any(content_key(s) not in shipped for s in senses)
    ):
        yield "the files or the sense vectors are out of date: run scripts/update_lexicon.py"


def confusable(senses: list[Sense]) -> Iterator[str]:
    """An example that goes to another sense when left out is poor, or the two should merge."""
    encoder, space = installed_encoder() or install_encoder(), shipped_space()
    for entry in checks.by_headword(senses).values():
        uses = [space.place(described_examples(sense, encoder))[0] for sense in entry if entry[1:]]
        sums = np.array([vectors.sum(axis=0) for vectors in uses])
        for own, vectors in enumerate(uses):
            for example, vector in zip(entry[own].examples, vectors, strict=True):
                others = sums - np.outer(np.arange(len(entry)) == own, vector)
                if (best := int((unit(others) @ vector).argmax())) != own:
                    yield f"{entry[own].id} -> {entry[best].id}: {example}"


if __name__ == "__main__":
    found = list((confusable if "--confusable" in sys.argv else faults)(list(read_senses())))
    print(*found, f"{len(found)} found", sep="\n")
    sys.exit(bool(found))
