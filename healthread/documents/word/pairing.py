"""Which paragraph or table row of an old text became which one of a new text."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from healthread.text.blocks import Span

_MOST_COMPARED = 120  # Pairing is quadratic, so a longer rewrite is paired stretch by stretch.
_MOST_WORDS_COMPARED = 2000
_PIECE = re.compile(r"\.?\w+(?:[.,'’/-]\w+)*|.", re.DOTALL)

Pair = tuple[int | None, int | None]


class TextChange(NamedTuple):
    """A stretch of the old text and what stands in its place. `same` says that they are equal."""

    old: Span
    new: Span
    same: bool


def pair_up(
    old: Sequence[str], new: Sequence[str], may_pair: Callable[[int, int], bool] = lambda *_: True
) -> list[Pair]:
    """Every index of both, in order. One that has no partner stands beside None."""
    pairs: list[Pair] = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal" and all(map(may_pair, range(a, b), range(c, d))):
            pairs += zip(range(a, b), range(c, d), strict=True)
            continue
        parts = ceil(max(b - a, d - c) / _MOST_COMPARED)
        ends = ((a + (b - a) * n // parts, c + (d - c) * n // parts) for n in range(parts + 1))
        for (a0, c0), (a1, c1) in pairwise(ends):
            olds = {index: set(old[index].lower().split()) for index in range(a0, a1)}
            news = {index: set(new[index].lower().split()) for index in range(c0, c1)}
            pairs += _most_alike(olds, news, may_pair)
    return pairs


def _most_alike(
    olds: dict[int, set[str]], news: dict[int, set[str]], may_pair: Callable[[int, int], bool]
) -> Iterator[Pair]:
    """The pairs in order that share most. A full rewrite still pairs, to keep its formatting."""
    rows, columns = list(olds), list(news)
    best = [[0.0] * (len(columns) + 1) for _ in range(len(rows) + 1)]
    for row, old in reversed(list(enumerate(rows))):
        for column, new in reversed(list(enumerate(columns))):
            alike = len(olds[old] & news[new]) / max(len(olds[old] | news[new]), 1)
            paired = best[row + 1][column + 1] + alike + 0.01 if may_pair(old, new) else 0
            best[row][column] = max(paired, best[row + 1][column], best[row][column + 1])
    row = column = 0
    while row < len(rows) or column < len(columns):
        if row < len(rows) and best[row][column] == best[row + 1][column]:
            yield rows[row], None
            row += 1
        elif best[row][column] == best[row][column + 1]:
            yield None, columns[column]
            column += 1
        else:
            yield rows[row], columns[column]
            row, column = row + 1, column + 1


def word_edits(old: str, new: str) -> list[TextChange]:
    """Both texts from start to end. A number is never cut, so ".5" to "5" shows as a whole."""
    if old == new:
        return [TextChange(Span(0, len(old)), Span(0, len(new)), True)]
    olds, news = _PIECE.findall(old), _PIECE.findall(new)
    old_at, new_at = ([*(m.start() for m in _PIECE.finditer(t)), len(t)] for t in (old, new))
    is_long = max(len(olds), len(news)) > _MOST_WORDS_COMPARED
    steps = SequenceMatcher(str.isspace, olds, news, autojunk=is_long).get_opcodes()
    edits: list[TextChange] = []
    for index, (kind, a, b, c, d) in enumerate(steps):
        # A lone space between two changes would only break a phrase into confetti.
        bridges = 0 < index < len(steps) - 1 and "".join(olds[a:b]).isspace()
        edit = TextChange(Span(old_at[a], old_at[b]), Span(new_at[c], new_at[d]), kind == "equal")
        edit = edit._replace(same=edit.same and not bridges)
        if edits and not edit.same and not edits[-1].same:
            last = edits.pop()
            edit = TextChange(
                Span(last.old.start, edit.old.end), Span(last.new.start, edit.new.end), False
            )
        edits.append(edit)
    return edits
