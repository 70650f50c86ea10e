import pytest

from healthread.languages.english.inflection import article_for, form_of, inflect, match_case
from healthread.languages.tokenizing import tokenize_plain
from healthread.vocabulary.phrases import PhraseFinder, phrase_key


@pytest.mark.parametrize(
    ("original", "base", "replacement", "verb", "tag", "expected"),
    [
        ("Ambulating", "ambulate", "walk", True, "", "Walking"),
        ("discontinued", "discontinue", "stop", True, "", "stopped"),
        ("administered", "administer", "give", True, "VBD", "gave"),
        ("administered", "administer", "give", True, "VBN", "given"),
        ("excises", "excise", "cut out", True, "", "cuts out"),
        ("INCISIONS", "incision", "cut", False, "", "CUTS"),
        ("lacerations", "laceration", "cut in the skin", False, "", "cuts in the skin"),
        ("UTI", "uti", "urine infection", False, "", "urine infection"),
    ],
)
def test_a_replacement_takes_the_form_and_case(original, base, replacement, verb, tag, expected):
    inflected = inflect(replacement, form_of(original, base, tag), verb=verb)
    assert match_case(original, inflected) == expected


def test_articles_follow_the_sound():
    phrases = ("ulcer", "urine test", "hour", "x-ray", "MRI scan", "CT scan", "cut")
    assert [article_for(each) for each in phrases] == ["an", "a", "an", "an", "an", "a", "a"]


def test_the_longest_phrase_wins_and_punctuation_breaks_it():
    finder = PhraseFinder(map(phrase_key, ["Stool", "stool softener", "vertebra"]))
    tokens = tokenize_plain("Stool softeners ease stool, softener or not, and vertebrae.").blocks[0]
    assert list(finder.find(tokens)) == [
        (0, 2, "stool softener"),
        (3, 4, "stool"),
        (8, 9, "vertebra"),
    ]
