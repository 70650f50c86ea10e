"""The predictors that learners export: arrays that give every label a score, with numpy alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from healthread.models import stored
from healthread.models.features import Vector, length
from healthread.models.stored import Floats, Header, Integers
from healthread.storage.archive import Arrays

LEAF = -1

_LEAST_PROBABILITY = 1e-9
_TIE_BREAK = 1e-3

Stored = tuple[dict[str, Any], Arrays]


@dataclass(frozen=True, eq=False)
class Tree:
    """A decision tree as plain arrays.

    Node 0 is the root, and every child comes after its parent. A case goes to `left` if its
    `feature` is at most `threshold`, and else to `right`. At a leaf, `feature` is LEAF and `shares`
    holds the probability of each class.
    """

    feature: Integers
    threshold: Floats
    left: Integers
    right: Integers
    shares: Floats

    def probabilities(self, cases: Any) -> Floats:
        """A row of class probabilities for each row of `cases`, a dense or sparse matrix."""
        nodes = np.zeros(cases.shape[0], np.intp)
        moving = np.flatnonzero(self.feature[nodes] != LEAF)
        while len(moving):
            here = nodes[moving]
            goes_left = cases[moving, self.feature[here]] <= self.threshold[here]
            nodes[moving] = np.where(goes_left, self.left[here], self.right[here])
            moving = moving[self.feature[nodes[moving]] != LEAF]
        return self.shares[nodes]

    def leaf(self, values: Mapping[int, float]) -> int:
        """Where one case ends up. A feature that is not in `values` is 0."""
        node = 0
        while (feature := int(self.feature[node])) != LEAF:
            goes_left = values.get(feature, 0.0) <= float(self.threshold[node])
            node = int(self.left[node] if goes_left else self.right[node])
        return node

    def arrays(self, prefix: str = "") -> Arrays:
        return {prefix + name: array for name, array in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, feature_count: int, prefix: str = "") -> "Tree":
        """Raises ValueError or KeyError unless the arrays make a tree."""
        feature = stored.integers(arrays, prefix + "feature", None, range(LEAF, feature_count))
        size = len(feature)
        left = stored.integers(arrays, prefix + "left", size, range(size))
        right = stored.integers(arrays, prefix + "right", size, range(size))
        downward = np.minimum(left, right) > np.arange(size)
        stored.require(size and (downward | (feature == LEAF)).all(), "the tree has a loop")
        threshold = stored.floats(arrays, prefix + "threshold", size)
        shares = stored.floats(arrays, prefix + "shares", size, None, low=0)
        return cls(feature, threshold, left, right, shares)


class Shape(NamedTuple):
    """The sizes that a stored predictor must have."""

    features: int
    labels: int
    multi_label: bool


@dataclass(frozen=True, eq=False)
class Predictor(ABC):
    """The part of a model that scores the labels."""

    kind: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def scores(self, vector: Vector) -> Floats:
        """One score a label. Higher is likelier; calibration turns them into probabilities."""

    def to_stored(self) -> Stored:
        """Its fields by name: the settings for the file's header, and the arrays."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        return {name: values[name] for name in self.settings}, arrays

    @classmethod
    @abstractmethod
    def from_stored(cls, header: Header, arrays: Arrays, shape: Shape) -> Self:
        """Raises ValueError or KeyError unless everything fits `shape`."""


@dataclass(frozen=True, eq=False)
class NaiveBayes(Predictor):
    """Multinomial naive Bayes, kept as counts (features by labels) so that more can be added.

    The score is the log probability for each unit of weight, which does not grow with the text.
    """

    kind = "naive-bayes"
    settings = ("smoothing",)
    counts: Floats
    priors: Floats
    smoothing: float

    @cached_property
    def log_likelihoods(self) -> Floats:
        return log_shares(self.counts, self.smoothing)

    def scores(self, vector: Vector) -> Floats:
        joint = vector.values @ self.log_likelihoods[vector.columns] + np.log(self.priors)
        return np.asarray(joint / max(vector.values.sum(), 1.0))

    @classmethod
    def from_stored(cls, header: Header, arrays: Arrays, shape: Shape) -> Self:
        return cls(
            stored.floats(arrays, "counts", shape.features, shape.labels, low=0),
            stored.floats(arrays, "priors", shape.labels, low=1e-15),
            stored.number(header["smoothing"], 1e-15),
        )


@dataclass(frozen=True, eq=False)
class Linear(Predictor):
    """A weighted sum, divided by the vector's "sum", by its "length", or by "nothing"."""

    kind = "linear"
    settings = ("divisor",)
    weights: Floats
    bias: Floats
    divisor: str

    def scores(self, vector: Vector) -> Floats:
        total = vector.values @ self.weights[vector.columns] + self.bias
        if self.divisor == "sum":
            total /= max(vector.values.sum(), 1.0)
        elif self.divisor == "length":
            total /= length(vector.values)
        return np.asarray(total)

    @classmethod
    def from_stored(cls, header: Header, arrays: Arrays, shape: Shape) -> Self:
        stored.require(header["divisor"] in ("sum", "length", "nothing"), "unknown divisor")
        return cls(
            stored.floats(arrays, "weights", shape.features, shape.labels),
            stored.floats(arrays, "bias", shape.labels),
            header["divisor"],
        )


@dataclass(frozen=True, eq=False)
class Neighbours(Predictor):
    """The training documents as unit vectors, indexed by feature.

    Feature f has `values[starts[f]:starts[f + 1]]` in the `documents` at the same places.
    `memberships` (documents by labels) is 1 where a document has a label.
    """

    kind = "neighbours"
    settings = ("count", "majority")
    starts: Integers
    documents: Integers
    values: Floats
    memberships: Floats
    count: int
    majority: bool

    def scores(self, vector: Vector) -> Floats:
        firsts = self.starts[vector.columns]
        sizes = self.starts[vector.columns + 1] - firsts
        places = np.repeat(firsts - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        products = self.values[places] * np.repeat(vector.values / length(vector.values), sizes)
        sums = np.bincount(self.documents[places], products, len(self.memberships))
        cosines = sums.astype(np.float64, copy=False)
        nearest = np.argsort(-cosines, kind="stable")[: self.count]
        return votes(cosines[nearest], self.memberships[nearest], self.majority)

    @classmethod
    def from_stored(cls, header: Header, arrays: Arrays, shape: Shape) -> Self:
        memberships = stored.floats(arrays, "memberships", None, shape.labels, low=0)
        values = stored.floats(arrays, "values", None)
        starts = stored.integers(arrays, "starts", shape.features + 1, range(len(values) + 1))
        stored.require((np.diff(starts) >= 0).all(), "the index is out of order")
        documents = stored.integers(arrays, "documents", len(values), range(len(memberships)))
        count = int(stored.number(header["count"], 1, len(memberships)))
        majority = stored.typed(header["majority"], bool)
        return cls(starts, documents, values, memberships, count, majority)


@dataclass(frozen=True, eq=False)
class Network(Predictor):
    """One hidden layer of rectified units. The score is the log probability."""

    kind = "network"
    inner: Floats
    inner_bias: Floats
    outer: Floats
    outer_bias: Floats
    multi_label: bool

    def scores(self, vector: Vector) -> Floats:
        hidden = np.maximum(vector.values @ self.inner[vector.columns] + self.inner_bias, 0)
        logits = hidden @ self.outer + self.outer_bias
        return log_probability(sigmoid(logits) if self.multi_label else softmax(logits))

    @classmethod
    def from_stored(cls, header: Header, arrays: Arrays, shape: Shape) -> Self:
        inner = stored.floats(arrays, "inner", shape.features, None)
        units = inner.shape[1]
        return cls(
            inner,
            stored.floats(arrays, "inner_bias", units),
            stored.floats(arrays, "outer", units, shape.labels),
            stored.floats(arrays, "outer_bias", shape.labels),
            shape.multi_label,
        )


@dataclass(frozen=True, eq=False)
class Trees(Predictor):
    """One tree for all labels, or one for each that holds only the probability of a yes."""

    kind = "trees"
    trees: tuple[Tree, ...]

    def scores(self, vector: Vector) -> Floats:
        values = dict(zip(vector.columns.tolist(), vector.values.tolist(), strict=True))
        shares = [tree.shares[tree.leaf(values)] for tree in self.trees]
        return log_probability(np.concatenate(shares))

    def to_stored(self) -> Stored:
        arrays: Arrays = {}
        for index, tree in enumerate(self.trees):
            arrays |= tree.arrays(f"tree{index}-")
        return {}, arrays

    @classmethod
    def from_stored(cls, header: Header, arrays: Arrays, shape: Shape) -> Self:
        count, classes = (shape.labels, 1) if shape.multi_label else (1, shape.labels)
        trees = tuple(Tree.from_arrays(arrays, shape.features, f"tree{i}-") for i in range(count))
        stored.require(all(tree.shares.shape[1] == classes for tree in trees), "wrong classes")
        return cls(trees)


PREDICTORS: dict[str, type[Predictor]] = {
    each.kind: each for each in (NaiveBayes, Linear, Neighbours, Network, Trees)
}


def log_shares(counts: Floats, smoothing: float) -> Floats:
    """The log of each row's smoothed share of its column."""
    smoothed = counts.astype(np.float64) + smoothing
    return np.asarray(np.log(smoothed / smoothed.sum(axis=0)))


def votes(cosines: Floats, memberships: Floats, majority: bool) -> Floats:
    """Each label's share of the neighbours' say. One with nothing in common has no say."""
    say = np.where(cosines > 1e-9, cosines, 0.0)
    if majority:
        say = (say > 0) + _TIE_BREAK * say / len(say)
    return np.asarray(say @ memberships / (say.sum() or 1.0))


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def log_probability(probabilities: Floats) -> Floats:
    return np.asarray(np.log(np.maximum(probabilities, _LEAST_PROBABILITY), dtype=np.float64))
