"""Fits the model of which replacements are safe: fit_safety.py JUDGED.jsonl

Each line has a `text`, the `start` of a word, the `mode`, the `replacement` that was offered for
the word, and whether it `is_safe`.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from fitting import Choice, fit_and_report
from wordrung.advice.safety import WEIGHTS_FILE
from wordrung.advice.suggestions import Adviser, surroundings
from wordrung.pipeline.analyser import shared_analyser
from wordrung.research.records import whole_records
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides


def choices(path: Path) -> Iterator[Choice]:
    for record in whole_records(path, "text", "start", "mode", "replacement", "is_safe"):
        target = "C2" if record["mode"] == "writing" else "A1"
        settings = Settings().updated({"mode": record["mode"], "target": target})
        analysis = shared_analyser(settings).analyse(record["text"], settings, Overrides())
        yield from (
            ([{}, evidence], record["is_safe"])
            for passage in analysis.passages
            for around in surroundings(passage)
            for word in around.line.words
            if word.start == record["start"]
            for _, text, _, evidence in Adviser.of(analysis).candidates(around, word, True)
            if text == record["replacement"]
        )


if __name__ == "__main__":
    weights = fit_and_report("Replacements", list(choices(Path(sys.argv[1]))), 0.2)
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")
