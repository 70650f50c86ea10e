"""Moved."""

from healthread.gui.widgets import action  # moved

__all__ = ["action"]
