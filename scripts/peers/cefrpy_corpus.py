"""spaCy's small tagger with cefrpy, in one process: a level for each word, but no senses."""

import json
import sys
from pathlib import Path

import spacy
from cefrpy import CEFRSpaCyAnalyzer

if __name__ == "__main__":
    nlp, analyser = spacy.load("en_core_web_sm", exclude=["parser", "ner"]), CEFRSpaCyAnalyzer()
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        for doc in nlp.pipe(json.loads(line)["text"] for line in lines):
            print(json.dumps(analyser.analyze_doc(doc)))
