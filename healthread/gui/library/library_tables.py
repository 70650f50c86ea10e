"""The table widgets that the Library tab's pages share."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from healthread.gui.table_views import TOP, Index, Role, alignment, make_plain
from healthread.gui.widgets import tooltip
from healthread.library.summary_table import SummaryTable, cell_text

_WIDEST = 340


class RowTable(QTableView):
    """A table with rows of one height. A double click or Enter gives `row_chosen`."""

    row_chosen = Signal(int)

    def __init__(self, name: str, model: QAbstractItemModel) -> None:
        super().__init__()
        model.setParent(self)
        self.setModel(model)
        make_plain(self, name)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.doubleClicked.connect(lambda index: self.row_chosen.emit(index.row()))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Holds the interpreter lock throughout. Otherwise each cell queues for it behind a job."""
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.row_chosen.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)


class _SummaryModel(QAbstractTableModel):
    table = SummaryTable("", "", (), ())

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.table.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return alignment(self.table.is_numeric(index.column()))
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = cell_text(self.table.rows[index.row()][index.column()])
        return text if role == Role.DisplayRole else tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.table.header):
            return None
        if role == Role.TextAlignmentRole:
            return alignment(self.table.is_numeric(section))
        return self.table.header[section] if role == Role.DisplayRole else None


class SummaryTableView(RowTable):
    """The view of a SummaryTable. With `most_rows` it is as tall as its rows, up to that many.

    Spare room goes to `wide_column`, or without one to all the columns alike.
    """

    def __init__(self, name: str, most_rows: int = 0, wide_column: int | None = None) -> None:
        self._model = _SummaryModel()
        super().__init__(name, self._model)
        self._most_rows, self._wide_column = most_rows, wide_column
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._natural_widths: list[int] = []

    @property
    def table(self) -> SummaryTable:
        return self._model.table

    def show_table(self, table: SummaryTable) -> None:
        if table == self.table:  # Keep the user's place.
            return
        self._model.beginResetModel()
        self._model.table = table
        self._model.endResetModel()
        self.setAccessibleDescription(table.note)
        self._natural_widths = [
            min(max(self.sizeHintForColumn(n), self.horizontalHeader().sectionSizeHint(n)), _WIDEST)
            for n in range(len(table.header))
        ]
        self._fit()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """The wide column, or else the first, gives way before the table must scroll."""
        if not (widths := list(self._natural_widths)):
            return
        spare, wide = self.viewport().width() - sum(widths), self._wide_column or 0
        if spare > 0 and self._wide_column is None:
            widths = [width + spare // len(widths) for width in widths]
        else:
            widths[wide] = max(widths[wide] + spare, min(widths[wide], _WIDEST // 3))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        if self._most_rows:
            rows = min(max(len(self.table.rows), 1), self._most_rows)
            scrolls = sum(widths) > self.viewport().width()
            bar = self.horizontalScrollBar().sizeHint().height() if scrolls else 0
            edges = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth() + bar
            self.setFixedHeight(rows * self.verticalHeader().defaultSectionSize() + edges)
