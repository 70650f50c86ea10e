"""The widgets and helpers that several of the Train tab's pages and dialogs share."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialog,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from healthread.gui import dialogs
from healthread.gui.jobs import Job
from healthread.gui.plain_tables import make_plain
from healthread.gui.widgets import STRETCH, Item, button, column, label, row, tooltip
from healthread.processes.progress import Report, TimeLeft

_COLUMN_GAP = 28
_BAR_STEPS = 1000


class HeadedDialog(QDialog):
    """A dialog with a heading, a `body` to fill, and its buttons. No `action`: only Close."""

    def __init__(self, parent: QWidget, heading: str, action: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("healthread")
        self.setAccessibleName(heading)
        self.ok_button = button(action or "Close", self.accept, "primary")
        self.ok_button.setDefault(True)
        self.buttons = row(STRETCH, self.ok_button)
        if action:
            self.buttons.addWidget(button("Cancel", self.reject))
        self.body = column()
        layout = column(label(heading, "heading", wrap=True), self.body, self.buttons, margin=16)
        layout.setSpacing(12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setMinimumWidth(480)

    def fill(self, *items: Item) -> None:
        """Set the content, which comes before the buttons for the Tab key too."""
        self.body.addLayout(column(*items, spacing=10))
        tab_as_laid_out(self)


def tab_as_laid_out(widget: QWidget) -> None:
    """Qt's Tab key follows the order of making, which puts whatever is added later last."""
    for earlier, later in pairwise(_controls(widget)):
        QWidget.setTabOrder(earlier, later)


def _controls(part: QWidget | QLayout) -> Iterator[QWidget]:
    inside: list[QWidget | QLayout | None] = []
    if isinstance(part, QLayout):
        items = filter(None, map(part.itemAt, range(part.count())))
        inside = [item.widget() or item.layout() for item in items]
    elif isinstance(part, QTabWidget):
        inside = [part.tabBar(), *map(part.widget, range(part.count()))]
    elif isinstance(part, QSplitter):
        inside = list(map(part.widget, range(part.count())))
    elif isinstance(part, QScrollArea):
        inside = [part.widget()]
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    else:
        inside = [part.layout()]
    for each in inside:
        if each is not None:
            yield from _controls(each)


def ask_text(parent: QWidget, heading: str, current: str, action: str) -> str | None:
    dialog = HeadedDialog(parent, heading, action)
    field = QLineEdit(current)
    field.setAccessibleName(heading)
    field.selectAll()
    dialog.fill(field)
    field.setFocus()
    return " ".join(field.text().split()) if dialogs.run_dialog(dialog) else None


def refuse_choice(box: QComboBox, index: int, reason: str | None) -> None:
    """Disable one choice of a list and say why, or enable it again."""
    model = box.model()
    assert isinstance(model, QStandardItemModel)
    model.item(index).setEnabled(not reason)
    model.item(index).setToolTip(tooltip(reason or ""))
    model.item(index).setAccessibleDescription(reason or "")


def with_time_left(job: Job) -> Report:
    describe = TimeLeft().describe
    return lambda share, text: job.report(
        int(share * _BAR_STEPS), _BAR_STEPS, describe(share, text)
    )


def fit_height(table: QTableView, most_rows: int) -> None:
    """As tall as its rows, so that the page scrolls and the table need not."""
    table.ensurePolished()
    table.horizontalHeader().ensurePolished()
    rows = min(table.model().rowCount(), most_rows) * table.verticalHeader().defaultSectionSize()
    table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows + 4)


def text_table(name: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> QTableWidget:
    """A small table of ready-made text. Its last column takes the spare width."""
    table = QTableWidget(len(rows), len(header))
    make_plain(table, name)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    table.setHorizontalHeaderLabels(list(header))
    for row_number, cells in enumerate(rows):
        for column_number, text in enumerate(cells):
            item = QTableWidgetItem(text)
            item.setToolTip(tooltip(text) if len(text) > 30 else "")
            table.setItem(row_number, column_number, item)
    columns = table.horizontalHeader()
    columns.setMaximumSectionSize(280)
    table.ensurePolished()
    table.resizeColumnsToContents()
    for number in range(len(header)):
        columns.resizeSection(number, columns.sectionSize(number) + _COLUMN_GAP)
    columns.setStretchLastSection(True)
    fit_height(table, 30)
    return table
