"""The extended Fry graph (Fry, 1977): which grade a point falls in, and its shapes for drawing.

The printed graph spaces its sentence ticks evenly though their values are not, and its lines are
straight on that paper. So all geometry here is in unit coordinates: x runs from 0 (108 syllables
in 100 words) to 1 (182), and y from 0 (2 sentences in 100 words) to 1 (25).
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from healthread.storage.formats import Format
from healthread.storage.paths import resource

TOP_GRADE = 17
_FORMAT = Format("fry-graph", 1, "Fry graph")
_ON_THE_LINE = 1e-9


class Point(NamedTuple):
    x: float
    y: float


class Boundary(NamedTuple):
    """The line between two grades, by its x at the graph's bottom and top. Either may be off it."""

    bottom: float
    top: float

    def x_at(self, y: float) -> float:
        return self.bottom + (self.top - self.bottom) * y


@dataclass(frozen=True)
class Axes:
    syllable_range: tuple[float, float]
    sentence_ticks: tuple[float, ...]

    def x(self, syllables: float) -> float:
        low, high = self.syllable_range
        return (min(max(syllables, low), high) - low) / (high - low)

    def y(self, sentences: float) -> float:
        ticks = self.sentence_ticks
        value = min(max(sentences, ticks[0]), ticks[-1])
        row = min(bisect_right(ticks, value), len(ticks) - 1) - 1
        return (row + (value - ticks[row]) / (ticks[row + 1] - ticks[row])) / (len(ticks) - 1)

    def point(self, syllables: float, sentences: float) -> Point:
        """Where a passage falls. Values beyond an axis are moved to its end."""
        return Point(self.x(syllables), self.y(sentences))


@dataclass(frozen=True)
class Geometry:
    """The lines and regions of the Fry graph.

    `boundaries[0]` parts grades 1 and 2. The corners are `long_sentences` and `long_words`.
    """

    axes: Axes
    boundaries: tuple[Boundary, ...]
    invalid_corners: dict[str, tuple[Point, ...]]
    centre_curve: tuple[Point, ...]

    def corner_at(self, point: Point) -> str | None:
        corners = self.invalid_corners.items()
        return next((name for name, outline in corners if _covers(outline, point)), None)

    def grade_at(self, point: Point) -> int | None:
        if self.corner_at(point):
            return None
        return 1 + sum(line.x_at(point.y) < point.x - _ON_THE_LINE for line in self.boundaries)


@cache
def geometry() -> Geometry:
    stored = _FORMAT.load_json(resource("fry-graph.json"))
    axes = Axes(tuple(stored["syllable_range"]), tuple(stored["sentence_ticks"]))

    def points(pairs: list[list[float]]) -> tuple[Point, ...]:
        return tuple(axes.point(*pair) for pair in pairs)

    return Geometry(
        axes,
        tuple(_line_through(*points(ends)) for ends in stored["boundaries"]),
        {name: points(outline) for name, outline in stored["invalid_corners"].items()},
        points(stored["centre_curve"]),
    )


def grade_at(syllables_per_100: float, sentences_per_100: float) -> int | None:
    """The grade from 1 to 17 (which means 17 or more), or None in an invalid corner."""
    graph = geometry()
    return graph.grade_at(graph.axes.point(syllables_per_100, sentences_per_100))


def invalid_corner(syllables_per_100: float, sentences_per_100: float) -> str | None:
    """Why a point has no grade: `long_sentences` or `long_words`. None if it has one."""
    graph = geometry()
    return graph.corner_at(graph.axes.point(syllables_per_100, sentences_per_100))


def is_off_graph(syllables_per_100: float, sentences_per_100: float) -> bool:
    """Whether the point lies beyond an axis, and so is read at the graph's edge."""
    axes = geometry().axes
    low, high = axes.syllable_range
    ticks = axes.sentence_ticks
    return not (low <= syllables_per_100 <= high and ticks[0] <= sentences_per_100 <= ticks[-1])


def grade_label(grade: int) -> str:
    return f"{grade}+" if grade >= TOP_GRADE else str(grade)


def _line_through(first: Point, second: Point) -> Boundary:
    slope = (second.x - first.x) / (second.y - first.y)
    bottom = first.x - slope * first.y
    return Boundary(bottom, bottom + slope)


def _covers(outline: Sequence[Point], point: Point) -> bool:
    """Whether the point is inside the outline or on its edge."""
    inside = False
    for a, b in zip(outline, (*outline[1:], outline[0]), strict=True):
        side = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)
        between = (point.x - a.x) * (point.x - b.x) + (point.y - a.y) * (point.y - b.y)
        if abs(side) <= _ON_THE_LINE and between <= _ON_THE_LINE:
            return True
        if (a.y > point.y) != (b.y > point.y) and (side > 0) == (b.y > a.y):
            inside = not inside
    return inside
