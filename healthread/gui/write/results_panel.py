"""`ResultsPanel`: the right half of Write, with the verdict at its top."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from healthread.analysis.result import Analysis
from healthread.analysis.verdict import MOST_TERMS_IN_100, Outcome
from healthread.gui.layouts import column, grow, panel, row, tabbed
from healthread.gui.review.commands import ReviewCommands
from healthread.gui.session import Session
from healthread.gui.theme import themed_icon
from healthread.gui.widgets import (
    Card,
    ElidedLabel,
    Tone,
    announce,
    explain,
    label,
    set_tone,
    show_text,
    tooltip,
)
from healthread.gui.write.finding_actions import FindingActions
from healthread.gui.write.formulas_card import FormulasCard
from healthread.gui.write.list_pages import AllFindings, FixFirst, KeywordsPage
from healthread.gui.write.live_analysis import LiveResult
from healthread.gui.write.vocabulary_card import VocabularyCard
from healthread.vocabulary.glossary import GLOSSARY_NOTICE

FIX_FIRST, FINDINGS, KEYWORDS, CHECKLIST = range(4)
_PAGE_TITLES = ("Fix first", "All findings", "Keywords", "Checklist")
# In a tall window, the lists make better use of the room.
_MOST_LINES_OF_SCORES = 20
_LOOKS: dict[Outcome, tuple[Tone, str]] = {
    Outcome.MEETS: ("good", "meets"),
    Outcome.TOO_HARD: ("bad", "too-hard"),
    Outcome.NOT_SCORED: ("", "waiting"),
}
# The formulas say these themselves, beside the scores that they are about.
_SHOWN_ELSEWHERE = ("empty", "not-english", "short-text", "fry-invalid", "fry-off-graph")
_SIGN_SIZE = 30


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
        self._lists = (self.fix_first, self.findings, self.keywords)
        pages = (*self._lists, panel(self._checklist_place))
        self.pages = tabbed("What to do next", dict(zip(_PAGE_TITLES, pages, strict=True)))
        caution = ElidedLabel("Model-written advice", "note")
        caution.setToolTip(tooltip(GLOSSARY_NOTICE))
        self.pages.setCornerWidget(panel(row(caution, margin=6)))
        self.pages.currentChanged.connect(self._turn_page)
        self._scores = panel(row(grow(self.formulas), grow(self.vocabulary)))
        self._scores.setMaximumHeight(_MOST_LINES_OF_SCORES * self.fontMetrics().height())
        next_steps = Card("", self.pages, margin=(8, 2, 8, 4))
        self.setLayout(column(self.verdict, grow(self._scores, 4), grow(next_steps, 3)))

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
        index = self.pages.currentIndex()
        if self._result and index == CHECKLIST:
            self._review.checklist.show_analysis(self._result.analysis)
        elif self._result:
            self._lists[index].show_result(self._result)


class VerdictCard(QFrame):
    """A card with the verdict, its reason and any warnings about the whole text."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._sign = QLabel()
        self._outcome, self._announced = Outcome.NOT_SCORED, ""
        self.headline = label(role="title", wrap=True)
        self.detail = label(wrap=True)
        self.warnings = label(role="note", wrap=True)
        words = column(self.headline, self.detail, self.warnings, spacing=1)
        layout = row(self._sign, grow(words), spacing=12, margin=(12, 5, 12, 7))
        layout.setAlignment(self._sign, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(layout)
        self.show_waiting()

    def show_waiting(self) -> None:
        detail = "Type, paste or open a text. You will see at once if it is easy enough to read."
        self._show(Outcome.NOT_SCORED, "Nothing to check yet", detail)

    def show_failure(self, error: Exception) -> None:
        self._show(Outcome.NOT_SCORED, "This text could not be scored", str(error))

    def show_analysis(self, analysis: Analysis) -> None:
        verdict = analysis.verdict
        if not analysis.tokens.word_count:
            self.show_waiting()
            return
        notes = (note.message for note in analysis.warnings if note.kind not in _SHOWN_ELSEWHERE)
        self._show(verdict.outcome, verdict.headline, verdict.detail, " ".join(notes))
        explain(
            self,
            f"{verdict.detail}\nThe target is {analysis.options.readers.target}. To pass, the "
            "vocabulary must also be below the hardest level, with at most "
            f"{MOST_TERMS_IN_100} technical terms in 100 words. Choose other readers at the top.",
        )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._draw_sign()
        super().changeEvent(event)

    def _draw_sign(self) -> None:
        tone, sign = _LOOKS[self._outcome]
        self._sign.setPixmap(themed_icon(sign, tone or "accent").pixmap(_SIGN_SIZE))

    def _show(self, outcome: Outcome, headline: str, detail: str, warnings: str = "") -> None:
        tone, _ = _LOOKS[outcome]
        if (outcome, headline) != (self._outcome, self._announced):
            announce(self, headline)
        self._outcome, self._announced = outcome, headline
        self._draw_sign()
        self.headline.setText(headline)
        self.detail.setText(detail)
        show_text(self.warnings, warnings)
        self.setAccessibleName(f"Verdict: {headline}")
        explain(self, detail)
        set_tone(self, tone)
        set_tone(self.headline, tone)
