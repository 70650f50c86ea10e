"""Rates one clause from 1 to 6: a weighted sum over its words, its length and its hardest words."""

from functools import cache
from operator import mul
from typing import NamedTuple

import numpy as np

from healthread.storage.archive import Arrays, load_archive
from healthread.storage.formats import Format
from healthread.text.arrays import Figures, Places, SpellingTable, WordArrays, run_sizes
from healthread.text.language import Language, Word, WordKind
from healthread.vocabulary.term_model import builtin_term_model
from healthread.vocabulary.word_features import WordFeatures, is_content_word, word_features
from healthread.vocabulary.word_table import WordTable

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


class WordLoad(NamedTuple):
    """What a word adds to its clause. `weight` is learned, and the others are measured."""

    weight: float
    term_chance: float
    rarity: float
    content: float
    abbreviation: float
    number: float


class DifficultyModel:
    """`leaflets` are the scores at each percentile of published patient leaflets."""

    def __init__(self, arrays: Arrays) -> None:
        self.leaflets: list[float] = arrays["leaflets"].tolist()
        self._word_weights: list[float] = arrays["word_weights"].tolist()
        self._clause_weights = arrays["clause_weights"]
        self._own_weights = WordTable(arrays, "own")
        self._loads = SpellingTable(self._load, len(WordLoad._fields))

    def rate(self, words: WordArrays, firsts: Places) -> Figures:
        """The score of each clause, given its first word. It is not yet held between 1 and 6."""
        return np.asarray(clause_features(self._loads.rows(words), firsts) @ self._clause_weights)

    def _load(self, word: Word) -> tuple[float, ...]:
        features, load = describe_word(word)
        weight = sum(map(mul, self._word_weights, features)) + self._own_weights[word.key][0]
        return (weight, *load[1:])


def describe_word(word: Word) -> tuple[tuple[float, ...], WordLoad]:
    """The features that a word's weight is learned from, and its load without that weight."""
    if not is_content_word(word):
        number = word.kind is WordKind.NUMBER
        kinds = (
            number,
            number and not word.key.isdigit(),
            *(word.tag.startswith(tag) for tag in _GRAMMAR_TAGS),
        )
        return (0.0,) * _CONTENT_FEATURES + kinds, WordLoad(0, 0, 0, 0, 0, number)
    features = word_features(word)
    chance = builtin_term_model(word.language).rate(word).chance
    rarity = max(0, 5 - features.general)
    novice, patient = 5 - features.novice, 5 - features.patient
    steps = (rarity, rarity - 1, rarity - 2, novice, novice - 1, patient, patient - 1)
    rarities = [step if step > 0 else 0 for step in steps]
    return (
        (*features, 1.0, chance, chance**2, *rarities, *_NO_KINDS),
        WordLoad(0, chance, rarity, 1, features.abbreviation, 0),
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
