import pytest

from healthread.languages.english.grammar import EnglishGrammar, article_for
from healthread.languages.english.language import ENGLISH
from healthread.languages.tokenizing import tokenize_plain
from healthread.text.grammar import Form


@pytest.mark.parametrize(
    ("phrase", "forms"),
    [
        ("walk", "walks, walked, walked, walking"),
        ("stop", "stops, stopped, stopped, stopping"),
        ("occur", "occurs, occurred, occurred, occurring"),
        ("cut out", "cuts out, cut out, cut out, cutting out"),
        ("ring", "rings, rang, rung, ringing"),
        ("run", "runs, ran, run, running"),
        ("swim", "swims, swam, swum, swimming"),
        ("seek help", "seeks help, sought help, sought help, seeking help"),
        ("stay", "stays, stayed, stayed, staying"),
        ("Go", "Goes, Went, Gone, Going"),
        ("be sick", "is sick, , been sick, being sick"),
    ],
)
def test_the_forms_of_a_verb(phrase, forms):
    wanted = (Form.S, Form.PAST, Form.PARTICIPLE, Form.ING)
    assert ", ".join(EnglishGrammar().inflect(phrase, f, verb=True) for f in wanted) == forms


@pytest.mark.parametrize(
    ("phrase", "plural"),
    [
        ("cut in the skin", "cuts in the skin"),
        ("back tooth", "back teeth"),
        ("person living with diabetes", "people living with diabetes"),
        ("heart tracing", "heart tracings"),
        ("knife", "knives"),
        ("stomach", "stomachs"),
        ("colon", "colons"),
        ("thrombus", "thrombi"),
        ("clots", "clots"),
        ("sheep", ""),
    ],
)
def test_the_plural_of_a_noun(phrase, plural):
    assert EnglishGrammar().inflect(phrase, Form.S, verb=False) == plural


def test_articles_follow_the_sound():
    phrases = ("ulcer", "urine test", "hour", "x-ray", "MRI scan", "CT scan", "cut")
    assert " ".join(article_for(each, ENGLISH) for each in phrases) == "an a an an an a a"


@pytest.mark.parametrize(
    ("before", "wording", "edits"),
    [
        ("It is a ", "ulcer", [(6, 7, "an")]),
        ("An “", "cut", [(0, 2, "A")]),
        ("IT IS A ", "ULCER", [(6, 7, "AN")]),
        ("It is a ", "cut", []),
        ("You have vitamin A ", "undersupply", []),
        ("You have nausea ", "often", []),
    ],
)
def test_an_article_changes_with_the_word_after_it(before, wording, edits):
    (tokens,) = tokenize_plain(before + "thing").blocks
    found = EnglishGrammar().edits_before(tokens, len(before), wording)
    assert [edit[:3] for edit in found] == edits
