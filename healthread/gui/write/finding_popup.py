"""`FindingPopup`: the card beside a marked word, with why it is marked and what can be done."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsDropShadowEffect, QPushButton, QWidget

from healthread.analysis.findings import Finding
from healthread.gui.editor.editor import Editor
from healthread.gui.jobs import delayed
from healthread.gui.layouts import FlowLayout, column, empty_layout, grow, row
from healthread.gui.widgets import (
    ENTER_KEYS,
    ElidedLabel,
    announce,
    button,
    label,
    literal,
    shortened,
    show_text,
    tooltip,
)
from healthread.gui.write.finding_actions import FindingActions, is_about_a_term
from healthread.gui.write.live_analysis import LiveAnalysis, LiveResult
from healthread.reports.finding_text import full_advice, kind_name
from healthread.rewriting.fixes import explanation

HOVER_MS = 350
_WIDTH_IN_LETTERS = 58
_MOST_SUGGESTIONS = 4


class FindingPopup(QFrame):
    """The card for one finding.

    It opens on hover, or when the text cursor rests on a mark. Tab moves into it.
    """

    # A term whose entry the user wants to correct.
    edit_requested = Signal(str)

    def __init__(self, editor: Editor, live: LiveAnalysis, fixes: FindingActions) -> None:
        super().__init__(editor)
        self.setObjectName("popup")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        shadow = QGraphicsDropShadowEffect(self, blurRadius=18, color=QColor(0, 0, 0, 60))
        shadow.setOffset(0, 3)
        self.setGraphicsEffect(shadow)
        self._editor, self._live, self._fixes = editor, live, fixes
        self.finding: Finding | None = None
        self.buttons: list[QPushButton] = []
        self._pending: Finding | None = None
        self._by_hover = self._handed_over = False
        self._timer = delayed(self, HOVER_MS, self._settle)
        self._clicks = _ClickElsewhere(self)
        self._lay_out()
        self.hide()
        editor.installEventFilter(self)
        editor.viewport().installEventFilter(self)
        editor.edited.connect(self.close_card)
        editor.cursorPositionChanged.connect(self._cursor_moved)
        editor.verticalScrollBar().valueChanged.connect(self.close_card)
        live.updated.connect(self.close_card)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

    def open_card(self, finding: Finding, *, take_focus: bool = False) -> None:
        self._timer.stop()
        if not (result := self._live.current):
            return
        self.finding, self._by_hover = finding, False
        self._fill(result, finding)
        self._place(result, finding)
        self.show()
        self.raise_()
        # Only the window hears of a click on something that takes no focus.
        self.window().windowHandle().installEventFilter(self._clicks)
        if take_focus:
            self.buttons[0].setFocus(Qt.FocusReason.ShortcutFocusReason)
        announce(self, self.accessibleDescription())

    def hand_over_to_typing(self) -> None:
        """One Enter too many, on the way down Fix first, must not break the line."""
        self._editor.setFocus()
        self._handed_over = self.isVisible()

    def close_card(self) -> None:
        self._timer.stop()
        self._handed_over = False
        self.finding = self._pending = None
        if any(each.hasFocus() for each in (*self.buttons, self.edit_link)):
            self._editor.setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.MouseMove if isinstance(event, QMouseEvent):
                if watched is not self._editor and not event.buttons():
                    self._hover(self._editor.finding_at(event.position().toPoint()))
            case QEvent.Type.Leave if watched is self._editor:
                self._hover(None)
            case QEvent.Type.KeyPress if isinstance(event, QKeyEvent):
                return self._editor_key(event)
            case QEvent.Type.Resize:
                self.close_card()
        return False

    def enterEvent(self, event: QEvent) -> None:
        self._timer.stop()
        self._pending = self.finding

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key gets through to the text."""
        if event.key() == Qt.Key.Key_Escape:
            self.close_card()
        elif event.key() in ENTER_KEYS:
            focused = self.focusWidget()
            if isinstance(focused, QPushButton):
                focused.click()

    def focusNextPrevChild(self, forward: bool) -> bool:
        stops = [each for each in (*self.buttons, self.edit_link) if each.isVisible()]
        at = next((n for n, each in enumerate(stops) if each.hasFocus()), 0)
        stops[(at + (1 if forward else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def _editor_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self.close_card()
            self._editor.setExtraSelections([])
        elif event.key() == Qt.Key.Key_Tab and self.isVisible():
            self.buttons[0].setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return self._handed_over and event.key() in ENTER_KEYS

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if self.isVisible() and focused and not self._editor.isAncestorOf(focused):
            self.close_card()

    def _hover(self, finding: Finding | None) -> None:
        if finding != self._pending and (finding or self._by_hover):
            self._pending, self._by_hover = finding, True
            self._timer.start()

    def _cursor_moved(self) -> None:
        self.close_card()
        if self._live.current and not self._editor.textCursor().hasSelection():
            self._pending, self._by_hover = self._editor.finding_at_cursor(), False
            if self._pending and self._editor.hasFocus():
                self._timer.start()

    def _settle(self) -> None:
        if self._pending is None:
            self.close_card()
        elif self._pending != self.finding:
            by_hover = self._by_hover
            self.open_card(self._pending)
            self._by_hover = by_hover

    def _lay_out(self) -> None:
        self.title = ElidedLabel(role="heading")
        self.kind = label(role="caption")
        self.meaning = label(wrap=True)
        self.reason = label(role="muted", wrap=True)
        self.source = label(role="note", wrap=True)
        self.edit_link = button("Edit", self._edit, "link")
        self.edit_link.setAccessibleName("Edit this term in the word list")
        self._choices = FlowLayout(spacing=6)
        top, bottom = row(grow(self.title), self.kind), row(grow(self.source), self.edit_link)
        parts = (top, self.meaning, self.reason, self._choices, bottom)
        self._body = column(*parts, spacing=6, margin=12)
        self.setLayout(self._body)

    def _fill(self, result: LiveResult, finding: Finding) -> None:
        self.title.setText(result.quoted(finding))
        self.kind.setText(kind_name(finding).upper())
        lead = "A hint, from its parts: " if finding.hint else ""
        show_text(self.meaning, finding.explanation and lead + finding.explanation)
        self.reason.setText(finding.message)
        show_text(self.source, _source_note(result, finding) if is_about_a_term(finding) else "")
        self.edit_link.setVisible(is_about_a_term(finding))
        self.setAccessibleName(self.title.text())
        self.setAccessibleDescription(f"{self.title.text()}. {full_reason(finding)}")
        empty_layout(self._choices)
        self.buttons = []
        for choice, words in enumerate(finding.wordings[:_MOST_SUGGESTIONS]):
            replace = partial(self._fixes.replace, finding, choice)
            self._offer(literal(shortened(words, 44)), f"Replace with “{words}”", replace, True)
        places = next((len(fix.findings) for fix in result.groups if finding in fix.findings), 1)
        if finding.suggestions and places > 1:
            replace_all = partial(self._fixes.replace_all, finding)
            self._offer(f"Replace all {places}…", "See each sentence, then replace", replace_all)
        if suggestion := explanation(result.analysis, finding):
            tip = f"Explain: add “({suggestion.label})” where it first appears"
            self._offer("Explain", tip, partial(self._fixes.explain, finding))
        self._offer("Keep", "Keep it, and stop marking it", partial(self._fixes.keep, [finding]))

    def _offer(self, name: str, tip: str, act: Callable[[], None], primary: bool = False) -> None:
        def run() -> None:
            self.close_card()
            self._editor.setFocus()
            act()

        made = button(name, run, "primary" if primary else "")
        made.setToolTip(tooltip(tip))
        made.setAccessibleName(tip)
        self._choices.addWidget(made)
        made.show()
        self.buttons.append(made)

    def _place(self, result: LiveResult, finding: Finding) -> None:
        """Below the marked words, or above them where there is no room."""
        editor = self._editor
        start = result.place(finding.start)
        word = editor.cursorRect(editor.cursor_between(start, start))
        word.translate(editor.viewport().pos())
        width = min(self.fontMetrics().averageCharWidth() * _WIDTH_IN_LETTERS, editor.width() - 16)
        self.ensurePolished()
        self._body.activate()  # Or it would give the height of the card before this one.
        height = self.heightForWidth(width)
        fits_below = word.bottom() + height + 8 <= editor.height()
        y = word.bottom() + 5 if fits_below else max(word.top() - height - 3, 0)
        x = max(min(word.left() - 12, editor.width() - width - 16), 8)
        self.move(QPoint(x, y))
        self.setFixedSize(width, height)

    def _edit(self) -> None:
        if finding := self.finding:
            self.close_card()
            self.edit_requested.emit(finding.term)


class _ClickElsewhere(QObject):
    def __init__(self, popup: FindingPopup) -> None:
        super().__init__(popup)
        self._popup = popup

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            point = self._popup.mapFromGlobal(event.globalPosition().toPoint())
            if not self._popup.rect().contains(point):
                self._popup.close_card()
        return False


def _source_note(result: LiveResult, finding: Finding) -> str:
    if not (finding.suggestions or finding.explanation):
        return "No wording is on offer. You can add your own."
    listed = result.listed_term(finding)
    if listed and listed.has_wording:
        return "Approved by your clinic." if listed.approved else "From your word list."
    return "Model-written, and not clinically reviewed."


def full_reason(finding: Finding) -> str:
    """For tooltips and screen readers."""
    return f"{kind_name(finding)}: {full_advice(finding)}"
