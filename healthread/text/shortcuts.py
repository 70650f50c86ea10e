"""The one switch for fast pre-tests, so that tests can show that none of them changes a result.

A rule that gives up early on a cheap sign writes `if can_skip(no_sign_of_it): return []`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

_allowed = True


def can_skip(nothing_to_find: object) -> bool:
    """Whether the full rule may be left out, given a pre-test that says it would find nothing."""
    return _allowed if nothing_to_find else False


@contextmanager
def switched_off() -> Iterator[None]:
    """Every rule runs in full. What was remembered before, about a block or a word, is kept."""
    global _allowed
    _allowed = False
    try:
        yield
    finally:
        _allowed = True
