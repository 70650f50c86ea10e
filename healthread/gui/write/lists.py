"""All findings and the keywords, as lists that jump to the text."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from healthread.analysis.checks.registry import CHECKS
from healthread.analysis.priorities import Fix
from healthread.gui import dialogs
from healthread.gui.session import Session
from healthread.gui.settings import Settings
from healthread.gui.tables import Line, LineTable
from healthread.gui.widgets import STRETCH, column, form, label, menu_button, row, tooltip
from healthread.gui.write.live import Result
from healthread.gui.write.page_metadata import METADATA_FORMS
from healthread.gui.write.wording import advice, full_reason, quoted
from healthread.reports.wording import KIND_NAMES, kind_name
from healthread.text.messages import plural
from healthread.vocabulary.keywords.rankers import KEYWORD_SUFFIX
from healthread.vocabulary.keywords.ranking import RANKERS, Keyword

_OWN_RANKER = "A model file…"


class ChecksMenu(QMenu):
    """A switch for each of the reviewer's checks."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__("&Checks", parent)
        self._settings = settings
        self.setToolTipsVisible(True)
        self.switches: dict[str, QAction] = {}
        for name, check in CHECKS.items():
            switch = self.switches[name] = self.addAction(check.title)
            switch.setCheckable(True)
            switch.setToolTip(tooltip(check.reason))
            switch.triggered.connect(self._store)
        settings.changed.connect(self._show)
        self._show()

    def _store(self) -> None:
        self._settings.checks_off = [n for n, on in self.switches.items() if not on.isChecked()]

    def _show(self) -> None:
        for name, switch in self.switches.items():
            switch.setChecked(name not in self._settings.checks_off)


class AllFindings(QWidget):
    # A Fix, and whether its card should take the keyboard focus.
    show_requested = Signal(object, bool)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._result: Result | None = None
        self.listed: list[Fix] = []
        self.kind = QComboBox()
        self.kind.setAccessibleName("Kind of finding to list")
        self.kind.addItems(["All kinds", *KIND_NAMES.values()])
        self.kind.currentIndexChanged.connect(self._list)
        self.count = label(role="muted")
        self.checks = ChecksMenu(self, settings)
        self.table = LineTable("All findings", {"Marked": 26, "Kind": 16, "Advice": 20})
        self.table.horizontalHeader().hide()  # One more line is worth more than the titles.
        self.table.row_chosen.connect(self._choose)
        top = row(self.kind, self.count, STRETCH, menu_button("Checks", self.checks))
        self.setLayout(column(top, self.table, spacing=4, margin=4))

    def show_result(self, result: Result) -> None:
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


def _finding_line(result: Result, fix: Fix) -> Line:
    times = f"  ×{len(fix.findings)}" if len(fix.findings) > 1 else ""
    cells = (quoted(result, fix.first) + times, kind_name(fix.first), advice(fix.first))
    return Line(cells, full_reason(fix.first))


class Keywords(QWidget):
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
        self.copy_menu = QMenu(self)
        for name in METADATA_FORMS:
            self.copy_menu.addAction(name, partial(self._copy, name))
        self.copy_button = menu_button("Copy", self.copy_menu)
        self.copy_button.setAccessibleName("Copy the keywords")
        self.table = LineTable("Keywords", {"Keyword": 40, "Times": 10, "Score": 8})
        self.table.row_chosen.connect(self._choose)
        top = row(form(("Rank by", self.ranker)), STRETCH, self.copy_button)
        self.setLayout(column(top, self.table, spacing=4, margin=4))
        self._show_ranker("keyword_ranker")

    def show_result(self, result: Result) -> None:
        keywords = self.keywords = result.analysis.keywords
        self.table.show_lines(len(keywords), lambda index: _keyword_line(keywords[index]))
        self.copy_button.setEnabled(bool(keywords))

    def _choose(self, index: int) -> None:
        self.show_requested.emit(self.keywords[index].spans)

    def _copy(self, name: str) -> None:
        phrases = [keyword.phrase for keyword in self.keywords]
        QGuiApplication.clipboard().setText(METADATA_FORMS[name](phrases))
        self.copied.emit(f"Copied {plural(len(phrases), 'keyword')}.")

    def _show_ranker(self, setting: str) -> None:
        if setting == "keyword_ranker":
            chosen = self._settings.keyword_ranker
            self.ranker.clear()
            own = {} if chosen in RANKERS else {chosen: Path(chosen).stem}
            for name, title in {**RANKERS, **own}.items():
                self.ranker.addItem(title, name)
            self.ranker.addItem(_OWN_RANKER)
            self.ranker.setCurrentIndex(self.ranker.findData(chosen))

    def _choose_ranker(self) -> None:
        chosen = self.ranker.currentData()
        if chosen is None:
            kinds = dialogs.file_filter("Keyword models", [KEYWORD_SUFFIX])
            chosen = dialogs.choose_file(self, self._settings, "Use a keyword model", kinds)
        if chosen:
            self._settings.keyword_ranker = str(chosen)
        self._show_ranker("keyword_ranker")


def _keyword_line(keyword: Keyword) -> Line:
    tip = "A higher score means that the text is more likely to be about this."
    return Line((keyword.phrase, str(len(keyword.spans)), f"{keyword.score:.2f}"), tip)
