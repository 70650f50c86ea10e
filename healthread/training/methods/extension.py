"""Moved."""

from healthread.training.methods.naive_bayes import extend_model  # moved

__all__ = ["extend_model"]
