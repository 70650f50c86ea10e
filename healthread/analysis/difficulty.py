"""Difficulty: one score for sentences and vocabulary together, from 1 to 6 as people rated them.

A text is rated clause by clause, whatever its punctuation. A semicolon ends a clause as a full stop
does, and a list of short items is read with the words that lead into it, as if it had commas. So
neither swap makes a text look easier.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from healthread.analysis.difficulty_model import (
    DifficultyModel,
    builtin_difficulty_model,
)
from healthread.text.arrays import Figures, Places, run_sizes
from healthread.text.blocks import BlockKind, Span
from healthread.text.language import WordKind
from healthread.text.shortcuts import can_skip
from healthread.text.tokens import TokenizedText, Tokens

EASIEST, HARDEST = 1.0, 6.0
_LABELS = ("very easy", "easy", "fairly easy", "fairly hard", "hard", "very hard")
_HARD_LABELS = _LABELS[3:]
_LABEL_STARTS = (2.5, 3.0, 3.5, 4.0, 4.5)
_SHADED_SHARE = 0.2
_FEWEST_SHADED_WORDS = 5
_SHORT_ITEM_WORDS = 10
_SHORT_LIST_ITEMS = 8
_BRACKETED = re.compile(r"\([^()]{1,300}\)|\[[^\[\]]{1,300}\]")


class SentenceScore(NamedTuple):
    start: int
    end: int
    words: int
    score: float


@dataclass(frozen=True)
class Difficulty:
    """`harder_than` is the percentage of published patient leaflets that score lower."""

    score: float
    label: str
    harder_than: int
    _text: TokenizedText = field(repr=False, compare=False)
    _model: DifficultyModel = field(repr=False, compare=False)

    @cached_property
    def sentences(self) -> tuple[SentenceScore, ...]:
        """With offsets into the whole text. Most analyses never need them."""
        text = self._text
        by_word = _word_scores(text, self._model, clause_firsts(text, join_lists=False))
        totals = iter(np.add.reduceat(by_word, text.arrays.opens_sentence.nonzero()[0]).tolist())
        return tuple(
            SentenceScore(start + offset, end + offset, stop - first, next(totals) / (stop - first))
            for tokens, offset in zip(text.blocks, text.starts, strict=True)
            for first, stop, start, end in tokens.sentences
        )

    @cached_property
    def hardest(self) -> tuple[Span, ...]:
        """The hardest fifth of the sentences, in order, leaving out any that is easy."""
        fit = [
            each
            for each in self.sentences
            if each.words >= _FEWEST_SHADED_WORDS and each.score >= _LABEL_STARTS[1]
        ]
        count = max(1, round(len(self.sentences) * _SHADED_SHARE))
        chosen = sorted(fit, key=lambda each: -each.score)[:count]
        return tuple(sorted(Span(each.start, each.end) for each in chosen))

    @property
    def comparison(self) -> str:
        """Such as "harder than 80% of patient leaflets"."""
        if self.harder_than in (0, 100):
            return f"{'harder' if self.harder_than else 'easier'} than nearly all patient leaflets"
        if self.harder_than < 50:
            still = "still " if self.label in _HARD_LABELS else ""
            return f"{still}easier than {100 - self.harder_than}% of patient leaflets"
        return f"harder than {self.harder_than}% of patient leaflets"


def rate_difficulty(text: TokenizedText, model: DifficultyModel | None = None) -> Difficulty | None:
    """The mean score of the clauses, weighted by their length. None for a text without words."""
    if not text.word_count:
        return None
    chosen = model or builtin_difficulty_model(text.language)
    score = float(_word_scores(text, chosen, clause_firsts(text)).mean())
    harder_than = _percentile(chosen.leaflets, score)
    return Difficulty(score, difficulty_label(score), harder_than, text, chosen)


def difficulty_label(score: float) -> str:
    return _LABELS[bisect_right(_LABEL_STARTS, round(score, 1))]


def _word_scores(text: TokenizedText, model: DifficultyModel, firsts: Places) -> Figures:
    """For each word, the score of its clause."""
    scores = model.rate(text.arrays, firsts).clip(EASIEST, HARDEST)
    return scores.repeat(run_sizes(firsts, text.word_count))


def _percentile(leaflets: list[float], score: float) -> int:
    return round(100 * bisect_left(leaflets, score) / len(leaflets))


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
    if not can_skip(";" not in text):
        firsts.update(bisect_left(starts, match.end()) for match in re.finditer(";", text))
    if not can_skip(not firsts or ("(" not in text and "[" not in text)):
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
