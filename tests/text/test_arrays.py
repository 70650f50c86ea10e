import numpy as np

from healthread.languages.tokenizing import tokenize_plain
from healthread.text import arrays
from healthread.text.memo import remembered


def test_equal_keys_are_grouped_in_their_order():
    places, starts = tokenize_plain("Rest and rest.\n\nWalk and REST.").arrays.by_key
    groups = sorted(group.tolist() for group in np.split(places, starts[1:]))
    assert groups == [[0, 2, 5], [1, 4], [3]]


def test_a_table_describes_each_spelling_once():
    asked = []
    table = arrays.SpellingTable(lambda word: asked.append(word.text) or (word.letters,), 1)
    for text in ("one three one", "three eleven"):
        rows = table.rows(tokenize_plain(text).arrays)
    assert rows.tolist() == [[5], [6]]
    assert sorted(asked) == ["eleven", "one", "three"]


def test_spellings_that_share_a_row_still_get_their_own_figures(monkeypatch):
    monkeypatch.setattr(arrays, "_TABLE_ROWS", 2)
    table = arrays.SpellingTable(lambda word: (word.letters,), 1)
    text = tokenize_plain("a to the four fives to a")
    for _ in range(2):
        assert table.rows(text.arrays)[:, 0].tolist() == [1, 2, 3, 4, 5, 2, 1]


def test_a_full_memo_starts_afresh():
    asked = []
    length = remembered(lambda key: asked.append(key) or len(key), most=2)
    assert [length(key) for key in ("a", "bb", "a", "ccc", "a")] == [1, 2, 1, 3, 1]
    assert asked == ["a", "bb", "ccc", "a"]
