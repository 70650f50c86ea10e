"""Moved."""

from healthread.reports.charts.chart import (
    DARK,  # moved
    LIGHT,  # moved
    ChartColours,  # moved
)

__all__ = ["DARK", "LIGHT", "ChartColours"]
