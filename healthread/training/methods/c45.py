"""Quinlan's C4.5 (release 8) for numeric features: gain ratio, thresholds, error-based pruning."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse
from scipy.special import betaincinv, xlogy
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from healthread.models.predictors import LEAF, Tree
from healthread.models.stored import Floats, Integers

# Quinlan's constants: the most cases ever asked of a branch, and the errors a simpler tree may add.
_LARGEST_MINIMUM = 25
_LEEWAY = 0.1


class C45Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A C4.5 tree learner. It takes dense or sparse features, and leaves a `Tree` in `tree_`.

    A split needs `leaf_size` cases (by weight) on each side. A lower `confidence` prunes more.
    """

    def __init__(self, confidence: float = 0.25, leaf_size: float = 2) -> None:
        self.confidence = confidence
        self.leaf_size = leaf_size

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csc", dtype=np.float64)
        check_classification_targets(y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        weights = _check_sample_weight(sample_weight, X, ensure_non_negative=True)
        cases = _Cases(X, np.eye(len(self.classes_))[classes] * weights[:, None])
        rows = np.flatnonzero(weights)
        root = _grow(cases, rows, self.leaf_size)
        _prune(root, cases, rows, self.confidence)
        self.tree_ = _flatten(root)
        return self

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        return self.tree_.probabilities(sparse.csr_array(X) if sparse.issparse(X) else X)

    def predict(self, X: Any) -> Any:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


@dataclass(eq=False)
class _TreeNode:
    """A node of a growing tree.

    `totals` is the weight of each class here, and `errors` is pruning's estimate for it.
    """

    totals: Floats
    feature: int = LEAF
    threshold: float = 0.0
    children: tuple["_TreeNode", ...] = ()
    errors: float = 0.0


class _Entries(NamedTuple):
    """A node's feature values, by feature and then by value. A value that is left out is 0."""

    features: Integers
    values: Floats
    rows: Integers

    def where(self, chosen: Any) -> "_Entries":
        return _Entries(self.features[chosen], self.values[chosen], self.rows[chosen])


class _Cases:
    """The training cases.

    `weights` (cases by classes) holds each case's weight under its own class.
    """

    def __init__(self, X: Any, weights: Floats) -> None:
        self.weights = weights
        # Zeros can only be left out if they are the lowest value.
        self._X = X.toarray() if sparse.issparse(X) and X.min() < 0 else X

    def entries(self, rows: Integers) -> _Entries:
        if sparse.issparse(self._X):
            table = sparse.coo_array(self._X[rows])
            table.sum_duplicates()
            found = _Entries(table.col, table.data, rows[table.row]).where(table.data > 0)
            return found.where(np.lexsort((found.values, found.features)))
        columns = self._X[rows].T
        order = np.argsort(columns, axis=1, kind="stable")
        features = np.arange(len(columns)).repeat(len(rows))
        return _Entries(
            features, np.take_along_axis(columns, order, 1).ravel(), rows[order.ravel()]
        )

    def divide(self, node: _TreeNode, rows: Integers) -> tuple[Integers, Integers]:
        if sparse.issparse(self._X):
            values = self._X[:, [node.feature]].toarray()[rows, 0]
        else:
            values = self._X[rows, node.feature]
        return rows[values <= node.threshold], rows[values > node.threshold]

    def totals(self, rows: Integers) -> Floats:
        return np.asarray(self.weights[rows].sum(axis=0))


def _grow(cases: _Cases, rows: Integers, leaf_size: float) -> _TreeNode:
    """Trees of words are deep, so nothing in this module recurses."""
    root = _TreeNode(cases.totals(rows))
    pending = [(root, rows, cases.entries(rows))]
    goes_right = np.zeros(len(cases.weights), bool)
    while pending:
        node, rows, entries = pending.pop()
        split = _best_split(entries, cases.weights, node.totals, leaf_size)
        if split is None:
            continue
        node.feature, node.threshold = split
        left, right = cases.divide(node, rows)
        node.children = _TreeNode(cases.totals(left)), _TreeNode(cases.totals(right))
        goes_right[left], goes_right[right] = False, True
        side = goes_right[entries.rows]
        pending.append((node.children[0], left, entries.where(~side)))
        pending.append((node.children[1], right, entries.where(side)))
    return root


def _best_split(
    entries: _Entries, weights: Floats, totals: Floats, leaf_size: float
) -> tuple[int, float] | None:
    """Each feature's threshold is chosen by gain, and the feature by gain ratio."""
    size, present = float(totals.sum()), np.flatnonzero(totals)
    if len(present) < 2 or size < 2 * leaf_size or not len(entries.rows):
        return None
    least = max(leaf_size, min(0.1 * size / len(totals), _LARGEST_MINIMUM))
    cuts, above = _cuts(entries, weights[:, present], least, size)
    if not len(cuts):
        return None
    totals = totals[present, None]
    gains = (_bits(totals) - _bits(above) - _bits(totals - above)).round(9) / size
    features = entries.features[cuts]
    firsts = np.flatnonzero(np.diff(features, prepend=-1))
    tried = np.diff(firsts, append=len(cuts))
    tops = np.flatnonzero(gains == np.maximum.reduceat(gains, firsts).repeat(tried))
    best = tops[np.searchsorted(tops, firsts)]
    # Choosing one of many thresholds costs information too (Quinlan 1996).
    gains = gains[best] - np.log2(tried) / size
    useful = gains > 1e-9
    if not useful.any():
        return None
    high = above[:, best].sum(axis=0)
    ratios = gains * size / _bits(np.array([high, size - high]))
    # A lopsided split has a high ratio with next to no gain, so the gain must be average or better.
    ratios[gains < gains[useful].mean() - 1e-9] = -1
    return _threshold_at(entries, int(cuts[best[ratios.round(9).argmax()]]))


def _cuts(entries: _Entries, weights: Floats, least: float, size: float) -> tuple[Integers, Floats]:
    """The entries that a threshold can stand just under, and the classes' weights above each."""
    starts_feature = np.diff(entries.features, prepend=-1) != 0
    cuts = np.flatnonzero(starts_feature | (np.diff(entries.values, prepend=0) != 0))
    bounds = np.append(np.flatnonzero(starts_feature), len(starts_feature))
    stops = bounds[starts_feature[cuts].cumsum()]
    running = np.zeros((weights.shape[1], len(entries.rows) + 1))
    np.cumsum(weights.T.take(entries.rows, axis=1), axis=1, out=running[:, 1:])
    overall = running.sum(axis=0)
    high = overall[stops] - overall[cuts]
    allowed = np.minimum(high, size - high) >= least - 1e-6
    cuts, stops = cuts[allowed], stops[allowed]
    return cuts, running.take(stops, axis=1) - running.take(cuts, axis=1)


def _threshold_at(entries: _Entries, cut: int) -> tuple[int, float]:
    feature, high = int(entries.features[cut]), float(entries.values[cut])
    low = float(entries.values[cut - 1]) if cut and entries.features[cut - 1] == feature else 0.0
    middle = low / 2 + high / 2
    return feature, middle if middle < high else low


def _bits(weights: Floats) -> Floats:
    """The entropy of each column of class weights, times the column's total weight."""
    weights = np.maximum(weights, 0)
    total = weights.sum(axis=0)
    return np.asarray((xlogy(total, total) - xlogy(weights, weights).sum(axis=0)) / np.log(2))


def _prune(root: _TreeNode, cases: _Cases, rows: Integers, confidence: float) -> None:
    """From the leaves up, put a leaf or the larger branch in a node's place if it errs no more."""
    pending = [(root, rows, False)]
    while pending:
        node, rows, children_done = pending.pop()
        if not children_done:
            node.totals = cases.totals(rows)
            node.errors = likely_errors(node.totals, confidence)
            if node.children:
                pending.append((node, rows, True))
                parts = zip(node.children, cases.divide(node, rows), strict=True)
                pending += [(child, part, False) for child, part in parts]
            continue
        as_tree = sum(child.errors for child in node.children)
        larger, smaller = sorted(node.children, key=lambda child: -child.totals.sum())
        moved = cases.divide(node, rows)[node.children.index(smaller)]
        raised = larger.errors + sum(
            likely_errors(leaf.totals + cases.totals(part), confidence) - leaf.errors
            for leaf, part in _leaves_reached(larger, cases, moved)
        )
        if node.errors <= min(as_tree, raised) + _LEEWAY:
            node.feature, node.children = LEAF, ()
        elif raised <= as_tree + _LEEWAY:
            node.feature, node.threshold = larger.feature, larger.threshold
            node.children = larger.children
            pending.append((node, rows, False))
        else:
            node.errors = as_tree


def _leaves_reached(
    top: _TreeNode, cases: _Cases, rows: Integers
) -> Iterator[tuple[_TreeNode, Integers]]:
    pending = [(top, rows)]
    while pending:
        node, rows = pending.pop()
        if not node.children:
            yield node, rows
        elif len(rows):
            pending += zip(node.children, cases.divide(node, rows), strict=True)


def likely_errors(totals: Floats, confidence: float) -> float:
    """A leaf's cases times the upper confidence limit of its binomial error rate."""
    size, right = float(totals.sum()), float(totals.max())
    return size * float(betaincinv(size - right + 1, right, 1 - confidence)) if size else 0.0


def _flatten(root: _TreeNode) -> Tree:
    nodes, lefts = [root], []
    for node in nodes:
        lefts.append(len(nodes) if node.children else 0)
        nodes += node.children
    left = np.array(lefts, np.int32)
    # Laplace's correction, so that a leaf of two cases does not claim to be certain.
    smoothed = np.array([node.totals for node in nodes]) + 1
    return Tree(
        feature=np.array([node.feature for node in nodes], np.int32),
        threshold=np.array([node.threshold for node in nodes]),
        left=left,
        right=np.where(left, left + 1, 0).astype(np.int32),
        shares=smoothed / smoothed.sum(axis=1, keepdims=True),
    )
