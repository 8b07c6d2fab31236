"""Fits a level model and writes it into the package.

    fit_levels.py writing essays-ellipse.jsonl essays-cefr.jsonl
    fit_levels.py reading reading-cefr.jsonl

Those corpora are for non-commercial use, so only summary statistics on named features may ship:
at most 40 numbers a model.
"""

import sys
from pathlib import Path

import msgspec

from wordrung.measures.estimate import DATA
from wordrung.pipeline.analyser import open_analyser
from wordrung.research.essays import load_essays
from wordrung.research.levels import fit
from wordrung.settings import Settings

CREDITS = {
    "writing": "Fitted on ELLIPSE (Crossley et al. 2023), ZAEBUC (Habash and Palfreyman 2022) "
    "and CEFR-ASAG (Tack et al. 2017), each CC BY-NC-SA 4.0.",
    "reading": "Fitted on the ELG CEFR texts, as in UniversalCEFR, CC BY-NC-SA 4.0.",
}


def main(mode: str, *files: str) -> None:
    essays = load_essays([Path(file) for file in files], open_analyser(Settings()))
    model = fit([essay.sample for essay in essays], mode, CREDITS[mode])
    (DATA / f"{mode}.json").write_bytes(msgspec.json.format(msgspec.json.encode(model)) + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
