"""Each step before the learner, against values worked out by hand."""

from math import log, sqrt
from types import MappingProxyType

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import chi2_contingency
from sklearn.metrics import mutual_info_score

from healthread.languages import DEFAULT_LANGUAGE
from healthread.languages.tokenizing import tokenize
from healthread.models.features import Scaling, TermRules
from healthread.models.inspection import phrases, thesaurus
from healthread.storage.errors import HealthreadError
from healthread.text.blocks import Block, BlockKind
from healthread.text.tokens import TokenizedText
from healthread.training.methods.encoded_text import encode_texts
from healthread.training.methods.targets import balanced_weights, inner_folds
from healthread.training.methods.term_selection import (
    FrequencySelector,
    ScoreSelector,
    chi_square,
    information_gain,
)
from healthread.training.methods.term_weights import TermCounter, Weighting
from tests.training.methods.made_up import from_texts, made_up

COUNTS = sparse.csr_array([[3.0, 1, 2, 0], [1, 1, 0, 0], [0, 1, 0, 1], [0, 1, 0, 0]])
CLASSES = np.array([0, 0, 1, 1])


def counted(text, heading="", **chosen):
    """What a model that knows every word of the text counts in it."""
    features = from_texts([text] * 4, "abab").fit(**chosen).features
    vector = features.count(tokenize([Block(heading, BlockKind.HEADING, 1), Block(text)]))
    return {features.terms[c]: v for c, v in zip(*vector, strict=True)}


@pytest.mark.parametrize(
    ("chosen", "terms"),
    [
        ({}, {"feet": 2, "swelling": 1, "<number>": 2}),
        ({"fold_case": False}, {"Feet": 1, "feet": 1, "swelling": 1, "<number>": 2}),
        ({"stemmer": "porter"}, {"feet": 2, "swell": 1, "<number>": 2}),
        ({"stemmer": "lovins"}, {"fees": 2, "swel": 1, "<number>": 2}),
        ({"stemmer": "dictionary"}, {"foot": 2, "swell": 1, "<number>": 2}),
        (
            {"stop_words": False, "drop_voice": True},
            {"feet": 2, "swelling": 1, "<number>": 2, "the": 1},
        ),
    ],
)
def test_how_words_become_terms(chosen, terms):
    assert counted("Feet: the swelling, your feet (2.5, 10) www.example.org", **chosen) == terms


def test_a_heading_counts_extra():
    assert counted("cough rest", "Cough", heading_weight=3.0) == {"cough": 4, "rest": 1}


ENTROPY = 1 + (0.75 * log(0.75) + 0.25 * log(0.25)) / log(4)


@pytest.mark.parametrize(
    ("scheme", "scaling", "first_row"),
    [
        ("tf", Scaling(0, False, False, 0), [3, 1, 2, 0]),
        ("tf", Scaling(3, False, False, 0), [1.5, 0.5, 1, 0]),
        ("tfidf", Scaling(0, False, False, 0), [3 * log(2), 0, 2 * log(4), 0]),
        ("tfc", Scaling(0, False, True, 0), [0.6, 0, 0.8, 0]),
        ("tf", Scaling(0, False, True, 0), np.array([3, 1, 2, 0]) / sqrt(14)),
        # Shares of the term's total count, 4, and not of its document frequency, 2.
        ("entropy", Scaling(0, True, False, 0), [log(4) * ENTROPY, 0, log(3), 0]),
    ],
)
def test_weights_follow_their_formulas(scheme, scaling, first_row):
    weights = Weighting(scheme, scaling).fit_transform(COUNTS).toarray()
    np.testing.assert_allclose(weights[0], first_row, atol=1e-6)


def test_information_gain_is_mutual_information_in_bits():
    wanted = [mutual_info_score(CLASSES, column > 0) / log(2) for column in COUNTS.toarray().T]
    np.testing.assert_allclose(information_gain(COUNTS, CLASSES, np.ones(4)), wanted, atol=1e-9)


def test_chi_square_counts_the_documents_without_the_term_too():
    partial = chi2_contingency([[1, 0], [1, 2]], correction=False).statistic
    np.testing.assert_allclose(chi_square(COUNTS, CLASSES, np.ones(4)), [4, 0, partial, partial])


@pytest.mark.parametrize(
    ("selector", "kept"),
    [
        (FrequencySelector(low=2, high=0.9, count=10), [0]),
        (FrequencySelector(low=1, high=1, count=2), [0, 1]),
        (ScoreSelector("ig", count=2), [0, 2]),
        (ScoreSelector("chi", count=1, threshold=1), [0, 2, 3]),
        (ScoreSelector("chi", count=1, reserved=2), [0, 1, 2]),
    ],
)
def test_selection_by_count_or_threshold(selector, kept):
    assert selector.fit(COUNTS, CLASSES).kept_.tolist() == kept


def test_a_selection_that_keeps_nothing_says_what_to_do():
    with pytest.raises(HealthreadError, match="Loosen its limits"):
        made_up().fit(select="chi", min_score=1e6)


def test_document_frequency_keeps_words_of_a_dozen_documents_by_default():
    assert "cough" in made_up(12).fit(select="df").features.terms


def test_the_wrapper_drops_words_that_mislead_its_learner():
    random = np.random.default_rng(0)
    noise = [f"q{a}{b}" for a in "abcdefghijklmnop" for b in "abcdefghijklmnop"]
    texts = [" ".join([each, *random.choice(noise, 60)]) for each in ["cough", "pulse"] * 20]
    terms = from_texts(texts, "ab" * 20).fit(select="wrapper").features.terms
    assert {"cough", "pulse"} <= set(terms)
    assert len(terms) < len(noise) / 2


def test_the_thesaurus_joins_rare_words_of_the_same_documents():
    texts = ["rest emesis nausea", "rest rash hives"] * 3
    model = from_texts(texts, "ab" * 3).fit(thesaurus=True, min_df=4)
    assert set(thesaurus(model)) == {("emesis", "nausea"), ("hives", "rash")}
    assert model.features.width == 3


def test_phrases_are_the_pairs_that_keep_together():
    assert set(phrases(made_up().fit(phrases=True))[:3]) == {
        "blood pressure",
        "hip joint",
        "peak flow",
    }


def test_a_phrase_does_not_reach_across_punctuation():
    assert phrases(from_texts(["peak flow. Blood, pressure"] * 4, "abab").fit(phrases=True)) == (
        "peak flow",
    )


def test_labels_and_their_sources_get_equal_say():
    weights = balanced_weights(np.array([0, 0, 0, 1]), ["big", "big", "small", "only"])
    assert weights.tolist() == [0.5, 0.5, 1, 2]


def test_calibration_holds_out_whole_sources_where_it_can():
    sources = np.array(list("abcd" * 5))
    folds = inner_folds(np.array([0, 0, 1, 1] * 5), sources.tolist(), seed=0)
    assert sorted(each for _, held in folds for each in held) == list(range(20))
    assert all(set(sources[fit]).isdisjoint(sources[held]) for fit, held in folds)


def test_stop_words_and_stemmers_are_those_of_the_texts_language():
    class Other(type(DEFAULT_LANGUAGE)):
        stop_words = frozenset({"swelling"})
        stemmers = MappingProxyType({"porter": lambda key: key[:3]})

    text = TokenizedText.of([Block("The feet have swelling")], Other(DEFAULT_LANGUAGE.files))
    rules = TermRules(True, True, False, "porter", 1.0)
    assert TermCounter(rules).fit(encode_texts([text] * 3)).terms_ == ("fee", "hav", "the")
