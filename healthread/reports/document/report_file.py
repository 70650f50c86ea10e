"""Saving a document's report in the format that its file name asks for."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from healthread.analysis.findings import FindingKind
from healthread.documents.source import Source
from healthread.reports.document.report_content import KIND, DocumentReport
from healthread.reports.pages import PAGE_FORMATS, save_page
from healthread.storage import atomic
from healthread.storage.errors import HealthreadError

REPORT_FORMATS = PAGE_FORMATS | {".docx": "Word file for the author"}


def save_report(
    path: Path,
    report: DocumentReport,
    word_original: bytes | None = None,
    comments: Collection[FindingKind] = tuple(FindingKind),
) -> None:
    """For a Word file, `word_original` is the one to mark the edits in, and `comments` are the
    kinds of finding to comment on.
    """
    if path.suffix.lower() == ".docx":
        from healthread.reports.document.report_docx import report_docx

        atomic.write_bytes(path, report_docx(report, word_original, comments))
    else:
        from healthread.reports.document.report_page import report_page

        save_page(path, f"{KIND}: {report.title}", report_page(report))


def refuse_to_overwrite(path: Path, sources: Iterable[Source | None]) -> None:
    """A report never takes the place of a document that it is about."""
    for source in sources:
        with suppress(OSError, ValueError):
            if source and source.path and path.samefile(source.path):
                raise HealthreadError(
                    f"{path.name} is the document itself, so it was not replaced. "
                    "Give the report another name."
                )
