"""The corpus that the tab is working on: its edits, their undoing, and its copy on disk."""

import threading
from collections import deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from healthread.gui.jobs import Runner
from healthread.storage.errors import HealthreadError
from healthread.training.corpus.corpus import Corpus
from healthread.training.corpus.corpus_file import current_corpus_path, load_corpus, save_corpus

_UNDO_STEPS = 30


class OpenCorpus(QObject):
    """Every change is saved at once, off the interface thread."""

    # What was done, in words for the user.
    changed = Signal(str)
    trouble = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.corpus = Corpus()
        self.load_problem = ""
        self._path = current_corpus_path()
        self._earlier: deque[Corpus] = deque(maxlen=_UNDO_STEPS)
        self._writing = threading.Lock()
        self._saver = Runner(self)
        self._saver.failed.connect(self._report_failure)
        self._stamp = self._stamp_on_disk()
        try:
            self.corpus = load_corpus(self._path) if self._stamp else Corpus()
        except HealthreadError as error:
            self.load_problem = f"Your last documents could not be opened. {error}"
            with suppress(OSError):
                self.load_problem += f" It is kept as {self._set_aside()}."
        self._saved = self.corpus

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def change(self, corpus: Corpus, done: str) -> None:
        self._earlier.append(self.corpus)
        self._show(corpus, done)

    def undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop(), "")

    def forget(self) -> None:
        """Drop every document, for good."""
        self._earlier.clear()
        with self._writing:
            self.corpus = self._saved = Corpus()
            for path in self._path.parent.glob(f"*{self._path.suffix}"):  # Those set aside too.
                with suppress(OSError):
                    path.unlink()
        self.changed.emit("")

    def save_now(self) -> None:
        """Raises HealthreadError if the latest corpus cannot be written."""
        with self._writing:
            corpus = self.corpus
            if corpus is self._saved:
                return
            if self._stamp_on_disk() not in (None, self._stamp):
                with suppress(OSError):
                    self.trouble.emit(
                        "Another healthread window changed the documents too. "
                        f"Its version is kept as {self._set_aside()}."
                    )
            save_corpus(corpus, self._path)
            self._saved, self._stamp = corpus, self._stamp_on_disk()

    def shut_down(self) -> None:
        self._saver.shut_down()
        self.save_now()

    def _show(self, corpus: Corpus, done: str) -> None:
        self.corpus = corpus
        self._saver.start(lambda job: self.save_now())
        self.changed.emit(done)

    def _report_failure(self, reason: str) -> None:
        self.trouble.emit(f"These documents will last only until you quit. {reason}")

    def _stamp_on_disk(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    def _set_aside(self) -> Path:
        return self._path.replace(self._path.with_stem(f"kept-{datetime.now():%Y%m%d-%H%M%S-%f}"))
