import json
from pathlib import Path

import pytest

from healthread.languages.english.language import word
from healthread.languages.english.spellings import base_forms
from healthread.languages.tokenizing import tokenize_plain
from healthread.readability.scoring import measure_readability
from healthread.text.language import WordKind

CASES = Path(__file__).parents[1] / "cases"
COUNTS = [json.loads(line) for line in (CASES / "counts.jsonl").read_text("utf-8").splitlines()]
SYLLABLES = [line.split("\t") for line in (CASES / "syllables.tsv").read_text().splitlines()[1:]]


def sentences(text):
    return [t.text[s.start : s.end] for t in tokenize_plain(text).blocks for s in t.sentences]


def words(text):
    return [each.text for tokens in tokenize_plain(text).blocks for each in tokens.words]


@pytest.mark.parametrize("case", COUNTS, ids=lambda case: case["id"])
def test_counts(case):
    counts = measure_readability(tokenize_plain(case["text"]), "all").counts
    assert {name: getattr(counts, name) for name in case["expect"]} == case["expect"]


def test_syllables_of_medical_words():
    assert [key for key, count in SYLLABLES if word(key).syllables != int(count)] == []


@pytest.mark.parametrize(
    "marked",
    [
        "See Dr. Lee on Friday.|Bring your pills.",
        "Come at 8 a.m. on the day.|Do not eat.",
        "Come at 8 a.m.|Bring a friend.",
        "We open at 8 a.m. Monday to Friday.",
        "Take it b.i.d.|Nausea is common.",
        "The U.S. Food and Drug Administration checks it.",
        "It is sold in the U.S.|Ask for it by name.",
        "She has MS.|Heat makes it worse.",
        "Do not take St. John's wort.",
        "He has hepatitis B.|Liver tests are due.",
        "A fever is over 100.4 F.|Call us.",
        "John F. Kennedy had it.",
        "It is caused by H. pylori.|Pills cure it.",
        "Mix 2 tsp. of salt with 8 oz. of water.",
        "Bring soap, towels, etc.|Leave rings at home.",
        "The answer is no.|Ask again.",
        "Is it red?|Call us!|Do not wait.",
        "(Keep it cold.)|Shake it well.",
        "Take 1.|Then wait.",
        "1. Wash your hands first.|2. Dry them.",
        "my leg hurts.|i cannot sleep",
        "Write to ask@example.org.|We reply in a day.",
        "It lowers pressure.12,13|Start slowly.",
        "Wait…|Then breathe out.",
        "Ask Dr. May about it.",
        "Call your Dr.|Do not wait.",
        "We are at 12 Main St.|Parking is free.",
        "It is sold in the U.S.|Doctors use it often.",
        "The U.S. Centers for Disease Control say so.",
        "Robert A. Young will see you.",
        "SEE DR. SMITH AT 8 A.M. ON MONDAY.|TAKE 2 TABS. BY MOUTH.|DO NOT DRIVE.",
        "We are open Mon.-Fri. from 9 to 5.",
        "We are open Mon. Wed. and Fri. each week.",
        "Stay out of the sun.|15 minutes is enough.",
        "Take vit. D and 10 mEq. of potassium.",
        "Cut a 2 in. strip of tape.",
        "Step 1. Wash your hands.",
        "Q. Is it safe?",
    ],
)
def test_sentence_ends(marked):
    assert len(sentences(marked.replace("|", " "))) == marked.count("|") + 1


def test_a_sentence_owns_its_punctuation():
    assert sentences('He said "stop." "Why?" (Ask.)') == ['He said "stop."', '"Why?"', "(Ask.)"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Take .5 mg, 1/2 or 1–2 pill(s)", ["Take", ".5", "mg", "1/2", "or", "1–2", "pill"]),
        ("At 10:30 use food and/or milk", ["At", "10:30", "use", "food", "and", "or", "milk"]),
        ("At 8a.m. it was 38.5°C.", ["At", "8a.m", "it", "was", "38.5°C"]),
        ("See bit.ly/abc12 now", ["See", "bit.ly/abc12", "now"]),
        ("It helps.(1,2) Rest.[a] Go", ["It", "helps", "Rest", "Go"]),
        ("A. Your card\n\nB) Pills\n\nii. keys", ["Your", "card", "Pills", "keys"]),
        ("E. Coli spreads", ["E", "Coli", "spreads"]),
        ("Signs--like thirst - vary", ["Signs", "like", "thirst", "vary"]),
        ("See (https://example.org/a?b=1).", ["See", "https://example.org/a?b=1"]),
        ("medi\u00adcine 😀 helps", ["medicine", "helps"]),
    ],
)
def test_word_boundaries(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("spelling", "syllables"),
    [
        *(("COPD", 4), ("UTIs", 3), ("IV", 2), ("AIDS", 1), ("PUS", 1), ("HbA1c", 5)),
        *(("mg", 2), ("1,200", 1), ("5mg", 3), ("nurse's", 2), ("doesn't", 2), ("eyedrops", 2)),
    ],
)
def test_syllables_of_odd_words(spelling, syllables):
    assert word(spelling).syllables == syllables


def test_lone_capitals_are_spelled_only_among_small_letters():
    assert tokenize_plain("Ask the WHO first").blocks[0].words[2].syllables == 3
    assert tokenize_plain("PEOPLE WHO SMOKE").blocks[0].words[1].syllables == 1


def test_kinds_of_word():
    kinds = [word(each).kind for each in ("pill", "2.5", "nhs.uk/flu", "a@example.org")]
    assert kinds == [WordKind.WORD, WordKind.NUMBER, WordKind.ADDRESS, WordKind.ADDRESS]


@pytest.mark.parametrize(
    ("key", "base"),
    [("arteries", "artery"), ("ambulating", "ambulate"), ("clotted", "clot"), ("rashes", "rash")],
)
def test_base_forms(key, base):
    assert base in base_forms(key)


def test_tags_follow_the_context():
    tokens = tokenize_plain("Change the bandage. A change can help. You may need a cut.").blocks[0]
    tags = list(zip(tokens.keys, tokens.tags, strict=True))
    assert {("change", "VB"), ("change", "NN"), ("need", "VB"), ("cut", "NN")} <= set(tags)
