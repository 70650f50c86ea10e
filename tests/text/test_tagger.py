import pytest

from healthread.languages.tokenizing import tokenize_plain


@pytest.mark.parametrize(
    ("sentence", "word", "tag"),
    [
        ("You may cough.", "cough", "VB"),
        ("A dry cough is common.", "cough", "NN"),
        ("An incision heals.", "heals", "VBZ"),
        ("The infection causes pain.", "causes", "VBZ"),
        ("The causes are known.", "causes", "NNS"),
        ("It was treated.", "treated", "VBN"),
        ("Ask about xerophthalmic eyes.", "xerophthalmic", "JJ"),
    ],
)
def test_a_word_is_tagged_by_its_place(sentence, word, tag):
    [block] = tokenize_plain(sentence).blocks
    assert block.tags[block.keys.index(word)] == tag
