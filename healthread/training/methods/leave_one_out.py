"""Moved."""

from healthread.training.methods.naive_bayes import leave_one_out  # moved

__all__ = ["leave_one_out"]
