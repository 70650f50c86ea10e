"""Remembers what was worked out for a spelling."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")

_MOST_REMEMBERED = 100_000
MOST_TERMS_REMEMBERED = 20_000  # Most phrases never come back, and what is known of each is large.
_BRIEFLY_REMEMBERED = 3000


class _Memo(dict[Key, T]):
    __slots__ = ("_compute", "_most")

    def __init__(self, compute: Callable[[Key], T], most: int) -> None:
        self._compute, self._most = compute, most

    def __missing__(self, key: Key) -> T:
        if len(self) >= self._most:
            self.clear()
        result = self[key] = self._compute(key)
        return result


def remembered(compute: Callable[[Key], T], most: int = _MOST_REMEMBERED) -> Callable[[Key], T]:
    """`compute`, worked out once for each key. When it holds `most` results it starts afresh.

    A dozen of these are asked about every word, and `lru_cache` is slower to answer.
    """
    return _Memo(compute, most).__getitem__


def briefly_remembered(compute: Callable[[Key], T]) -> Callable[[Key], T]:
    """For what several models ask about a new spelling in turn, and then never again."""
    return remembered(compute, _BRIEFLY_REMEMBERED)
