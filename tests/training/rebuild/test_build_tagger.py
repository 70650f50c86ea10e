import json
import sys
from pathlib import Path

import pytest

from healthread.languages.tokenizing import tokenize_plain
from healthread.storage.archive import load_archive, save_archive
from healthread.storage.errors import HealthreadError
from healthread.text.tagger import PUNCTUATION, TAGGER_FORMAT, Tagger
from healthread.training.rebuild.build_tagger import fit_tagger, nltk_tokens
from healthread.training.rebuild.tagged_sentences import (
    SampledSentence,
    TaggedSentence,
    align_tags,
    label_sentences,
    training_sentences,
)

HANDOUTS = Path(__file__).parents[2] / "benchmarks" / "nouns_and_verbs.tsv"


def labelled(text, source="a", tags=None):
    """The built-in tagger stands in for spaCy."""
    [block] = tokenize_plain(text).blocks
    chosen = tags.split() if tags else block.tags
    return TaggedSentence(source, block.words, block.joined, chosen, text.endswith("."))


@pytest.fixture(scope="module")
def texts():
    rows = [line.split("\t") for line in HANDOUTS.read_text("utf-8").splitlines()]
    return [row[1].replace("*", "") for row in rows if len(row) == 2]


@pytest.fixture(scope="module")
def sentences(texts):
    shared = [labelled(text, source) for text in texts[::2] for source in "ab"]
    return shared + [labelled("Ask Zbigniew about the dose.")] * 25


@pytest.fixture(scope="module")
def trained(sentences):
    return fit_tagger(sentences)


def test_the_arrays_tag_as_nltk_does(trained, texts, tmp_path):
    save_archive(tmp_path / "small", TAGGER_FORMAT, *trained.export())
    ours = Tagger(*load_archive(tmp_path / "small", TAGGER_FORMAT))
    [block] = tokenize_plain(" ".join(text.rstrip(".?") + "." for text in texts)).blocks
    expected = []
    for first, stop, _, _ in block.sentences:
        part = slice(first, stop)
        sentence = TaggedSentence("", block.words[part], block.joined[part], block.tags[part], True)
        tagged = trained.tag([token for token, _ in nltk_tokens(sentence)])
        expected += [tag for token, tag in tagged if token != PUNCTUATION]
    assert len(set(expected)) > 10
    assert ours.tag(block.words, *block.packed[1:]) == expected


def test_a_word_of_one_source_is_not_shipped(trained):
    header = json.dumps(trained.export()[0]).lower()
    assert '"saline"' in header or '"consent"' in header
    assert "zbigniew" not in header
    assert '"iew"' not in header


def test_training_is_seeded(trained, sentences):
    assert fit_tagger(sentences).model.weights == trained.model.weights


def test_spacys_tokens_are_aligned_to_our_words():
    text = "Don't skip long-term follow-up, or Tom's warfarin."
    [block] = tokenize_plain(text).blocks
    parts = "Do/VB n't/RB skip/VB long/JJ -/HYPH term/NN follow/VB -/HYPH up/RP ,/, or/CC "
    parts += "Tom/NNP 's/POS warfarin/NNP ./."
    labels, place = [], 0
    for token, tag in (part.split("/") for part in parts.split()):
        place = text.index(token, place)
        labels.append((place, tag))
    sentence = SampledSentence("a", text, block.words, block.starts, block.joined)
    assert align_tags(sentence, labels).tags == ["VB", "VB", "NN", "NN", "CC", "NNP", "NN"]


def test_orders_are_made_from_clauses_and_mislabelled_ones_are_left_out():
    given = [
        labelled("She presented to the clinic, in pain.", tags="PRP VBD IN DT NN IN NN"),
        labelled("Initial each page.", tags="JJ DT NN"),
    ]
    found = {
        " ".join(word.text for word in each.words): each.tags for each in training_sentences(given)
    }
    assert found["Present to the clinic"] == ["VB", "IN", "DT", "NN"]
    assert "Initial each page" not in found


def test_without_spacy_the_step_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(HealthreadError, match=r"corpora/README\.md"):
        list(label_sentences([]))
