"""The answer, in plain words."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QLabel

from healthread.analysis.result import Analysis
from healthread.analysis.verdict import MOST_TERMS_IN_100, Outcome
from healthread.gui.theme import themed_icon
from healthread.gui.widgets import Tone, announce, column, explain, label, row, set_tone

_LOOKS: dict[Outcome, tuple[Tone, str]] = {
    Outcome.MEETS: ("good", "meets"),
    Outcome.TOO_HARD: ("bad", "too-hard"),
    Outcome.NOT_SCORED: ("", "waiting"),
}
# The formulas say these themselves, beside the scores that they are about.
_SHOWN_ELSEWHERE = ("empty", "not-english", "short-text", "fry-invalid", "fry-off-graph")
_SIGN_SIZE = 30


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
        layout = row(self._sign, words, spacing=12)
        layout.setContentsMargins(12, 5, 12, 7)
        layout.setStretch(1, 1)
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
        self.warnings.setText(warnings)
        self.warnings.setVisible(bool(warnings))
        self.setAccessibleName(f"Verdict: {headline}")
        explain(self, detail)
        set_tone(self, tone)
        set_tone(self.headline, tone)
