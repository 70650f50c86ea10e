"""`FindBar`: the bar above a text that finds words in it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QTextEdit, QWidget

from healthread.gui.editor.offsets import to_index
from healthread.gui.layouts import row
from healthread.gui.widgets import ENTER_KEYS, announce, icon_button, label, set_tone


class FindBar(QWidget):
    """A bar above a text view that finds words in it."""

    def __init__(self, editor: QTextEdit) -> None:
        super().__init__()
        self._editor = editor
        self.query = QLineEdit(placeholderText="Find")
        self.query.setAccessibleName("Find")
        self.query.textEdited.connect(self._find_as_typed)
        self.outcome = label(role="muted")
        buttons = (
            icon_button("up", "Find previous", self.find_previous),
            icon_button("down", "Find next", self.find_next),
            icon_button("close", "Close find", self._close),
        )
        self.setLayout(row(self.query, self.outcome, *buttons, spacing=4, margin=(8, 4, 8, 4)))
        self.hide()

    def open(self) -> None:
        selected = self._editor.textCursor().selectedText()
        if selected and "\u2029" not in selected:
            self.query.setText(selected)
        self.show()
        self.query.selectAll()
        self.query.setFocus()

    def find_next(self) -> None:
        self._find(self._editor.textCursor(), backward=False)

    def find_previous(self) -> None:
        self._find(self._editor.textCursor(), backward=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in ENTER_KEYS:
            backward = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._find(self._editor.textCursor(), backward)
        else:
            super().keyPressEvent(event)

    def _find_as_typed(self) -> None:
        cursor = self._editor.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self._editor.setTextCursor(cursor)
        self.outcome.clear()
        if self.query.text():
            self._find(cursor, backward=False)

    def _find(self, start: QTextCursor, backward: bool) -> None:
        wanted, document = self.query.text(), self._editor.document()
        if not wanted:
            self.open()
            return
        flags = QTextDocument.FindFlag.FindBackward if backward else QTextDocument.FindFlag(0)
        found = document.find(wanted, start, flags)
        if found.isNull():
            found = document.find(wanted, document.characterCount() - 1 if backward else 0, flags)
        set_tone(self.outcome, "bad" if found.isNull() else "")
        if found.isNull():
            self.outcome.setText("Not found")
            self.show()
        else:
            self.outcome.setText(_place_among_matches(found, wanted))
            self._editor.setTextCursor(found)
        announce(self, self.outcome.text())

    def _close(self) -> None:
        self.hide()
        self._editor.setFocus()


def _place_among_matches(found: QTextCursor, wanted: str) -> str:
    text, wanted = found.document().toPlainText(), wanted.lower()
    start = to_index(text, found.selectionStart())
    before = text[:start].lower().count(wanted)
    return f"{before + 1:,} of {before + max(text[start:].lower().count(wanted), 1):,}"
