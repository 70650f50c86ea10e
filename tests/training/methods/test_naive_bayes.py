import random

import numpy as np
import pytest

from healthread.languages.tokenizing import tokenize_plain
from healthread.models.classifier import LEVELS, builtin_model, load_model, save_model
from healthread.storage.errors import HealthreadError
from healthread.training.methods.naive_bayes import extend_model
from tests.training.methods.made_up import from_texts, made_up

# A clinic whose staff notes are in words that the built-in model takes for a patient's.
NOTES = "seen today feels tired slept badly ate well walked home family came worried zorbex".split()


def notes(count, seed=0, label="professional", first=""):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices(NOTES, k=30)) for _ in range(count)]
    return from_texts([first + texts[0], *texts[1:]], [label] * count)


def extended(documents, base=None):
    return extend_model(documents.texts, documents.labels, documents.sources, base)


def test_thirty_documents_of_one_label_have_real_weight(tmp_path):
    save_model(extended(notes(30)), tmp_path / "model")
    model, later = load_model(tmp_path / "model"), notes(20, seed=1)
    assert (later.accuracy(builtin_model()), later.accuracy(model)) == (0, 1)
    assert model.labels == LEVELS
    assert (
        model.card.documents["professional"] == builtin_model().card.documents["professional"] + 30
    )


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("I just can't stop thinking about it and I really hope the chemo was enough.", "patient"),
        ("Take this medicine with food. Tell your doctor if you get a rash.", "novice"),
        ("Bilateral infiltrates were consistent with interstitial pneumonitis.", "professional"),
    ],
)
def test_what_the_built_in_model_knew_is_kept(text, level):
    assert extended(notes(30)).predict(tokenize_plain(text)).labels == (level,)


def test_a_word_in_under_three_local_documents_leaves_no_trace():
    plain, marked = (extended(notes(30, first=each)) for each in ("", "Quimby leukemia "))
    assert "zorbex" in marked.features.terms
    assert marked.features.terms == plain.features.terms
    row = marked.features.column_of["leukemia"]
    np.testing.assert_array_equal(marked.predictor.counts[row], plain.predictor.counts[row])


def test_a_label_that_the_model_lacks_is_refused():
    with pytest.raises(HealthreadError, match="one has legal"):
        extended(notes(5, label="legal"))


def test_only_naive_bayes_can_be_extended():
    with pytest.raises(HealthreadError, match="naive Bayes"):
        extended(made_up(), made_up().fit(learner="svm"))
