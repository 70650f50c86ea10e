"""`FileWatch`: notice of the open file being changed or removed by someone else."""

from PySide6.QtCore import QObject, QTimer, Signal

from healthread.documents.source import Source
from healthread.gui.jobs import Runner

INTERVAL_MS = 2000

Stamp = tuple[int, int]


def file_stamp(source: Source) -> Stamp | None:
    """A value that changes when the file does. None if there is no such file."""
    try:
        status = source.path.stat() if source.path else None
    except (OSError, ValueError):
        return None
    return status and (status.st_mtime_ns, status.st_size)


class FileWatch(QObject):
    """A timer that looks at one file, on a thread: a shared drive is slow and sends no notices.

    `stamp` is that of the file when it was last opened or saved here.
    """

    changed = Signal()
    removed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stamp: Stamp | None = None
        self._last_seen: Stamp | None = None
        self._source = Source.unsaved()
        self._runner = Runner(self)
        self._runner.succeeded.connect(self._compare)
        self._timer = QTimer(self, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.look)

    def follow(self, source: Source, stamp: Stamp | None) -> None:
        self.pause()
        self._source, self.stamp, self._last_seen = source, stamp, stamp
        self.resume()

    def pause(self) -> None:
        self._timer.stop()
        self._runner.cancel()

    def resume(self) -> None:
        if self.stamp:
            self._timer.start()

    def look(self) -> None:
        source = self._source
        if not self._runner.busy:
            self._runner.start(lambda _job: [file_stamp(source)])

    def _compare(self, found: list[Stamp | None]) -> None:
        last_seen, self._last_seen = self._last_seen, found[0]
        if found[0] not in (last_seen, self.stamp):
            (self.changed if found[0] else self.removed).emit()
