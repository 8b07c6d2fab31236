"""Fits the encoder selector's space on the lexicon's examples, and writes the sense vectors.

Needs the `llm` extra, for torch. After an ordinary edit to the lexicon, `update_lexicon.py` is
enough.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
import torch
from torch.nn import functional

from evp_index.files import read_senses
from evp_index.notation import PREPOSITIONS
from evp_index.sense import CLASSES, Sense
from wordrung.models.encoder import WIDTH, Encoder, install_encoder, installed_encoder
from wordrung.senses.examples import bracketed, content_key
from wordrung.senses.space import DIMENSIONS, SPACE_FILE, Space, describe
from wordrung.senses.vectors import sense_vector, write_shards

EPOCHS = 6
HEADWORDS_A_STEP = 24
SHARPNESS = 25
RIVALS = 0.15
"""The weight of telling a sense from other headwords' too, which phrases and synonyms need."""


def whitening(vectors: torch.Tensor, senses: torch.Tensor) -> torch.Tensor:
    """Shrinks the directions in which uses of a single sense differ."""
    sums = torch.zeros(int(senses.max()) + 1, WIDTH).index_add(0, senses, vectors)
    spread = vectors - (sums / torch.bincount(senses)[:, None])[senses]
    covariance = spread.T @ spread / len(spread)
    values, axes = torch.linalg.eigh(covariance + covariance.diag().mean() * torch.eye(WIDTH))
    matrix: torch.Tensor = axes / values.sqrt()
    return matrix


def sense_loss(placed: torch.Tensor, senses: torch.Tensor, heads: torch.Tensor) -> torch.Tensor:
    """Each example, left out of its sense's mean, should still be nearest to that mean."""
    directions = functional.normalize(placed, dim=1)
    present, own = torch.unique(senses, return_inverse=True)
    sums = torch.zeros(len(present), DIMENSIONS).index_add(0, own, directions)
    to_own = (directions * functional.normalize(sums[own] - directions, dim=1)).sum(1)
    cosines = (directions @ functional.normalize(sums, dim=1).T).scatter(
        1, own[:, None], to_own[:, None]
    )
    is_other = heads[present][None] != heads[senses][:, None]
    within = functional.cross_entropy((SHARPNESS * cosines).masked_fill(is_other, -1e4), own)
    return within + RIVALS * functional.cross_entropy(SHARPNESS * cosines, own)


def head_of(sense: Sense) -> str:
    """The word whose senses this one must be told from."""
    return sense.headword.split()[0 if sense.pos == "verb" else -1]


def fit(senses: list[Sense], examples: list[np.ndarray]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    uses = torch.from_numpy(np.concatenate(examples))
    owners = torch.arange(len(senses)).repeat_interleave(torch.tensor([len(e) for e in examples]))
    numbers: dict[str, int] = {}
    heads = torch.tensor([numbers.setdefault(head_of(s), len(numbers)) for s in senses])
    classes = torch.tensor([CLASSES.index(sense.pos) for sense in senses])[owners]
    rows = defaultdict(list)
    for row, head in enumerate(heads[owners].tolist()):
        rows[head].append(row)
    entries = [torch.tensor(group) for group in rows.values()]

    centre = uses.mean(0)
    white = torch.block_diag(*[whitening(uses[:, :WIDTH], owners)] * 4)
    uses = (uses - centre) @ white
    layer = torch.nn.Linear(4 * WIDTH, DIMENSIONS + len(CLASSES))
    torch.nn.init.zeros_(layer.weight)
    torch.nn.init.zeros_(layer.bias)
    layer.weight.data[:DIMENSIONS, :WIDTH] = torch.pca_lowrank(uses[::4, :WIDTH], WIDTH)[2].T[
        :DIMENSIONS
    ]
    steps = EPOCHS * -(-len(entries) // HEADWORDS_A_STEP)
    optimiser = torch.optim.AdamW(layer.parameters(), weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1.5e-3, total_steps=steps, pct_start=0.1
    )
    for _ in range(EPOCHS):
        for chosen in torch.randperm(len(entries)).split(HEADWORDS_A_STEP):
            batch = torch.cat([entries[n] for n in chosen])
            placed = layer(functional.dropout(uses[batch], 0.1))
            loss = sense_loss(placed[:, :DIMENSIONS], owners[batch], heads)
            loss += functional.cross_entropy(4 * placed[:, DIMENSIONS:], classes[batch])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()

    scale = torch.tensor([1.0] * DIMENSIONS + [4.0] * len(CLASSES))
    matrix = white @ layer.weight.data.T * scale
    return {
        "matrix": matrix.numpy().astype(np.float16),
        "bias": (layer.bias.data * scale - centre @ matrix).numpy(),
        "centre": centre[3 * WIDTH :].numpy(),
    }


def uses_of(sense: Sense, encoder: Encoder) -> tuple[np.ndarray, np.ndarray]:
    """The examples, and then some of them again as if word and particle were a phrase.

    Without those, *ran into* would always lie nearer the phrase than *run*, even before *kitchen*.
    """
    own, literal = [], []
    for example in sense.examples:
        words, places = bracketed(example)
        groups = (
            [places] if sense.is_phrase else [places, *phrase_like(words, places[0], sense.pos)]
        )
        first, *others = describe(encoder.encode(words), groups)
        own.append(first)
        literal += others
    return np.array(own), np.array(own + literal)


def phrase_like(words: list[str], at: int, pos: str) -> Iterator[list[int]]:
    if pos == "verb":
        particles = (
            place
            for place in range(at + 1, at + 4)
            if PREPOSITIONS.intersection(words[place : place + 1])
        )
        yield from ([at, place] for place in islice(particles, 1))
    elif pos == "noun":
        starts = (at - 1, at - 2) if words[at - 1] in ("a", "the") else (at - 1,)
        yield from (
            [*range(start, at + 1)]
            for start in starts
            if start >= 0 and words[start] in PREPOSITIONS
        )


def main() -> None:
    encoder = installed_encoder() or install_encoder()
    senses = list(read_senses())
    own, for_training = zip(*(uses_of(sense, encoder) for sense in senses), strict=True)
    np.savez(SPACE_FILE, allow_pickle=False, **fit(senses, list(for_training)))
    space = Space(SPACE_FILE)
    pairs = zip(senses, own, strict=True)
    write_shards({content_key(sense): sense_vector(uses, space) for sense, uses in pairs}, space)


if __name__ == "__main__":
    main()
