"""The Library tab's tables: that of the handouts, and the view of any SummaryTable."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTableView

from healthread.gui.plain_tables import TOP, Index, Role, alignment, make_plain
from healthread.gui.settings import Settings
from healthread.gui.theme import colours
from healthread.gui.widgets import tooltip
from healthread.library.handouts import Handout, Standing
from healthread.library.listing import COLUMNS, HandoutColumn, HandoutListing
from healthread.library.summary_table import SummaryTable, cell_text

NAMES = list(COLUMNS)
_USUAL = ("rank", "name", "result", "trouble", "grade", "level", "owner", "status", "review")
_WIDTHS = {
    "rank": "0,000",
    "result": Standing.FAILED.value,
    "trouble": "Sentences, words",
    "level": "Professional",
    "owner": "Wide owner",
    "status": "Not reviewed",
    "review": "28 May 2028",
    **dict.fromkeys(("folder", "topics"), "x" * 20),
    **dict.fromkeys(("name", "title", "keywords", "reason", "warnings", "source"), "x" * 32),
}
_TIPS = {"name": "source", "folder": "source", "result": "reason", "trouble": "reason"}
# Qt asks for each role of each cell, and comparing plain numbers is far quicker than enums.
_DISPLAY, _TIP, _ALIGN, _COLOUR = map(
    int, (Role.DisplayRole, Role.ToolTipRole, Role.TextAlignmentRole, Role.ForegroundRole)
)
_WIDEST = 340


class _RowTable(QTableView):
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


class SummaryTableView(_RowTable):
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


class HandoutRows(NamedTuple):
    """The handouts to show, in order, and the row of each by its id."""

    listing: HandoutListing
    handouts: Sequence[Handout]
    places: Mapping[int, int]


class _HandoutModel(QAbstractTableModel):
    listing = HandoutListing((), None)
    rows: Sequence[Handout] = ()
    sorted_by, descending = "rank", False

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(NAMES)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP, _ALIGN, _COLOUR):
            return None
        handout, name = self.rows[index.row()], NAMES[index.column()]
        if role == _DISPLAY:
            stale = name == "result" and self.listing.is_stale(handout)
            return "Out of date" if stale else COLUMNS[name].text(self.listing, handout)
        if role == _ALIGN:
            return alignment(COLUMNS[name].is_numeric)
        if role == _TIP:
            return tooltip(COLUMNS[_TIPS.get(name, name)].text(self.listing, handout))
        colour = self._colour(name, handout)
        return QColor(colour) if colour else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        column = COLUMNS[NAMES[section]]
        if role == _ALIGN:
            return alignment(column.is_numeric)
        if role == _DISPLAY:
            is_sorted = NAMES[section] == self.sorted_by
            return (
                f"{column.title} {'↓' if self.descending else '↑'}" if is_sorted else column.title
            )
        return tooltip(column.meaning) if role == _TIP else None

    def _colour(self, name: str, handout: Handout) -> str:
        theme = colours()
        if name == "result" and not self.listing.is_stale(handout):
            tones = {Standing.MEETS: theme.good, Standing.MISSES: theme.bad}
            waiting = handout.standing is Standing.WAITING
            return tones.get(handout.standing, theme.muted if waiting else theme.warning)
        if name == "review" and handout.is_due(date.today().isoformat()):
            return theme.bad
        return theme.muted if self.listing.is_stale(handout) else ""


class HandoutTable(_RowTable):
    """The table of handouts, whose selection follows them through every sort, filter and scan.

    Its rows are sorted and filtered elsewhere, in the background.
    """

    chosen_changed = Signal()
    order_changed = Signal()

    def __init__(self, settings: Settings) -> None:
        self._model = _HandoutModel()
        super().__init__("Handouts", self._model)
        self.setAccessibleDescription("Enter opens the handout in Write.")
        self._settings = settings
        self._places: Mapping[int, int] = {}
        self._refilling = False
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.sectionClicked.connect(lambda column: self.sort_by(NAMES[column]))
        shown = settings.layout.get("library_columns", " ".join(_USUAL)).split()
        for column, name in enumerate(NAMES):
            words = (COLUMNS[name].title + " ↑ ", _WIDTHS.get(name, ""))
            self.setColumnWidth(column, max(map(self.fontMetrics().horizontalAdvance, words)) + 16)
            self.setColumnHidden(column, name not in ("name", *shown))
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    @property
    def rows(self) -> Sequence[Handout]:
        return self._model.rows

    @property
    def order(self) -> tuple[HandoutColumn, bool]:
        """The column to sort by, and whether downwards."""
        return COLUMNS[self._model.sorted_by], self._model.descending

    @property
    def chosen(self) -> list[Handout]:
        selection = self.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        ranges = sorted({(part.top(), part.bottom()) for part in parts})
        return [handout for top, bottom in ranges for handout in self.rows[top : bottom + 1]]

    def show_rows(self, rows: HandoutRows) -> None:
        chosen = [handout.id for handout in self.chosen]
        current = self.currentIndex()
        current_id = self.rows[current.row()].id if current.isValid() else 0
        scrolled = self.verticalScrollBar().value()
        self._refilling = True
        self._model.beginResetModel()
        self._model.listing, self._model.rows, self._places = rows
        self._model.endResetModel()
        self._select(chosen, current_id)
        self.verticalScrollBar().setValue(scrolled)
        self._refilling = False
        self.chosen_changed.emit()

    def choose(self, document: int) -> bool:
        """False if the table does not show it."""
        if document in self._places:
            self._select([document], document)
            self.scrollTo(self.currentIndex())
        return document in self._places

    def sort_by(self, name: str) -> None:
        """Sort by a column, or the other way if it is sorted by that column already."""
        model = self._model
        model.sorted_by, model.descending = name, name == model.sorted_by and not model.descending
        model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(NAMES) - 1)
        self.scrollToTop()
        self.order_changed.emit()

    def show_column(self, name: str, shown: bool = True) -> None:
        self.setColumnHidden(NAMES.index(name), not shown)
        self._settings.remember("library_columns", " ".join(self._shown_columns()))
        self._widen_names()

    def fill_view_menu(self, menu: QMenu) -> None:
        menu.clear()
        shown = self._shown_columns()
        menu.addAction("Sort by").setEnabled(False)
        for name in shown:
            menu.addAction(COLUMNS[name].title, partial(self.sort_by, name))
        menu.addSeparator()
        columns = menu.addMenu("&Columns")
        for name, column in COLUMNS.items():
            switch = columns.addAction(column.title, partial(self._flip_column, name))
            switch.setCheckable(True)
            switch.setChecked(name in shown)
            switch.setEnabled(name != "name")

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._widen_names()

    def _flip_column(self, name: str) -> None:
        self.show_column(name, self.isColumnHidden(NAMES.index(name)))

    def _shown_columns(self) -> list[str]:
        return [name for column, name in enumerate(NAMES) if not self.isColumnHidden(column)]

    def _widen_names(self) -> None:
        column = NAMES.index("name")
        others = self.horizontalHeader().length() - self.columnWidth(column)
        least = self.fontMetrics().horizontalAdvance("x" * 24)
        self.setColumnWidth(column, max(self.viewport().width() - others, least))

    def _selection_changed(self) -> None:
        if not self._refilling:
            self.chosen_changed.emit()

    def _select(self, documents: Collection[int], current: int) -> None:
        rows = sorted(self._places[each] for each in documents if each in self._places)
        selection, index = QItemSelection(), self._model.index
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            together = [row for _, row in run]
            selection.select(index(together[0], 0), index(together[-1], len(NAMES) - 1))
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flag.ClearAndSelect)
        if rows:
            row = self._places.get(current, rows[0])
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(index(row, NAMES.index("name")), flag.NoUpdate)
            self.setAutoScroll(True)
