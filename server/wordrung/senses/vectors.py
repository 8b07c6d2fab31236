"""A vector for each sense: the mean direction of its examples.

The open lexicon's are shipped, keyed by their content. Any others, for a line that has been edited
or a list that has been imported, are computed once and cached with the rest.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from evp_index.index import Index
from evp_index.sense import Sense
from wordrung.home import cached_file, replacing
from wordrung.models.download import Progress, no_progress
from wordrung.models.encoder import Encoder, Vectors
from wordrung.senses.examples import content_key, described_examples
from wordrung.senses.space import DATA, DIMENSIONS, Space, unit

Packed = NDArray[np.int8]

SCALE = 400
"""A unit vector's components hardly ever pass 127 / SCALE."""

_SHARDS = 16


def pack(directions: Vectors) -> Packed:
    packed: Packed = np.clip(np.rint(directions * SCALE), -127, 127).astype(np.int8)
    return packed


def sense_vector(examples: Vectors, space: Space) -> Packed:
    return pack(unit(space.place(examples)[0].mean(axis=0)))


def vectors_for(
    senses: Iterable[Sense], encoder: Encoder, space: Space, progress: Progress = no_progress
) -> dict[int, Packed]:
    """By content key."""
    wanted = {content_key(sense): sense for sense in senses}
    shipped = read_shards(space)
    missing = [key for key in wanted if key not in shipped]
    for done, key in enumerate(missing):
        if done % 20 == 0:
            progress("Learning new senses", done / len(missing))
        shipped[key] = sense_vector(described_examples(wanted[key], encoder), space)
    return {key: shipped[key] for key in wanted}


def vector_table(index: Index, encoder: Encoder, space: Space, progress: Progress) -> Packed:
    """One row for each of the index's entries."""
    path = cached_file(f"lexicon-{index.name}-{index.version}-{space.version}.npy")
    try:
        table: Packed = np.load(path)
        if table.shape == (index.size, DIMENSIONS):
            return table
    except (OSError, ValueError, EOFError):
        pass
    senses = [entry.sense for entry in index.entries()]
    vectors = vectors_for(senses, encoder, space, progress)
    table = np.stack([vectors[content_key(sense)] for sense in senses])
    with replacing(path) as partial:
        np.save(partial, table)
    return table


def read_shards(space: Space) -> dict[int, Packed]:
    vectors: dict[int, Packed] = {}
    for path in DATA.glob("senses-*.npz"):
        with np.load(path) as shard:
            if shard["space"] == space.version:
                vectors.update(zip(shard["keys"].tolist(), shard["vectors"], strict=True))
    return vectors


def write_shards(vectors: Mapping[int, Packed], space: Space) -> None:
    for shard in range(_SHARDS):
        keys = sorted(key for key in vectors if key % _SHARDS == shard)
        rows = np.stack([vectors[key] for key in keys])
        np.savez(DATA / f"senses-{shard:x}.npz", space=space.version, keys=keys, vectors=rows)
