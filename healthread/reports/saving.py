"""Moved."""

from healthread.reports.document.report_file import (
    REPORT_FORMATS,  # moved
    refuse_to_overwrite,  # moved
    save_report,  # moved
)

__all__ = ["REPORT_FORMATS", "refuse_to_overwrite", "save_report"]
