"""Moved."""

from healthread.reports.charts.fry_chart import (
    Rates,  # moved
    sample_chart,  # moved
)

__all__ = ["Rates", "sample_chart"]
