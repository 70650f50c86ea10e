"""textstat counts by its own rules. On plain prose, where those match ours, so must the scores."""

import re

import pytest

import healthread
from tests.benchmarks.textstat_setup import offline_textstat

PASSAGES = {
    "easy": "Wash your hands with soap and warm water. Take the old pad off the cut. "
    "Pat the skin dry with a clean towel. Call the nurse if the cut is red or hot.",
    "middling": "Your doctor may suggest another medicine if the infection continues. "
    "Remember to finish the whole bottle, even when you begin to feel better. "
    "Tell the pharmacist about any allergy before you collect the tablets.",
    "hard": "Anticoagulant therapy necessitates periodic laboratory evaluation of the patient. "
    "Spontaneous hemorrhage is an uncommon but potentially catastrophic complication. "
    "Clinicians should document the indication and communicate it to the pharmacy.",
}


@pytest.fixture(scope="module")
def textstat():
    with offline_textstat(set(re.findall("[a-z]+", " ".join(PASSAGES.values()).lower()))):
        import textstat

        yield textstat


@pytest.mark.parametrize("passage", PASSAGES)
def test_counts_agree(textstat, passage):
    text = PASSAGES[passage]
    theirs = {
        "sentences": textstat.sentence_count(text),
        "words": textstat.lexicon_count(text),
        "syllables": textstat.syllable_count(text),
        "letters": textstat.letter_count(text),
        "monosyllables": textstat.monosyllabcount(text),
        "polysyllables": textstat.polysyllabcount(text),
    }
    ours = healthread.analyze(text).counts
    assert {name: ours[name] for name in theirs} == theirs


@pytest.mark.parametrize("passage", PASSAGES)
@pytest.mark.parametrize(
    ("ours", "theirs", "within"),
    [
        ("flesch_reading_ease", "flesch_reading_ease", 0.01),
        ("flesch_kincaid", "flesch_kincaid_grade", 0.01),
        ("smog", "smog_index", 0.01),
        ("coleman_liau", "coleman_liau_index", 0.6),  # textstat has 0.058 for the paper's 0.0588.
    ],
)
def test_scores_agree(textstat, passage, ours, theirs, within):
    text = PASSAGES[passage]
    expected = pytest.approx(getattr(textstat, theirs)(text), abs=within)
    assert healthread.analyze(text).formulas[ours] == expected
