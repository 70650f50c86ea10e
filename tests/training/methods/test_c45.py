import numpy as np
import pytest
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from healthread.models.predictors import LEAF
from healthread.training.methods.c45 import C45Classifier, likely_errors


def noisy(size=200):
    """Only the first feature tells anything, and one label in seven is wrong."""
    random = np.random.default_rng(0)
    cases = random.integers(0, 3, (size, 12)).astype(float)
    return cases, (cases[:, 0] > 0) ^ (random.random(size) < 0.15)


def test_it_is_a_scikit_learn_classifier():
    results = check_estimator(C45Classifier(), on_skip=None, on_fail=None)
    assert [each["check_name"] for each in results if each["status"] == "failed"] == []


@pytest.mark.parametrize(("cases", "rate"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_the_error_estimate_of_a_pure_leaf_is_quinlans(cases, rate):
    assert likely_errors(np.array([cases, 0.0]), 0.25) / cases == pytest.approx(rate, abs=0.001)


def test_a_threshold_falls_between_the_classes():
    tree = C45Classifier().fit([[-3], [1], [2], [6], [7], [9]], list("aaabbb"))
    assert (tree.tree_.threshold[0], len(tree.tree_.feature)) == (4, 3)
    assert tree.predict([[3.9], [4.1]]).tolist() == ["a", "b"]


def rows_with(*counts):
    """A feature for each pair: how many of 20 positive and of 20 negative cases have it."""
    columns = [np.concatenate([np.arange(20) < yes, np.arange(20) < no]) for yes, no in counts]
    return np.array(columns, float).T, np.arange(40) < 20


def test_it_splits_by_gain_ratio_where_cart_splits_by_gain():
    # Gains 0.278 and 0.269, but ratios 0.278 and 0.350. The third lowers the average gain.
    cases, classes = rows_with((16, 4), (9, 0), (12, 9))
    assert DecisionTreeClassifier(criterion="entropy").fit(cases, classes).tree_.feature[0] == 0
    assert C45Classifier(confidence=0.5).fit(cases, classes).tree_.feature[0] == 1


def test_a_high_ratio_with_less_than_average_gain_is_passed_over():
    assert C45Classifier().fit(*rows_with((16, 4), (8, 0))).tree_.feature[0] == 0


def test_pruning_removes_the_branches_that_fit_noise():
    loose, strict = (C45Classifier(confidence).fit(*noisy()).tree_ for confidence in (0.5, 0.05))
    assert strict.feature.tolist() == [0, LEAF, LEAF]
    assert len(loose.feature) > 3


def test_no_split_leaves_fewer_cases_than_the_leaf_size():
    cases, classes = [[0]] * 9 + [[1]] * 3, [0] * 9 + [1] * 3
    assert C45Classifier(leaf_size=3).fit(cases, classes).predict([[1]]) == [1]
    assert C45Classifier(leaf_size=4).fit(cases, classes).predict([[1]]) == [0]


@pytest.mark.parametrize("shift", [0, -1])
def test_sparse_and_dense_cases_give_the_same_tree(shift):
    cases, classes = noisy()
    dense, thin = (
        C45Classifier(0.5).fit(kind(cases + shift), classes).tree_
        for kind in (np.asarray, sparse.csr_array)
    )
    np.testing.assert_equal(dense.arrays(), thin.arrays())
