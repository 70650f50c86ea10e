"""Replace all, with each sentence shown before anything changes."""

import html

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from healthread.analysis.findings import Finding
from healthread.gui.editor.offsets import shared_start
from healthread.gui.theme import colours
from healthread.gui.widgets import STRETCH, button, column, label, row
from healthread.gui.write.live import Result
from healthread.gui.write.wording import quoted
from healthread.rewriting.fixes import Preview, replacements_for_all
from healthread.text.edits import Edit
from healthread.text.messages import plural

_MARKED_UP = Qt.ItemDataRole.UserRole
_CONTEXT_LETTERS = 220
_TICK_WIDTH = 30

Index = QModelIndex | QPersistentModelIndex


class ReplaceAllDialog(QDialog):
    def __init__(self, parent: QWidget, result: Result, finding: Finding) -> None:
        super().__init__(parent)
        self.setWindowTitle("Replace all")
        self._result, self._finding = result, finding
        self._previews: list[Preview] = []
        self.choice = QComboBox()
        self.choice.setAccessibleName("Replace with")
        self.choice.addItems(finding.wordings)
        self.choice.currentIndexChanged.connect(self._show_previews)
        self.sentences = QListWidget()
        self.sentences.setAccessibleName("The sentences as they will read")
        self.sentences.setItemDelegate(_SentenceDelegate(self.sentences))
        self.sentences.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.sentences.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.sentences.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.sentences.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sentences.itemChanged.connect(self._count)
        self.confirm = button("", self.accept, "primary")
        self.confirm.setDefault(True)
        heading = label(f"Replace “{quoted(result, finding)}” with", "heading")
        hint = label("Read each sentence. Untick any that should stay as it is.", "muted")
        answers = row(STRETCH, self.confirm, button("Cancel", self.reject))
        top = row(heading, self.choice, STRETCH)
        self.setLayout(column(top, hint, self.sentences, answers, spacing=10, margin=16))
        self.resize(680, 440)
        self._show_previews(0)
        self.sentences.setFocus()

    def chosen_edits(self) -> list[Edit]:
        return [
            preview.edit
            for index, preview in enumerate(self._previews)
            if self.sentences.item(index).checkState() is Qt.CheckState.Checked
        ]

    def _show_previews(self, choice: int) -> None:
        ticks = [self.sentences.item(n).checkState() for n in range(self.sentences.count())]
        self._previews = replacements_for_all(self._result.analysis, self._finding, choice)
        self.sentences.clear()
        for index, preview in enumerate(self._previews):
            head, old, new, tail = _split(preview)
            item = QListWidgetItem()
            item.setData(Qt.ItemDataRole.AccessibleTextRole, head + new + tail)
            item.setData(_MARKED_UP, _marked_up(head, old, new, tail))
            item.setCheckState(ticks[index] if ticks else Qt.CheckState.Checked)
            self.sentences.addItem(item)
        self._count()

    def _count(self) -> None:
        count = len(self.chosen_edits())
        self.confirm.setText(f"Replace in {plural(count, 'place')}")
        self.confirm.setEnabled(bool(count))


def _split(preview: Preview) -> tuple[str, str, str, str]:
    """The words before the change, the old words, the new words and the words after."""
    edit, before, after = preview
    start = after.rfind(edit.text, 0, shared_start(before, after) + len(edit.text))
    head, tail = after[:start], after[start + len(edit.text) :]
    old = before[start : start + edit.end - edit.start]
    head = "…" + head[-_CONTEXT_LETTERS:] if len(head) > _CONTEXT_LETTERS else head
    tail = tail[:_CONTEXT_LETTERS] + "…" if len(tail) > _CONTEXT_LETTERS else tail
    return head, old, edit.text, tail


def _marked_up(*parts: str) -> str:
    head, old, new, tail = map(html.escape, parts)
    theme = colours()
    removed = f'<s style="color:{theme.bad}">{old}</s>'
    added = f'<b style="color:{theme.good}">{new}</b>'
    return f'<span style="color:{theme.text}">{head}{removed} {added}{tail}</span>'


class _SentenceDelegate(QStyledItemDelegate):
    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self.initStyleOption(option, index)
        self._view.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, option, painter, self._view
        )
        painter.save()
        painter.translate(option.rect.left() + _TICK_WIDTH, option.rect.top())
        self._page(index).drawContents(painter)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._page(index).size().toSize()

    def _page(self, index: Index) -> QTextDocument:
        page = QTextDocument()
        page.setDocumentMargin(7)
        page.setHtml(index.data(_MARKED_UP))
        page.setTextWidth(self._view.viewport().width() - _TICK_WIDTH)
        return page
