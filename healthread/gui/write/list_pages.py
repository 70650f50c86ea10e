"""The lists under the scores: Fix first, All findings and Keywords. Each jumps to the text."""

import html
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QPushButton, QWidget

from healthread.analysis.findings import Finding, FindingKind
from healthread.analysis.priorities import FIX_FIRST, Fix
from healthread.analysis.verdict import Outcome
from healthread.gui import dialogs
from healthread.gui.layouts import STRETCH, column, form, grow, row
from healthread.gui.plain_tables import LineTable, TableLine
from healthread.gui.session import Session
from healthread.gui.setting_controls import ChecksMenu
from healthread.gui.settings import Settings
from healthread.gui.widgets import (
    ENTER_KEYS,
    button,
    choices,
    command_menu,
    explain,
    label,
    literal,
    menu_button,
    set_tone,
    tooltip,
)
from healthread.gui.write.finding_actions import FindingActions
from healthread.gui.write.finding_popup import full_reason
from healthread.gui.write.live_analysis import LiveResult
from healthread.reports.finding_text import KIND_NAMES, kind_name, meaning_of
from healthread.rewriting.fixes import explanation
from healthread.text.messages import plural
from healthread.vocabulary.keywords.rankers import KEYWORD_SUFFIX
from healthread.vocabulary.keywords.ranking import RANKERS, Keyword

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
    """One fix, with its buttons.

    Rows are reused, so the keyboard focus stays put while the list moves up under it.
    """

    show_requested = Signal(object)
    edit_requested = Signal()
    # An arrow key asks for the row above (-1) or below (+1).
    step_requested = Signal(int)

    def __init__(self, fixes: FindingActions) -> None:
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
        self.advice.setMinimumHeight(2 * self.fontMetrics().height())
        parts = (self.words, grow(self.advice), self.act, self.keep)
        self.setLayout(row(*parts, spacing=6, margin=(0, 0, 4, 0)))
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

    def show_fix(self, result: LiveResult, fix: Fix) -> None:
        self.fix, first, count = fix, fix.first, len(fix.findings)
        self._can_explain = explanation(result.analysis, first) is not None
        words = result.quoted(first)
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
    """The five changes that would help most, each one press away."""

    # A Fix
    show_requested = Signal(object)
    # The fix that was just shown has to be typed.
    edit_requested = Signal()

    def __init__(self, fixes: FindingActions) -> None:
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

    def show_result(self, result: LiveResult) -> None:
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


def advice(finding: Finding) -> str:
    """The shortest useful thing to say."""
    if finding.suggestions:
        return "→ " + ", ".join(finding.wordings)
    if finding.explanation and finding.kind is not FindingKind.DOSE:
        return meaning_of(finding)
    return finding.message


class AllFindings(QWidget):
    """A table of every finding, with the same thing in several places as one line."""

    # A Fix, and whether its card should take the keyboard focus.
    show_requested = Signal(object, bool)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._result: LiveResult | None = None
        self.listed: list[Fix] = []
        self.kind = choices("Kind of finding to list", ["All kinds", *KIND_NAMES.values()])
        self.kind.currentIndexChanged.connect(self._list)
        self.count = label(role="muted")
        self.checks = ChecksMenu(self, settings)
        self.table = LineTable("All findings", {"Marked": 26, "Kind": 16, "Advice": 20})
        self.table.horizontalHeader().hide()  # One more line is worth more than the titles.
        self.table.row_chosen.connect(self._choose)
        top = row(self.kind, self.count, STRETCH, menu_button("Checks", self.checks))
        self.setLayout(column(top, self.table, spacing=4, margin=4))

    def show_result(self, result: LiveResult) -> None:
        self._result = result
        self._list()

    def _list(self) -> None:
        if result := self._result:
            kind = [None, *KIND_NAMES][self.kind.currentIndex()]
            listed = self.listed = [fix for fix in result.groups if kind in (None, fix.first.kind)]
            self.table.show_lines(len(listed), lambda index: _finding_line(result, listed[index]))
            self.count.setText(plural(sum(len(fix.findings) for fix in listed), "place"))

    def _choose(self, index: int, by_keyboard: bool) -> None:
        self.show_requested.emit(self.listed[index], by_keyboard)


def _finding_line(result: LiveResult, fix: Fix) -> TableLine:
    times = f"  ×{len(fix.findings)}" if len(fix.findings) > 1 else ""
    cells = (result.quoted(fix.first) + times, kind_name(fix.first), advice(fix.first))
    return TableLine(cells, full_reason(fix.first))


def _as_list(phrases: Sequence[str]) -> str:
    return ", ".join(phrases)


def _as_meta_tag(phrases: Sequence[str]) -> str:
    return f'<meta name="keywords" content="{html.escape(_as_list(phrases))}">'


def _as_json_ld(phrases: Sequence[str]) -> str:
    page = {"@context": "https://schema.org", "@type": "MedicalWebPage", "keywords": list(phrases)}
    content = json.dumps(page, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/ld+json">{content}</script>'


_COPY_FORMS = {
    "As a list": _as_list,
    "As a meta tag for a web page": _as_meta_tag,
    "As JSON-LD for a web page": _as_json_ld,
}


class KeywordsPage(QWidget):
    """The keywords, each of which jumps to its places, with a choice of ranking and Copy."""

    # The spans of one keyword.
    show_requested = Signal(object)
    copied = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._settings = session.settings
        self.keywords: tuple[Keyword, ...] = ()
        self.ranker = QComboBox()
        self.ranker.activated.connect(self._choose_ranker)
        self._settings.changed.connect(self._show_ranker)
        copies = {name: partial(self._copy, as_text) for name, as_text in _COPY_FORMS.items()}
        self.copy_menu = command_menu(self, copies)
        self.copy_button = menu_button("Copy", self.copy_menu)
        self.copy_button.setAccessibleName("Copy the keywords")
        self.table = LineTable("Keywords", {"Keyword": 40, "Times": 10, "Score": 8})
        self.table.row_chosen.connect(self._choose)
        top = row(form(("Rank by", self.ranker)), STRETCH, self.copy_button)
        self.setLayout(column(top, self.table, spacing=4, margin=4))
        self._show_ranker("keyword_ranker")

    def show_result(self, result: LiveResult) -> None:
        keywords = self.keywords = result.analysis.keywords
        self.table.show_lines(len(keywords), lambda index: _keyword_line(keywords[index]))
        self.copy_button.setEnabled(bool(keywords))

    def _choose(self, index: int) -> None:
        self.show_requested.emit(self.keywords[index].spans)

    def _copy(self, as_text: Callable[[Sequence[str]], str]) -> None:
        phrases = [keyword.phrase for keyword in self.keywords]
        QGuiApplication.clipboard().setText(as_text(phrases))
        self.copied.emit(f"Copied {plural(len(phrases), 'keyword')}.")

    def _show_ranker(self, setting: str) -> None:
        if setting == "keyword_ranker":
            chosen = self._settings.keyword_ranker
            self.ranker.clear()
            own = {} if chosen in RANKERS else {chosen: Path(chosen).stem}
            for name, title in {**RANKERS, **own}.items():
                self.ranker.addItem(title, name)
            self.ranker.addItem("A model file…")
            self.ranker.setCurrentIndex(self.ranker.findData(chosen))

    def _choose_ranker(self) -> None:
        chosen = self.ranker.currentData()
        if chosen is None:
            kind = ("Keyword models", [KEYWORD_SUFFIX])
            chosen = dialogs.choose_file(self, self._settings, "Use a keyword model", kind)
        if chosen:
            self._settings.keyword_ranker = str(chosen)
        self._show_ranker("keyword_ranker")


def _keyword_line(keyword: Keyword) -> TableLine:
    tip = "A higher score means that the text is more likely to be about this."
    return TableLine((keyword.phrase, str(len(keyword.spans)), f"{keyword.score:.2f}"), tip)
