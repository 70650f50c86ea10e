from pathlib import Path

import pytest

from healthread.storage.errors import HealthreadError
from healthread.training.pipeline_options import (
    LEARNERS,
    OPTIONS,
    LabelKind,
    choose_options,
    why_not,
)


@pytest.mark.parametrize("kind", LabelKind)
@pytest.mark.parametrize("learner", LEARNERS)
def test_no_default_is_out_of_range_or_refused(kind, learner):
    options = choose_options(kind, {"learner": learner})
    for name, value in options.to_dict().items():
        assert OPTIONS[name].refusal(value) is None
        assert why_not(options, kind, name, value) is None


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ({"select": "lsi"}, "Naive Bayes needs counts"),
        ({"weighting": "tfc", "unit_length": False}, "tfc always has unit length"),
        ({"weighting": "entropy", "damp": False}, "always damps"),
        ({"learner": "knn", "balance": True}, "single documents"),
        ({"learner": "centroid", "centroid_rule": "threshold"}, "these documents have one"),
        ({"neighbours": 3}, "Only the learner 'Nearest neighbours'"),
        ({"select": "none", "features": 10}, "All words are kept"),
        ({"select": "df", "min_score": 1.0}, "Only information gain and chi-square"),
        ({"select": "df", "min_df": 2.5}, "whole number from 0"),
        ({"learner": "svm", "cost": float("nan")}, "Choose a number"),
        ({"learner": "cart"}, "Choose one of nb"),
        ({"colour": "red"}, "no training setting called 'colour'"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused_with_the_reason(chosen, reason):
    with pytest.raises(HealthreadError, match=reason):
        choose_options(LabelKind.ONE_TOPIC, chosen)


def test_a_number_of_features_turns_selection_on():
    assert choose_options(LabelKind.ONE_TOPIC, {"features": 50}).select == "chi"


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "methods.md").read_text("utf-8")
    assert [each.flag for each in OPTIONS.values() if f"`{each.flag}" not in manual] == []
