"""What sets each learner apart. What they share is in test_contract.py."""

import random

import numpy as np
import pytest

from healthread.languages.tokenizing import tokenize_plain
from healthread.models.predictors import votes
from healthread.storage.errors import HealthreadError
from healthread.training.fitting import fit_model, predict_texts
from healthread.training.methods.naive_bayes import can_subtract, leave_one_out
from healthread.training.pipeline_options import LabelKind, choose_options
from tests.training.methods.made_up import TOPICS, from_texts, made_up


def test_naive_bayes_with_smoothing_1_is_the_textbook_one():
    documents = from_texts(["cough cough", "cough", "cough pulse", "pulse", "pulse"], "aaabb")
    predictor = documents.fit(smoothing=1.0, damp=False).predictor
    np.testing.assert_allclose(np.exp(predictor.log_likelihoods), [[5 / 7, 1 / 4], [2 / 7, 3 / 4]])
    np.testing.assert_allclose(predictor.priors, [0.6, 0.4])


def test_smoothing_keeps_in_step_with_the_size_of_the_corpus():
    small, large = (made_up(count).fit().predictor.smoothing for count in (15, 150))
    assert large / small == pytest.approx(10, rel=0.2)


def test_one_close_neighbour_beats_two_far_ones_only_by_similarity():
    cosines, labels = np.array([0.9, 0.2, 0.2]), np.eye(2)[[0, 1, 1]]
    assert votes(cosines, labels, majority=False).argmax() == 0
    assert votes(cosines, labels, majority=True).argmax() == 1


@pytest.mark.parametrize(
    ("chosen", "count"), [({}, 2), ({"centroid_rule": "best"}, 1), ({"similarity": 0.001}, 3)]
)
def test_the_centroid_gives_its_best_match_or_all_that_are_close_enough(chosen, count):
    model = made_up(several=True).fit(learner="centroid", **chosen)
    found = model.predict(tokenize_plain(" ".join(TOPICS["heart"] + TOPICS["lungs"])))
    assert len(found.labels) == count


def test_a_short_text_gets_less_certain_probabilities():
    model = made_up().fit(calibrate=True)
    short, long = (model.predict(tokenize_plain("cough home " * n)) for n in (1, 30))
    assert 1 / 3 < short.probabilities["lungs"] < long.probabilities["lungs"] < 1


def test_a_model_that_has_learned_nothing_does_not_claim_to_be_sure():
    documents = made_up()
    model = documents._replace(labels=random.Random(0).sample(documents.labels, 60)).fit(
        calibrate=True
    )
    found = predict_texts(model, made_up(30, 1).texts)
    assert max(max(each.probabilities.values()) for each in found) < 0.6


@pytest.mark.parametrize("balance", [False, True])
def test_subtracting_counts_gives_what_refitting_gives(balance):
    documents = made_up(30)
    labels = random.Random(0).sample(documents.labels, 30)  # Close calls show any difference.
    options = choose_options(LabelKind.ONE_TOPIC, {"balance": balance, "smoothing": 0.5})
    columns, refitted = (documents.texts, labels, documents.sources), []
    for n, text in enumerate(documents.texts):
        model = fit_model(*(each[:n] + each[n + 1 :] for each in columns), options, calibrate=False)
        refitted.append(predict_texts(model, [text])[0].labels)
    assert can_subtract(options)
    assert leave_one_out(*columns, options) == refitted


@pytest.mark.parametrize("chosen", [{"select": "chi"}, {"weighting": "tfidf"}, {"phrases": True}])
def test_counts_are_not_subtracted_where_more_is_learned(chosen):
    assert not can_subtract(choose_options(LabelKind.ONE_TOPIC, chosen))


@pytest.mark.parametrize(
    ("labels", "levels", "message"),
    [
        ("aaaa", (), "two or more different labels"),
        ("abac", ("a", "b"), "'c' is not one of the levels"),
    ],
)
def test_labels_that_cannot_be_learned_are_refused(labels, levels, message):
    with pytest.raises(HealthreadError, match=message):
        from_texts(["cough"] * 4, labels).fit(levels)
