"""Difficulty: one score for sentences and vocabulary together, from 1 to 6 as people rated them.

A clause's score is a weighted sum over its words, its length and its hardest words. A semicolon
ends a clause as a full stop does, and a list of short items is read with the words that lead into
it, as if it had commas. So neither swap makes a text look easier.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import compress, count
from operator import mul
from typing import NamedTuple

import numpy as np

from healthread.storage.archive import Arrays, load_archive
from healthread.storage.formats import Format
from healthread.text.arrays import Figures, Places, SpellingTable, WordArrays, run_sizes
from healthread.text.blocks import BlockKind, Span
from healthread.text.language import Language, Word, WordKind
from healthread.text.shortcuts import can_skip
from healthread.text.tokens import TokenizedText, Tokens
from healthread.vocabulary.term_model import builtin_term_model
from healthread.vocabulary.word_features import WordFeatures, is_content_word, word_features
from healthread.vocabulary.word_table import greatest_figures

DIFFICULTY_FORMAT = Format("healthread-difficulty", 1, "difficulty model")
DIFFICULTY_FILE = "difficulty.hrdata"
# Added to a clause's length when its words are averaged, so that one word cannot swing it far.
DAMPING_WORDS = 4
# People rated few longer sentences than this, so the model is not asked about them.
_LONGEST_CLAUSE = 80
_CONTENT_FEATURES = len(WordFeatures._fields) + 10
_RANKS = np.arange(3)[:, None]
_GRAMMAR_TAGS = ("PR", "IN", "CC", "W", "MD")
_NO_KINDS = (0.0,) * (2 + len(_GRAMMAR_TAGS))
EASIEST, HARDEST = 1.0, 6.0
_LABELS = ("very easy", "easy", "fairly easy", "fairly hard", "hard", "very hard")
_HARD_LABELS = _LABELS[3:]
_LABEL_STARTS = (2.5, 3.0, 3.5, 4.0, 4.5)
_SHADED_SHARE = 0.2
_FEWEST_SHADED_WORDS = 5
_SHORT_ITEM_WORDS = 10
_SHORT_LIST_ITEMS = 8
_BRACKETED = re.compile(r"\([^()]{1,300}\)|\[[^\[\]]{1,300}\]")


class WordLoad(NamedTuple):
    """What a word adds to its clause. `weight` is learned, and the others are measured."""

    weight: float
    term_chance: float
    rarity: float
    content: float
    abbreviation: float
    number: float


class DifficultyModel:
    """The fitted weights that rate a clause.

    `leaflets` are the scores at each percentile of published patient leaflets.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.leaflets: list[float] = arrays["leaflets"].tolist()
        self._word_weights: list[float] = arrays["word_weights"].tolist()
        self._clause_weights = arrays["clause_weights"]
        self._own_weights = greatest_figures(arrays, "own")
        self._loads = SpellingTable(self._load, len(WordLoad._fields))

    def rate(self, words: WordArrays, firsts: Places) -> Figures:
        """The score of each clause, given its first word. It is not yet held between 1 and 6."""
        return np.asarray(clause_features(self._loads.rows(words), firsts) @ self._clause_weights)

    def _load(self, word: Word) -> tuple[float, ...]:
        features, load = describe_word(word)
        weight = sum(map(mul, self._word_weights, features)) + self._own_weights.get(word.key, 0)
        return (weight, *load[1:])


def describe_word(word: Word) -> tuple[tuple[float, ...], WordLoad]:
    """The features that a word's weight is learned from, and its load without that weight."""
    if not is_content_word(word):
        number = word.kind is WordKind.NUMBER
        kinds = (
            number,
            number and not word.key.isdigit(),
            *map(word.tag.startswith, _GRAMMAR_TAGS),
        )
        return (0.0,) * _CONTENT_FEATURES + kinds, WordLoad(0, 0, 0, 0, 0, number)
    features = word_features(word)
    chance = builtin_term_model(word.language).rate(word).chance
    rarity, novice, patient = 5 - features.general, 5 - features.novice, 5 - features.patient
    steps = (rarity, rarity - 1, rarity - 2, novice, novice - 1, patient, patient - 1)
    rarities = [step if step > 0.0 else 0.0 for step in steps]
    return (
        (*features, 1.0, chance, chance * chance, *rarities, *_NO_KINDS),
        WordLoad(0.0, chance, rarities[0], 1.0, features.abbreviation, 0.0),
    )


def clause_features(loads: Figures, firsts: Places) -> Figures:
    """A row for each clause, from a `WordLoad` for each word. No feature depends on punctuation.

    The mean weight of the words comes first.
    """
    counts = run_sizes(firsts, len(loads))
    weights, chances, *others = np.add.reduceat(loads, firsts).T
    share = np.minimum(1, _LONGEST_CLAUSE / counts)
    length, terms = np.log(counts * share), np.log1p(chances * share)
    first, second, third = _greatest_chances(loads[:, 1], firsts, counts)
    columns = (
        weights / (counts + DAMPING_WORDS),
        np.ones(len(firsts)),
        length,
        np.sqrt(counts * share),
        first,
        second,
        third,
        first * first,
        terms,
        terms * length,
        first * length,
        np.maximum.reduceat(loads[:, 2], firsts),
        *np.sqrt(others * share),
    )
    return np.array(columns).T


def _greatest_chances(chances: Figures, firsts: Places, counts: Places) -> Figures:
    """Each clause's three greatest, or 0 where it has too few words."""
    # A chance is under 1, so adding its clause's place sorts every clause within itself.
    offsets = firsts.repeat(counts)
    ordered = np.sort(offsets + chances) - offsets
    return np.where(counts > _RANKS, ordered[np.maximum(firsts + counts - 1 - _RANKS, 0)], 0.0)


@cache
def builtin_difficulty_model(language: Language) -> DifficultyModel:
    return DifficultyModel(load_archive(language.files.path(DIFFICULTY_FILE), DIFFICULTY_FORMAT)[1])


class SentenceScore(NamedTuple):
    start: int
    end: int
    words: int
    score: float


@dataclass(frozen=True)
class Difficulty:
    """A text's difficulty score.

    `harder_than` is the percentage of published patient leaflets that score lower.
    """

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
