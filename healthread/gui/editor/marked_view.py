"""Marks, and the text view that draws them over its text.

They are never stored in the text, so a fresh analysis costs no layout work and no undo step.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QPainter,
    QPaintEvent,
    QPen,
    QTextBlock,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextEdit

from healthread.analysis.findings import Finding
from healthread.gui.editor.block_tracker import BlockTracker, Snapshot
from healthread.gui.editor.building import build_document
from healthread.gui.editor.offsets import shared_start, to_index, to_units
from healthread.gui.theme import colours
from healthread.text.edits import Place


class MarkStyle(Enum):
    """The looks of marks, in drawing order. Each has its own shape, so none depends on colour."""

    HARDEST = auto()  # a shaded band
    SKIPPED = auto()  # hatching
    KEYWORD = auto()  # a box
    TELLING = auto()  # a dashed line
    CHECK = auto()  # a dotted line
    NAME = auto()  # a faint wavy line
    TERM = auto()  # a wavy line
    SAFETY = auto()  # a double line


class Mark(NamedTuple):
    """A marked span, in code points within one block."""

    start: int
    end: int
    style: MarkStyle
    finding: Finding | None = None


class Marks(NamedTuple):
    """The marks of each block of `snapshot`, by the block's index."""

    snapshot: Snapshot
    by_block: Mapping[int, list[Mark]]

    def for_text(self, index: int | None, text: str) -> list[Mark]:
        """A block's marks. If its text was edited since, those clear of the edit move with it."""
        if index is None or index not in self.by_block:
            return []
        marks, old = self.by_block[index], self.snapshot.blocks[index].text
        if text == old:
            return marks
        head = shared_start(old, text)
        tail = len(old) - shared_start(old[head:][::-1], text[head:][::-1])
        shift = len(text) - len(old)
        return [mark for mark in marks if mark.end <= head] + [
            mark._replace(start=mark.start + shift, end=mark.end + shift)
            for mark in marks
            if mark.start >= tail
        ]


NO_MARKS = Marks(Snapshot((), (), -1), {})


def text_boxes(line: QTextBlock, text: str, start: int, end: int) -> Iterator[QRectF]:
    """One box for each row on screen that the span touches, relative to the block."""
    layout = line.layout()
    first, last = to_units(text, start), to_units(text, end)
    row = layout.lineForTextPosition(first)
    while row.isValid() and row.textStart() < last:
        left = row.cursorToX(max(first, row.textStart()))[0]  # type: ignore[index]
        right = row.cursorToX(min(last, row.textStart() + row.textLength()))[0]  # type: ignore[index]
        right = min(right, row.naturalTextRect().right())  # Not the space at which it wraps.
        yield QRectF(left, row.y(), right - left, row.height()).normalized()
        if row.lineNumber() + 1 >= layout.lineCount():
            return
        row = layout.lineAt(row.lineNumber() + 1)


def draw_marks(painter: QPainter, boxes: Iterable[tuple[MarkStyle, QRectF]]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for style, box in sorted(boxes, key=lambda each: each[0].value):
        _draw(painter, style, box)


def _draw(painter: QPainter, style: MarkStyle, box: QRectF) -> None:
    theme = colours()
    y = int(box.bottom() - box.height() * 0.07) + 0.5
    under = QLineF(box.left(), y, box.right(), y)
    match style:
        case MarkStyle.HARDEST:
            painter.fillRect(box, QColor(theme.warning_fill))
        case MarkStyle.SKIPPED:
            painter.fillRect(box, QBrush(QColor(theme.disabled), Qt.BrushStyle.BDiagPattern))
        case MarkStyle.KEYWORD:
            edge = QColor(theme.accent)
            edge.setAlphaF(0.22)
            painter.setPen(QPen(edge, 1))
            painter.setBrush(QColor(theme.accent_fill))
            painter.drawRoundedRect(QRectF(box.toRect()).adjusted(-0.5, 0.5, 0.5, -0.5), 3, 3)
        case MarkStyle.TELLING:
            painter.setPen(QPen(QColor(theme.accent), 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(under)
        case MarkStyle.CHECK:
            painter.setPen(
                QPen(QColor(theme.warning), 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap)
            )
            painter.drawLine(under.translated(0, -0.5))
        case MarkStyle.NAME:
            painter.setPen(QPen(QColor(theme.outline), 0.8))
            painter.drawPolyline(_wave(under))
        case MarkStyle.TERM:
            painter.setPen(QPen(QColor(theme.bad), 1.2))
            painter.drawPolyline(_wave(under))
        case MarkStyle.SAFETY:
            painter.setPen(QPen(QColor(theme.bad), 1.4))
            painter.drawLines([under.translated(0, -1), under.translated(0, 2)])


def _wave(line: QLineF) -> list[QPointF]:
    steps = max(round(line.dx() / 3), 2)
    step = line.dx() / steps
    return [QPointF(line.x1() + n * step, line.y1() + (-1) ** n * 1.2) for n in range(steps + 1)]


class MarkedView(QTextEdit):
    """A text view that knows where the analysed blocks are now, and draws their marks."""

    # The text or its structure changed. Not sent when a document is opened.
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.marks = NO_MARKS
        self.shown_styles = frozenset(MarkStyle)
        self.tracker = BlockTracker(build_document(()))
        self._adopt(self.tracker.document)
        self.cursorPositionChanged.connect(self._end_tint_once_left)

    def show_document(self, tracker: BlockTracker) -> None:
        """Take over a document, which may have been built on another thread."""
        old, self.tracker, self.marks = self.tracker, tracker, NO_MARKS
        old.document.contentsChange.disconnect(self._contents_changed)
        self.setExtraSelections([])
        tracker.document.setDefaultFont(old.document.defaultFont())
        tracker.document.setIndentWidth(old.document.indentWidth())
        self._adopt(tracker.document)
        old.document.deleteLater()

    def set_marks(self, marks: Marks) -> None:
        """`marks` must be those of the current snapshot."""
        self.marks = marks
        self.tracker.mark_analysed(marks.snapshot)
        self.viewport().update()

    def show_styles(self, styles: frozenset[MarkStyle]) -> None:
        self.shown_styles = styles
        self.viewport().update()

    def cursor_between(self, start: Place, end: Place) -> QTextCursor:
        cursor = QTextCursor(self.document())
        position = partial(self.tracker.position, self.marks.snapshot)
        cursor.setPosition(position(start))
        cursor.setPosition(position(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def cursor_place(self) -> Place:
        """Where the text cursor is. On a blank line, that is just before the next block."""
        cursor = self.textCursor()
        lines = self.marks.snapshot.lines
        index = bisect_left(lines, cursor.blockNumber())
        if lines[index : index + 1] != (cursor.blockNumber(),):
            return index, -1
        return index, to_index(cursor.block().text(), cursor.positionInBlock())

    def tint_span(self, span: QTextCursor) -> None:
        """Scroll to a span and tint it. It is not selected, so a stray key cannot replace it."""
        caret = QTextCursor(span)
        caret.setPosition(span.selectionStart())
        self.setTextCursor(caret)
        row = self.cursorRect(caret)
        height = self.viewport().height()
        if not height * 0.08 <= row.top() <= height * 0.6:
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + row.top() - height // 3)
        tint = QTextEdit.ExtraSelection()
        tint.cursor = span
        colour = QColor(colours().accent)
        colour.setAlphaF(0.22)
        tint.format.setBackground(colour)
        self.setExtraSelections([tint])

    def finding_at_cursor(self) -> Finding | None:
        cursor = self.textCursor()
        text = cursor.block().text()
        index = to_index(text, cursor.positionInBlock())
        marks = self._marks_of(cursor.block(), text)
        return _narrowest([mark for mark in marks if mark.start <= index <= mark.end])

    def finding_at(self, point: QPoint) -> Finding | None:
        cursor = self.cursorForPosition(point)
        line, text = cursor.block(), cursor.block().text()
        index = to_index(text, cursor.positionInBlock())
        return _narrowest(
            [
                mark
                for mark in self._marks_of(line, text)
                if mark.start <= index <= mark.end
                and any(box.contains(point) for box in self._boxes(line, text, mark))
            ]
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.marks.by_block:
            with QPainter(self.viewport()) as painter:
                draw_marks(painter, self.mark_boxes(event.rect()))
        super().paintEvent(event)

    def mark_boxes(self, area: QRect) -> Iterator[tuple[MarkStyle, QRectF]]:
        """The marks in or near a part of the viewport."""
        first, last = self._positions_in(area)
        line = self.document().findBlock(first)
        while line.isValid() and line.position() <= last:
            text = line.text()
            low = to_index(text, max(first - line.position(), 0))
            high = to_index(text, last - line.position())
            for mark in self._marks_of(line, text):
                if mark.end >= low and mark.start <= high:
                    seen = mark._replace(start=max(mark.start, low), end=min(mark.end, high))
                    for box in self._boxes(line, text, seen):
                        yield mark.style, box
            line = line.next()

    def _end_tint_once_left(self) -> None:
        here = self.textCursor().position()
        for tint in self.extraSelections():
            if not tint.cursor.selectionStart() <= here <= tint.cursor.selectionEnd():
                self.setExtraSelections([])

    def _positions_in(self, area: QRect) -> tuple[int, int]:
        reach = self.fontMetrics().height() * 2
        top = self.cursorForPosition(QPoint(0, area.top() - reach))
        bottom = self.cursorForPosition(QPoint(self.viewport().width(), area.bottom() + reach))
        # A table row's cells stand side by side, so all of it may be in view.
        if table := top.currentTable():
            top = table.rowStart(top)
        if table := bottom.currentTable():
            bottom = table.rowEnd(bottom)
        return top.position(), bottom.position()

    def _marks_of(self, line: QTextBlock, text: str) -> list[Mark]:
        marks = self.marks.for_text(self.tracker.origins[line.blockNumber()], text)
        return [mark for mark in marks if mark.style in self.shown_styles]

    def _boxes(self, line: QTextBlock, text: str, mark: Mark) -> Iterator[QRectF]:
        corner = self.document().documentLayout().blockBoundingRect(line).topLeft()
        x = corner.x() - self.horizontalScrollBar().value()
        y = corner.y() - self.verticalScrollBar().value()
        return (box.translated(x, y) for box in text_boxes(line, text, mark.start, mark.end))

    def _adopt(self, document: QTextDocument) -> None:
        document.setParent(self)
        self.setDocument(document)
        document.contentsChange.connect(self._contents_changed)

    def _contents_changed(self, position: int, removed: int, added: int) -> None:
        self.tracker.note_change(position, removed, added)
        self.edited.emit()


def _narrowest(marks: list[Mark]) -> Finding | None:
    findings = [mark.finding for mark in marks if mark.finding]
    return min(findings, key=lambda finding: finding.end - finding.start, default=None)
