"""Before and after: changes of meaning first, then scores, changed words and terms."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QTabWidget, QTextBrowser, QWidget

from healthread.analysis.analyzer import analyze_document
from healthread.documents.document import Document
from healthread.documents.guarded import GuardedReader
from healthread.documents.reading import READABLE_SUFFIXES
from healthread.gui import dialogs
from healthread.gui.jobs import Job, Runner
from healthread.gui.review.markup import side_by_side, table_lines
from healthread.gui.review.meaning_list import MeaningList
from healthread.gui.review.open_review import OpenReview
from healthread.gui.session import Session
from healthread.gui.tables import Line, LineTable
from healthread.gui.widgets import (
    STRETCH,
    Banner,
    Card,
    ElidedLabel,
    ProgressRow,
    button,
    column,
    empty_layout,
    label,
    panel,
    row,
    set_tone,
)
from healthread.gui.write.open_document import OpenDocument
from healthread.readability.formulas import FORMULAS
from healthread.rewriting.comparison import Comparison, ScoreChange, compare
from healthread.rewriting.meaning.rows import Row

# Qt lays out a whole table at once, so a long text comes a page at a time.
_LINES_A_PAGE = 100
_NOTHING_EARLIER = "This text has no earlier version yet. Choose a file to compare it with."


class ComparisonDialog(QDialog):
    # Spans in the text. The dialog has closed by then.
    show_requested = Signal(object)

    def __init__(
        self, parent: QWidget, session: Session, document: OpenDocument, review: OpenReview
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Before and after")
        self._session, self._document = session, document
        self._reader = GuardedReader()
        self.runner = Runner(self)
        self.runner.succeeded.connect(self._show_comparison)
        self.problem = Banner(closable=False)
        self.runner.failed.connect(lambda message: self.problem.say(message, "bad"))
        self.meaning = MeaningList(review)
        self.meaning.show_requested.connect(self._show_in_text)
        self.texts = SideBySide()
        self.terms = LineTable("Technical terms", {"Removed": 40, "Added": 20})
        self.scores = LineTable("Scores", {"Score": 34, "Before": 16, "After": 16, "Change": 10})
        self.tabs = QTabWidget()
        self.tabs.addTab(self.texts, "Side by side")
        self.tabs.addTab(self.terms, "Terms")
        self.tabs.addTab(self.scores, "All scores")
        self._tiles = row()
        both = row(self.meaning, column(self._tiles, self.tabs), spacing=16)
        both.setStretch(0, 1)
        both.setStretch(1, 2)
        self.content = panel(both)
        self.content.hide()
        answers = row(
            button("Compare with a file…", self.choose_file),
            STRETCH,
            button("Close", self.reject, "primary"),
        )
        progress = ProgressRow(self.runner, "Comparing…")
        layout = column(self.problem, progress, self.content, STRETCH, answers, margin=16)
        layout.setStretchFactor(self.content, 1000)
        self.setLayout(layout)
        screen = self.screen().availableSize()
        self.resize(min(1240, screen.width() - 40), min(820, screen.height() - 70))
        self.finished.connect(self._stop)

    def compare_with_opened(self) -> None:
        opened = self._document.opened
        if opened.blocks:
            self._compare("as you opened it", lambda: opened)
        else:
            self.problem.say(_NOTHING_EARLIER)

    def choose_file(self) -> bool:
        """Ask for an earlier version, and compare with that. False if none was chosen."""
        kinds = dialogs.file_filter("Documents", READABLE_SUFFIXES)
        path = dialogs.choose_file(self, self._session.settings, "The earlier version", kinds)
        if path:
            self._compare(path.name, partial(self._reader.read, str(path)))
        return path is not None

    def _compare(self, name: str, earlier: Callable[[], Document]) -> None:
        current, options = self._document.current(), self._session.options

        def work(job: Job) -> tuple[str, Comparison]:
            before = analyze_document(earlier(), options)
            job.check()
            return name, compare(before, analyze_document(current, options))

        self.problem.say("")
        self.runner.start(work, stop=self._reader.cancel)

    def _show_comparison(self, result: tuple[str, Comparison]) -> None:
        name, comparison = result
        self.meaning.show_changes(comparison.meaning)
        self.texts.show_rows(name, comparison.rows)
        removed, added = comparison.terms_removed, comparison.terms_added
        terms = list(zip_longest(removed, added, fillvalue=""))
        self.terms.show_lines(len(terms), lambda index: Line(terms[index]))
        self.tabs.setTabText(1, f"Terms: {len(removed)} removed, {len(added)} added")
        scores = comparison.scores
        self.scores.show_lines(len(scores), lambda index: _score_line(scores[index]))
        empty_layout(self._tiles)
        deciding = FORMULAS[self._session.options.readers.formula].title
        for score in scores:
            if score.title in ("Verdict", "Vocabulary", deciding) or "1 to 6" in score.title:
                self._tiles.addWidget(_tile(score))
        self.content.show()
        (self.meaning.boxes[0] if self.meaning.boxes else self.tabs).setFocus()

    def _show_in_text(self, spans: object) -> None:
        self.accept()
        self.show_requested.emit(spans)

    def _stop(self) -> None:
        self.runner.cancel()
        self._reader.close()


class SideBySide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Row] = ()
        self._first = 0
        self.earlier = ElidedLabel(role="strong")
        self.changed_only = QCheckBox("Show only what changed")
        self.changed_only.setChecked(True)
        self.changed_only.toggled.connect(lambda: self._show_from(0))
        self.view = QTextBrowser()
        self.view.setAccessibleName("The earlier text beside the text as it is now")
        self.back = button("Earlier parts", lambda: self._show_from(self._first - _LINES_A_PAGE))
        self.next = button("Later parts", lambda: self._show_from(self._first + _LINES_A_PAGE))
        titles = row(self.earlier, ElidedLabel("After: the text now", "strong"), spacing=14)
        titles.setContentsMargins(12, 8, 12, 0)
        titles.setStretch(0, 1)
        titles.setStretch(1, 1)
        self.setLayout(
            column(titles, self.view, row(self.changed_only, STRETCH, self.back, self.next))
        )

    def show_rows(self, earlier_name: str, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.earlier.setText(f"Before: {earlier_name}")
        self._show_from(0)

    def _show_from(self, first: int) -> None:
        self._first = first
        lines = table_lines(self._rows, changed_only=self.changed_only.isChecked())
        self.view.setHtml(side_by_side(lines[first : first + _LINES_A_PAGE]))
        for each, wanted in ((self.back, first), (self.next, lines[first + _LINES_A_PAGE :])):
            each.setVisible(len(lines) > _LINES_A_PAGE)
            each.setEnabled(bool(wanted))


def _change(score: ScoreChange) -> str:
    if score.before == score.after:
        return "no change"
    return ", ".join(filter(None, (score.change, score.judgement)))


def _score_line(score: ScoreChange) -> Line:
    return Line((score.title, score.before, score.after, _change(score)))


def _tile(score: ScoreChange) -> Card:
    tile = Card(score.title)
    tile.body.setSpacing(2)
    change = label(_change(score), "" if score.judgement else "muted")
    if score.judgement:
        set_tone(change, "good" if score.judgement == "easier" else "bad")
    same = score.before == score.after
    tile.body.addWidget(label(score.after if same else f"{score.before} → {score.after}", "strong"))
    tile.body.addWidget(change, alignment=Qt.AlignmentFlag.AlignTop)
    return tile
