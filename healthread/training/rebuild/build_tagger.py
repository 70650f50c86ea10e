"""Trains nltk's averaged perceptron tagger, and turns it into the arrays of a `Tagger`."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from nltk.tag.perceptron import PerceptronTagger

from healthread.languages.english.language import ENGLISH
from healthread.storage.archive import Arrays, save_archive
from healthread.text.lexicon import Trait
from healthread.text.tagger import (
    AHEAD_CLUE,
    EDGE,
    PUNCTUATION,
    REACH,
    TAG_CLUE,
    TAGGER_FILE,
    TAGGER_FORMAT,
    TokenClues,
    clues_of,
    feature_parts,
    mark_clues,
)
from healthread.training.rebuild.datasets import FEWEST_SOURCES
from healthread.training.rebuild.tagged_sentences import (
    TaggedSentence,
    label_sentences,
    sample_sentences,
    training_sentences,
)

# One source of each level, on which the benchmark measures the tagger that ships.
LEFT_OUT_SOURCES = ("adam", "patient_info_forum", "case_reports")
FEATURES = (
    *("word+0", "ending+0", "kind+0", "shape+0 tag-1", "shape+0 usual+0"),
    *("tag-1 tag-2", "tag-1 kind+0", "tag-1 word+0", "kind-1 kind+0", "word-1", "kind-2"),
    *(
        "kind+0 kind+1",
        "word+0 usual+1",
        "word+0 kind+1",
        "word+1",
        "kind+1 kind+2",
        "tag-1 kind+1",
    ),
    *("tag-1 usual+0 usual+1", "tag-1 usual+1 usual+2", "tag-1 usual+0 ahead+1"),
)
_ROUNDS = 4
# Weights are kept as bytes, in steps of a quarter. A value whose weights are all small is dropped.
_STEPS = 4
_LEAST_WEIGHT = 1.5
_PARTS = {feature: feature_parts(feature) for feature in FEATURES}

Token = tuple[str, str]  # A spelling or `PUNCTUATION`, and its tag.


def build_tagger(data: Path) -> None:
    sample = (each for each in sample_sentences(data) if each.source not in LEFT_OUT_SOURCES)
    tagger = fit_tagger(list(label_sentences(sample)))
    save_archive(ENGLISH.files.path(TAGGER_FILE), TAGGER_FORMAT, *tagger.export())


class NltkTagger(PerceptronTagger):  # type: ignore[misc]
    """nltk's tagger, with our features in the place of its own.

    A spelling, or a clue's value, that too few of the sentences' sources have is unknown to it.
    """

    START = END = [EDGE] * REACH

    def __init__(self, sentences: Iterable[TaggedSentence]) -> None:
        super().__init__(load=False)
        by_spelling: dict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            for word in sentence.words:
                by_spelling[word.text].add(sentence.source)
        by_value: list[dict[str, set[str]]] = [defaultdict(set) for _ in TokenClues._fields]
        for spelling, sources in by_spelling.items():
            for values, value in zip(by_value, clues_of(ENGLISH.word(spelling)), strict=True):
                values[value] |= sources
        self._spellings = _shared(by_spelling)
        self._values = [_shared(values) | {EDGE, PUNCTUATION} for values in by_value]
        self._clues = cache(self._known_clues)

    def normalize(self, token: str) -> str:
        return token

    def export(self) -> tuple[dict[str, Any], Arrays]:
        """The header and the arrays of a `Tagger`."""
        tags = sorted(self.classes, reverse=True)  # Of tags that tie, nltk takes the last by name.
        values = [sorted(each) for each in self._values]
        values[TAG_CLUE] = [*tags, EDGE, PUNCTUATION]
        numbers = [{value: n for n, value in enumerate(["", *each])} for each in values]
        cells, rows, fixed = defaultdict(list), [], defaultdict(list)
        for (feature, *named), weights in sorted(self.model.weights.items()):
            pairs = zip(_PARTS[feature], named, strict=True)
            cells[feature].append([numbers[clue][value] for (clue, _), value in pairs])
            rows.append([weights.get(tag, 0) for tag in tags])
        for spelling in sorted(self.tagdict.keys() - {PUNCTUATION}):
            fixed[self.tagdict[spelling]].append(spelling)
        header = {"features": list(cells), "values": values, "fixed": fixed}
        arrays: Arrays = {feature: np.array(each, np.uint16) for feature, each in cells.items()}
        return header, {**arrays, "weights": np.array(rows, np.int8)}

    def _known_clues(self, token: str) -> list[str]:
        clues = mark_clues(token) if token in (EDGE, PUNCTUATION) else clues_of(ENGLISH.word(token))
        return [each if each in self._values[clue] else "" for clue, each in enumerate(clues)]

    def _get_features(
        self, i: int, word: str, context: list[str], prev: str, prev2: str
    ) -> dict[tuple[str, ...], int]:
        """`context` is the sentence between `START` and `END`, so the word is at `i + REACH`."""
        nearby = [list(self._clues(token)) for token in context[i : i + 2 * REACH + 1]]
        nearby[REACH - 2][TAG_CLUE], nearby[REACH - 1][TAG_CLUE] = prev2, prev
        later = (self._clues(token)[AHEAD_CLUE] for token in context[i + REACH + 1 :])
        nearby[REACH + 1][AHEAD_CLUE] = next(filter(None, later))
        return {
            (feature, *[nearby[REACH + offset][clue] for clue, offset in parts]): 1
            for feature, parts in _PARTS.items()
        }

    def _make_tagdict(self, sentences: Iterable[list[Token]]) -> None:
        """nltk fixes the tag of each word that nearly always has it. "Initial" must stay open."""
        super()._make_tagdict(sentences)
        self.classes.discard(PUNCTUATION)
        self.tagdict: dict[str, str] = {
            spelling: tag
            for spelling, tag in self.tagdict.items()
            if spelling in self._spellings and not _has_another_part(spelling, tag)
        } | {PUNCTUATION: PUNCTUATION}


def fit_tagger(sentences: Sequence[TaggedSentence]) -> NltkTagger:
    """Its weights are already as `export` stores them, so it tags exactly as the `Tagger` will."""
    tagger = NltkTagger(sentences)
    random.seed(0)  # nltk shuffles with the shared generator.
    tagger.train(map(nltk_tokens, training_sentences(sentences)), nr_iter=_ROUNDS)
    tagger.model.weights = {
        value: {tag: max(-127, min(127, round(each * _STEPS))) for tag, each in weights.items()}
        for value, weights in tagger.model.weights.items()
        if any(abs(each) >= _LEAST_WEIGHT for each in weights.values())
    }
    return tagger


def nltk_tokens(sentence: TaggedSentence) -> list[Token]:
    tokens: list[Token] = []
    for word, joined, tag in zip(sentence.words, sentence.joined, sentence.tags, strict=True):
        if tokens and not joined:
            tokens.append((PUNCTUATION, PUNCTUATION))
        tokens.append((word.text, tag))
    return tokens


def _shared(sources: dict[str, set[str]]) -> set[str]:
    return {each for each, users in sources.items() if each and len(users) >= FEWEST_SOURCES}


def _has_another_part(spelling: str, tag: str) -> bool:
    word = ENGLISH.word(spelling)
    other = Trait.NOUN if tag.startswith("VB") else Trait.VERB
    return bool(word.traits & other) and word.key not in ENGLISH.stop_words
