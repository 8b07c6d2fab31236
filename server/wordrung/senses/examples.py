"""The encoder's view of a sense's examples."""

import hashlib

import numpy as np

from evp_index.sense import Sense, unbracket
from wordrung.models.encoder import Encoder, Vectors
from wordrung.words.tokens import tokenize


def content_key(sense: Sense) -> int:
    """Senses with the same text to learn from have the same vector, in any lexicon."""
    digest = hashlib.blake2b("|".join(texts_of(sense)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def texts_of(sense: Sense) -> tuple[str, ...]:
    """An imported row has no examples, so it is set beside whatever it does have."""
    about = sense.definition or sense.guideword.lower()
    return sense.examples or (f"[{sense.headword}], {about}".rstrip(", "),)


def encode_example(example: str, encoder: Encoder) -> tuple[Vectors, list[int]]:
    """The vectors of all its tokens, and which of them stand in brackets."""
    text, spans = unbracket(example)
    tokens = tokenize(text)
    places = [
        at
        for at, token in enumerate(tokens)
        if any(token.start < end and start < token.end for start, end in spans)
    ]
    if not places:
        return np.zeros_like(encoder.encode(["."])), [0]
    return encoder.encode([token.norm for token in tokens]), places
