"""Fits how the encoder selector weighs its evidence: fit_weights.py WORDS.jsonl PHRASES.jsonl

WORDS is as for `wordrung evaluate words`, with a `sense` for each word. Each line of PHRASES has a
`text`, the `starts` of the words of one pattern's match, and `is_phrase`. Fitting by likelihood is
what makes `confidence` a calibrated probability.

Literal uses such as *ran into the kitchen* are too rare in corpora to be learnt from them, so the
model-written pairs of `data/phrase_contrasts.tsv` are added.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from evp_index.sense import unbracket
from fitting import Choice, fit_and_report
from wordrung.models.encoder import install_encoder, installed_encoder
from wordrung.research.records import Record, whole_records
from wordrung.senses.encoder import SENSE_FEATURES, WEIGHTS_FILE, EncoderSelector
from wordrung.userdata.lexicons import open_lexicon
from wordrung.words.propose import Proposer

CONTRASTS = Path(__file__).with_name("data") / "phrase_contrasts.tsv"
CONTRAST_WEIGHT = 6


def sense_choices(path: Path, proposer: Proposer, selector: EncoderSelector) -> Iterator[Choice]:
    for record in whole_records(path, "text", "words"):
        proposal = proposer.propose(record["text"])
        wanted = {word["start"]: word["sense"] for word in record["words"]}
        seen = selector.observe(proposal)
        for row, reading in enumerate(seen.readings if seen else ()):
            ids = [entry.id for entry in reading.candidates.entries]
            if seen and (sense := wanted.get(proposal.tokens[reading.tokens[0]].start)) in ids:
                rows = seen.features[seen.starts[row] : seen.starts[row + 1]].tolist()
                yield [dict(zip(SENSE_FEATURES, r, strict=True)) for r in rows], ids.index(sense)


def contrasts() -> Iterator[Record]:
    for line in CONTRASTS.read_text("utf-8").splitlines()[1:]:
        for example, is_phrase in zip(line.split("\t"), (True, False), strict=True):
            text, spans = unbracket(example)
            yield {"text": text, "starts": [start for start, _ in spans], "is_phrase": is_phrase}


def phrase_choices(
    records: Iterable[Record], proposer: Proposer, selector: EncoderSelector
) -> Iterator[Choice]:
    for record in records:
        proposal = proposer.propose(record["text"])
        if seen := selector.observe(proposal):
            for row, features in selector.phrase_features(proposal, seen).items():
                if [proposal.tokens[at].start for at in seen.readings[row].tokens] == record[
                    "starts"
                ]:
                    yield [{}, features], record["is_phrase"]


def main(words: Path, phrases: Path) -> None:
    index = open_lexicon()
    tools = Proposer(index), EncoderSelector(installed_encoder() or install_encoder(), index)
    matches = [
        *whole_records(phrases, "text", "starts", "is_phrase"),
        *(record for record in contrasts() for _ in range(CONTRAST_WEIGHT)),
    ]
    weights = {
        "sense": fit_and_report("Senses", list(sense_choices(words, *tools)), 0.001),
        "phrase": fit_and_report("Phrases", list(phrase_choices(matches, *tools)), 0.004),
    }
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
