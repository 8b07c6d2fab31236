"""The encoder's view of a sense's examples."""

import hashlib

import numpy as np

from evp_index.sense import Sense, unbracket
from wordrung.models.encoder import Encoder, Vectors
from wordrung.senses.space import describe
from wordrung.words.tokens import tokenize


def content_key(sense: Sense) -> int:
    """Senses with the same text to learn from have the same vector, in any lexicon."""
    digest = hashlib.blake2b("|".join(texts_of(sense)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def texts_of(sense: Sense) -> tuple[str, ...]:
    """An imported row has no examples, so it is set beside whatever it does have."""
    about = sense.definition or sense.guideword.lower()
    return sense.examples or (f"[{sense.headword}], {about}".rstrip(", "),)


def described_examples(sense: Sense, encoder: Encoder) -> Vectors:
    return np.concatenate([_described(example, encoder) for example in texts_of(sense)])


def _described(example: str, encoder: Encoder) -> Vectors:
    words, places = bracketed(example)
    return describe(encoder.encode(words), [places])


def bracketed(example: str) -> tuple[list[str], list[int]]:
    """An example's tokens, and which of them stand in brackets."""
    text, spans = unbracket(example)
    tokens = tokenize(text)
    places = [
        at
        for at, token in enumerate(tokens)
        if any(token.start < end and start < token.end for start, end in spans)
    ]
    return [token.norm for token in tokens] or ["."], places or [0]
