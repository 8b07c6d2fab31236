"""What every selector does, and the simplest of them."""

from typing import Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wordrung.words.propose import Proposal
from wordrung.words.readings import Reading
from wordrung.words.tokens import Token


class Scored(Struct, frozen=True, eq=False):
    """A sentence's readings with their probabilities, the losers too. The unit of caching."""

    tokens: tuple[Token, ...]
    readings: tuple[Reading, ...]
    selector: str
    is_english: bool = True
    vectors: NDArray[np.int8] | None = None
    """Each token's direction in the encoder's space, packed into bytes."""
    meaning: NDArray[np.float16] | None = None
    """The whole sentence's direction."""


class Selector(Protocol):
    name: str

    @property
    def sense_vectors(self) -> NDArray[np.int8] | None:
        """One for each entry of the lexicon, in the space of `Scored.vectors`."""

    def score(self, proposal: Proposal) -> Scored: ...


class Likely:
    """The commonest sense, with no model."""

    name = "likely"
    sense_vectors = None

    def score(self, proposal: Proposal) -> Scored:
        return Scored(proposal.tokens, proposal.readings, self.name, proposal.is_english)
