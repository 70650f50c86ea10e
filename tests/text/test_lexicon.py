from healthread.languages import DEFAULT_LANGUAGE
from healthread.storage.archive import load_archive
from healthread.text.lexicon import LEXICON_FILE, LEXICON_FORMAT, ZIPF_STEPS


def test_keys_are_sorted_and_each_finds_its_own_row():
    _, arrays = load_archive(DEFAULT_LANGUAGE.files.path(LEXICON_FILE), LEXICON_FORMAT)
    keys = arrays["keys"].tobytes().decode().split("\n")
    assert keys == sorted(keys)
    for row in (*range(0, len(keys), 37), len(keys) - 1):
        expected = arrays["syllables"][row], arrays["zipf"][row] / ZIPF_STEPS
        assert DEFAULT_LANGUAGE.look_up(keys[row])[:2] == expected


def test_a_part_of_a_key_or_one_beyond_either_end_is_unknown():
    for key in ("", " ", "!", "hypertensio", "ypertensio", "\uffff"):
        assert not any(DEFAULT_LANGUAGE.look_up(key))
