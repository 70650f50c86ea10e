"""Moved."""

from healthread.gui.plain_tables import (
    TOP,  # moved
    Index,  # moved
    Role,  # moved
    alignment,  # moved
    make_plain,  # moved
)

__all__ = ["TOP", "Index", "Role", "alignment", "make_plain"]
