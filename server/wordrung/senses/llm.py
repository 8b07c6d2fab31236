"""A second opinion from an instruction model, after Bannò, Knill and Gales (2025), section 4."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from evp_index.sense import Sense
from wordrung.models.voting import Question, ask
from wordrung.senses.selector import Scored
from wordrung.settings import Settings
from wordrung.words.readings import NO_CANDIDATES, Kind, Reading, kind_of

Ask = Callable[[Path, Sequence[Question], bool], list[list[float]]]

NAME = "llm"
NONE = "None of the other options"

_STEM = (
    "Here is a {unit} by a learner of English: {text}\n\n"
    'Which meaning does "{word}" (in square brackets) have there? Go by the definition, the '
    "guideword and the part of speech of each option. Reply with the number of one option, and "
    "with nothing else."
)
_UNSURE_BELOW = 0.75
_NEGLIGIBLE = 0.01
_SMOOTHING = 0.1


@dataclass(frozen=True)
class _Doubt:
    question: Question
    options: list[tuple[int, int, float]]
    """For each option: its reading, its candidate there, and the encoder's probability."""


class SecondOpinion:
    def __init__(self, folder: Path, settings: Settings) -> None:
        from wordrung.models.decisions import Decisions

        self._folder = folder
        self._as_the_paper = settings.llm_words == "all"
        self._sees_essay = settings.llm_context == "essay"
        self._decisions = Decisions()
        # A hub folder is named after its revision; the user's own may be trained again.
        self._model = (
            [(path.name, path.stat().st_mtime_ns) for path in sorted(folder.glob("*.safetensors"))],
            str(folder),
        )
        self.asked = 0
        """How many words the model itself has been asked about."""

    def refine(
        self, sentences: Sequence[tuple[str, Scored]], essay: Sequence[str], how: Ask = ask
    ) -> list[Scored]:
        """`essay` is all the document's sentences."""
        doubts = [list(self._doubts(text, scored, essay)) for text, scored in sentences]
        answers = self._answers([doubt.question for found in doubts for doubt in found], how)
        refined = []
        for (_, scored), found in zip(sentences, doubts, strict=True):
            readings = list(scored.readings)
            for doubt in found:
                self._apply(readings, doubt, answers[doubt.question])
            refined.append(replace(scored, readings=tuple(readings), selector=NAME))
        return refined

    def _answers(self, questions: Sequence[Question], how: Ask) -> dict[Question, list[float]]:
        stop_early = not self._as_the_paper
        known = {q: self._decisions.get(self._model, q, stop_early) for q in questions}
        answers = {question: answer for question, answer in known.items() if answer}
        if missing := [question for question in known if question not in answers]:
            answers.update(zip(missing, how(self._folder, missing, stop_early), strict=True))
            self.asked += len(missing)
            for question in missing:
                self._decisions.put(answers[question], self._model, question, stop_early)
        return answers

    def _doubts(self, text: str, scored: Scored, essay: Sequence[str]) -> Iterator[_Doubt]:
        asked_about: set[int] = set()
        for number, reading in enumerate(scored.readings):
            entries = reading.candidates.entries
            if (
                len(reading.tokens) > 1
                or reading.weight < 0.5
                or not entries
                or entries[0].is_estimated
            ):
                continue
            options = _options(scored.readings, number, asked_about)
            by_level: dict[int, float] = {}
            for at, candidate, chance in options:
                level = scored.readings[at].candidates.entries[candidate].sense.level
                by_level[level] = by_level.get(level, 0) + chance
            is_unsure = max(by_level.values()) < _UNSURE_BELOW * sum(by_level.values())
            if kind_of(entries[0]) is Kind.CONTENT and (self._as_the_paper or is_unsure):
                options = [o for o in options if self._as_the_paper or o[2] > _NEGLIGIBLE]
                asked_about.update(at for at, _, _ in options)
                senses = [scored.readings[at].candidates.entries[c].sense for at, c, _ in options]
                yield _Doubt(self._question(text, scored, reading, senses, essay), options)

    def _question(
        self,
        text: str,
        scored: Scored,
        reading: Reading,
        senses: Sequence[Sense],
        essay: Sequence[str],
    ) -> Question:
        token = scored.tokens[reading.tokens[0]]
        marked = f"{text[: token.start]}[{token.text}]{text[token.end :]}"
        if self._sees_essay and text in essay:
            at = essay.index(text)
            marked = " ".join([*essay[:at], marked, *essay[at + 1 :]])
        return question_about(
            marked, token.text, senses, "text" if self._sees_essay else "sentence"
        )

    def _apply(self, readings: list[Reading], doubt: _Doubt, answer: list[float]) -> None:
        *votes, none = answer
        if self._as_the_paper and none > max(votes):
            at = doubt.options[0][0]
            readings[at] = replace(readings[at], candidates=NO_CANDIDATES, probabilities=())
            return
        if not self._as_the_paper:
            # Models say “none” far too often, so it counts as abstaining, which leaves the encoder's view.
            floor = (none + _SMOOTHING) / len(votes)
            votes = [
                (vote + floor) * chance
                for vote, (_, _, chance) in zip(votes, doubt.options, strict=True)
            ]
        for at in {at for at, _, _ in doubt.options}:
            own = {c: vote for (r, c, _), vote in zip(doubt.options, votes, strict=True) if r == at}
            reading, mass = readings[at], sum(own.values()) or 1e-12
            chances = tuple(own.get(c, 0) / mass for c in range(len(reading.probabilities)))
            weight = mass / sum(votes) if reading.is_phrase else reading.weight
            readings[at] = replace(reading, probabilities=chances, weight=weight, is_refined=True)


def question_about(
    marked: str, word: str, senses: Sequence[Sense], unit: str = "sentence"
) -> Question:
    options = (f"{s.definition} - {s.headword} ({s.guideword}), {s.pos}" for s in senses)
    return Question(_STEM.format(unit=unit, text=marked, word=word), tuple(options), NONE)


def _options(
    readings: Sequence[Reading], number: int, taken: set[int]
) -> list[tuple[int, int, float]]:
    """The word's own senses, then those of the phrases that it may be part of."""
    token = readings[number].tokens[0]
    phrases = [
        at for at, r in enumerate(readings) if r.is_phrase and token in r.tokens and at not in taken
    ]
    weights = {number: 1 - max((readings[at].weight for at in phrases), default=0)}
    weights |= {at: readings[at].weight for at in phrases}
    return [
        (at, candidate, weight * chance)
        for at, weight in weights.items()
        for candidate, chance in enumerate(readings[at].probabilities)
    ]
