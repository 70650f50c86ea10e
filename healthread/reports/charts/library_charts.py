"""A library's two charts. Each has one mark for each scored handout, in the order given."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from healthread.library.handouts import Handout, Score
from healthread.library.listing import level_names
from healthread.library.summary_table import capitalized
from healthread.readability.fry_graph import grade_label
from healthread.reports.charts.chart import Canvas, Chart, ChartMark, MarkKind, Tick
from healthread.reports.charts.fry_chart import FryChart
from healthread.text.messages import plural

STANDARD_EASE = 60
_HIGHEST_EASE, _TOP_EASE = 105, 125  # The room between them is for the corner's name.
_CORNER_NAMES = ("Easy score, hard words", "Hard words")

_KEY = {MarkKind.MEETS: "Meets target", MarkKind.MISSES: "Too hard", MarkKind.JARGON: "Jargon"}


@dataclass(eq=False)
class EaseChart(Chart):
    """A chart of reading ease against vocabulary level, which shows where the two disagree.

    Marks hold a position along `levels`, from 0 to 1, and Flesch Reading Ease.
    """

    x_title = "Vocabulary level"
    y_title = "Flesch ease (higher is easier)"

    levels: Sequence[str]

    def unit_point(self, mark: ChartMark) -> tuple[float, float]:
        return mark.x, min(max(mark.y, 0), _HIGHEST_EASE) / _TOP_EASE

    def ticks(self) -> tuple[Sequence[Tick], Sequence[Tick]]:
        count = len(self.levels)
        return (
            [((place + 0.5) / count, level) for place, level in enumerate(self.levels)],
            [(ease / _TOP_EASE, str(ease)) for ease in range(0, 101, 20)],
        )

    def paint_background(self, canvas: Canvas) -> None:
        painter, layout, colours = canvas.painter, canvas.layout, canvas.colours
        count, standard = len(self.levels), STANDARD_EASE / _TOP_EASE
        corner = QRectF(layout.place(1 - 1 / count, 1), layout.place(1, standard))
        painter.fillRect(corner, QColor(colours.standout_band))
        painter.setPen(QPen(QColor(colours.line), 0.7))
        for edge in range(1, count):
            painter.drawLine(layout.place(edge / count, 0), layout.place(edge / count, 1))
        painter.setPen(QPen(QColor(colours.line), 1, Qt.PenStyle.DashLine))
        painter.drawLine(layout.place(0, standard), layout.place(1, standard))
        for name in _CORNER_NAMES:
            if layout.metrics.horizontalAdvance(name) < corner.width() - layout.em / 2:
                centre = QPointF(corner.center().x(), corner.top() + layout.em)
                canvas.write(name, centre, colours.standout)
                break


def ease_chart(entries: Sequence[Handout]) -> EaseChart:
    marks = []
    for name, score in _scored(entries):
        ease = score.formulas["flesch_reading_ease"] or 0
        label = f"{name}: ease {ease:.0f}, {score.level} vocabulary."
        marks.append(_mark(score.position, ease, score, label))
    jargon = sum(mark.kind is MarkKind.JARGON for mark in marks)
    some = plural(
        jargon, "handout passes the formula but has", "handouts pass the formula but have"
    )
    description = (
        f"{some} too much jargon." if jargon else "No handout hides jargon from the formula."
    )
    levels = [capitalized(name) for name in level_names(entries)]
    return EaseChart(marks, _KEY, description, levels or [""])


def fry_chart(entries: Sequence[Handout]) -> FryChart:
    marks, grades, targets = [], [], set()
    for name, score in _scored(entries):
        targets.add(score.rules.grade)
        if grade := score.formulas["fry"]:
            grades.append(int(grade))
        label = f"{name}: Fry grade {grade_label(int(grade))}." if grade else f"{name}: no grade."
        marks.append(_mark(score.fry_point[0], score.fry_point[1], score, label))
    description = _spread_of_grades(sorted(grades), len(marks) - len(grades))
    return FryChart(marks, _KEY, description, targets.pop() if len(targets) == 1 else None)


def _scored(entries: Sequence[Handout]) -> list[tuple[str, Score]]:
    return [(entry.name, entry.score) for entry in entries if entry.score]


def _mark(x: float, y: float, score: Score, label: str) -> ChartMark:
    if score.meets:
        return ChartMark(x, y, MarkKind.MEETS, f"{label} It meets the target.")
    if score.hides_jargon:
        return ChartMark(x, y, MarkKind.JARGON, f"{label} It has too much jargon.")
    return ChartMark(x, y, MarkKind.MISSES, f"{label} It is too hard.")


def _spread_of_grades(grades: Sequence[int], ungraded: int) -> str:
    if not grades:
        return "No handout has a Fry grade."
    low, middle, high = (grade_label(grades[place]) for place in (0, len(grades) // 2, -1))
    text = f"Grades run from {low} to {high}, and the median is {middle}."
    return f"{text} Fry cannot grade {ungraded:,} of them." if ungraded else text
