"""Copies and near copies, found by MinHash (Broder, 1997) without comparing all pairs."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

# The share of three-word runs that near copies have in common. Changing one word in ten
# leaves more than this.
LEAST_OVERLAP = 0.5

# Two texts are compared only if they agree on a whole band: 99% do at the least overlap.
_BANDS, _BAND_SIZE = 36, 3
_CHUNK = 4096
_RANDOM = np.random.default_rng(0)
_MULTIPLIERS = _RANDOM.integers(0, 2**32, _BANDS * _BAND_SIZE, np.uint32) | np.uint32(1)
_MIXERS = _RANDOM.integers(0, 2**64, 3, np.uint64) | np.uint64(1)
_ONLY_WORDS = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)


def copy_groups(sketched: Iterable[NDArray[np.uint32]]) -> list[int]:
    """For each text's `sketch`, the index of the first text in its group of near copies."""
    sketches = np.array(list(sketched), np.uint32)
    first = list(range(len(sketches)))

    def root(index: int) -> int:
        while first[index] != index:
            first[index] = first[first[index]]
            index = first[index]
        return index

    for one, other in _alike_pairs(sketches) if first else ():
        low, high = sorted((root(one), root(other)))
        first[high] = low
    return [root(index) for index in range(len(first))]


def sketch(text: str) -> NDArray[np.uint32]:
    words = text.replace("’", "'").encode("utf-8", "replace").translate(_ONLY_WORDS).split()
    words += [b""] * (3 - len(words))
    hashes = np.fromiter(map(zlib.crc32, words), np.uint64, len(words))
    mixed = hashes[:-2] * _MIXERS[0] + hashes[1:-1] * _MIXERS[1] + hashes[2:] * _MIXERS[2]
    runs = (mixed >> np.uint64(32)).astype(np.uint32)[:, None]
    least = [(runs[i : i + _CHUNK] * _MULTIPLIERS).min(0) for i in range(0, len(runs), _CHUNK)]
    return np.asarray(np.minimum.reduce(least), np.uint32)


def _alike_pairs(sketches: NDArray[np.uint32]) -> set[tuple[int, int]]:
    """Each text meets only the first and the previous text in its bucket, so this is linear."""
    pairs: set[tuple[int, int]] = set()
    for band in np.split(sketches, _BANDS, axis=1):
        keys = band.astype(np.uint64) @ _MIXERS
        order = np.argsort(keys, kind="stable")
        ranked = keys[order]
        later = np.flatnonzero(ranked[1:] == ranked[:-1]) + 1
        for earlier in (later - 1, np.searchsorted(ranked, ranked[later])):
            one, other = order[earlier], order[later]
            alike = (sketches[one] == sketches[other]).mean(1) >= LEAST_OVERLAP
            pairs.update(zip(one[alike].tolist(), other[alike].tolist(), strict=True))
    return pairs
