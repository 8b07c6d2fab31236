"""A lexicon and a selector put together, with the sentences that they have scored lately."""

from collections.abc import Iterator
from functools import lru_cache

from evp_index.index import Index
from evp_index.records import OPEN
from wordrung.errors import ModelUnavailableError
from wordrung.models.download import Progress, no_progress
from wordrung.models.encoder import install_encoder, installed_encoder
from wordrung.models.hub import model_folder, require_llm_extra, suggested_model
from wordrung.pipeline.document import Document
from wordrung.pipeline.resolve import Wishes
from wordrung.pipeline.results import Analysis
from wordrung.prose.formats import PLAIN
from wordrung.prose.masks import Format
from wordrung.senses.encoder import EncoderSelector
from wordrung.senses.llm import SecondOpinion
from wordrung.senses.pos import PartOfSpeech
from wordrung.senses.selector import Likely, Scored, Selector
from wordrung.settings import Settings
from wordrung.userdata.lexicons import open_lexicon
from wordrung.userdata.overrides import Overrides
from wordrung.words.foreign import ListProposer, detect
from wordrung.words.propose import Proposer

FALLBACK = "For now each word gets its commonest sense, whatever the sentence."

_SENTENCES_KEPT = 500


class Analyser:
    def __init__(
        self, index: Index, selector: Selector, notices: tuple[str, ...] = (), lang: str = "auto"
    ) -> None:
        self.index = index
        self.selector = selector
        self.notices = notices
        self.second_opinion: SecondOpinion | None = None
        self._lang = lang
        self._proposer = (
            Proposer(index, lang == "en") if lang in ("auto", "en") else ListProposer(index, lang)
        )
        self.score = lru_cache(_SENTENCES_KEPT)(self._score)

    def _score(self, sentence: str) -> Scored:
        return self.selector.score(self._proposer.propose(sentence))

    def wishes(self, settings: Settings, overrides: Overrides) -> Wishes:
        """A word of the prompt counts as copied in any form and any sense."""
        readings = self._proposer.propose(" ".join(settings.prompt.split())).readings
        headwords = {
            entry.sense.headword
            for reading in readings
            for entry, prior in zip(reading.candidates.entries, reading.probabilities, strict=True)
            if reading.weight > 0.5 and prior > 0.05
        }
        return Wishes(overrides, frozenset(headwords))

    def analyse(
        self, text: str, settings: Settings, overrides: Overrides, format: Format = PLAIN
    ) -> Analysis:
        document = Document(text, format)
        for paragraph in document.paragraphs:
            for sentence in paragraph.unscored():
                paragraph.scored[sentence] = self.score(sentence)
            document.settle(paragraph, self.index)
        try:
            self._refine(document)
        except ModelUnavailableError as error:
            self.go_on_without_llm(error)
        return self.conclude(document, settings, self.wishes(settings, overrides))

    def _refine(self, document: Document) -> None:
        if opinion := self.second_opinion:
            essay = document.sentences()
            for paragraph in document.paragraphs:
                refined = opinion.refine(list(paragraph.scored.items()), essay)
                paragraph.scored = dict(zip(paragraph.scored, refined, strict=True))
                document.settle(paragraph, self.index)

    def go_on_without_llm(self, error: ModelUnavailableError) -> None:
        self.second_opinion = None
        self.notices = (f"{error}. The encoder answers alone.",)

    @property
    def name(self) -> str:
        """That of the selector which really answers."""
        return "llm" if self.second_opinion else self.selector.name

    def language_of(self, document: Document) -> str:
        """Empty if it is not English and no other can be told."""
        if self._lang != "auto":
            return self._lang
        found = "en" if document.tally.is_english else detect(document.text)
        return found if document.tally.is_english or found != "en" else ""

    def conclude(self, document: Document, settings: Settings, wishes: Wishes) -> Analysis:
        return Analysis(
            document.text,
            settings,
            self.index,
            wishes.overrides,
            document.passages(wishes),
            self.name,
            self.language_of(document),
            document.tally.variety,
            self.notices,
            self.selector.sense_vectors,
        )


def analysers(settings: Settings, progress: Progress = no_progress) -> Iterator[Analyser]:
    """Ever better analysers for the settings, each as soon as it is ready.

    While the sense model downloads, or if it cannot, `likely` answers and a notice says so.
    """
    if settings.selector == "llm":
        require_llm_extra()
    index = open_lexicon(settings.lexicon, progress)
    lang = index.lang if settings.lang == "auto" and index.lang != "en" else settings.lang
    if index.lang not in ("en", lang):
        index = open_lexicon(OPEN, progress)
    if settings.selector == "likely" or lang not in ("auto", "en"):
        yield Analyser(index, Likely(), lang=lang)
    elif settings.selector == "pos":
        yield Analyser(index, PartOfSpeech(), lang=lang)
    else:
        yield from _with_models(settings, index, progress)


def _with_models(settings: Settings, index: Index, progress: Progress) -> Iterator[Analyser]:
    def stand_in(reason: object) -> Analyser:
        return Analyser(index, Likely(), (f"{reason}. {FALLBACK}",), settings.lang)

    if (encoder := installed_encoder()) is None:
        yield stand_in("The sense model is being fetched")
        try:
            encoder = install_encoder(
                settings.model if settings.selector == "encoder" else "", progress
            )
        except ModelUnavailableError as error:
            yield stand_in(error)
            return
    yield (
        analyser := Analyser(index, EncoderSelector(encoder, index, progress), lang=settings.lang)
    )
    if settings.selector == "llm":
        try:
            folder = model_folder(settings.model or suggested_model(), progress)
            analyser.second_opinion = SecondOpinion(folder, settings)
        except ModelUnavailableError as error:
            analyser.go_on_without_llm(error)
        yield analyser


def open_analyser(settings: Settings, progress: Progress = no_progress) -> Analyser:
    """Waits for the best."""
    return list(analysers(settings, progress))[-1]


_opened: dict[Settings, Analyser] = {}


def shared_analyser(settings: Settings, progress: Progress = no_progress) -> Analyser:
    """Opened once in a process."""
    if settings.engine not in _opened:
        _opened[settings.engine] = open_analyser(settings, progress)
    return _opened[settings.engine]
