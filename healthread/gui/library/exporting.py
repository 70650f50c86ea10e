"""Export from the Library tab."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from healthread.gui import dialogs
from healthread.gui.jobs import Job, Runner
from healthread.gui.library.shelf import Shelf
from healthread.library.records import Entry
from healthread.processes.child import ChildProcess
from healthread.processes.failures import BugError, CrashError, OutOfMemoryError, TimeLimitError
from healthread.reports.audit.export import AUDIT_FORMATS
from healthread.reports.audit.library_export import LibraryExport
from healthread.storage.errors import HealthreadError

_EXPORT_SECONDS = 300


def export_audit(parent: QWidget, shelf: Shelf, shown: Sequence[Entry], runner: Runner) -> None:
    """Ask what to save and where, and start saving it. The runner's result is the files written."""
    listing, only = shelf.listing, None
    if 0 < len(shown) < len(listing.entries):
        whole, part = f"All {len(listing.entries):,}", f"The {len(shown):,} shown"
        detail = "The table shows only some of the library."
        if not (answer := dialogs.ask(parent, "Export which handouts?", detail, whole, part)):
            return
        if answer == part:
            only = [entry.id for entry in shown]
    name = f"Handout audit {date.today().isoformat()}.pdf"
    settings = shelf.session.settings
    if path := dialogs.choose_target(parent, settings, "Export the audit", name, AUDIT_FORMATS):
        export, child = LibraryExport(shelf.path, listing.rules, only), ChildProcess()
        runner.start(partial(_save, child, export, path), stop=child.cancel)


def _save(child: ChildProcess, export: LibraryExport, path: Path, job: Job) -> list[Path]:
    """In another process, since laying out a long PDF would stop every thread of this one."""
    job.report(0, 0, f"Writing {path.name}…")
    try:
        with child:
            return child.call(export, path, seconds=_EXPORT_SECONDS)
    except (CrashError, OutOfMemoryError, TimeLimitError, BugError) as error:
        raise HealthreadError(
            f"{path.name} could not be made. Export fewer handouts, or choose Excel or CSV."
        ) from error
