"""Getting text in: files, web addresses, pastes and drafts. All are read in the background."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from healthread.documents.document import Document
from healthread.documents.guarded import GuardedReader
from healthread.gui.editor.formatting import mend_line
from healthread.gui.jobs import Job, Runner
from healthread.gui.sources import source_name
from healthread.gui.write.drafts import load_draft
from healthread.gui.write.open_document import (
    OpenDocument,
    Prepared,
    file_stamp,
    prepare,
    prepare_fresh,
)
from healthread.storage.errors import HealthreadError
from healthread.storage.json_store import set_aside
from healthread.text.blocks import Block

_QUICK_PASTE_LETTERS = 3000


class Opener(QObject):
    """`runner` reports progress and failures. A failure leaves the open text as it was."""

    # A Prepared document, and the draft file that it came from, or None.
    ready = Signal(object, object)

    def __init__(self, document: OpenDocument, reader: GuardedReader | None = None) -> None:
        super().__init__(document)
        self._document = document
        self._reader = reader or GuardedReader()
        self.runner = Runner(self)
        self.runner.succeeded.connect(self._finish)
        document.replaced.connect(self.runner.cancel)

    def open(self, source: str, read: Callable[[], Document] | None = None) -> None:
        """`read` gives the document of a reading that has already begun."""

        def work() -> Callable[[], None]:
            stamp = file_stamp(source)
            document = read() if read else self._reader.read(source)
            return self._announce(prepare_fresh(document, source, stamp))

        self._start(f"Opening {source_name(source)}…", work, self._reader.cancel)

    def open_example(self, path: Path) -> None:
        """It has no source, so saving can never write over the program's own copy."""
        self._start(
            "Opening the example…",
            lambda: self._announce(prepare_fresh(self._reader.read(str(path)))),
            self._reader.cancel,
        )

    def recover(self, path: Path) -> None:
        def work() -> Callable[[], None]:
            try:
                draft = load_draft(path)
            except HealthreadError as error:
                problem = "Unsaved text was found, but it could not be read."
                raise HealthreadError(f"{problem} {set_aside(path)}") from error
            return self._announce(prepare(draft, file_stamp(draft.source)), path)

        self._start("Getting your unsaved text back…", work)

    def paste(self, text: str, html: str) -> None:
        from healthread.documents.pasting import read_paste

        cursor = self._document.editor.textCursor()
        simple = not html and "<" not in text and len(text) < _QUICK_PASTE_LETTERS
        in_a_line = bool(cursor.block().text()) and len(text.splitlines()) == 1
        if simple and in_a_line:  # A few words go in as they are, with their spaces.
            cursor.insertText(text.splitlines()[0])
            mend_line(cursor)
        elif simple:
            self._paste(cursor, read_paste(text, None), text)
        else:

            def work() -> Callable[[], None]:
                pasted = read_paste(text, html or None)
                return lambda: self._paste(cursor, pasted, text)

            self._start("Reading what you pasted…", work)

    def shut_down(self) -> None:
        self.runner.shut_down()
        self._reader.close()

    def _paste(self, cursor: QTextCursor, pasted: Document, text: str) -> None:
        if len(pasted.blocks) == 1 and cursor.block().text():
            pasted = _as_words(pasted, text)
        if pasted.blocks or pasted.left_out:
            self._document.paste(cursor, pasted)

    def _announce(self, prepared: Prepared, draft: Path | None = None) -> Callable[[], None]:
        return lambda: self.ready.emit(prepared, draft)

    def _start(
        self,
        doing: str,
        work: Callable[[], Callable[[], None]],
        stop: Callable[[], None] | None = None,
    ) -> None:
        """`work` runs in the background, and gives what is left for the interface thread."""

        def run(job: Job) -> Callable[[], None]:
            job.report(0, 0, doing)
            return work()

        self.runner.start(run, stop=stop)

    def _finish(self, last_step: Callable[[], None]) -> None:
        last_step()


def _as_words(pasted: Document, text: str) -> Document:
    """Words pasted into a line take on that line's style, and keep the spaces around them."""
    block = pasted.blocks[0]
    lead, trail = " " * text.startswith(" "), " " * text.endswith(" ")
    bold = tuple(span.shifted(len(lead)) for span in block.bold)
    return Document((Block(lead + block.text + trail, bold=bold),), left_out=pasted.left_out)
