from dataclasses import replace

import pytest

from healthread.storage.errors import HealthreadError
from healthread.text.near_copies import copy_groups, sketch
from healthread.training.corpus.corpus import Corpus
from healthread.training.evaluation.schemes import Scheme, split_corpus
from tests.training.made_up import topic_corpus, topic_items


def split(corpus, scheme=None, seed=0):
    copies = copy_groups(sketch(item.text) for item in corpus.items)
    return split_corpus(corpus, copies, scheme, 5, seed)


def test_with_two_sources_a_label_each_source_is_left_out():
    corpus = topic_corpus(sources=2)
    made = split(corpus)
    assert (made.scheme, len(made.folds), made.cautions) == (Scheme.SOURCE, 6, ())
    for learned, tested in made.rounds():
        (source,) = {corpus.items[index].source for index in tested}
        assert source not in {corpus.items[index].source for index in learned}


def test_with_one_source_folds_are_seeded_even_and_said_to_flatter():
    corpus = topic_corpus(each=10)
    made = split(corpus)
    assert made.scheme is Scheme.KFOLD
    assert "far worse" in made.cautions[0]
    assert made.folds == split(corpus).folds != split(corpus, seed=1).folds
    assert sorted(index for fold in made.folds for index in fold) == list(range(30))
    for fold in made.folds:
        labels = sorted(corpus.items[index].labels[0] for index in fold)
        assert labels == ["diet", "diet", "heart", "heart", "skin", "skin"]
    with pytest.raises(HealthreadError, match="two or more sources"):
        split(corpus, Scheme.SOURCE)


@pytest.mark.parametrize("scheme", [Scheme.KFOLD, Scheme.SOURCE])
def test_no_round_learns_from_a_near_copy_of_what_it_tests(scheme):
    items = topic_items(sources=3)
    twins = [replace(x, text=f"{x.text} Reviewed.", source="reprints") for x in items[::2]]
    corpus = Corpus().added(items + twins)
    for learned, tested in split(corpus, scheme).rounds():
        assert learned
        assert {corpus.items[i].name for i in learned}.isdisjoint(
            corpus.items[i].name for i in tested
        )
