"""Small widgets, layouts and actions that every tab shares. Text given to them stays plain text."""

import html
from collections.abc import Callable
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QFocusEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from healthread.gui.jobs import Runner
from healthread.gui.theme import icon

Role = Literal["", "title", "heading", "strong", "muted", "note", "caption"]
Tone = Literal["", "good", "warning", "bad"]
BannerAction = tuple[str, Callable[[], object]]
Item = QWidget | QLayout | None
Box = TypeVar("Box", bound=QBoxLayout)

STRETCH = None
NO_VALUE = "–"
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
Keys = QKeySequence.StandardKey | str


def label(text: str = "", role: Role = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def button(
    text: str, on_click: Callable[[], object], role: Literal["", "primary", "link"] = ""
) -> QPushButton:
    """A push button. Pass a user's words through `literal` first."""
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    if role == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def icon_button(icon_name: str, name: str, on_click: Callable[[], object]) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(icon_name))
    widget.setAccessibleName(name)
    widget.setToolTip(name)
    widget.clicked.connect(lambda: on_click())
    return widget


def menu_button(text: str, menu: QMenu) -> QPushButton:
    widget = QPushButton(text)
    widget.setObjectName("menu")
    widget.setAutoDefault(False)
    widget.setMenu(menu)
    return widget


def divider() -> QFrame:
    line = QFrame()
    line.setObjectName("divider")
    line.setFixedHeight(1)
    return line


def literal(text: str) -> str:
    """Text for a button, tab or menu, where a lone & would become a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Text for a tooltip: wrapped, and never read as markup."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def set_tone(widget: QWidget, tone: Tone) -> None:
    """Colour a label or a banner. Its words must say the same as the colour."""
    if (widget.property("tone") or "") != tone:
        _restyle(widget, "tone", tone)


def _restyle(widget: QWidget, name: str, value: object) -> None:
    """The style sheet does not notice by itself that a property has changed."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def explain(widget: QWidget, text: str) -> None:
    """Make a number or control explain itself on hover, on focus and to a screen reader."""
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(text)
    if not widget.property("explained"):
        _restyle(widget, "explained", True)
        widget.installEventFilter(_TipOnFocus(widget))
        if widget.focusPolicy() is Qt.FocusPolicy.NoFocus:
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class _TipOnFocus(QObject):
    _BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and isinstance(watched, QWidget):
            if event.gotFocus() and event.reason() in self._BY_KEYBOARD:
                below = watched.mapToGlobal(watched.rect().bottomLeft())
                QToolTip.showText(below, watched.toolTip(), watched)
            elif event.lostFocus():
                QToolTip.hideText()
        return False


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    """Widgets and layouts side by side. `STRETCH` takes up the spare room."""
    return _fill(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin)


def _fill(box: Box, items: tuple[Item, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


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


class ElidedLabel(QLabel):
    """One line that ends in … instead of making the window wider."""

    def __init__(self, text: str = "", role: Role = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


class Card(QFrame):
    """A raised panel with an optional caption. Add to `body`."""

    def __init__(self, caption: str = "") -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(caption)
        self.body = column(margin=12)
        self.setLayout(self.body)
        if caption:
            self.body.addWidget(label(caption.upper(), "caption"))


class MoreSection(QWidget):
    """Expert options and rare numbers, folded away until asked for. Add to `body`."""

    toggled = Signal(bool)

    def __init__(self, title: str = "More") -> None:
        super().__init__()
        self.toggle = QToolButton()
        self.toggle.setObjectName("more")
        self.toggle.setText(title)
        self.toggle.setCheckable(True)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.toggled.connect(self._unfold)
        self.body = column()
        self._content = panel(self.body)
        self.setLayout(column(row(self.toggle, STRETCH), self._content, spacing=4))
        self._unfold(False)

    def _unfold(self, unfolded: bool) -> None:
        self.toggle.setIcon(icon("down" if unfolded else "right"))
        self._content.setVisible(unfolded)
        self.toggled.emit(unfolded)


class Banner(QFrame):
    """A message in the page that does not stop the user. It is hidden until it has one."""

    def __init__(self, *, closable: bool = True) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._said = ""
        self.message = label(wrap=True)
        self._actions = row(spacing=2)
        layout = row(self.message, self._actions, spacing=4)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 5, 6, 5)
        if closable:
            layout.addWidget(icon_button("close", "Close this message", self.hide))
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, tone: Tone = "", *actions: BannerAction) -> None:
        """Show `text` with a link for each action. Empty text hides the banner."""
        self._said = text
        self.message.setText(text)
        self.setAccessibleName(text)
        set_tone(self, tone)
        empty_layout(self._actions)
        for name, on_click in actions:
            self._actions.addWidget(button(name, on_click, "link"))
        self.setVisible(bool(text))
        announce(self, text)

    def say_once(self, text: str, tone: Tone = "", *actions: BannerAction) -> None:
        """As `say`, but the same words are not announced again, nor shown again once closed."""
        if text != self._said:
            self.say(text, tone, *actions)

    def show_error(self, error: Exception) -> None:
        self.say(str(error), "bad")


def empty_layout(layout: QLayout) -> None:
    """Delete the widgets in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class ProgressRow(QWidget):
    """A progress bar with Cancel, which shows itself only while its runner is busy."""

    def __init__(self, runner: Runner, text: str = "Working…") -> None:
        super().__init__()
        self.status = ElidedLabel(text, "muted")
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", runner.cancel)
        self.setLayout(row(column(self.status, self.bar, spacing=4), self.cancel_button))
        runner.started.connect(self._begin)
        runner.progressed.connect(self._advance)
        runner.finished.connect(self.hide)
        self.hide()

    def _begin(self) -> None:
        self.bar.setRange(0, 0)
        self.show()

    def _advance(self, done: int, total: int, text: str) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        if text:
            self.status.setText(text)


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


def action(parent: QObject, name: str, run: Callable[[], object], *keys: Keys) -> QAction:
    """An action with all of the platform's shortcuts for each of `keys`."""
    made = QAction(name, parent)
    shortcuts = [
        shortcut
        for key in keys
        for shortcut in (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        )
    ]
    # The same shortcut twice is ambiguous to Qt, and then does nothing.
    made.setShortcuts(list({each.toString(): each for each in shortcuts}.values()))
    made.triggered.connect(lambda: run())
    return made


def announce(widget: QWidget, message: str) -> None:
    """Tell a screen reader of a change that happens away from the keyboard focus."""
    if message and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, message))


def shortened(text: str, letters: int) -> str:
    if len(text) <= letters:
        return text
    return (text[:letters].rpartition(" ")[0] or text[:letters]) + "…"


class Figure(QFrame):
    """A named number that explains itself, on one line with a short remark."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = label(name)
        self.remark = ElidedLabel(role="note")
        self.remark.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.value = label(NO_VALUE, "strong")
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.value.setMinimumWidth(self.fontMetrics().horizontalAdvance("00.00"))
        layout = row(self.name, self.remark, self.value, spacing=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setAccessibleName(name)

    def show_value(self, value: str, remark: str, meaning: str, tone: Tone = "") -> None:
        self.value.setText(value)
        self.remark.setText(remark)
        set_tone(self.value, tone)
        self.setAccessibleName(f"{self.name.text()}: {value} {remark}".strip())
        explain(self, meaning)
