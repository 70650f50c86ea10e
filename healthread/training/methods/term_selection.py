"""The steps that make the terms fewer: three filters, a wrapper search and a thesaurus."""

from typing import Any, Self

import numpy as np
from scipy.special import xlogy
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.preprocessing import normalize

from healthread.models.stored import Floats, Integers
from healthread.training.methods.targets import Targets, inner_folds, memberships
from healthread.training.methods.term_weights import Matrix, document_frequency, mapping, rare_below

_FIRST_BLOCK = 16
_MOST_BLOCKS = 8

_LEAST_COSINE = 0.5
_LARGEST_GROUP = 8
_TERMS_AT_ONCE = 256


class Selector(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A step that keeps the columns `kept_`, which always include the first `reserved`."""

    reserved: int

    def fit(self, counts: Matrix, y: Targets, sample_weight: Floats | None = None) -> Self:
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        self.kept_ = self._with_reserved(self._choose(counts, y, weights))
        return self

    def transform(self, counts: Matrix) -> Matrix:
        return counts[:, self.kept_]

    def _choose(self, counts: Matrix, y: Targets, weights: Floats) -> Integers:
        raise NotImplementedError

    def _with_reserved(self, columns: Integers) -> Integers:
        return np.union1d(np.arange(self.reserved), columns)

    def _ranked(self, scores: Any) -> Integers:
        return self.reserved + np.argsort(-scores[self.reserved :].round(9), kind="stable")


class FrequencySelector(Selector):
    """A filter of terms in fewer than `low` documents or in more than the share `high` of them.

    If `low` is 0, it follows the size of the corpus.
    """

    def __init__(self, low: int, high: float, count: int, reserved: int = 0) -> None:
        self.low = low
        self.high = high
        self.count = count
        self.reserved = reserved

    def _choose(self, counts: Matrix, y: Targets, weights: Floats) -> Integers:
        frequency = document_frequency(counts)
        low = self.low or rare_below(len(y))
        between = (frequency >= low) & (frequency <= self.high * len(y))
        ranked = self._ranked(frequency)
        return ranked[between[ranked]][: self.count]


class ScoreSelector(Selector):
    """A filter by "ig" or "chi". It keeps what reaches `threshold`, or at 0 the best `count`."""

    def __init__(self, measure: str, count: int, threshold: float = 0.0, reserved: int = 0) -> None:
        self.measure = measure
        self.count = count
        self.threshold = threshold
        self.reserved = reserved

    def _choose(self, counts: Matrix, y: Targets, weights: Floats) -> Integers:
        scores = (information_gain if self.measure == "ig" else chi_square)(counts, y, weights)
        ranked = self._ranked(scores)
        return ranked[scores[ranked] >= self.threshold] if self.threshold else ranked[: self.count]


class WrapperSelector(Selector):
    """Forward search, judged by `learner` on documents that it was not fitted to.

    Trying terms one by one would take thousands of fits. So the best `count` by information gain
    are tried in blocks that double in size, and a block is kept unless the learner does worse.
    """

    def __init__(self, learner: Any, count: int, seed: int = 0, reserved: int = 0) -> None:
        self.learner = learner
        self.count = count
        self.seed = seed
        self.reserved = reserved

    def _choose(self, counts: Matrix, y: Targets, weights: Floats) -> Integers:
        ranked = self._ranked(information_gain(counts, y, weights))[: self.count]
        folds = [
            (fit, held, self._ranked(information_gain(counts[fit], y[fit], weights[fit])))
            for fit, held in inner_folds(y, (), self.seed)
        ]
        places, best = np.empty(0, int), -1.0
        for block in _blocks(len(ranked)):
            trial = np.concatenate([places, block])
            right = sum(
                self._right(counts[:, self._with_reserved(order[trial])], y, weights, fit, held)
                for fit, held, order in folds
            )
            if right >= best:
                places, best = trial, right
        return ranked[places]

    def _right(
        self, counts: Matrix, y: Targets, weights: Floats, fit: Integers, held: Integers
    ) -> float:
        """The weight of the held-out documents whose best label is one of their own."""
        model = clone(self.learner).fit(counts[fit], y[fit], learner__sample_weight=weights[fit])
        best = model.decision_function(counts[held]).argmax(axis=1)
        return float(weights[held] @ memberships(y)[held, best])


def information_gain(counts: Matrix, y: Targets, weights: Floats) -> Floats:
    """Bits gained about the label from a term's presence; with several labels, summed over them."""
    both, term, label, total = _contingency(counts, y, weights)
    gain = _mutual(both, term, label, total) + _mutual(label - both, total - term, label, total)
    if y.ndim == 2:
        other = total - label
        gain += _mutual(term - both, term, other, total)
        gain += _mutual(other - term + both, total - term, other, total)
    return np.asarray(gain.sum(axis=1))


def chi_square(counts: Matrix, y: Targets, weights: Floats) -> Floats:
    """Yang and Pedersen's statistic, for the label where it is highest.

    scikit-learn's chi2 ignores the documents that lack the term, so its thresholds differ.
    """
    both, term, label, total = _contingency(counts, y, weights)
    spread = term * (total - term) * label * (total - label)
    statistic = total * (both * total - term * label) ** 2 / np.where(spread > 1e-6, spread, np.inf)
    return np.asarray(statistic.max(axis=1))


def _contingency(counts: Matrix, y: Targets, weights: Floats) -> tuple[Any, Any, Any, float]:
    """Documents with both a term and a label, with the term, with the label, and in all."""
    presence, labelled = (counts > 0).astype(float).T, memberships(y) * weights[:, None]
    return presence @ labelled, (presence @ weights)[:, None], labelled.sum(axis=0), weights.sum()


def _mutual(cell: Any, row: Any, column: Any, total: float) -> Any:
    cell = np.where(cell > 1e-9, cell, 0.0)
    return xlogy(cell, cell * total / np.maximum(row * column, 1e-18)) / (total * np.log(2))


def _blocks(size: int) -> list[Integers]:
    ends = [size >> halvings for halvings in range(_MOST_BLOCKS - 1, 0, -1)]
    return np.split(np.arange(size), [end for end in ends if end >= _FIRST_BLOCK]) if size else []


class Thesaurus(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Star clustering on the term-by-document matrix, after Salton and McGill.

    Each rare term that has no group yet gathers the free rare terms that are most like it.
    Column i goes to column `targets_[i]`. The first `reserved` columns stay where they are.
    """

    def __init__(self, low: int = 0, reserved: int = 0) -> None:
        self.low = low
        self.reserved = reserved

    def fit(self, counts: Matrix, y: object = None) -> Self:
        leaders = np.arange(counts.shape[1])
        low = self.low or rare_below(counts.shape[0])
        rare = np.flatnonzero(document_frequency(counts) < low)
        rare = rare[rare >= self.reserved]
        if len(rare):
            presence = (counts[:, rare] > 0).astype(float).T.tocsr()
            leaders[rare] = rare[_star_centres(normalize(presence))]
        self.targets_ = np.unique(leaders, return_inverse=True)[1]
        return self

    def transform(self, counts: Matrix) -> Matrix:
        return counts @ mapping(self.targets_, int(self.targets_.max()) + 1)


def _star_centres(terms: Matrix) -> Matrix:
    centres = np.full(terms.shape[0], -1)
    documents = terms.T.tocsr()
    for start in range(0, len(centres), _TERMS_AT_ONCE):
        cosines = terms[start : start + _TERMS_AT_ONCE] @ documents
        for row, term in enumerate(range(start, start + cosines.shape[0])):
            if centres[term] >= 0:
                continue
            centres[term] = term
            places = slice(cosines.indptr[row], cosines.indptr[row + 1])
            others, likeness = cosines.indices[places], cosines.data[places].round(9)
            free = (likeness >= _LEAST_COSINE) & (centres[others] < 0)
            closest = np.lexsort((others[free], -likeness[free]))[: _LARGEST_GROUP - 1]
            centres[others[free][closest]] = term
    return centres
