"""Moved."""

from healthread.training.keyword_examples import (
    Example,  # moved
    f1_at_ten,  # moved
    found_by,  # moved
    stemmed,  # moved
)

__all__ = ["Example", "f1_at_ten", "found_by", "stemmed"]
