"""What every learner must do, and every other method beside it."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone

from healthread.languages.tokenizing import tokenize_plain
from healthread.models.classifier import load_model, save_model
from healthread.models.inspection import telling_words
from healthread.storage.errors import HealthreadError
from healthread.training.fitting import label_kind, predict_texts
from healthread.training.methods.pipeline import build_pipeline, export_features, fit_pipeline
from healthread.training.methods.targets import label_names, to_targets
from healthread.training.pipeline_options import LEARNERS, OPTIONS, choose_options
from healthread.training.plan import suitable_choices
from tests.training.methods.made_up import TOPICS, from_texts, made_up

EACH_LEARNER = [{"learner": learner} for learner in LEARNERS]
OTHER_METHODS = [
    {"learner": "knn", "vote": "majority"},
    *({"stemmer": name} for name in ("porter", "lovins", "dictionary")),
    *({"weighting": name} for name in ("tfidf", "tfc", "entropy")),
    {"fold_case": False, "stop_words": False, "damp": False},
    {"heading_weight": 2.5, "phrases": True},
    {"rarity": 1.0, "passage": 20, "unit_length": True, "drop_voice": True, "select": "ig"},
    {"select": "df", "min_df": 5, "max_df": 0.7},
    {"select": "ig", "features": 20},
    {"select": "chi", "min_score": 10.0},
    {"select": "wrapper"},
    {"thesaurus": True, "min_df": 30, "select": "chi", "features": 10},
    *({"learner": name, "select": "lsi", "features": 4} for name in LEARNERS if name != "nb"),
]


def named(chosen):
    return "-".join(f"{name}={value}" for name, value in chosen.items())


each_learner = pytest.mark.parametrize("chosen", EACH_LEARNER, ids=named)
each_method = pytest.mark.parametrize("chosen", EACH_LEARNER + OTHER_METHODS, ids=named)
each_kind = pytest.mark.parametrize("several", [False, True], ids=["one", "several"])


@each_method
@each_kind
def test_it_learns_and_predicts_the_same_after_loading(chosen, several, tmp_path):
    model, unseen = made_up(several=several).fit(**chosen), made_up(30, 1, several)
    assert unseen.accuracy(model) >= 0.8
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert [loaded.predict(text) for text in unseen.tokenized] == predict_texts(model, unseen.texts)
    assert (loaded.card, loaded.fingerprint) == (model.card, model.fingerprint)


@each_method
@each_kind
def test_the_export_scores_as_the_pipeline_does(chosen, several):
    seen, unseen = made_up(several=several), made_up(30, 1, several)
    pipeline = build_pipeline(choose_options(label_kind(seen.labels), chosen))
    y = to_targets(seen.labels, label_names(seen.labels), several)
    fit_pipeline(pipeline, seen.texts, y, seen.sources, lambda share, stage: None)
    features, predictor = export_features(pipeline), pipeline["learner"].export()
    exported = [predictor.scores(features.weigh(features.count(t))) for t in unseen.tokenized]
    wanted = pipeline.decision_function(unseen.texts)
    np.testing.assert_allclose(exported, wanted, atol=1e-4)
    refitted = clone(pipeline).fit(seen.texts, y)
    np.testing.assert_allclose(refitted.decision_function(unseen.texts), wanted)


@each_learner
def test_two_ordered_levels_get_probabilities_and_a_position(chosen):
    levels = ("lungs", "bones")
    model = made_up(24, topics=levels).fit(levels, calibrate=True, **chosen)
    easy, hard = (model.predict(tokenize_plain(" ".join(TOPICS[x] * 3))) for x in levels)
    assert (easy.labels, hard.labels) == (("lungs",), ("bones",))
    assert 0 <= easy.position < 0.5 < hard.position <= 1
    assert sum(easy.probabilities.values()) == pytest.approx(1)
    assert 0.6 < easy.probabilities["lungs"] < 1


@each_learner
@each_kind
def test_a_text_of_unknown_words_gets_a_level_but_no_topics(chosen, several):
    found = made_up(24, several=several).fit(**chosen).predict(tokenize_plain("Zorblax quimby"))
    assert len(found.labels) == (0 if several else 1)
    assert all(0 <= each <= 1 for each in found.probabilities.values())


@each_learner
def test_its_telling_words_belong_to_their_labels(chosen):
    for label, words in telling_words(made_up().fit(**chosen), 5).items():
        assert len(words) == 5
        assert set(words) <= set(" ".join(TOPICS[label]).lower().split())


@each_learner
def test_shuffled_labels_teach_it_nothing(chosen):
    seen, unseen = made_up(), made_up(150, 1)
    seen, unseen = (
        each._replace(labels=random.Random(0).sample(each.labels, len(each.labels)))
        for each in (seen, unseen)
    )
    assert unseen.accuracy(seen.fit(**chosen)) == pytest.approx(1 / 3, abs=0.12)


def any_value(option):
    if option.type is bool:
        return st.booleans()
    if option.choices:
        return st.sampled_from(list(option.choices))
    top = min(option.maximum, 20)
    return st.sampled_from([option.minimum, top]).map(option.type)


@settings(max_examples=60)
@given(
    chosen=st.fixed_dictionaries({}, optional={n: any_value(o) for n, o in OPTIONS.items()}),
    texts=st.lists(
        st.lists(st.sampled_from(["the", "cough", "peak flow", "7", "Pleura."])).map(" ".join),
        min_size=2,
        max_size=7,
    ),
    several=st.booleans(),
)
def test_any_settings_on_a_tiny_corpus_give_a_model_or_a_message(
    chosen, texts, several, tmp_path_factory
):
    documents = from_texts(texts, ["ab"[n % 2] for n in range(len(texts))])
    if several:
        documents.labels[0] = ("a", "b")
    try:
        model = documents.fit(
            calibrate=True, **suitable_choices(label_kind(documents.labels), chosen)
        )
    except HealthreadError as error:
        assert "to learn from" in str(error)
        return
    path = tmp_path_factory.getbasetemp() / "tiny.hrmodel"
    save_model(model, path)
    found = load_model(path).predict(tokenize_plain("The cough and peak flow"))
    assert all(0 <= each <= 1 for each in found.probabilities.values())
