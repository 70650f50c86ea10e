"""`ResultsPanel`: the right half of Write."""

from PySide6.QtWidgets import QTabWidget, QWidget

from healthread.gui.review.commands import ReviewCommands
from healthread.gui.session import Session
from healthread.gui.widgets import Card, ElidedLabel, column, panel, row, tooltip
from healthread.gui.write.finding_actions import FindingActions
from healthread.gui.write.finding_lists import AllFindings, FixFirst
from healthread.gui.write.formulas_card import FormulasCard
from healthread.gui.write.keywords_page import KeywordsPage
from healthread.gui.write.live_analysis import LiveResult
from healthread.gui.write.verdict_card import VerdictCard
from healthread.gui.write.vocabulary_card import VocabularyCard
from healthread.vocabulary.glossary import GLOSSARY_NOTICE

FIX_FIRST, FINDINGS, KEYWORDS, CHECKLIST = range(4)
# In a tall window, the lists make better use of the room.
_MOST_LINES_OF_SCORES = 20


class ResultsPanel(QWidget):
    """The verdict, the two cards of scores and the pages of what to do next.

    Only the page in front follows the typing. The checklist takes the room of the scores.
    """

    def __init__(self, session: Session, fixes: FindingActions, review: ReviewCommands) -> None:
        super().__init__()
        self._review = review
        self._result: LiveResult | None = None
        self.verdict = VerdictCard()
        self.formulas, self.vocabulary = FormulasCard(session.settings), VocabularyCard()
        self.fix_first = FixFirst(fixes)
        self.findings, self.keywords = AllFindings(session.settings), KeywordsPage(session)
        self._checklist_place = column()
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("What to do next")
        self.pages.addTab(self.fix_first, "Fix first")
        self.pages.addTab(self.findings, "All findings")
        self.pages.addTab(self.keywords, "Keywords")
        self.pages.addTab(panel(self._checklist_place), "Checklist")
        caution = ElidedLabel("Model-written advice", "note")
        caution.setToolTip(tooltip(GLOSSARY_NOTICE))
        self.pages.setCornerWidget(panel(row(caution, margin=6)))
        self.pages.currentChanged.connect(self._turn_page)
        cards = row(self.formulas, self.vocabulary)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        self._scores = panel(cards)
        self._scores.setMaximumHeight(_MOST_LINES_OF_SCORES * self.fontMetrics().height())
        next_steps = Card()
        next_steps.body.setContentsMargins(8, 2, 8, 4)
        next_steps.body.addWidget(self.pages)
        layout = column(self.verdict, self._scores, next_steps)
        layout.setStretch(1, 4)
        layout.setStretch(2, 3)
        self.setLayout(layout)

    def show_result(self, result: LiveResult) -> None:
        self._result = result
        self.verdict.show_analysis(result.analysis)
        self.formulas.show_result(result)
        self.vocabulary.show_analysis(result.analysis)
        self._show_page()

    def focus_fix_first(self) -> None:
        self.pages.setCurrentIndex(FIX_FIRST)
        self.fix_first.take_focus()

    def focus_checklist(self) -> None:
        self.pages.setCurrentIndex(CHECKLIST)
        self.pages.tabBar().setFocus()

    def _turn_page(self, index: int) -> None:
        if index == CHECKLIST or self._checklist_place.count():
            checklist = self._review.checklist
            self._checklist_place.addWidget(checklist)
            checklist.setVisible(index == CHECKLIST)  # Hidden, it asks for no room.
        self._scores.setVisible(index != CHECKLIST)
        self._show_page()

    def _show_page(self) -> None:
        pages, index = (self.fix_first, self.findings, self.keywords), self.pages.currentIndex()
        if self._result and index == CHECKLIST:
            self._review.checklist.show_analysis(self._result.analysis)
        elif self._result:
            pages[index].show_result(self._result)
