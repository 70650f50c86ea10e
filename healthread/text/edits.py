"""`Edit` and `Suggestion`: changes to a text, as values. Nothing here changes a user's document."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from healthread.text.blocks import Block, Span, join_blocks


class Edit(NamedTuple):
    """Put `text` in place of `start` up to `end`, which are offsets into the joined blocks.

    The two offsets may be in different blocks, which are then merged into the first. `text` is
    bold if what it replaces starts in bold; an insertion is bold only inside bold.

    Each of `new_blocks` starts a block after `text`, with its own kind and bold. What stood after
    `end` carries on in the last of them, which is left out if it stays empty.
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
    """The blocks as they would be after the edits, all of which refer to `blocks` as given."""
    starts = join_blocks(blocks)[1]
    result = list(blocks)
    for edit in sorted(edits, key=lambda edit: edit[:2])[::-1]:  # Earlier offsets then still hold.
        first, last = bisect_right(starts, edit.start) - 1, bisect_right(starts, edit.end) - 1
        start, end = edit.start - starts[first], edit.end - starts[last]
        result[first : last + 1] = _edited(result[first], start, result[last], end, edit)
    return tuple(result)


def _edited(first: Block, start: int, last: Block, end: int, edit: Edit) -> list[Block]:
    inserts = edit.start == edit.end
    is_bold = any(a + inserts <= start < b for a, b in first.bold)
    lines = [_letters(first)[:start] + [(letter, is_bold) for letter in edit.text]]
    lines += map(_letters, edit.new_blocks)
    lines[-1] += _letters(last)[end:]
    if edit.new_blocks and not lines[-1]:
        lines.pop()
    return list(map(_with_letters, (first, *edit.new_blocks), lines))


def _letters(block: Block) -> list[tuple[str, bool]]:
    """Each character, and whether it is bold."""
    bold = {place for start, end in block.bold for place in range(start, end)}
    return [(letter, place in bold) for place, letter in enumerate(block.text)]


def _with_letters(block: Block, letters: list[tuple[str, bool]]) -> Block:
    bold, start = [], 0
    for is_bold, run in groupby(letters, key=lambda letter: letter[1]):
        end = start + len(list(run))
        if is_bold:
            bold.append(Span(start, end))
        start = end
    return replace(block, text="".join(letter for letter, _ in letters), bold=tuple(bold))
