from pathlib import Path

import pytest

from healthread.storage.errors import HealthreadError
from healthread.vocabulary.word_list import (
    WORD_LIST_STORE,
    Action,
    ListedTerm,
    WordList,
    export_word_list,
    import_word_list,
)

SAMPLES = Path(__file__).parent / "samples"
WORDS = WordList(
    [
        ListedTerm("INR", Action.KEEP),
        ListedTerm("purée", Action.FLAG, ("mash", "blend"), '=make it smooth, "like soup"'),
        ListedTerm("edema", alternatives=("swelling",), approved=True),
    ]
)


def imported(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "words.csv"
    path.write_bytes(text.encode(encoding))
    return import_word_list(path)


def test_version_1_files_open_whole():
    assert WORD_LIST_STORE.load(SAMPLES / "word-list-1.json") == WORDS
    assert import_word_list(SAMPLES / "word-list-1.csv") == WORDS


def test_saving_and_sharing_lose_nothing(tmp_path):
    WORD_LIST_STORE.save(tmp_path / "words.json", WORDS)
    export_word_list(WORDS, tmp_path / "words.csv")
    assert WORD_LIST_STORE.load(tmp_path / "words.json") == WORDS
    assert import_word_list(tmp_path / "words.csv") == WORDS
    assert "'=make" in (tmp_path / "words.csv").read_text("utf-8-sig")


def test_a_list_typed_in_excel(tmp_path):
    words = imported(tmp_path, "Word;Use instead\r\nPurée ;mash\r\n;\r\n", "cp1252")
    assert list(words) == [ListedTerm("Purée", Action.FLAG, ("mash",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,colour\ncyst,red\n", 'no column named "term"'),
        ("term,action\ncyst,maybe\n", 'Row 2 of words.csv says "maybe"'),
        ("term,action\ncyst,keep\nCyst,flag\n", "Rows 2 and 3"),
        ("term,action\n,keep\n", "Row 2 of words.csv has no term"),
        ("term,version\ncyst,2\n", "newer healthread"),
    ],
)
def test_a_bad_table_names_the_cause(tmp_path, text, message):
    with pytest.raises(HealthreadError, match=message):
        imported(tmp_path, text)


def test_a_damaged_list_is_refused(tmp_path):
    (tmp_path / "w.json").write_text(
        '{"format": "healthread-word-list", "version": 1, "terms": [1]}'
    )
    with pytest.raises(HealthreadError, match="damaged"):
        WORD_LIST_STORE.load(tmp_path / "w.json")


def test_terms_are_found_in_any_case_and_number():
    assert WORDS.find("purees").term == "purée"
    assert WORDS.without("inr").find("inr") is None


def test_spellings_of_one_term_stay_apart_and_the_closest_wins(tmp_path):
    rows = "term,action\nedema,keep\noedema,flag\nthrombus,keep\nthrombi,flag\nPSA,keep\nPsA,flag\n"
    WORD_LIST_STORE.save(tmp_path / "words.json", imported(tmp_path, rows))
    words = WORD_LIST_STORE.load(tmp_path / "words.json")
    assert len(words) == 6
    assert [words.find(each.term) for each in words] == list(words)
    assert words.without("oedema").find("oedema").term == "edema"
