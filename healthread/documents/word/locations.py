"""Where each character of a block stands in a Word file, and the runs that hold it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import accumulate, groupby
from typing import NamedTuple

from healthread.documents.word.elements import ancestor, element, parent_of, set_text
from healthread.documents.word.package import Element, W
from healthread.documents.word.reader import Content, WordParagraph
from healthread.documents.word_processor import Paragraph, Placed, locate, place_all
from healthread.text.blocks import Block, Span


class BlockLocation(NamedTuple):
    """A block in its paragraph.

    `offsets` has each character's place in that paragraph's text, or -1 for one that Word makes
    up, such as an automatic "2.1". `paragraph` is None for text that cannot be edited, as in a
    diagram or beside an equation. `alone` says that the paragraph holds no other block.
    """

    block: Block
    paragraph: WordParagraph | None
    offsets: Sequence[int] = ()
    alone: bool = True

    def span(self, start: int = 0, end: int | None = None) -> Span | None:
        """Where a stretch of the block's text is in the paragraph's."""
        found = [offset for offset in self.offsets[start:end] if offset >= 0]
        return Span(found[0], found[-1] + 1) if found else None

    def point(self, index: int) -> int:
        """Where text that comes before the block's character `index` belongs."""
        if index and self.offsets[index - 1] >= 0:
            return self.offsets[index - 1] + 1
        after, before = self.span(index), self.span(0, index)
        return after.start if after else before.end if before else 0

    @property
    def element(self) -> Element | None:
        return self.paragraph.element if self.paragraph else None

    @property
    def in_real_table(self) -> bool:
        """Not so for the cells that tabs make."""
        in_cell = self.element is not None and ancestor(self.element, "tc") is not None
        return bool(self.block.cell) and self.alone and in_cell


def locate_blocks(content: Content) -> list[BlockLocation]:
    """One for each block that the reader gives."""
    placed, _ = place_all(content.body, content.headers, content.footers)
    groups = groupby(placed, lambda each: id(each.sources[0]))
    return [source for _, group in groups for source in _located(list(group))]


def _located(group: Sequence[Placed]) -> Iterator[BlockLocation]:
    paragraphs: Sequence[Paragraph] = group[0].sources
    starts = [0, *accumulate(len(paragraph.text) + 1 for paragraph in paragraphs)]
    whole = "\n".join(paragraph.text for paragraph in paragraphs)
    editable, index = list(map(_editable, paragraphs)), 0
    texts = [each.block.text for each in group]
    for (block, _), offsets in zip(group, locate(texts, whole), strict=True):
        if offsets and max(offsets) >= 0:
            index = bisect_left(starts, max(offsets) + 1) - 1
        own = [max(offset - starts[index], -1) for offset in offsets]
        yield BlockLocation(block, editable[index], own, len(group) == 1)


def _editable(paragraph: Paragraph) -> WordParagraph | None:
    if not isinstance(paragraph, WordParagraph):
        return None
    in_plain_runs = all(parent_of(piece.element).tag == W + "r" for piece in paragraph.pieces)
    return paragraph if in_plain_runs else None


class Runs:
    """A paragraph, split so that a run starts at each of `cuts` and holds nothing but text."""

    def __init__(self, paragraph: WordParagraph, cuts: Iterable[int]) -> None:
        self._starts: list[int] = []
        self._runs: list[Element] = []
        ordered, start = sorted(set(cuts)), 0
        pieces = [piece for piece in paragraph.pieces if piece.length]
        for shared in dict.fromkeys(parent_of(piece.element) for piece in pieces):
            _one_run_each(shared)
        for holder, length in pieces:
            inside = ordered[bisect_left(ordered, start + 1) : bisect_left(ordered, start + length)]
            self._starts += [start, *inside]
            self._runs += _split(holder, [cut - start for cut in inside])
            start += length

    def between(self, start: int, end: int) -> list[Element]:
        return self._runs[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def before(self, offset: int) -> Element | None:
        index = bisect_left(self._starts, offset)
        return self._runs[index - 1] if index else None

    def at(self, offset: int) -> Element | None:
        index = bisect_left(self._starts, offset)
        return self._runs[index] if index < len(self._runs) else None


def _one_run_each(shared: Element) -> None:
    """A picture or a note's mark must not go when the text in its run does."""
    properties = shared.findall(W + "rPr")
    last = shared
    for child in [child for child in shared if child.tag != W + "rPr"][1:]:
        last.addnext(made := element("r", *map(deepcopy, properties), child))
        last = made


def _split(holder: Element, cuts: Sequence[int]) -> list[Element]:
    runs, text = [parent_of(holder)], holder.text or ""
    if cuts:
        set_text(holder, text[: cuts[0]])
    for start, end in zip(cuts, (*cuts[1:], len(text)), strict=False):
        properties = map(deepcopy, runs[0].findall(W + "rPr"))
        runs[-1].addnext(made := element("r", *properties, set_text(element("t"), text[start:end])))
        runs.append(made)
    return runs
