"""Fits the shipped estimators for German, Italian and Czech: fit_merlin.py universal-merlin.jsonl"""

import sys
from pathlib import Path

from wordrung.measures.estimators import FILE_NAME, SHIPPED, Estimator
from wordrung.models.download import no_progress
from wordrung.research.texts import load_texts
from wordrung.research.training import featurise, fit_by_language
from wordrung.userdata import files

CREDIT = "Fitted on MERLIN (Boyd et al. 2014). Like that corpus, this file is under CC BY-SA 4.0."

if __name__ == "__main__":
    texts, _ = load_texts([Path(sys.argv[1])])
    models = fit_by_language(texts, featurise(texts, "", no_progress), "logistic")
    files.save(SHIPPED / FILE_NAME, Estimator(models, credit=CREDIT))
