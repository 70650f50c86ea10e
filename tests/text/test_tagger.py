import subprocess
import sys

import pytest

from healthread.languages.tokenizing import tokenize_plain


def tag_of_marked(sentence):
    [block] = tokenize_plain(sentence.replace("*", "")).blocks
    return block.tags[block.starts.index(sentence.index("*"))]


@pytest.mark.parametrize(
    ("sentence", "tag"),
    [
        ("You may *cough.", "VB"),
        ("A dry *cough is common.", "NN"),
        ("a dry *cough", "NN"),
        ("The infection *causes pain.", "VBZ"),
        ("An incision *heals.", "VBZ"),
        ("The *causes are known.", "NNS"),
        ("It was *treated.", "VBN"),
        ("Ask about *xerophthalmic eyes.", "JJ"),
        ("*Initial each page.", "VB"),
        ("The *initial dose is low.", "JJ"),
        ("*Present to the emergency department", "VB"),
        ("*Monitor your weight", "VB"),
        ("Wear the *monitor all day.", "NN"),
        ("*Control Your Blood Pressure", "VB"),
        ("*CHECK THE LABEL", "VB"),
        ("It is on the form. *Initial each page.", "VB"),
        ("Go *to the clinic.", "IN"),
        ("Try *to sleep.", "TO"),
    ],
)
def test_a_word_is_tagged_by_its_place(sentence, tag):
    assert tag_of_marked(sentence) == tag


def test_blocks_get_the_same_tags_together_as_alone():
    page = "# Wound care\n\nChange the\n\n...\n\n- dressing daily\n- Rest, and call us. Calls help"
    together = tokenize_plain(page)
    assert together.blocks[1].tags
    together.tag_blocks()
    alone = [block.tags for block in tokenize_plain(page).blocks]
    assert [block.tags for block in together.blocks] == alone
    assert list(map(len, alone)) == [len(block.words) for block in together.blocks]


def test_a_long_text_is_tagged_as_its_sentences_are():
    sentence = "Record the test results and report changes. "
    [long] = tokenize_plain(sentence * 1000).blocks
    assert long.tags == tokenize_plain(sentence).blocks[0].tags * 1000


def test_tagging_imports_neither_nltk_nor_spacy():
    program = (
        "import sys; from healthread.languages.tokenizing import tokenize_plain\n"
        "assert tokenize_plain('Rest today.').blocks[0].tags\n"
        "assert not {'nltk', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
