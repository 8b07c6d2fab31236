"""Fits the spelling model: fit_spelling.py spelling.jsonl [CLEAN.jsonl ...]

The first file has misspellings with their corrections, and the offsets of words left unchanged.
The others are edited prose, which shows what rare words and names look like.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from fitting import Choice, fit_and_report
from wordrung.research.records import whole_records
from wordrung.userdata.lexicons import open_lexicon
from wordrung.words.names import capitals_tell
from wordrung.words.spelling import WEIGHTS_FILE, Speller, is_doubtful
from wordrung.words.tokens import tokenize

CREDIT = "Coefficients fitted on ZAEBUC (Habash and Palfreyman 2022), CC BY-NC-SA 4.0."
CLEAN_TEXTS = 40


def choices(path: Path) -> Iterator[Choice]:
    index = open_lexicon()
    speller, records = Speller(index), whole_records(path, "text")
    for record in records if "misspelt" in records[0] else records[:CLEAN_TEXTS]:
        tokens = tokenize(record["text"])
        spelt = {token.norm for token in tokens if index.written(token.norm).uses}
        kept = set(record.get("correct") or (token.start for token in tokens))
        meant = {slip["start"]: slip["correction"] for slip in record.get("misspelt", ())}
        for at, token in enumerate(tokens):
            answer = meant.get(token.start, token.norm if token.start in kept else None)
            if answer and token.norm.isalpha() and is_doubtful(index.written(token.norm)):
                options = speller.options(tokens, at, capitals_tell(tokens))
                # For two words run together, the file gives only one of them.
                answer = next((o for o in options if " " in o and answer in o.split()), answer)
                if answer in options:
                    rows = [{**row, "in_document": word in spelt} for word, row in options.items()]
                    yield rows, list(options).index(answer)


if __name__ == "__main__":
    found = [choice for name in sys.argv[1:] for choice in choices(Path(name))]
    weights = fit_and_report("Corrections", [c for n in range(5) for c in found[n::5]], 0.05)
    WEIGHTS_FILE.write_text(json.dumps({"credit": CREDIT, "weights": weights}, indent=2) + "\n")
