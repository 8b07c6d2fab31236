"""The baseline of Bannò, Knill and Gales (2025): the lowest level for spaCy's lemma and tag."""

from msgspec.structs import replace

from wordrung.errors import WordrungError
from wordrung.senses.selector import Scored
from wordrung.words.propose import Proposal
from wordrung.words.readings import Reading

PIPELINE = "en_core_web_sm"

_CLASSES = {
    "NOUN": "noun",
    "PROPN": "noun",
    "VERB": "verb",
    "AUX": "auxiliary",
    "ADJ": "adjective",
    "ADV": "adverb",
    "ADP": "preposition",
    "DET": "determiner",
    "PRON": "pronoun",
    "CCONJ": "conjunction",
    "SCONJ": "conjunction",
    "INTJ": "exclamation",
    "NUM": "number",
}


class PartOfSpeech:
    """Like the baseline, it finds no phrases."""

    name = "pos"
    sense_vectors = None

    def __init__(self) -> None:
        import spacy

        try:
            self._nlp = spacy.load(PIPELINE, exclude=["parser", "ner"])
        except OSError:
            raise WordrungError(
                f"the pos selector needs a spaCy pipeline: run `python -m spacy download {PIPELINE}`"
            ) from None

    def score(self, proposal: Proposal) -> Scored:
        from spacy.tokens import Doc

        with self._nlp.memory_zone():
            doc = self._nlp(Doc(self._nlp.vocab, [token.text for token in proposal.tokens]))
            tags = [(token.lemma_.lower(), _CLASSES.get(token.pos_, "")) for token in doc]
        readings = tuple(
            _lowest(reading, *tags[reading.tokens[0]])
            for reading in proposal.readings
            if not reading.is_phrase
        )
        return Scored(proposal.tokens, readings, self.name, proposal.is_english)


def _lowest(reading: Reading, lemma: str, pos: str) -> Reading:
    ranks = [
        (entry.sense.headword.lower() != lemma, entry.sense.pos != pos, entry.sense.level)
        for entry in reading.candidates.entries
    ]
    best = ranks.index(min(ranks)) if ranks else None
    return replace(reading, probabilities=tuple(float(at == best) for at in range(len(ranks))))
