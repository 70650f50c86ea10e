"""The five changes that would help most, each one press away."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from healthread.analysis.priorities import FIX_FIRST, Fix
from healthread.analysis.verdict import Outcome
from healthread.gui.widgets import (
    ENTER_KEYS,
    STRETCH,
    button,
    column,
    explain,
    label,
    literal,
    row,
    set_tone,
    tooltip,
)
from healthread.gui.write.fixes import Fixes
from healthread.gui.write.live import Result
from healthread.gui.write.wording import advice, full_reason, quoted
from healthread.rewriting.fixes import explanation_edit

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_BUTTON_PADDING = 12
_WORDS_SHARE = 0.28
_NOTHING_LISTED = {
    Outcome.MEETS: "Nothing is left to fix here. If you can, try the text with a few real readers.",
    Outcome.TOO_HARD: "No one thing stands out. Tick “Hardest sentences” below to see where "
    "shorter words and sentences would help most.",
    Outcome.NOT_SCORED: "The five changes that would help most will be listed here.",
}


class FixRow(QFrame):
    """Rows are reused, so the keyboard focus stays put while the list moves up under it."""

    show_requested = Signal(object)
    edit_requested = Signal()
    # An arrow key asks for the row above (-1) or below (+1).
    step_requested = Signal(int)

    def __init__(self, fixes: Fixes) -> None:
        super().__init__()
        self.setObjectName("row")
        self._fixes = fixes
        self.fix = Fix(())
        self._can_explain = False
        self._words = self._times = ""
        self.words = button("", self._show, "link")
        self.words.setObjectName("leading")
        self.advice = label(role="muted", wrap=True)
        self.act = button("", self._act)
        self.act.setMinimumWidth(self.fontMetrics().horizontalAdvance("Replace…") + 28)
        self.keep = button("Keep", lambda: fixes.keep(self.fix.findings))
        layout = row(self.words, self.advice, self.act, self.keep, spacing=6)
        layout.setContentsMargins(0, 0, 4, 0)
        self.advice.setMinimumHeight(2 * self.fontMetrics().height())
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for each in (self.words, self.act, self.keep):
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A double click or a held key would also act on the fix that moves up into this row."""
        if event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if step := _STEPS.get(event.key()):
                self.step_requested.emit(step)
            elif event.key() not in ENTER_KEYS:
                return False
            elif not event.isAutoRepeat():
                cast(QPushButton, watched).click()
            return True
        return event.type() is QEvent.Type.MouseButtonDblClick and watched is not self.words

    def show_fix(self, result: Result, fix: Fix) -> None:
        self.fix, first, count = fix, fix.first, len(fix.findings)
        self._can_explain = explanation_edit(result.analysis, first) is not None
        words = quoted(result, first)
        self._words, self._times = words, f"  ×{count}" if count > 1 else ""
        self.words.setText(literal(words) + self._times)
        self.words.setAccessibleName(f"Show {words}{self._times}")
        explain(self.words, full_reason(first))
        self.advice.setText(("Safety: " if fix.is_safety else "") + advice(first))
        self.advice.setToolTip(tooltip(full_reason(first)))
        set_tone(self.advice, "bad" if fix.is_safety else "")
        if first.suggestions:
            self.act.setText("Replace…" if count > 1 else "Replace")
            self.act.setAccessibleName(f"Replace {words} with {first.wordings[0]}")
        else:
            self.act.setText("Explain" if self._can_explain else "Show")
            self.act.setAccessibleName(f"{self.act.text()} {words}")
        self.keep.setAccessibleName(f"Keep {words}")

    def fit_words(self, width: int) -> None:
        metrics = self.words.fontMetrics()
        room = width - metrics.horizontalAdvance(self._times) - _BUTTON_PADDING
        shown = metrics.elidedText(self._words, Qt.TextElideMode.ElideRight, room)
        self.words.setText(literal(shown) + self._times)
        self.words.setFixedWidth(width)

    def take_focus(self) -> None:
        """Also shows the place in the text, so that nothing is changed unseen."""
        self.act.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self._fixes.show_span(self.fix.first.start, self.fix.first.end)

    def _act(self) -> None:
        first = self.fix.first
        if first.suggestions and len(self.fix.findings) > 1:
            self._fixes.replace_all(first)
        elif first.suggestions:
            self._fixes.replace(first)
        elif self._can_explain:
            self._fixes.explain(first)
        else:
            self._show()
            self.edit_requested.emit()

    def _show(self) -> None:
        self.show_requested.emit(self.fix)


class FixFirst(QWidget):
    # A Fix
    show_requested = Signal(object)
    # The fix that was just shown has to be typed.
    edit_requested = Signal()

    def __init__(self, fixes: Fixes) -> None:
        super().__init__()
        self.rows = [FixRow(fixes) for _ in range(FIX_FIRST)]
        self.nothing = label(role="muted", wrap=True)
        self.nothing.setContentsMargins(6, 12, 6, 6)
        self.nothing.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._shown: list[FixRow] = []
        for index, each in enumerate(self.rows):
            each.step_requested.connect(partial(self._step_from, index))
            each.show_requested.connect(self.show_requested)
            each.edit_requested.connect(self.edit_requested)
            each.hide()
        self.setLayout(column(*self.rows, self.nothing, STRETCH, spacing=0))

    def take_focus(self) -> None:
        if self._shown:
            self._shown[0].take_focus()
        else:
            self.nothing.setFocus()

    def show_result(self, result: Result) -> None:
        self._shown = self.rows[: len(result.fix_first)]
        for each, fix in zip(self._shown, result.fix_first, strict=True):
            each.show_fix(result, fix)
            each.show()
        self.nothing.setText(_NOTHING_LISTED[result.analysis.verdict.outcome])
        self.nothing.setVisible(not self._shown)
        for each in self.rows[len(self._shown) :]:
            # Qt would hand the focus to the next control, where Enter does something else.
            if each.act.hasFocus() or each.keep.hasFocus() or each.words.hasFocus():
                (self._shown[-1].act if self._shown else self.nothing).setFocus()
            each.hide()
        widest = max((each.words.sizeHint().width() for each in self._shown), default=0)
        for each in self._shown:
            each.fit_words(min(widest + 2, int(self.width() * _WORDS_SHARE)))

    def _step_from(self, index: int, step: int) -> None:
        if 0 <= index + step < len(self._shown):
            self._shown[index + step].take_focus()
