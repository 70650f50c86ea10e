"""Moved."""

from healthread.reports.charts.library_charts import (
    ease_chart,  # moved
    fry_chart,  # moved
)

__all__ = ["ease_chart", "fry_chart"]
