"""`evaluate senses`: accuracy by number of options, as in Table 1 of Bannò, Knill and Gales (2025)."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from evp_index.checks import by_headword
from evp_index.sense import Sense
from wordrung.errors import WordrungError
from wordrung.models.download import Progress
from wordrung.models.encoder import install_encoder, installed_encoder
from wordrung.models.hub import model_folder, require_llm_extra, suggested_model
from wordrung.models.voting import ask
from wordrung.research.tables import Cell, Table, percent
from wordrung.senses.examples import described_examples
from wordrung.senses.llm import question_about
from wordrung.senses.space import shipped_space
from wordrung.senses.vectors import sense_vector
from wordrung.settings import Settings
from wordrung.userdata.lexicons import open_lexicon

SIZES = range(3, 7)
_NOTE = (
    "Each sense's last example is held out of its vector. The encoder's space was fitted on all "
    "examples, which flatters it: labelled sentences in `evaluate words` are the fair test."
)


def evaluate_senses(settings: Settings, headwords: int, progress: Progress) -> Iterator[Table]:
    senses = [entry.sense for entry in open_lexicon(settings.lexicon, progress).entries()]
    entries = by_headword([s for s in senses if not s.is_phrase and len(s.examples) > 3]).values()
    scores: list[Cell] = []
    for size in SIZES:
        pool = [entry for entry in entries if len(entry) == size]
        chosen = Random(0).sample(pool, min(headwords, len(pool)))
        progress(f"Words with {size} senses", None)
        picks = _picks(chosen, settings, progress)
        scores.append(percent([pick == at % size for at, pick in enumerate(picks)]))
    chance: list[Cell] = [round(100 / size, 1) for size in SIZES]
    rows: list[list[Cell]] = [[settings.selector, *scores], ["random", *chance]]
    yield Table("Sense right, %, by number of options", ["", *map(str, SIZES)], rows, _NOTE)


def _picks(entries: Sequence[list[Sense]], settings: Settings, progress: Progress) -> list[int]:
    if settings.selector == "llm":
        require_llm_extra()
        folder = model_folder(settings.model or suggested_model(), progress)
        questions = [
            question_about(sense.examples[-1], sense.headword, entry)._replace(last="")
            for entry in entries
            for sense in entry
        ]
        return [int(np.argmax(ask(folder, [question], False)[0])) for question in questions]
    if settings.selector != "encoder":
        raise WordrungError("this experiment is for the encoder and llm selectors")
    encoder, space, picks = installed_encoder() or install_encoder(), shipped_space(), []
    for entry in entries:
        uses = [described_examples(sense, encoder) for sense in entry]
        vectors = np.array([sense_vector(examples[:-1], space) for examples in uses])
        picks += [int((vectors @ space.place(examples[-1:])[0][0]).argmax()) for examples in uses]
    return picks
