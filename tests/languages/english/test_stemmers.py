import pytest

from healthread.languages.english.lemmas import lemma
from healthread.languages.english.stemmers import lovins, porter
from healthread.training.rebuild.build_lemmas import choose_lemma


@pytest.mark.parametrize(
    ("key", "stem"),
    [
        ("caresses", "caress"),
        ("hopping", "hop"),
        ("relational", "relat"),
        ("generalizations", "gener"),
        # The later, revised algorithm gives "die", "news" and "generous".
        ("dying", "dy"),
        ("news", "new"),
        ("generously", "gener"),
    ],
)
def test_porter_follows_the_original_algorithm(key, stem):
    assert porter(key) == stem


@pytest.mark.parametrize(
    ("key", "stem"),
    [
        ("nationally", "nat"),  # "ationally" would leave too short a stem.
        ("sitting", "sit"),
        ("magnesium", "magnes"),
        ("absorption", "absorb"),
        ("matrices", "matric"),
        ("matrix", "matric"),
        ("believe", "belief"),
        ("analyzed", "analys"),
        ("crystal", "crystal"),
        ("is", "is"),
        ("", ""),
    ],
)
def test_lovins_removes_the_longest_allowed_ending_and_respells(key, stem):
    assert lovins(key) == stem


@pytest.mark.parametrize(
    ("key", "base"),
    [
        ("feet", "foot"),
        ("took", "take"),
        ("arteries", "artery"),
        ("nurse's", "nurse"),
        ("wound", "wound"),
        ("diabetes", "diabetes"),
        ("zorblings", "zorblings"),
    ],
)
def test_the_dictionary_gives_real_words(key, base):
    assert lemma(key) == base


def test_an_irregular_form_that_is_a_word_itself_keeps_its_meaning():
    assert choose_lemma("left", {"left", "leave"}) == "left"
    assert choose_lemma("healing", {"healing", "heal"}) == "heal"
