"""Layouts, and the plain containers that hold them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

# A width for all four sides, or those of the left, top, right and bottom.
Margin = int | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)

STRETCH = None


class _Growing(NamedTuple):
    part: QWidget | QLayout
    share: int


Part = QWidget | QLayout | _Growing | None


def grow(part: QWidget | QLayout, share: int = 1) -> Part:
    """A part of a row or column that takes this share of the spare room."""
    return _Growing(part, share)


def row(*parts: Part, spacing: int = 8, margin: Margin = 0) -> QHBoxLayout:
    """Widgets and layouts side by side. `STRETCH` is an empty part that takes up spare room."""
    return _new_box(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: Margin = 0) -> QVBoxLayout:
    return _new_box(QVBoxLayout(), parts, spacing, margin)


def _new_box(box: Box, parts: Sequence[Part], spacing: int, margin: Margin) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    add_parts(box, *parts)
    return box


def add_parts(box: QBoxLayout, *parts: Part) -> None:
    for each in parts:
        part, share = each if isinstance(each, _Growing) else (each, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        else:
            box.addWidget(part, share)


def empty_layout(layout: QLayout) -> None:
    """Delete the widgets in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    """Labelled controls. Each label is also its control's accessible name."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    for name, control in rows:
        control.setAccessibleName(name.replace("&", ""))
        layout.addRow(name, control)
    return layout


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    """Let `content` scroll when the window is too small for it."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setObjectName("scrolled")
    area.setWidget(content)
    return area


def tabbed(name: str, pages: Mapping[str, QWidget], gap: int = 0) -> QTabWidget:
    """Pages by their titles. `gap` is the room to leave under the tabs."""
    widget = QTabWidget()
    widget.tabBar().setAccessibleName(name)
    for title, page in pages.items():
        widget.addTab(panel(column(page, margin=(0, gap, 0, 0))) if gap else page, title)
    return widget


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


class FlowLayout(QLayout):
    """A row of widgets that wraps onto more lines when it runs out of room."""

    def __init__(self, spacing: int) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return self._items[0].sizeHint() if self._items else QSize()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in zip(self._items, self._places(area.width()), strict=True):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        places: list[QRect] = []
        corner = QPoint()
        for item in self._items:
            size = item.sizeHint()
            if corner.x() and corner.x() + size.width() > width:
                corner = QPoint(0, places[-1].bottom() + 1 + self.spacing())
            places.append(QRect(corner, size))
            corner = corner + QPoint(size.width() + self.spacing(), 0)
        return places
