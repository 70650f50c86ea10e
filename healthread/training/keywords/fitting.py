"""Moved."""

from healthread.training.keyword_training import FITTERS  # moved

__all__ = ["FITTERS"]
