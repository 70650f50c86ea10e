"""Moved."""

from healthread.reports.document.report_content import DocumentReport as Report  # moved
from healthread.reports.document.report_content import EarlierVersion as Version  # moved

__all__ = ["Report", "Version"]
