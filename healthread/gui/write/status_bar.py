"""The line under the Write tab: counts, change since opening, and what to mark."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from healthread.analysis.result import Analysis
from healthread.gui.editor.marked_view import MarkStyle, draw_marks
from healthread.gui.jobs import delayed
from healthread.gui.layouts import STRETCH, grow, row
from healthread.gui.setting_controls import switch
from healthread.gui.settings import Settings
from healthread.gui.widgets import (
    ElidedLabel,
    Tone,
    announce,
    explain,
    label,
    set_tone,
    show_text,
    tooltip,
)
from healthread.gui.write.live_analysis import LiveResult
from healthread.readability.formulas import format_score
from healthread.text.messages import plural

MESSAGE_MS = 5000
# For each setting: its name, what it marks and how, and its styles. The first is its sample.
MARK_SWITCHES = {
    "show_terms": (
        "Terms",
        "Technical terms have a wavy line. It is faint under the name of a medicine. "
        "A dashed line shows words that pulled up the level of your own model.",
        (MarkStyle.TERM, MarkStyle.NAME, MarkStyle.TELLING),
    ),
    "show_checks": (
        "Other findings",
        "Other findings have a dotted line. An unsafe dose has a double line.",
        (MarkStyle.CHECK, MarkStyle.SAFETY),
    ),
    "show_keywords": ("Keywords", "Keywords have a box around them.", (MarkStyle.KEYWORD,)),
    "show_hardest": (
        "Hardest sentences",
        "The hardest sentences are shaded.",
        (MarkStyle.HARDEST,),
    ),
}
_SAMPLE_SIZE = QSize(20, 14)


def shown_styles(settings: Settings) -> frozenset[MarkStyle]:
    chosen = [
        s for name, (*_, styles) in MARK_SWITCHES.items() if getattr(settings, name) for s in styles
    ]
    return frozenset([*chosen, MarkStyle.SKIPPED] if settings.show_skipped else chosen)


class StatusBar(QWidget):
    """The counts, the change since opening, a passing message and the switches for marks."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.counts = label(role="muted")
        self.change = ElidedLabel()
        self.message = ElidedLabel()
        self.message.hide()
        self._timer = delayed(self, MESSAGE_MS, self.message.hide)
        self.switches = {
            name: switch(look[0], settings, name) for name, look in MARK_SWITCHES.items()
        }
        for name, box in self.switches.items():
            box.setToolTip(tooltip(MARK_SWITCHES[name][1]))
            box.setAccessibleDescription(MARK_SWITCHES[name][1])
            box.setIconSize(_SAMPLE_SIZE)
        middle = row(self.change, self.message, STRETCH, spacing=14)
        parts = (self.counts, grow(middle), label("Show:", "muted"), *self.switches.values())
        self.setLayout(row(*parts, spacing=14, margin=(4, 0, 4, 0)))
        self._draw_samples()

    def say(self, message: str) -> None:
        self.message.setText(message)
        self.message.setToolTip(tooltip(message))
        self.message.show()
        self._timer.start()
        announce(self, message)

    def show_result(self, result: LiveResult) -> None:
        counts, total = result.analysis.readability.counts, result.analysis.tokens.word_count
        self.counts.setText(f"{plural(total, 'word')}, {plural(counts.sentences, 'sentence')}")
        explain(
            self.counts,
            f"The formulas count {counts.words:,} of the {total:,} words. To see what they skip, "
            "use the View menu. The vocabulary check sees all of the text.",
        )
        before = result.at_opening
        text, tone = _change(before, result.analysis) if before and total else ("", "")
        show_text(self.change, text)
        set_tone(self.change, tone)
        explain(self.change, f"{text}\nLower is easier for all of these.")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._draw_samples()
        super().changeEvent(event)

    def _draw_samples(self) -> None:
        for name, box in self.switches.items():
            box.setIcon(_sample(MARK_SWITCHES[name][2][0], self.devicePixelRatioF()))


def _sample(style: MarkStyle, ratio: float) -> QIcon:
    picture = QPixmap(_SAMPLE_SIZE * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    is_line = style in (MarkStyle.TERM, MarkStyle.CHECK)
    with QPainter(picture) as painter:
        draw_marks(painter, [(style, QRectF(2, 1, 16, 7 if is_line else 12))])
    return QIcon(picture)


def _change(before: Analysis, now: Analysis) -> tuple[str, Tone]:
    if not (before.difficulty and now.difficulty):
        return "", ""
    formula = now.options.readers.formula
    old, new = (format_score(formula, each.readability.scores[formula]) for each in (before, now))
    was, is_now = round(before.difficulty.score, 1), round(now.difficulty.score, 1)
    text = f"Since opening: grade {old} → {new}, difficulty {was} → {is_now}"
    return text, "good" if is_now < was else "bad" if is_now > was else ""
