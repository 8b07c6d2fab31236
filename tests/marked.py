"""Tests as marked-up text, and other ways to run the product."""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from wordrung.advice.edits import apply
from wordrung.advice.findings import all_findings
from wordrung.advice.suggestions import Adviser, surroundings
from wordrung.pipeline.analyser import open_analyser
from wordrung.prose.formats import FORMATS
from wordrung.settings import Settings
from wordrung.userdata.overrides import load_overrides

ROOT = Path(__file__).parent.parent
ESSAY = ROOT / "examples/essay.md"

_MARK = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]*))?\](?!\()")
analyser_for = cache(open_analyser)


def analysis_of(text, format="text", **settings):
    chosen = Settings().updated(settings)
    return analyser_for(chosen.engine).analyse(text, chosen, load_overrides(), FORMATS[format])


def words_of(text, format="text"):
    return [word.text for word in analysis_of(text, format).words]


def findings_of(text, **settings):
    found = all_findings(analysis_of(text, **settings))
    return [(text[f.start : f.end], f.topic, f.message) for f in found]


def unmark(marked):
    marks, removed = [], 0
    for match in _MARK.finditer(marked):
        marks.append((match.start() - removed, match[1], match[2]))
        removed += len(match[0]) - len(match[1])
    return _MARK.sub(r"\1", marked), marks


def check(marked, **settings):
    """`[word:B1]` gives its level, `[word:name]` its kind, `[word:=give up]` its headword, and
    `[word:>because]` its correction (`>` alone: none)."""
    text, marks = unmark(marked)
    words = {word.start: word for word in analysis_of(text, **settings).words}
    assert marks
    for start, written, expected in marks:
        word = words[start]
        found = {
            "=": f"={word.entry and word.entry.sense.headword}",
            ">": f">{word.correction or ''}",
        }.get(expected[0], str(word.level) if expected[0].isupper() else word.kind)
        assert (word.text, found) == (written, expected)


def rewrites(marked, format="text", **settings):
    """The text as each suggestion for the marked word would leave it."""
    text, [(start, _, _)] = unmark(marked)
    analysis = analysis_of(text, format, **{"target": "C2"} | settings)
    return [
        apply(text, suggestion.edits)
        for passage in analysis.passages
        for around in surroundings(passage)
        for word in around.line.words
        if word.start == start
        for suggestion in Adviser.of(analysis).suggest(around, word)
    ]


def wordrung(*arguments, status=0, **options):
    command = [sys.executable, "-m", "wordrung", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == status, result.stderr
    return result


def reports(*arguments, **options):
    output = wordrung("check", "--format", "json", *arguments, **options).stdout
    return [json.loads(line) for line in output.splitlines()]
