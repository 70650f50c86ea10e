import json
from pathlib import Path

import pytest

from healthread.storage.errors import HealthreadError
from healthread.training.corpus.corpus import Corpus, CorpusItem, Skipped, level_hinted
from healthread.training.corpus.corpus_file import CORPUS_STORE
from healthread.training.pipeline_options import LabelKind
from tests.training.made_up import topic_corpus

SAMPLE = Path(__file__).parent / "samples" / "corpus-1.hrcorpus"


def labelled(*labels):
    return Corpus().added([CorpusItem(f"{n}", f"text {n}", (x,)) for n, x in enumerate(labels)])


@pytest.mark.parametrize(
    "spelling",
    ["Novice", " novice ", "novice.", "ｎｏｖｉｃｅ", "nov\u200bice", "Written for patients"],
)
def test_a_level_is_known_however_it_is_typed(spelling):
    corpus = labelled("patient", spelling)
    assert (corpus.kind, corpus.counts()) == (LabelKind.LEVELS, {"patient": 1, "novice": 1})


def test_own_labels_replace_the_levels_and_keep_their_first_spelling():
    corpus = labelled("Café", "cafe\u0301", "Bar")
    assert (corpus.kind, corpus.counts()) == (LabelKind.ONE_TOPIC, {"Bar": 1, "Café": 2})
    assert corpus.labels == ("Bar", "Café")


def test_one_source_under_two_spellings_is_one_source():
    corpus = Corpus().added([CorpusItem(n, n, ("novice",), n) for n in ("NIH", "nih", "WHO")])
    assert corpus.sources() == {"novice": {"NIH", "WHO"}}
    assert corpus.with_source([2], "Nih").sources() == {"novice": {"NIH"}}


def test_adding_a_file_again_takes_its_fresh_text():
    corpus = Corpus().added(
        [CorpusItem("a", "old", ("novice",), path="/a")], [Skipped("/b", "locked")]
    )
    fresh = [
        CorpusItem("a", "new", ("novice",), path="/a"),
        CorpusItem("b", "b", ("novice",), path="/b"),
    ]
    corpus = corpus.added(fresh)
    assert ([item.text for item in corpus.items], corpus.skipped) == (["new", "b"], ())


def test_changing_the_labels_merges_and_renames_but_loses_no_document():
    renamed = [("heart", "Body"), ("skin", "body"), (None, "Mind")]
    corpus = topic_corpus(each=2).with_labels(LabelKind.LEVELS, renamed)
    assert (corpus.labels, corpus.counts()) == (("Body", "Mind"), {"Body": 4})
    assert (len(corpus.items), len(corpus.ready().items)) == (6, 4)


def test_a_text_filed_under_two_topics_is_one_document_with_both():
    start = Corpus(labels=(), kind=LabelKind.SEVERAL_TOPICS)
    corpus = start.added([CorpusItem("a", "same", ("diet",)), CorpusItem("a", "same", ("heart",))])
    assert [item.labels for item in corpus.ready().items] == [("diet", "heart")]


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("Patient handouts", "novice"),
        ("patient_forum", "patient"),
        ("Patients", "patient"),
        ("Clinical notes", "professional"),
        ("Journal publications", "professional"),
        ("Postoperative", None),
    ],
)
def test_a_folders_name_hints_at_its_level(name, level):
    assert level_hinted(name) == level


def test_a_saved_corpus_opens_the_same(tmp_path):
    corpus = topic_corpus(each=2, sources=2).added([], [Skipped("x.doc", "It is old.")])
    CORPUS_STORE.save(tmp_path / "c.hrcorpus", corpus)
    assert CORPUS_STORE.read(tmp_path / "c.hrcorpus") == corpus


def test_the_frozen_sample_opens():
    corpus = CORPUS_STORE.read(SAMPLE)
    assert (corpus.kind, corpus.counts()) == (LabelKind.LEVELS, {"novice": 1, "professional": 1})
    assert [block.text for block in corpus.items[0].blocks()] == ["Your cut", "Keep it dry."]
    assert (corpus.items[1].source, corpus.skipped[0].name) == ("Café notes", "old.doc")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer"),
        ({"format": "other"}, "not a healthread corpus"),
        ({"kind": "colours"}, "damaged"),
        ({"labels": ["patient"]}, "damaged"),
        ({"documents": [{"name": 3}]}, "damaged"),
        ({"skipped": [["only a name"]]}, "damaged"),
    ],
)
def test_a_bad_corpus_file_is_refused(tmp_path, change, message):
    path = tmp_path / "bad.hrcorpus"
    path.write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    with pytest.raises(HealthreadError, match=message):
        CORPUS_STORE.read(path)
