"""Moved."""

from healthread.reports.finding_text import (
    KIND_NAMES,  # moved
    full_advice,  # moved
    kind_name,  # moved
    meaning_of,  # moved
    quote,  # moved
)

__all__ = ["KIND_NAMES", "full_advice", "kind_name", "meaning_of", "quote"]
