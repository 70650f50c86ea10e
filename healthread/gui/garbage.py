"""Moved."""

from healthread.gui.app import GarbageCollector  # moved

__all__ = ["GarbageCollector"]
