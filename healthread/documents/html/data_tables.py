"""Tables of data, told from tables that only lay out a page, and the place of each cell."""

from collections.abc import Iterator
from itertools import takewhile

from healthread.documents import limits
from healthread.documents.html.parsing import Node, WebPage
from healthread.documents.limits import whole_number
from healthread.text.blocks import Cell

_HEADINGS = ("h1", "h2", "h3")
_MAX_SPAN = 50
_LAYOUT_CELL_LETTERS = 700


def cell_places(page: WebPage, *, all_are_data: bool) -> dict[Node, Cell]:
    places: dict[Node, Cell] = {}
    tables = (node for node in page.nodes if node.tag == "table")
    for number, table in enumerate(tables):
        rows = _rows(table)
        if all_are_data or _holds_data(table, rows):
            placed = dict(takewhile(_is_in_reach, _place(number, rows)))
            if len(placed) == sum(map(len, rows)):
                places.update(placed)
    return places


def _is_in_reach(placed: tuple[Node, Cell]) -> bool:
    return placed[1].column < limits.MAX_COLUMNS


def _inside(node: Node) -> Iterator["Node | str"]:
    """Everything below `node` in order, but not below an inner table: that keeps this linear."""
    waiting = node.children[::-1]
    while waiting:
        child = waiting.pop()
        yield child
        if isinstance(child, Node) and child.tag != "table":
            waiting += reversed(child.children)


def _rows(table: Node) -> list[list[Node]]:
    rows: list[list[Node]] = [[]]
    for node in _inside(table):
        if isinstance(node, Node) and node.tag == "tr":
            rows.append([])
        elif isinstance(node, Node) and node.tag in ("td", "th"):
            rows[-1].append(node)
    return [row for row in rows if row]


def _holds_data(table: Node, rows: list[list[Node]]) -> bool:
    if table.get("role") in ("presentation", "none") or all(len(row) < 2 for row in rows):
        return False
    tags: set[str] = set()
    letters = longest = 0
    for part in _inside(table):
        if isinstance(part, str):
            letters += len(part.strip())
            longest = max(longest, letters)
        else:
            tags.add(part.tag)
            letters = 0 if part.tag in ("td", "th") else letters
    if "table" in tags:
        return False
    if tags & {"th", "caption", "thead"} or sum(len(row) > 1 for row in rows) > 3:
        return True
    return longest < _LAYOUT_CELL_LETTERS and tags.isdisjoint(_HEADINGS)


def _place(table: int, rows: list[list[Node]]) -> Iterator[tuple[Node, Cell]]:
    free_from: dict[int, int] = {}  # For each column, the first row that no cell above reaches.
    for row, cells in enumerate(rows):
        column = 0
        for cell in cells:
            while free_from.get(column, 0) > row:
                column += 1
            yield cell, Cell(table, row, column)
            width, height = (
                min(max(whole_number(cell.get(span), 1), 1), _MAX_SPAN)
                for span in ("colspan", "rowspan")
            )
            if height > 1:
                free_from.update(dict.fromkeys(range(column, column + width), row + height))
            column += width
