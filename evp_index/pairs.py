"""How often one word follows another in the examples: a small model of ordinary English."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from zlib import crc32

from evp_index.patterns import split_words
from evp_index.sense import Sense


def pack_pairs(senses: Iterable[Sense]) -> bytes:
    """Sorted hashes, then a byte of count for each: a twentieth of the memory of a dictionary."""
    text = " . ".join(example for sense in senses for example in sense.examples)
    pairs = Counter(pairwise(split_words(text.replace("[", "").replace("]", ""))))
    counts = {0: 0} | {_key(*pair): min(count, 255) for pair, count in pairs.items()}
    keys = sorted(counts)
    return array("I", keys).tobytes() + bytes(map(counts.__getitem__, keys))


class Pairs:
    def __init__(self, packed: bytes) -> None:
        split = len(packed) // 5 * 4
        self._keys = memoryview(packed)[:split].cast("I")
        self._counts = memoryview(packed)[split:]

    def count(self, first: str, second: str) -> int:
        key = _key(first, second)
        at = bisect_left(self._keys, key, hi=len(self._keys) - 1)
        return self._counts[at] if self._keys[at] == key else 0


def _key(first: str, second: str) -> int:
    return crc32(f"{first} {second}".encode(errors="replace"))
