"""Moved."""

from healthread.reports.document.report_file import REPORT_FORMATS, refuse_to_overwrite, save_report

__all__ = ["REPORT_FORMATS", "refuse_to_overwrite", "save_report"]
