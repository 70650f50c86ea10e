"""The whole library at a glance: two charts, the tables, and its terms and keywords."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from healthread.gui.charts import ChartView
from healthread.gui.jobs import Job, Runner
from healthread.gui.library.filters import (
    GroupBox,
    Test,
    folder_groups,
    owner_groups,
    result_groups,
)
from healthread.gui.library.shelf import Shelf
from healthread.gui.library.views import DerivedPage, SheetView
from healthread.gui.widgets import STRETCH, Card, column, label, panel, row, scrolling
from healthread.library.audits import rewrites_sheet
from healthread.library.overview import SPREAD_NOTE, formula_sheets, standing_sheet
from healthread.library.records import Entry
from healthread.library.sheets import Sheet
from healthread.library.store import Library
from healthread.library.wordlists import (
    CostlyTerm,
    KeywordContrast,
    costliest_terms,
    keyword_sheet,
    terms_sheet,
)
from healthread.readability.formulas import FORMULAS, MAIN_FORMULAS
from healthread.reports.charts.chart import Chart
from healthread.reports.charts.library_charts import ease_chart, fry_chart

_TERMS = 100
_ROWS = 10


class _Overview(NamedTuple):
    scored: Sequence[Entry]
    charts: Sequence[Chart]
    standing: Sheet
    main_formulas: Sequence[Sheet]
    all_formulas: Sequence[Sheet]
    rewrites: Sheet
    terms: Sequence[CostlyTerm]
    contrast: KeywordContrast


class OverviewPage(DerivedPage):
    opened = Signal(object)
    # a name for some handouts, and their ids
    group_picked = Signal(str, object)

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._shown: _Overview | None = None
        self.charts = [
            ChartView("Reading ease against vocabulary level", ease_chart(())),
            ChartView("Fry graph", fry_chart(())),
        ]
        self._findings = [label(wrap=True) for _ in self.charts]
        for chart in self.charts:
            chart.setMinimumHeight(250)
            chart.mark_chosen.connect(self._open_mark)
        self.standing = SheetView("Vocabulary level by folder or site", _ROWS)
        self.by_folder = SheetView("Formulas by folder or site", _ROWS)
        self.by_level = SheetView("Formulas by vocabulary level", _ROWS)
        self.rewrites = SheetView("Rewritten handouts", _ROWS)
        self._rewrites_card = _card(self.rewrites.accessibleName(), self.rewrites)
        self.every_formula = QCheckBox("Show every formula")
        self.every_formula.toggled.connect(self._show_formulas)
        self.terms = SheetView("Technical terms that cost most", wide_column=3)
        self.terms.setMinimumHeight(300)
        self.terms.row_chosen.connect(self._pick_term)
        self.group = GroupBox("The group whose keywords are shown")
        self.group.currentIndexChanged.connect(self._show_keywords)
        self.keywords = SheetView("Keywords of a group against the rest", wide_column=0)
        self.keyword_runner = Runner(self)
        self.keyword_runner.succeeded.connect(self.keywords.show_sheet)
        self.setLayout(column(scrolling(panel(self._cards()))))

    def shut_down(self) -> None:
        self.runner.shut_down()
        self.keyword_runner.shut_down()

    def _cards(self) -> QLayout:
        charts = [
            _card(chart.accessibleName(), finding, chart)
            for chart, finding in zip(self.charts, self._findings, strict=True)
        ]
        spread = row(label(SPREAD_NOTE, "muted"), STRETCH, self.every_formula)
        hint = label("Open a term to see the handouts that use it.", "muted")
        terms = _card(self.terms.accessibleName(), hint, self.terms)
        keywords = _card(self.keywords.accessibleName(), self.group, self.keywords)
        pair, words = row(*charts, spacing=10), row(terms, keywords, spacing=10)
        for side, share in ((0, 3), (1, 2)):
            pair.setStretch(side, 1)
            words.setStretch(side, share)
        layout = column(
            pair,
            _card(self.standing.accessibleName(), self.standing),
            _card("Formulas", panel(spread), self.by_folder, self.by_level),
            self._rewrites_card,
            words,
            spacing=10,
        )
        layout.setContentsMargins(0, 8, 4, 0)
        return layout

    def work(self) -> Callable[[Job], object]:
        return partial(_work_out, self.shelf.path, self.shelf.listing.entries)

    def present(self, result: _Overview) -> None:
        self._shown = result
        for view, finding, chart in zip(self.charts, self._findings, result.charts, strict=True):
            view.set_chart(chart)
            finding.setText(chart.description)
        self.standing.show_sheet(result.standing)
        self.rewrites.show_sheet(result.rewrites)
        self._rewrites_card.setVisible(bool(result.rewrites.rows))
        self.terms.show_sheet(terms_sheet(result.terms))
        self._show_formulas()
        self._offer_groups()

    def refresh(self) -> None:
        super().refresh()
        self._offer_groups()  # Owners and statuses change without a new version.

    def _offer_groups(self) -> None:
        if self._shown and self.isVisible():
            listing = self.shelf.listing
            folders = {f"Folder: {name}": test for name, test in folder_groups(listing).items()}
            owners = {f"Owner: {name}": test for name, test in owner_groups(listing).items()}
            self.group.offer(result_groups(listing) | folders | owners)
            self._show_keywords()

    def _show_formulas(self) -> None:
        if shown := self._shown:
            sheets = shown.all_formulas if self.every_formula.isChecked() else shown.main_formulas
            self.by_folder.show_sheet(sheets[0])
            self.by_level.show_sheet(sheets[1])

    def _show_keywords(self) -> None:
        if self._shown:
            parts = (self._shown.contrast, self.shelf.listing.entries, self.group.test)
            self.keyword_runner.start(partial(_keywords_of, *parts))

    def _open_mark(self, index: int) -> None:
        if self._shown:
            self.opened.emit(self._shown.scored[index])

    def _pick_term(self, index: int) -> None:
        if self._shown:
            term = self._shown.terms[index]
            self.group_picked.emit(f"Using “{term.term}”", term.documents)


def _card(title: str, *parts: QWidget) -> Card:
    card = Card(title)
    for part in parts:
        card.body.addWidget(part)
    card.body.setStretch(len(parts), 1)
    return card


def _work_out(path: Path, entries: Sequence[Entry], job: Job) -> _Overview:
    scored = [entry for entry in entries if entry.score]
    with Library(path) as library:
        terms = costliest_terms(library.terms([entry.id for entry in scored]), _TERMS)
        rewrites = rewrites_sheet(entries, library.first_scores())
    job.check()
    return _Overview(
        scored,
        (ease_chart(entries), fry_chart(entries)),
        standing_sheet(entries),
        formula_sheets(entries, MAIN_FORMULAS),
        formula_sheets(entries, list(FORMULAS)),
        rewrites,
        terms,
        KeywordContrast(entries),
    )


def _keywords_of(
    contrast: KeywordContrast, entries: Sequence[Entry], in_group: Test | None, _: Job
) -> Sheet:
    return keyword_sheet(contrast.of(filter(in_group, entries), 30))
