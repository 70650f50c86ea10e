"""The six learners behind one interface: fit, score every label, and export to plain arrays."""

import math
import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import NearestNeighbors
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from healthread.models import predictors
from healthread.models.predictors import Predictor, log_probability
from healthread.models.stored import Floats
from healthread.training.methods.c45 import C45Classifier
from healthread.training.methods.targets import Targets, memberships
from healthread.training.methods.term_weights import Matrix
from healthread.training.pipeline_options import PipelineOptions

_BATCH = 64
_FEWEST_UPDATES = 150
# A fixed amount that suits thousands of documents would drown the counts of a few dozen.
_SMOOTHING_SHARE = 0.25
_LEAST_SMOOTHING = 1e-6


class Learner(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A way of learning, as a scikit-learn classifier that can be exported.

    With one label a document, `y` must use every number from 0 to its highest.
    """

    def __init__(self, options: PipelineOptions) -> None:
        self.options = options

    def fit(self, X: Matrix, y: Targets, sample_weight: Floats | None = None) -> Self:
        self.multi_label_ = y.ndim == 2
        self.classes_ = np.arange(memberships(y).shape[1])
        with warnings.catch_warnings():
            # The number of passes is the user's setting, not a failure.
            warnings.simplefilter("ignore", ConvergenceWarning)
            self._fit(X, y, np.ones(len(y)) if sample_weight is None else sample_weight)
        return self

    def predict(self, X: Matrix) -> Targets:
        """Each document's best label."""
        return np.asarray(self.decision_function(X).argmax(axis=1))

    def decision_function(self, X: Matrix) -> Floats:
        """Documents by labels: the scores that the exported predictor must give too."""
        raise NotImplementedError

    def export(self) -> Predictor:
        raise NotImplementedError

    def _fit(self, X: Matrix, y: Targets, weights: Floats) -> None:
        raise NotImplementedError


class NaiveBayesLearner(Learner):
    """Multinomial naive Bayes.

    With several labels, each is weighed against the documents that lack it.
    """

    def _fit(self, X: Matrix, y: Targets, weights: Floats) -> None:
        mean_count = float(weights @ X.sum(axis=1)) / (X.shape[1] * len(self.classes_))
        wanted = self.options.smoothing or round(_SMOOTHING_SHARE * mean_count, 6)
        self.smoothing_ = max(wanted, _LEAST_SMOOTHING)

        def fitted(classes: Targets, count: int) -> MultinomialNB:
            sizes = np.maximum(np.bincount(classes, weights, count), 1e-3)
            model = MultinomialNB(alpha=self.smoothing_, class_prior=sizes / sizes.sum())
            return model.partial_fit(X, classes, np.arange(count), weights)

        several = self.multi_label_
        self.models_ = [fitted(has, 2) for has in y.T] if several else [fitted(y, y.max() + 1)]

    def decision_function(self, X: Matrix) -> Floats:
        joint = [model.predict_joint_log_proba(X) for model in self.models_]
        scores = np.hstack([np.diff(each) for each in joint]) if self.multi_label_ else joint[0]
        return np.asarray(scores / np.maximum(X.sum(axis=1), 1)[:, None])

    def export(self) -> Predictor:
        if self.multi_label_:
            weights = np.hstack([np.diff(model.feature_log_prob_.T) for model in self.models_])
            bias = np.hstack([np.diff(model.class_log_prior_) for model in self.models_])
            return predictors.Linear(compact(weights), compact(bias), "sum")
        (model,) = self.models_
        counts, priors = compact(model.feature_count_.T), compact(model.class_prior)
        return predictors.NaiveBayes(counts, priors, self.smoothing_)


class CentroidLearner(Learner):
    """The cosine with each label's mean document. scikit-learn's NearestCentroid has no cosine."""

    def _fit(self, X: Matrix, y: Targets, weights: Floats) -> None:
        self.centroids_ = normalize((X.T @ (memberships(y) * weights[:, None])).T)

    def decision_function(self, X: Matrix) -> Floats:
        return np.asarray(cosine_similarity(X, self.centroids_))

    def export(self) -> Predictor:
        bias = np.zeros(len(self.centroids_))
        return predictors.Linear(compact(self.centroids_.T), compact(bias), "length")


class NeighboursLearner(Learner):
    """The k nearest neighbours by cosine."""

    def _fit(self, X: Matrix, y: Targets, weights: Floats) -> None:
        count = min(self.options.neighbours, len(y))
        self.documents_, self.memberships_ = normalize(X), memberships(y)
        self.search_ = NearestNeighbors(n_neighbors=count, metric="cosine").fit(self.documents_)

    def decision_function(self, X: Matrix) -> Floats:
        majority = self.options.vote == "majority"
        found = zip(*self.search_.kneighbors(X), strict=True)
        return np.array([predictors.votes(1 - d, self.memberships_[n], majority) for d, n in found])

    def export(self) -> Predictor:
        index = sparse.csc_array(self.documents_)
        return predictors.Neighbours(
            starts=index.indptr.astype(np.int32),
            documents=index.indices.astype(np.int32),
            values=compact(index.data),
            memberships=compact(self.memberships_),
            count=self.search_.n_neighbors,
            majority=self.options.vote == "majority",
        )


class SvmLearner(Learner):
    """A linear SVM.

    One hyperplane a label. A label that every document has, or none, needs no hyperplane.
    """

    def _fit(self, X: Matrix, y: Targets, weights: Floats) -> None:
        settings = {"C": self.options.cost, "random_state": self.options.seed}
        # With several labels each is rare, and an unweighted hyperplane would seldom say yes.
        settings["class_weight"] = "balanced" if self.multi_label_ else None  # type: ignore[assignment]
        self.models_ = [
            LinearSVC(**settings).fit(X, has, weights) if has.min() < has.max() else 2 * has[0] - 1
            for has in memberships(y).T
        ]
        self.n_features_in_ = X.shape[1]

    def decision_function(self, X: Matrix) -> Floats:
        return np.column_stack(
            [
                each.decision_function(X) if isinstance(each, LinearSVC) else [each] * X.shape[0]
                for each in self.models_
            ]
        )

    def export(self) -> Predictor:
        weights = np.zeros((self.n_features_in_, len(self.models_)))
        bias = np.zeros(len(self.models_))
        for label, each in enumerate(self.models_):
            if isinstance(each, LinearSVC):
                weights[:, label], bias[label] = each.coef_[0], each.intercept_[0]
            else:
                bias[label] = each
        return predictors.Linear(compact(weights), compact(bias), "nothing")


class NetworkLearner(Learner):
    """A neural network with one hidden layer."""

    def _fit(self, X: Matrix, y: Targets, weights: Floats) -> None:
        batch = min(_BATCH, len(y))
        self.model_ = MLPClassifier(
            (self.options.hidden_units,),
            batch_size=batch,
            learning_rate_init=0.003,
            max_iter=max(self.options.epochs, _FEWEST_UPDATES // math.ceil(len(y) / batch)),
            n_iter_no_change=np.inf,
            random_state=self.options.seed,
        ).fit(X.astype(np.float32), y, compact(weights))

    def decision_function(self, X: Matrix) -> Floats:
        return log_probability(self.model_.predict_proba(X))

    def export(self) -> Predictor:
        (inner, outer), (inner_bias, outer_bias) = self.model_.coefs_, self.model_.intercepts_
        if outer.shape[1] == 1:  # Two labels share one logistic output: the first one's logit is 0.
            outer, outer_bias = np.pad(outer, ((0, 0), (1, 0))), np.pad(outer_bias, (1, 0))
        layers = compact(inner), compact(inner_bias), compact(outer), compact(outer_bias)
        return predictors.Network(*layers, self.multi_label_)


class TreeLearner(Learner):
    """A C4.5 tree or, with several labels, one tree for each."""

    def _fit(self, X: Matrix, y: Targets, weights: Floats) -> None:
        settings = self.options.confidence, self.options.leaf_size
        columns = y.T if self.multi_label_ else [y]
        self.models_ = [C45Classifier(*settings).fit(X, each, weights) for each in columns]

    def decision_function(self, X: Matrix) -> Floats:
        shares = [self._wanted(model, model.predict_proba(X)) for model in self.models_]
        return log_probability(np.hstack(shares))

    def export(self) -> Predictor:
        trees = (replace(m.tree_, shares=self._wanted(m, m.tree_.shares)) for m in self.models_)
        return predictors.Trees(tuple(trees))

    def _wanted(self, model: C45Classifier, shares: Floats) -> Floats:
        return np.asarray(shares @ model.classes_[:, None]) if self.multi_label_ else shares


LEARNER_CLASSES: dict[str, type[Learner]] = {
    "nb": NaiveBayesLearner,
    "centroid": CentroidLearner,
    "knn": NeighboursLearner,
    "svm": SvmLearner,
    "c45": TreeLearner,
    "mlp": NetworkLearner,
}


def compact(array: Any) -> Floats:
    """An array as model files keep it."""
    return np.ascontiguousarray(array, np.float32)
