"""The ways to score candidates, and the file that holds a trained one."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

import numpy as np

from healthread.models import stored
from healthread.models.predictors import Tree
from healthread.models.stored import Floats
from healthread.storage.archive import Arrays, load_archive, save_archive
from healthread.storage.formats import Format
from healthread.text.arrays import Figures
from healthread.vocabulary.keywords.candidates import Candidates
from healthread.vocabulary.keywords.features import (
    KEA_WIDTH,
    LEARNED_WIDTH,
    TURNEY_WIDTH,
    Habits,
    kea_features,
    learned_features,
    turney_features,
)

KEYWORD_FORMAT = Format("healthread-keywords", 1, "keyword model")
KEYWORD_SUFFIX = ".hrkeys"
_MOST_TREES = 200


class Ranker(Protocol):
    def scores(self, found: Candidates) -> Figures:
        """From 0 to 1 for each phrase."""


class TfIdf:
    def scores(self, found: Candidates) -> Figures:
        return np.asarray(found.tf_idf / found.tf_idf.max())


@dataclass(frozen=True, eq=False)
class Kea:
    """Naive Bayes over ranges. `odds[f, i]` is the log odds that range i of feature f adds."""

    method: ClassVar[str] = "kea"
    edges: Floats
    odds: Floats
    prior: Floats

    def scores(self, found: Candidates) -> Figures:
        ranges = (kea_features(found)[:, :, None] >= self.edges).sum(axis=2)
        return _probability(self.prior + self.odds[np.arange(KEA_WIDTH), ranges].sum(axis=1))

    def arrays(self) -> Arrays:
        return dict(vars(self))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Kea":
        edges = stored.floats(arrays, "edges", KEA_WIDTH, None)
        odds = stored.floats(arrays, "odds", KEA_WIDTH, edges.shape[1] + 1)
        return cls(edges, odds, stored.floats(arrays, "prior", 1))


@dataclass(frozen=True, eq=False)
class Turney:
    """C4.5 trees, each grown on its own sample. One tree alone gives too many ties to rank by."""

    method: ClassVar[str] = "c45"
    trees: tuple[Tree, ...]

    def scores(self, found: Candidates) -> Figures:
        features = turney_features(found)
        return np.asarray(np.mean([t.probabilities(features)[:, 1] for t in self.trees], axis=0))

    def arrays(self) -> Arrays:
        return {
            name: array
            for number, tree in enumerate(self.trees)
            for name, array in tree.arrays(f"{number}_").items()
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Turney":
        prefixes = [f"{n}_" for n in range(_MOST_TREES) if f"{n}_feature" in arrays]
        trees = tuple(Tree.from_arrays(arrays, TURNEY_WIDTH, prefix) for prefix in prefixes)
        stored.require(trees and all(t.shares.shape[1] == 2 for t in trees), "not a yes or a no")
        return cls(trees)


@dataclass(frozen=True, eq=False)
class Learned:
    """A network with one hidden layer. The last row of each layer is its bias."""

    method: ClassVar[str] = "learned"
    habits: Habits
    hidden: Floats
    output: Floats

    def scores(self, found: Candidates) -> Figures:
        features = learned_features(found, self.habits)
        units = np.maximum(features @ self.hidden[:-1] + self.hidden[-1], 0)
        return _probability(units @ self.output[:-1] + self.output[-1])

    def arrays(self) -> Arrays:
        return {**vars(self.habits), "hidden": self.hidden, "output": self.output}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Learned":
        ids = arrays["ids"]
        stored.require(ids.dtype == np.uint64 and ids.ndim == 1 and len(ids), "not hashes")
        habits = Habits(ids, stored.floats(arrays, "odds", len(ids), 3))
        hidden = stored.floats(arrays, "hidden", LEARNED_WIDTH + 1, None)
        return cls(habits, hidden, stored.floats(arrays, "output", hidden.shape[1] + 1))


TrainedRanker = Kea | Turney | Learned
_METHODS = {kind.method: kind.from_arrays for kind in (Kea, Turney, Learned)}


def save_ranker(ranker: TrainedRanker, path: Path) -> None:
    save_archive(path, KEYWORD_FORMAT, {"method": ranker.method}, ranker.arrays())


def load_ranker(path: Path) -> TrainedRanker:
    header, arrays = load_archive(path, KEYWORD_FORMAT)
    try:
        return _METHODS[stored.typed(header["method"], str)](arrays)
    except (KeyError, ValueError) as error:
        raise KEYWORD_FORMAT.damaged(path) from error


def _probability(odds: Floats) -> Figures:
    return np.asarray(1 / (1 + np.exp(-odds.clip(-30, 30))), np.float64)
