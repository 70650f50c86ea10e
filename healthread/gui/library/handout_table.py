"""The table of handouts. Its rows are sorted and filtered elsewhere, in the background."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QMenu

from healthread.gui.library.library_tables import RowTable
from healthread.gui.settings import Settings
from healthread.gui.table_views import TOP, Index, Role, alignment
from healthread.gui.theme import colours
from healthread.gui.widgets import tooltip
from healthread.library.handouts import Handout, Standing
from healthread.library.listing import COLUMNS, HandoutColumn, HandoutListing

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


class HandoutTable(RowTable):
    """The table of handouts, whose selection follows them through every sort, filter and scan."""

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
