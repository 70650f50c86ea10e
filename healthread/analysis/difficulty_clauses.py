"""Cuts a text into the stretches that difficulty is rated on, whatever its punctuation.

A semicolon ends a clause as a full stop does, and a list of short items is read with the words
that lead into it, as if it had commas. So neither swap makes a text look easier.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import compress, count

import numpy as np

from healthread.text.arrays import Places
from healthread.text.blocks import BlockKind
from healthread.text.language import WordKind
from healthread.text.tokens import TokenizedText, Tokens

_SHORT_ITEM_WORDS = 10
_SHORT_LIST_ITEMS = 8
_BRACKETED = re.compile(r"\([^()]{1,300}\)|\[[^\[\]]{1,300}\]")


def clause_firsts(text: TokenizedText, *, join_lists: bool = True) -> Places:
    """The first word of each clause of a text that has words."""
    marks = b"".join([tokens.cached(_clause_marks, _clause_marks) for tokens in text.blocks])
    opens = np.frombuffer(marks, np.bool_).copy()
    if join_lists:
        items = [index for run in _short_lists(text) for index in run[1:]]
        opens[text.arrays.block_firsts[items]] = False
    return opens.nonzero()[0]


def _clause_marks(tokens: Tokens) -> bytearray:
    """No clause starts inside brackets, or with a number straight after a number."""
    text, starts, words = tokens.text, tokens.starts, tokens.words
    firsts = {sentence.first for sentence in tokens.sentences[1:]}
    if ";" in text:
        firsts.update(bisect_left(starts, match.end()) for match in re.finditer(";", text))
    if firsts and ("(" in text or "[" in text):
        for match in _BRACKETED.finditer(text):
            inside = bisect_left(starts, match.start()) + 1, bisect_left(starts, match.end())
            firsts.difference_update(range(*inside))
    marks = bytearray(len(words))
    if words:
        marks[0] = True
    for first in firsts:
        if 0 < first < len(words):
            marks[first] = not words[first - 1].kind is words[first].kind is WordKind.NUMBER
    return marks


def _short_lists(text: TokenizedText) -> Iterator[range]:
    """The blocks of each run of short items, from the paragraph before it if there is one."""
    run, blocks = range(0), text.blocks
    for index in compress(count(), map(BlockKind.ITEM.__eq__, text.kinds)):
        if not 0 < len(blocks[index].words) <= _SHORT_ITEM_WORDS:
            continue
        if run and run.stop == index and len(run) <= _SHORT_LIST_ITEMS:
            run = range(run.start, index + 1)
            continue
        if len(run) > 1:
            yield run
        before = blocks[index - 1]
        leads_in = index and before.words and before.block.kind is BlockKind.PARAGRAPH
        run = range(index - 1 if leads_in else index, index + 1)
    if len(run) > 1:
        yield run
