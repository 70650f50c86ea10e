"""Near copies, found by MinHash (Broder, 1997) without comparing all pairs.

Texts that share most of their codes fall into the same bucket. Only neighbours in a bucket are
compared, so the work does not grow with the square of their number. The library's codes are a
handout's stems, and a corpus's are runs of three words (`sketch`).
"""

import zlib
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

BANDS = 36
_NEIGHBOURS = 2
_CHUNK = 4096

# The share of three-word runs that near copies have in common. Changing one word in ten
# leaves more than this. With three hashes in a band, 99% of such pairs meet in some bucket.
_LEAST_OVERLAP = 0.5
_RANDOM = np.random.default_rng(0)
_FACTORS = _RANDOM.integers(0, 2**32, (BANDS * 3, 1), np.uint32)
_MIXERS = _RANDOM.integers(0, 2**64, 3, np.uint64) | np.uint64(1)
_ONLY_WORDS = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)


def sketch(text: str) -> Codes:
    """The signature of a text's runs of three words."""
    words = text.replace("’", "'").encode("utf-8", "replace").translate(_ONLY_WORDS).split()
    words += [b""] * (3 - len(words))
    hashes = np.fromiter(map(zlib.crc32, words), np.uint64, len(words))
    mixed = hashes[:-2] * _MIXERS[0] + hashes[1:-1] * _MIXERS[1] + hashes[2:] * _MIXERS[2]
    return signature((mixed >> np.uint64(32)).astype(np.uint32), _FACTORS)


def signature(codes: Codes, factors: Codes, offsets: Codes | int = 0) -> Codes:
    """The least of the codes under each hash. `factors` and `offsets` have a row for each hash."""
    chunks = (codes[start : start + _CHUNK] for start in range(0, len(codes), _CHUNK))
    least = [((factors | 1) * chunk + offsets).min(axis=1) for chunk in chunks]
    return np.asarray(np.minimum.reduce(least), np.uint32)


def copy_groups(
    signatures: Iterable[Codes],
    least_agreement: float = _LEAST_OVERLAP,
    are_copies: Callable[[int, int], bool] = lambda one, other: True,
) -> list[int]:
    """For each signature, the index of the first in its group of near copies.

    `are_copies` has the last word on two indexes whose signatures agree enough.
    """
    table = np.array(list(signatures), np.uint32)
    first = list(range(len(table)))

    def root(index: int) -> int:
        while first[index] != index:
            first[index] = first[first[index]]
            index = first[index]
        return index

    for one, other in set(_alike_pairs(table, least_agreement)) if first else ():
        low, high = sorted((root(one), root(other)))
        if low != high and are_copies(one, other):
            first[high] = low
    return [root(index) for index in range(len(first))]


def _alike_pairs(table: Codes, least_agreement: float) -> Iterator[tuple[int, int]]:
    """Pairs of rows that agree on a whole band, and on much of the rest."""
    size = table.shape[1] // BANDS
    for start in range(0, table.shape[1], size):
        # Sorting on the next band too puts the likest members of a crowded bucket side by side.
        keys = table.take(range(start, start + 2 * size), axis=1, mode="wrap")
        order = np.lexsort(keys.T[::-1])
        buckets = keys[order, :size]
        for step in range(1, _NEIGHBOURS + 1):
            together = (buckets[:-step] == buckets[step:]).all(axis=1)
            left, right = order[:-step][together], order[step:][together]
            alike = (table[left] == table[right]).mean(axis=1) >= least_agreement
            yield from zip(left[alike].tolist(), right[alike].tolist(), strict=True)
