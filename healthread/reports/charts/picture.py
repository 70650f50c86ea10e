"""Moved."""

from healthread.reports.charts.chart import chart_address  # moved

__all__ = ["chart_address"]
