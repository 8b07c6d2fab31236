"""An analysis as the public JSON record, which is also what the library returns."""

from collections.abc import Iterator
from importlib.metadata import version

from msgspec import Struct

from evp_index.levels import Level
from wordrung.advice.suggestions import Adviser, surroundings
from wordrung.measures.cohesion import Summary, cohesion_of
from wordrung.measures.estimate import Estimate
from wordrung.measures.overall import estimate_for, notices_for
from wordrung.measures.profile import coverage, profile
from wordrung.models import encoder
from wordrung.pipeline.results import Analysis
from wordrung.senses import pos
from wordrung.settings import DECLARED

VERSION = version("wordrung")
_SHOWN_SETTINGS = [name for name, field in DECLARED.items() if not field.metadata["editor_only"]]
_MODELS = {"encoder": encoder.NAME, "llm": encoder.NAME, "pos": pos.PIPELINE}
_NAMES: dict[Level | None, str | None] = {None: None} | {level: level.name for level in Level}


class SuggestionRecord(Struct, frozen=True, gc=False):
    text: str
    level: str


class WordRecord(Struct, frozen=True, gc=False):
    start: int
    end: int
    text: str
    kind: str
    headword: str | None
    pos: str | None
    sense: str | None
    level: str | None
    estimated: bool
    confidence: float
    phrase: int | None
    correction: str | None
    suggestions: tuple[SuggestionRecord, ...]
    lexicon: str | None
    copied: bool


class Report(Struct, frozen=True):
    file: str | None
    estimate: Estimate | None
    profile: dict[str, int]
    shares: dict[str, float]
    composite: float
    cohesion: dict[str, Summary | None] | None
    coverage: float
    lang: str
    settings: dict[str, str]
    selector: str
    versions: dict[str, str]
    notices: tuple[str, ...]
    words: list[WordRecord]


class Failure(Struct, frozen=True):
    """Stands in a file's or a record's place, so that output stays in step with input."""

    file: str | None
    error: str
    estimate: None = None
    words: tuple[()] = ()


def report(analysis: Analysis, file: str | None = None) -> Report:
    settings, words = analysis.settings, analysis.words
    levels = profile(words)
    return Report(
        file,
        estimate_for(analysis),
        {level.name: count for level, count in levels.counts.items()},
        {level.name: round(share, 4) for level, share in levels.of_all_words.items()},
        round(levels.composite, 4),
        cohesion_of(analysis.lines(), settings.cohesion_model),
        round(coverage(words, settings.target, analysis.overrides), 4),
        analysis.lang,
        {name: str(getattr(settings, name)) for name in _SHOWN_SETTINGS},
        analysis.selector,
        {
            "wordrung": VERSION,
            "lexicon": f"{analysis.index.name} {analysis.index.version}",
            "model": _MODELS.get(analysis.selector, "none"),
        },
        notices_for(analysis),
        list(_word_records(analysis)),
    )


def _word_records(analysis: Analysis) -> Iterator[WordRecord]:
    adviser = Adviser.of(analysis)
    phrases: dict[int, int] = {}
    for around in (around for passage in analysis.passages for around in surroundings(passage)):
        for word in around.line.words:
            entry = word.entry if word.level else None
            suggestions = adviser.suggest(around, word) if entry else ()
            yield WordRecord(
                word.start,
                word.end,
                word.text,
                word.kind.value,
                entry.sense.headword if entry else None,
                entry.sense.pos if entry else None,
                (entry and entry.id) or None,
                _NAMES[word.level],
                entry is not None and entry.number < 0,
                round(word.confidence, 3),
                None if word.phrase is None else phrases.setdefault(word.phrase, len(phrases)),
                word.correction,
                tuple([SuggestionRecord(s.text, s.level.name) for s in suggestions]),
                entry.lexicon if entry else None,
                word.is_copied,
            )
