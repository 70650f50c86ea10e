"""Saving. Neither an original nor someone else's changes are written over unasked."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from healthread.documents.document import FileType
from healthread.documents.source import Source
from healthread.gui import dialogs
from healthread.gui.jobs import Job, Runner
from healthread.gui.session import Session
from healthread.gui.sources import local_path
from healthread.gui.write.open_document import OpenDocument, file_stamp
from healthread.gui.write.wording import shortened

KINDS = {".html": "Web page", ".docx": "Word document", ".md": "Markdown", ".txt": "Plain text"}
_USUAL_SUFFIX = {
    FileType.HTML: ".html",
    FileType.MHTML: ".html",
    FileType.MARKDOWN: ".md",
    FileType.PDF: ".docx",
    FileType.DOCX: ".docx",
    FileType.RTF: ".docx",
}
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*.]+')
_COPY, _REPLACE = "Save a copy…", "Replace it"

Then = Callable[[], None] | None


class Saver(QObject):
    """Each save takes `then`, which is handed on only if the text reached the disk."""

    # The path, and what was to follow.
    saved = Signal(object, object)

    def __init__(self, session: Session, document: OpenDocument) -> None:
        super().__init__(document)
        self._session, self._document = session, document
        self._then: Then = None
        self.runner = Runner(self)
        self.runner.succeeded.connect(lambda last_step: last_step())
        self.runner.failed.connect(self._failed)

    def save(self, then: Then = None) -> None:
        path = local_path(self._document.source)
        if self.runner.busy:
            self._then = then or self._then
        elif path is None or path.suffix.lower() not in KINDS:
            self.save_as(then)
        elif (answer := self._ask_to_replace(path)) == _REPLACE:
            self._write(path, then)
        elif answer == _COPY:
            self.save_as(then)

    def save_as(self, then: Then = None) -> None:
        editor, settings = self._document.editor, self._session.settings
        path = dialogs.choose_target(editor, settings, "Save as", self._suggested_name(), KINDS)
        if path is None:
            return
        answer = self._ask_to_replace(path) if self._is_source(path) else _REPLACE
        if answer == _REPLACE:
            self._write(path, then)
        elif answer == _COPY:
            self.save_as(then)

    def _ask_to_replace(self, path: Path) -> str | None:
        document, stamp = self._document, file_stamp(str(path))
        if stamp and stamp != document.stamp:
            headline = f"{path.name} was changed by someone else"
            detail = "If you replace it, their changes will be lost."
        elif stamp and document.saved_path is None:
            headline = f"Keep the original {path.name}?"
            detail = "If you replace it, the file will hold only the text that you see here."
            if document.opened.file_type not in (FileType.TEXT, FileType.MARKDOWN):
                detail += " Any pictures, links and page design in it will be lost."
        else:
            return _REPLACE
        return dialogs.ask(document.editor, headline, detail, _COPY, _REPLACE)

    def _is_source(self, path: Path) -> bool:
        with suppress(OSError):
            return bool(source := local_path(self._document.source)) and path.samefile(source or "")
        return False

    def _suggested_name(self) -> str:
        document = self._document
        suffix = _USUAL_SUFFIX.get(document.opened.file_type)
        if document.saved_path:
            return str(document.saved_path)
        if path := local_path(document.source):
            return str(path.with_name(f"{path.stem} (edited){suffix or '.txt'}"))
        blocks = document.current().blocks
        words = _UNSAFE_IN_A_NAME.sub(
            " ", document.opened.title or (blocks[0].text if blocks else "")
        )
        name = shortened(" ".join(words.split()), 50).rstrip("…")
        return f"{name or 'Untitled'}{suffix or '.html'}"

    def _write(self, path: Path, then: Then) -> None:
        self.runner.shut_down()  # An earlier save must not land on top of this one.
        self._then = then
        document, text = self._document, self._document.current()

        def work(_: Job) -> Callable[[], None]:
            from healthread.documents.writing import save_document

            save_document(text, path)
            stamp = file_stamp(str(path))

            def finish() -> None:
                earlier = document.source
                document.note_saved(path, text, stamp)
                self._session.document_saved.emit(earlier, str(path))
                self._session.saved_in_write.emit(Source.stored(earlier), Source.given(path))
                self.saved.emit(path, self._then)

            return finish

        self.runner.start(work)

    def _failed(self, message: str) -> None:
        detail = f"{message}\n\nYour text is still here."
        if dialogs.ask(self._document.editor, "Not saved", detail, "Save somewhere else…"):
            self.save_as(self._then)
