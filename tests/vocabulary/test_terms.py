import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthread.analysis.options import Options, Readers
from healthread.analysis.words.matching import match_terms
from healthread.analysis.words.route import word_findings
from healthread.languages import DEFAULT_LANGUAGE
from healthread.languages.english.files import FILES
from healthread.languages.tokenizing import plain_blocks, tokenize, tokenize_plain
from healthread.vocabulary.term_senses import senses

LINES = Path(__file__).with_name("term_cases.txt").read_text("utf-8").splitlines()
CASES = [line for line in LINES if line and not line.startswith("#")]
TEXTS = [re.sub(r"[\[\]*=]", "", case) for case in CASES]


def find_terms(text, grade):
    return word_findings(text, (match_terms,), Options(Readers(grade)))


def marked(plain, grade=6):
    text = tokenize_plain(plain)
    shown = text.text
    for term in reversed(find_terms(text, grade)):
        flags = "*" * term.message.startswith("An everyday word") + "=" * term.explained
        shown = f"{shown[: term.start]}[{shown[term.start : term.end]}{flags}]{shown[term.end :]}"
    return shown


def terms(plain, grade=6):
    return find_terms(tokenize_plain(plain), grade)


@pytest.mark.parametrize(("case", "text"), list(zip(CASES, TEXTS, strict=True)), ids=TEXTS)
def test_marks(case, text):
    assert marked(text) == case


def test_a_general_word_is_a_term_only_among_jargon():
    assert "[" not in marked("Her expression changed.")
    assert "expression]" in marked("Hypoxia and acidosis alter expression in hepatocytes.")


def test_the_jargon_may_be_in_another_sentence_of_the_paragraph():
    jargon = "Hypoxia and acidosis harm hepatocytes."
    assert "[expression]" in marked(f"{jargon} They alter expression.")
    assert "[expression]" not in marked(f"{jargon}\n\nThey alter expression.")


def test_stronger_readers_get_fewer_marks_but_keep_the_hardest():
    text = "Genetic tests, an ultrasound and steroids may help, as may a cholecystectomy."
    weak, strong = ({term.key for term in terms(text, grade)} for grade in (4, 14))
    assert "cholecystectomy" in strong
    assert strong < weak


def test_a_drug_is_told_from_other_terms():
    assert [term.is_medicine for term in terms("Take warfarin for the embolism.")] == [True, False]


def test_a_heading_may_name_a_term_before_the_text_explains_it():
    found = terms("# Edema after surgery\n\nEdema means swelling.")
    assert [term.explained for term in found] == [True, True]


def test_an_edit_in_one_block_changes_what_is_explained_in_another():
    previous = None
    for opening, explained in (("Edema.", False), ("Edema (swelling).", True), ("Edema.", False)):
        previous = tokenize(plain_blocks(f"{opening}\n\nThe edema will pass."), previous)
        assert [term.explained for term in find_terms(previous, 6)] == [explained] * 2


@given(
    st.lists(st.sampled_from([*" ".join(TEXTS).split(), "\n\n", "\n- ", "(", "😀"]), max_size=40)
)
def test_terms_are_whole_words_in_order_and_never_overlap(words):
    text = tokenize_plain(" ".join(words))
    done = 0
    for term in find_terms(text, 6):
        assert done <= term.start < term.end <= len(text.text)
        assert text.text[term.start].isalnum()
        assert "\n" not in text.text[term.start : term.end]
        done = term.end


def test_no_word_is_listed_as_both_familiar_and_jargon():
    plain = FILES.words("terms", "familiar.txt") | FILES.words("terms", "general.txt")
    assert plain & FILES.words("terms", "jargon.txt") == set()


def test_senses_are_explained_without_jargon():
    hard = {
        t.key
        for each in senses(DEFAULT_LANGUAGE)
        for t in terms(each.explanation)
        if t.weight > 0.7
    }
    assert hard == set()
