"""Files and web addresses that are dropped on the window, or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent

from healthread.documents.source import Source


def dropped_sources(data: QMimeData) -> list[Source]:
    """The files, folders and web addresses in a drop. A copied passage with a link is not one."""
    if data.hasHtml() and not all(url.isLocalFile() for url in data.urls()):
        return []
    return [
        Source.given(Path(url.toLocalFile()) if url.isLocalFile() else url.toString())
        for url in data.urls()
        if url.isLocalFile() or url.scheme() in ("http", "https")
    ]


def dropped_paths(data: QMimeData) -> list[Path]:
    """Only the files and folders."""
    return [path for source in dropped_sources(data) if (path := source.path)]


def accept_as_copy(event: QDropEvent) -> None:
    """A move would delete the originals."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
