import json
import subprocess
import sys
from pathlib import Path

import pytest

from healthread.languages.tokenizing import tokenize, tokenize_plain
from healthread.models.classifier import LEVELS, builtin_model
from healthread.text.blocks import Block
from healthread.vocabulary.level import telling_spans, topics, vocabulary_level
from tests.training.methods.made_up import made_up

TESTS = Path(__file__).parents[1]
VOICE_CASES = [
    json.loads(line)
    for folder in ("cases", "vocabulary")
    for line in (TESTS / folder / "voice.jsonl").read_text("utf-8").splitlines()
]
MIXED = "You may ambulate as tolerated. Watch for erythema, and call if you feel sick."


def level_of(text, model=None):
    return vocabulary_level(tokenize_plain(text), model or builtin_model())


@pytest.mark.parametrize("case", VOICE_CASES, ids=lambda case: case["id"])
def test_it_hears_the_words_and_not_the_voice(case, request):
    if case["id"] == "more-jargon-22":
        reason = "A drug leaflet's stock phrases outweigh the jargon between them."
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert (level_of(case["text"]).label == "professional") == case["professional"]


def test_pronouns_case_punctuation_and_the_values_of_numbers_change_nothing():
    assert level_of("You had 2 lesions on your arm.") == level_of("I HAD 350 LESIONS, ON MY ARM!")


def test_a_page_keeps_its_place_however_long_it_is():
    page, book = (level_of(f"{MIXED} " * count) for count in (5, 500))
    assert book.position == pytest.approx(page.position)


def test_the_position_tells_easy_from_hard_within_a_level():
    easy = level_of("Keep the cut clean and dry. Call your doctor if you get a fever or a rash.")
    hard = level_of(
        "This inherited disorder is caused by mutations in a gene. Affected individuals may "
        "develop progressive muscle weakness, seizures and other signs and symptoms."
    )
    assert easy.label == hard.label == "novice"
    assert 1 / 3 < easy.position < hard.position - 0.05 < 2 / 3


@pytest.mark.parametrize("text", ["you", "7", "Cough", "zorblaxitis", "痛み", "www.example.org"])
def test_one_word_is_enough_for_an_answer_that_is_not_sure(text):
    level = level_of(text)
    assert tuple(level.probabilities) == LEVELS
    assert sum(level.probabilities.values()) == pytest.approx(1)
    assert max(level.probabilities.values()) == level.probabilities[level.label] < 0.9
    assert 0 <= level.position <= 1


def test_no_words_give_no_level():
    assert level_of(" ... ") is None


def test_it_names_the_words_that_pulled_and_finds_them():
    text = tokenize([Block("Erythema"), Block(MIXED)])
    level = vocabulary_level(text, builtin_model())
    assert set(level.up[:3]) == {"erythema", "ambulate", "tolerated"}
    assert {"feel", "sick"} <= set(level.down)
    marked = [text.text[start:end] for start, end in telling_spans(text, level)]
    assert marked == ["Erythema", "ambulate", "tolerated", "erythema"]


def test_an_unseen_word_pulls_as_rare_words_do():
    assert level_of("You have zorblaxitis.").up == ("zorblaxitis",)


def test_a_word_of_the_middle_level_does_not_pull_down():
    assert level_of("It is inherited. You feel sick.").down == ("feel", "sick")


def test_a_leaflet_may_keep_naming_its_drug_but_many_rare_words_are_jargon():
    leaflet = "Take {} with food. Keep {} in a dry place. Do not share {}. Stop {} if {} hurts."
    assert level_of(leaflet.format(*["zorbex"] * 5)).label == "novice"
    assert level_of(leaflet.format(*(f"zorb{x}x" for x in "aeiou"))).label == "professional"


def test_a_model_of_other_levels_answers_in_its_own_labels_and_words():
    levels = ("lungs", "bones")
    model = made_up(24, topics=levels).fit(levels, learner="svm")
    level = level_of("A fracture, a cast, crutches and a cough", model)
    assert (level.label, level.down) == ("bones", ("cough",))
    assert set(level.up) == {"fracture", "cast", "crutches"}


def test_a_model_of_several_topics_gives_topics_and_no_level():
    documents = made_up(several=True)
    model, text = documents.fit(), documents.tokenized[1]
    assert sorted(topics(text, model)) == ["heart", "lungs"]
    assert vocabulary_level(text, model) is None


def test_scoring_needs_neither_scipy_nor_scikit_learn():
    script = """
import sys
from healthread.languages.tokenizing import tokenize_plain
from healthread.vocabulary.level import vocabulary_level
from healthread.models.classifier import builtin_model
vocabulary_level(tokenize_plain("Rest at home."), builtin_model())
print(sorted({"scipy", "sklearn"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=TESTS.parent)
    assert done.stdout.strip() == b"[]"
