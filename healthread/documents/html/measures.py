"""Measures of a page: the prose and links in each part, and a heading's likeness to the title."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from healthread.documents.html.page_lines import PageLine, Reasons
from healthread.documents.html.parsing import Node, WebPage
from healthread.text.blocks import BlockKind

SHORTEST_ARTICLE_LETTERS = 500
PARAGRAPH_LETTERS = 60
_LABEL_LETTERS = 25  # A line no longer than this says little about where the prose is.
_WORD = re.compile(r"\w+")
_BEFORE_SITE_NAME = re.compile(r"\s[-|–—:·»]+\s")
_MAX_LETTERS = 300


def prose_letters(line: PageLine) -> int:
    """How much running text a line holds."""
    letters = len(line.block.text) - line.linked
    if line.block.kind is BlockKind.HEADING or line.linked > 2 * letters:
        return 0
    return letters if letters > _LABEL_LETTERS else letters // 3


def totals(page: WebPage, amounts: Iterable[tuple[Node, int]]) -> Counter[Node]:
    """Each node's amount, with those of all nodes below it."""
    sums: Counter[Node] = Counter()
    for node, amount in amounts:
        sums[node] += amount
    for node in reversed(page.nodes):
        if node.parent and node in sums:
            sums[node.parent] += sums[node]
    return sums


def prose_totals(page: WebPage, lines: Iterable[PageLine]) -> Counter[Node]:
    return totals(page, ((line.node, prose_letters(line)) for line in lines))


def link_totals(page: WebPage, lines: Iterable[PageLine]) -> Counter[Node]:
    return totals(page, ((line.node, line.linked) for line in lines))


def line_totals(page: WebPage, lines: Iterable[PageLine]) -> Counter[Node]:
    return totals(page, ((line.node, 1) for line in lines))


def prose_so_far(lines: Sequence[PageLine], reasons: Reasons) -> list[int]:
    """The kept prose before each line, and last of all its total."""
    kept = (
        0 if reason else prose_letters(line) for line, reason in zip(lines, reasons, strict=True)
    )
    return list(accumulate(kept, initial=0))


class PageTitle:
    """The title in a page's head, against which its headings are matched."""

    def __init__(self, text: str) -> None:
        text = text[:_MAX_LETTERS]
        self._words = _words(text)
        self._first_part = _words(_BEFORE_SITE_NAME.split(text, 1)[0])

    def match(self, line: PageLine) -> float:
        """The share of the title that a heading repeats. All but the site's name is all of it."""
        if line.block.kind is not BlockKind.HEADING:
            return 0
        words = _words(line.block.text)
        if len(words) > 1 and words == self._first_part:
            return 1
        shared = len(words & self._words)
        return shared / len(self._words) if shared > 0.7 * len(words) else 0


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))
