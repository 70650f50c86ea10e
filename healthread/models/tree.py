"""Moved."""

from healthread.models.predictors import Tree  # moved

__all__ = ["Tree"]
