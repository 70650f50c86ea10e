"""Read-only tables: the look that all of them share, and `LineTable`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from healthread.gui.widgets import ENTER_KEYS, tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_DISPLAY = Role.DisplayRole.value
_TOOLTIP = Role.ToolTipRole.value


def alignment(is_numeric: bool) -> Qt.AlignmentFlag:
    return _RIGHT if is_numeric else _LEFT


def make_plain(table: QTableView, name: str) -> None:
    """Rows of one height that are only read, and that the Tab key leaves. Set the model first."""
    table.setAccessibleName(name)
    table.setStyleSheet("QTableView::item { padding: 0 3px; }")
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)
    table.setShowGrid(False)
    table.setCornerButtonEnabled(False)
    rows, columns = table.verticalHeader(), table.horizontalHeader()
    rows.hide()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setDefaultSectionSize(table.fontMetrics().height() + 9)
    columns.setHighlightSections(False)
    columns.setDefaultAlignment(_LEFT)
    # With the table's own selection, each repaint of the header asks about every chosen row.
    columns.setSelectionModel(QItemSelectionModel(table.model(), table))


class TableLine(NamedTuple):
    """One row's cells, and its tooltip."""

    cells: tuple[str, ...]
    tip: str = ""


class _Lines(QAbstractTableModel):
    def __init__(self, parent: QTableView, titles: Sequence[str]) -> None:
        super().__init__(parent)
        self._titles = titles
        self._count = 0
        self._line: Callable[[int], TableLine] = lambda _: TableLine(())

    def show(self, count: int, line: Callable[[int], TableLine]) -> None:
        """Rows come and go at the end, so that the scroll position and the selection stay."""
        if count < self._count:
            self.beginRemoveRows(TOP, count, self._count - 1)
            self._count, self._line = count, line
            self.endRemoveRows()
        elif count > self._count:
            self.beginInsertRows(TOP, self._count, count - 1)
            self._count, self._line = count, line
            self.endInsertRows()
        self._line = line
        if count:
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(self._titles) - 1))

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self._titles)

    def headerData(self, section: int, side: Qt.Orientation, role: int = _DISPLAY) -> Any:
        is_title = role == _DISPLAY and side is Qt.Orientation.Horizontal
        return self._titles[section] if is_title else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self._line(index.row()).cells[index.column()]
        return tooltip(self._line(index.row()).tip) if role == _TOOLTIP else None


class LineTable(QTableView):
    """A table of text whose lines are made only when they are on screen.

    `columns` gives each title a width in letters. The last column takes what is left.
    """

    # A row that was reached with the arrow keys or the mouse.
    row_reached = Signal(int)
    # A row that was clicked, or on which Enter was pressed, and whether it was by keyboard.
    row_chosen = Signal(int, bool)

    def __init__(self, name: str, columns: dict[str, int]) -> None:
        super().__init__()
        self._lines = _Lines(self, list(columns))
        self._refreshing = False
        self.setModel(self._lines)
        make_plain(self, name)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setSectionsClickable(False)
        for index, letters in enumerate(columns.values()):
            self.setColumnWidth(index, letters * self.fontMetrics().horizontalAdvance("x"))
        self.clicked.connect(lambda index: self.row_chosen.emit(index.row(), False))

    def show_lines(self, count: int, line: Callable[[int], TableLine]) -> None:
        self._refreshing = True
        self._lines.show(count, line)
        self._refreshing = False

    def sizeHint(self) -> QSize:
        """It takes the room that it is given, and never makes a panel scroll."""
        return self.minimumSizeHint()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row() and not self._refreshing:
            self.row_reached.emit(current.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        choosing = event.key() in (*ENTER_KEYS, Qt.Key.Key_Space)
        if choosing and self.currentIndex().isValid():
            self.row_chosen.emit(self.currentIndex().row(), True)
        else:
            super().keyPressEvent(event)
