"""Moved."""

from healthread.models.features import band  # moved

__all__ = ["band"]
