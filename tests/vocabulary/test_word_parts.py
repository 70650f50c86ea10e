import re

import pytest

from healthread.languages import DEFAULT_LANGUAGE
from healthread.languages.english.files import FILES
from healthread.vocabulary.glossary import word_parts

parts_hint = word_parts(DEFAULT_LANGUAGE).hint


def test_a_hint_gives_each_part_with_its_meaning():
    assert parts_hint("nephromegaly") == "nephr- (kidney) + -megaly (larger than normal)"


@pytest.mark.parametrize(
    ("key", "parts"),
    [
        ("pneumonectomy", ["pneumon-", "-ectomy"]),
        ("rhinosinusitis", ["rhin-", "sinus-", "-itis"]),
        ("trabeculectomy", ["-ectomy"]),
        ("hyperbilirubinaemia", ["hyper-", "-aemia"]),
        ("medulloblastomas", ["-blastoma"]),
        ("transcutaneous", ["trans-", "cutane-"]),
    ],
)
def test_a_word_is_split_into_its_known_parts(key, parts):
    assert re.findall(r"(\S+) \(", parts_hint(key)) == parts


@pytest.mark.parametrize(
    "key", ["costume", "metric", "indigenous", "glycine", "coli", "nephr2itis", "", "a" * 99]
)
def test_letters_that_match_by_chance_give_no_hint(key):
    assert parts_hint(key) == ""


def test_no_part_is_listed_twice():
    parts = [part for row in FILES.rows("glossary", "word-parts.tsv") for part in row[0].split()]
    assert len(parts) == len(set(parts))
