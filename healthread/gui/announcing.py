"""Moved."""

from healthread.gui.widgets import announce  # moved

__all__ = ["announce"]
