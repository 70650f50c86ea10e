"""A document's words as arrays, so that sums over them need no loop in Python."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from healthread.text.language import Word
from healthread.text.words import HASH_BITS

Figures = NDArray[np.float64]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]
Places = NDArray[np.intp]

_PLACE_BITS = np.uint64(64 - HASH_BITS)
_TABLE_ROWS = 2**17


class PackedBlock(Protocol):
    """A block's words, with their serials, joins and sentence openings as bytes."""

    words: list[Word]
    packed: tuple[bytes, bytes, bytes]


class WordArrays:
    """A document's words as arrays.

    An array has one value for each word of the document, unless it says otherwise.
    """

    def __init__(self, blocks: Sequence[PackedBlock]) -> None:
        self._blocks = blocks
        serials, joined, opens = zip(*[each.packed for each in blocks], strict=True)
        self.serials = np.frombuffer(b"".join(serials), np.int64)
        self.joined: Flags = np.frombuffer(b"".join(joined), np.bool_)
        self.opens_sentence: Flags = np.frombuffer(b"".join(opens), np.bool_)
        self.slots = self.serials & (_TABLE_ROWS - 1)
        self._last_asked: tuple[bytes, tuple[list[Word], Places, Places]] | None = None
        # One value for each block.
        self.block_sizes: Places = np.fromiter(map(len, joined), np.intp, len(joined))
        self.block_firsts: Places = self.block_sizes.cumsum() - self.block_sizes

    @cached_property
    def by_key(self) -> tuple[Places, Places]:
        """The words' places with equal keys together, and where in that each key starts."""
        return grouped(_KEY_HASHES.rows(self)[:, 0].astype(np.uint64))[1:]

    def spellings_at(self, places: Places) -> tuple[list[Word], Places, Places]:
        """The distinct words at these places, their serials, and which of them is at each place.

        Each table asks in turn about the words that are new to it, and those are mostly the same.
        """
        last = self._last_asked
        if not last or last[0] != places.tobytes():
            every = list(chain.from_iterable([each.words for each in self._blocks]))
            numbers: dict[Word, int] = {}
            which = [numbers.setdefault(every[each], len(numbers)) for each in places.tolist()]
            serials = np.array([each.serial for each in numbers], np.int64)
            last = self._last_asked = places.tobytes(), (list(numbers), serials, np.array(which))
        return last[1]

    def in_blocks(self, chosen: Sequence[bool]) -> Flags:
        """Whether each word is in one of the chosen blocks."""
        return np.array(chosen, np.bool_).repeat(self.block_sizes)

    def locate(self, places: Places) -> list[tuple[int, int]]:
        """For each of these words, its block's index and its own index in that block."""
        blocks = self.block_firsts.searchsorted(places, "right") - 1
        within = places - self.block_firsts[blocks]
        return list(zip(blocks.tolist(), within.tolist(), strict=True))


class SpellingTable:
    """Remembers `width` figures for each spelling. A new one may take an old one's row."""

    def __init__(self, describe: Callable[[Word], Sequence[float]], width: int) -> None:
        self._describe = describe
        self._rows = np.zeros((_TABLE_ROWS, width))
        self._owners = np.zeros(_TABLE_ROWS, np.int64)
        self._turn = threading.Lock()

    def rows(self, text: WordArrays) -> Figures:
        """A row for each word."""
        with self._turn:
            rows = self._rows.take(text.slots, axis=0)
            missing = (self._owners.take(text.slots) != text.serials).nonzero()[0]
        if len(missing):
            words, serials, which = text.spellings_at(missing)
            slots = serials & (_TABLE_ROWS - 1)
            figures = chain.from_iterable(map(self._describe, words))
            new = np.fromiter(figures, np.float64).reshape(len(words), -1)
            rows[missing] = new.take(which, axis=0)
            with self._turn:
                self._rows[slots] = new
                self._owners[slots] = serials
        return rows


def grouped(hashes: Hashes) -> tuple[Hashes, Places, Places]:
    """The distinct hashes in order, the places of all by hash, and where each hash starts in those.

    With each place packed under its hash, a plain sort keeps equal ones in order, and is several
    times as fast as a stable one.
    """
    packed = hashes << _PLACE_BITS | np.arange(len(hashes), dtype=np.uint64)
    packed.sort()
    ordered = packed >> _PLACE_BITS
    starts = run_starts(ordered)
    return ordered[starts], (packed ^ ordered << _PLACE_BITS).astype(np.intp), starts


def run_starts(values: NDArray[np.generic]) -> Places:
    """Where each run of equal values starts."""
    starts = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts.nonzero()[0]


def run_sizes(starts: Places, length: int) -> Places:
    stops = np.empty_like(starts)
    stops[:-1], stops[-1:] = starts[1:], length
    return stops - starts


_KEY_HASHES = SpellingTable(lambda word: (hash(word.key) % 2**HASH_BITS,), 1)
