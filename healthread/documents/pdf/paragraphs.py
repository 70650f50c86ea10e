"""Lines in reading order, joined into the paragraphs and list items that they were written as."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from healthread.documents.pdf import wrapping
from healthread.documents.pdf.order import Column, Grid, Region
from healthread.documents.pdf.page import Line
from healthread.text.blocks import Cell
from healthread.text.line_ends import Spellings, has_address, starts_small
from healthread.text.list_markers import could_be_text, read_marker

_NEARBY_LINES = 4
_WIDEST_PITCH = 3.2  # Double spacing, in a tall typeface.


@dataclass(frozen=True)
class Typography:
    """What is usual in one document: type sizes, line spacing, and spellings."""

    size: float
    largest_body_size: float
    leading: float
    bold: bool
    spellings: Spellings

    @classmethod
    def of(cls, lines: list[Line]) -> "Typography":
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        size = sizes.most_common(1)[0][0]
        common = [each for each, count in sizes.items() if count > 0.2 * sizes.total()]
        pitches = [
            pitch
            for above, below in pairwise(lines)
            if 0.9 < (pitch := _pitch(above, below)) < 3 and wrapping.runs_on(above, below)
        ]
        return cls(
            size,
            max([size, *common]),
            median(pitches) if pitches else 1.25,
            sum(sum(line.bold) for line in lines) > 0.7 * sizes.total(),
            Spellings(" ".join(line.text for line in lines)),
        )


@dataclass
class Paragraph:
    """`column` numbers the column that it starts in, and `margin` is that column's left edge."""

    lines: list[Line]
    column: int
    margin: float
    cell: Cell | None = None


class Joiner:
    """Collects paragraphs. One that is cut off by the end of a column goes on in the next."""

    def __init__(self, typography: Typography) -> None:
        self.paragraphs: list[Paragraph] = []
        self._typography = typography
        self._unfinished: Paragraph | None = None
        self._columns = 0
        self._tables = 0

    def add(self, regions: Iterable[Region]) -> None:
        for region in regions:
            if isinstance(region, Grid):
                self._add_grid(region)
            elif region.lines:
                self._add_column(region)

    def _add_column(self, column: Column) -> None:
        found = self._split(column.lines)
        if not column.aside:
            last = found[-1]
            if self._unfinished and _carries_over(self._unfinished, found[0].lines[0]):
                self._unfinished.lines += found.pop(0).lines
            self._unfinished = last if found else self._unfinished
        self.paragraphs += found

    def _add_grid(self, grid: Grid) -> None:
        for row, cells in enumerate(grid.rows):
            for column, lines in enumerate(cells):
                cell = Cell(self._tables, row, column)
                found = self._split(lines, in_cell=True) if lines else [Paragraph([], 0, 0)]
                self.paragraphs += [replace(paragraph, cell=cell) for paragraph in found]
        self._tables += 1
        self._unfinished = None

    def _split(self, lines: list[Line], in_cell: bool = False) -> list[Paragraph]:
        self._columns += 1
        lines = _mended(lines)
        left, right = min(line.start for line in lines), max(line.right for line in lines)
        found = [Paragraph([lines[0]], self._columns, left)]
        for index, line in enumerate(lines[1:], 1):
            paragraph = found[-1]
            edge = _local_edge(lines, index) or right
            if _is_false_marker(paragraph, line, edge):
                line = line.unmarked()
            if self._continues(paragraph, line, edge, in_cell):
                paragraph.lines.append(line)
            else:
                found.append(Paragraph([line], self._columns, left))
        return found

    def _continues(self, paragraph: Paragraph, line: Line, edge: float, in_cell: bool) -> bool:
        first, above = paragraph.lines[0], paragraph.lines[-1]
        pitch, leading = _pitch(above, line), self._typography.leading
        if line.marker or _is_lettered(line, above):
            return False
        if not wrapping.same_size(above, line) or not 0.4 < pitch < _WIDEST_PITCH:
            return False
        if line.left > above.right or line.right < above.start:
            return False
        full = _is_full(above, line, edge)
        near = pitch < max(2.1, 1.25 * leading)
        if wrapping.runs_on(above, line) and (full or (near and _fill(above, edge) > 0.6)):
            return near or (starts_small(line.text) and above.word_count > 5)
        if pitch > max(1.15 * leading, 1.42):
            return False
        ended, small = wrapping.has_ended(above.text), starts_small(line.text)
        hangs = bool(first.marker) and abs(line.left - first.left) < 0.4 * line.size
        bold = above.all_bold and line.all_bold
        if not ended and (small or wrapping.is_open(above.text)) and (hangs or in_cell or bold):
            return True
        large = line.size >= 1.15 * self._typography.largest_body_size
        if large and above.word_count < 7 and not above.text.endswith((".", "?")):
            return above.all_bold == line.all_bold  # A heading is broken wherever it looks best.
        if line.text[0].isdigit() and not ended and above.word_count > 7:
            full = _fill(above, edge) > 0.8  # A figure is often tied to the words after it.
        if (
            line.text[0].isupper()
            and line.text[:5] == above.text[:5]
            and above is first
            and not ended
        ):
            return False  # Lines that start alike are a list.
        if _are_centred(above, line) and paragraph.lines[1:] and not ended:
            return above.all_bold == line.all_bold  # A box's text is broken to fit its shape.
        if not full or _steps_aside(paragraph, line, ended):
            return False
        if _changes_weight(paragraph, line) and not (hangs and _fill(above, edge) > 0.8):
            return False
        if above.text.endswith(":"):
            return small or hangs or (len(paragraph.lines) > 1 and not line.text[0].isupper())
        stretched = _fill(above, edge) > 0.9 and not has_address(above.text)
        wraps = hangs or (above is not first and (ended or stretched))
        return wraps or above.word_count >= (2 if small else 4)


def _is_lettered(line: Line, above: Line) -> bool:
    marker = read_marker(line.text)
    if not marker or not marker.is_letter:
        return False
    return not marker.is_initial or wrapping.has_ended(above.text)


def _mended(lines: list[Line]) -> list[Line]:
    """Join the pieces of a line that was cut at a wide space, now that they share a column."""
    whole = lines[:1]
    for line in lines[1:]:
        last = whole[-1]
        reach = (5 if starts_small(line.text) else 2) * line.size
        level = abs(_pitch(last, line)) < 0.4 and not line.marker
        if level and -line.size < line.left - last.right < reach:
            bold = last.bold + last.bold[-1:] + line.bold
            whole[-1] = replace(last, text=f"{last.text} {line.text}", bold=bold, right=line.right)
        else:
            whole.append(line)
    return whole


def _pitch(above: Line, below: Line) -> float:
    return (below.baseline - above.baseline) / max(above.size, below.size)


def _local_edge(lines: list[Line], index: int) -> float | None:
    """The right margin here, if wrapped lines nearby show one: a box or picture may narrow it."""
    start = stop = index
    while start > max(0, index - _NEARBY_LINES) and _is_stacked(lines[start - 1], lines[start]):
        start -= 1
    last = min(len(lines) - 1, index + _NEARBY_LINES)
    while stop < last and _is_stacked(lines[stop], lines[stop + 1]):
        stop += 1
    nearby = lines[start : stop + 1]
    if any(wrapping.runs_on(above, below) for above, below in pairwise(nearby)):
        return max(line.right for line in nearby)
    return None


def _is_stacked(above: Line, below: Line) -> bool:
    return _pitch(above, below) < 1.7 and wrapping.same_size(above, below)


def _is_full(above: Line, below: Line, edge: float) -> bool:
    """Whether the next word was too long to fit at the end of the line above."""
    word = below.text.partition(" ")[0]
    letter = (below.right - below.left) / len(below.text)
    centred = abs(above.left + above.right - below.left - below.right) < below.size
    spare = (edge - above.right) * (2 if centred and abs(above.left - below.left) > 2 else 1)
    return spare < (len(word) + 1) * letter * 1.15 + 0.5 * below.size


def _are_centred(above: Line, below: Line) -> bool:
    """Lines of unlike widths about one middle."""
    same_middle = abs(above.left + above.right - below.left - below.right) < below.size / 2
    return same_middle and abs(above.left - below.left) > 2


def _fill(line: Line, edge: float) -> float:
    return (line.right - line.left) / max(edge - line.left, 1)


def _changes_weight(paragraph: Paragraph, line: Line) -> bool:
    """A bold line next to plain text is a heading, even with no space around it."""
    above = paragraph.lines[-1]
    if line.bold[0] and not above.bold[-1]:
        return wrapping.has_ended(above.text) or above.word_count < 4
    return not line.bold[0] and above.all_bold and paragraph.lines[0].all_bold


def _steps_aside(paragraph: Paragraph, line: Line, ended: bool) -> bool:
    """An indented first line, or a return to the margin after a list."""
    first, above = paragraph.lines[0], paragraph.lines[-1]
    shift = (line.left - above.left) / line.size
    if first.marker:
        return shift < -0.4 and (ended or len(paragraph.lines) > 1 or line.text[0].isupper())
    centred = abs(above.left + above.right - line.left - line.right) < line.size / 2
    return ended and not centred and (shift > 0.8 or (shift < -0.8 and len(paragraph.lines) > 1))


def _is_false_marker(paragraph: Paragraph, line: Line, edge: float) -> bool:
    """A dash or a number that only happens to start a line, in the middle of a sentence."""
    first, above, marker = paragraph.lines[0], paragraph.lines[-1], line.marker
    if not marker or not could_be_text(marker.typed):
        return False
    if first.marker and abs(first.start - line.start) < line.size / 2:
        return False
    return (
        marker.number != 1
        and line.left - marker.left < (0.55 * len(marker.typed) + 0.2) * line.size
        and abs(line.start - above.left) < line.size / 3
        and _pitch(above, line) < 2.1
        and wrapping.same_size(above, line)
        and above.word_count > 3
        and not wrapping.has_ended(above.text)
        and not above.all_bold
        and edge - above.right < 3 * line.size
    )


def _carries_over(paragraph: Paragraph, line: Line) -> bool:
    above = paragraph.lines[-1]
    beside = abs(_pitch(paragraph.lines[0], line)) < 0.5 and len(paragraph.lines) < 3
    if beside or above.all_bold != line.all_bold or line.marker:
        return False
    if above.word_count < 3:
        cut_off = not wrapping.has_ended(above.text) and starts_small(line.text)
        return cut_off and len(paragraph.lines) > 1 and wrapping.same_size(above, line)
    if wrapping.runs_on(above, line):
        return True
    # A capital or a figure may go on with a sentence too, if the lines before it were full.
    widest = max(each.right - each.left for each in (*paragraph.lines[-3:], line))
    return (
        not (line.all_bold or wrapping.has_ended(above.text))
        and wrapping.same_size(above, line)
        and above.word_count >= 6
        and line.baseline < above.baseline
        and above.right - above.left > 0.85 * widest
        and (len(paragraph.lines) > 1 or not line.text[0].isupper())
    )
