from dataclasses import replace

import pytest

from healthread.analysis.difficulty import difficulty_label, rate_difficulty
from healthread.languages.tokenizing import plain_blocks, tokenize, tokenize_plain

EASY = "Take one pill each day. Call us if you feel sick."
HARD = (
    "Concomitant administration of nephrotoxic agents potentiates tubular necrosis in patients "
    "with preexisting glomerular dysfunction."
)


def rated(text):
    return rate_difficulty(tokenize_plain(text))


def test_it_is_given_from_one_word_up_and_stays_on_the_scale():
    assert rated("") is None
    for text in ("Go", "42", "the " * 3000, HARD.rstrip(".") * 200):
        assert 1 <= rated(text).score <= 6


def test_words_count():
    plain = rated("You may walk. Watch the cut for redness.")
    assert plain.score + 0.5 < rated("You may ambulate. Watch the incision for erythema.").score


def test_sentence_length_counts():
    parts = ["you can go home after lunch", "a friend must drive you", "you must rest for a day"]
    short = " ".join(f"{part.capitalize()}." for part in parts * 2)
    assert rated(short).score + 0.3 < rated(" and ".join(parts * 2)).score


def test_a_semicolon_is_as_good_as_a_full_stop():
    assert rated("Rest today; call us tomorrow.").score == pytest.approx(
        rated("Rest today. Call us tomorrow.").score, abs=0.02
    )


def test_a_short_list_is_as_good_as_commas():
    listed = rated("Call us if you have:\n\n- a fever\n- a rash\n- edema\n- chest pain")
    in_line = rated("Call us if you have a fever, a rash, edema, chest pain.")
    assert listed.score == pytest.approx(in_line.score, abs=0.02)


def test_it_is_put_in_words_and_set_against_leaflets():
    easy, hard = rated(EASY), rated(HARD)
    assert "easy" in easy.label
    assert easy.comparison.startswith("easier than")
    assert hard.label == "very hard"
    assert hard.comparison == "harder than nearly all patient leaflets"


def test_a_hard_label_does_not_clash_with_being_easier_than_most():
    hard = replace(rated(HARD), label="fairly hard", harder_than=34)
    assert hard.comparison == "still easier than 66% of patient leaflets"


def test_the_label_follows_the_score_as_it_is_shown():
    assert difficulty_label(3.96) == difficulty_label(4.0) != difficulty_label(3.94)


def test_the_hardest_sentence_is_found_in_its_block():
    text = tokenize_plain(f"# Your pills\n\n{EASY}\n\n{EASY} {HARD}")
    assert [text.text[start:end] for start, end in rate_difficulty(text).hardest] == [HARD]


def test_easy_sentences_are_never_shaded():
    assert rated("You can go home when you feel well. We will call you the next day.").hardest == ()


def test_an_edit_gives_the_same_result_as_a_fresh_start():
    before = tokenize_plain(f"{HARD}\n\nWatch for:\n\n- a rash\n- a fever")
    rate_difficulty(before)
    blocks = plain_blocks(f"{HARD}\n\nWatch for:\n\n- a rash\n- pyrexia")
    assert rate_difficulty(tokenize(blocks, before)) == rate_difficulty(tokenize(blocks))
