"""`Edit` and `Suggestion`: changes to a text, as values. Nothing here changes a user's document."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, groupby
from typing import NamedTuple

from healthread.text.blocks import Block, BlockKind, Cell, Span, join_blocks

Place = tuple[int, int]
"""A block's index, and a code point in its text."""


class Edit(NamedTuple):
    """Put `text` in place of `start` up to `end`, which are offsets into the joined blocks.

    The two offsets may be in different blocks, which are then merged into the first. `text` is
    bold if what it replaces starts in bold; an insertion is bold only inside bold.

    Each of `new_blocks` starts a block after `text`, with its own kind and bold. What stood after
    `end` carries on in the last of them, which is left out if it stays empty. Inside a table,
    they stay in the edit's cell.
    """

    start: int
    end: int
    text: str
    new_blocks: tuple[Block, ...] = ()

    def shifted(self, offset: int) -> "Edit":
        return Edit(self.start + offset, self.end + offset, self.text, self.new_blocks)


class Suggestion(NamedTuple):
    """One choice that is offered for a finding. Its edits are in order and do not overlap.

    `label` is what a button and the JSON show. For a swap of words it is the new words.
    """

    label: str
    edits: tuple[Edit, ...]

    @classmethod
    def swap(cls, start: int, end: int, words: str) -> "Suggestion":
        return cls(words, (Edit(start, end, words),))

    def shifted(self, offset: int) -> "Suggestion":
        return Suggestion(self.label, tuple([edit.shifted(offset) for edit in self.edits]))


def apply_edits(blocks: Sequence[Block], edits: Iterable[Edit]) -> tuple[Block, ...]:
    """The blocks as they would be after the edits, all of which refer to `blocks` as given.

    A step that carried on the count of the one before it still does. Raises ValueError for an
    edit that runs into or out of a table's cell.
    """
    starts = join_blocks(blocks)[1]
    result, counts_on = list(blocks), _counts_on(blocks)
    for edit in sorted(edits, key=lambda edit: edit[:2])[::-1]:  # Earlier offsets then still hold.
        (first, start), (last, end) = (place_of(blocks, starts, each) for each in edit[:2])
        if blocks[first].cell != blocks[last].cell:
            raise ValueError("an edit cannot cross the edge of a cell")
        edited = _edited(result[first], start, result[last], end, edit)
        result[first : last + 1] = edited
        counts_on[first + 1 : last + 1] = [False] * (len(edited) - 1)
    for index in compress(range(len(result)), counts_on):
        if (number := _next_number(result, index)) is not None:
            result[index] = replace(result[index], number=number)
    return tuple(result)


def place_of(blocks: Sequence[Block], starts: Sequence[int], offset: int) -> Place:
    """Where an offset into the joined blocks is. Between two blocks, that is the first's end."""
    index = max(bisect_right(starts, offset) - 1, 0)
    return index, min(max(offset - starts[index], 0), len(blocks[index].text))


def is_bold(bold: Iterable[Span], start: int, edit: Edit) -> bool:
    """Whether an edit's text is bold, given its block's bold spans and its start in that block."""
    inserts = edit.start == edit.end
    return any(a + inserts <= start < b for a, b in bold)


def _counts_on(blocks: Sequence[Block]) -> list[bool]:
    return [
        block.number is not None and block.number == _next_number(blocks, index)
        for index, block in enumerate(blocks)
    ]


def _next_number(blocks: Sequence[Block], index: int) -> int | None:
    """The number that follows the step before this one in its list, if there is such a step."""
    step = blocks[index]
    for earlier in (blocks[each] for each in reversed(range(index))):
        if earlier.kind is not BlockKind.ITEM or earlier.cell != step.cell:
            break
        if earlier.level <= step.level:
            same_list = earlier.level == step.level
            return earlier.number + 1 if same_list and earlier.number is not None else None
    return None


def _edited(first: Block, start: int, last: Block, end: int, edit: Edit) -> list[Block]:
    bold = is_bold(first.bold, start, edit)
    lines = [_letters(first)[:start] + [(letter, bold) for letter in edit.text]]
    lines += map(_letters, edit.new_blocks)
    lines[-1] += _letters(last)[end:]
    if edit.new_blocks and not lines[-1]:
        lines.pop()
    new_blocks = (in_cell(block, first.cell) for block in edit.new_blocks)
    return list(map(_with_letters, (first, *new_blocks), lines))


def in_cell(block: Block, cell: Cell | None) -> Block:
    """The block as it is inside that cell, or outside any table for None."""
    plain = BlockKind.CELL if cell else BlockKind.PARAGRAPH
    is_plain = block.kind in (BlockKind.CELL, BlockKind.PARAGRAPH)
    return replace(block, kind=plain if is_plain else block.kind, cell=cell)


def _letters(block: Block) -> list[tuple[str, bool]]:
    """Each character, and whether it is bold."""
    bold = {place for start, end in block.bold for place in range(start, end)}
    return [(letter, place in bold) for place, letter in enumerate(block.text)]


def _with_letters(block: Block, letters: list[tuple[str, bool]]) -> Block:
    bold, start = [], 0
    for in_bold, run in groupby(letters, key=lambda letter: letter[1]):
        end = start + len(list(run))
        if in_bold:
            bold.append(Span(start, end))
        start = end
    return replace(block, text="".join(letter for letter, _ in letters), bold=tuple(bold))
