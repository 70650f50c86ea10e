"""Files and web addresses that are dropped on the window, or pasted into it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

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


class DropTarget(QWidget):
    """A widget that takes dropped files and folders, and web addresses if `takes_addresses`."""

    takes_addresses = True

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAcceptDrops(True)

    def take_drop(self, sources: Sequence[Source]) -> None:
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._accept(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if sources := self._accept(event):
            self.take_drop(sources)

    def _accept(self, event: QDropEvent) -> list[Source]:
        sources = [s for s in dropped_sources(event.mimeData()) if s.path or self.takes_addresses]
        if sources:
            event.setDropAction(Qt.DropAction.CopyAction)  # A move would delete the originals.
        event.setAccepted(bool(sources))
        return sources
