import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthread.documents.reading import read_bytes
from healthread.languages.tokenizing import tokenize, tokenize_plain
from healthread.readability.scoring import measure_readability
from healthread.text.blocks import Block

PIECES = (
    *"Take the purée café naïve 2.5 mg b.i.d. Dr. MRI don’t x-ray www.example.org [1] (2)".split(),
    *(". ", ", ", "? ", ": ", "—", "“", "”", "…", " ", " ", " ", "\n", "\n\n", "\n- ", "\n1. "),
)
texts = st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join)


def scores(tokenized):
    readability = measure_readability(tokenized)
    return readability.counts, readability.scores


@given(st.one_of(st.text(), texts.map(lambda text: unicodedata.normalize("NFD", text))))
def test_spans_are_in_bounds_and_in_order(text):
    for tokens in (*tokenize([Block(text)]).blocks, *tokenize_plain(text).blocks):
        spans = list(zip(tokens.starts, tokens.ends, strict=True))
        assert all(0 <= start < end <= len(tokens.text) for start, end in spans)
        assert all(one[1] <= other[0] for one, other in pairwise(spans))
        covered = [i for s in tokens.sentences for i in range(s.first, s.stop)]
        assert covered == list(range(len(tokens.words)))
        assert all(s.start <= spans[s.first][0] < s.end for s in tokens.sentences)
        assert all(one.end <= other.start for one, other in pairwise(tokens.sentences))


@given(texts, st.sampled_from(["\r\n", "\r"]), st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"]))
def test_line_ends_and_unicode_forms_change_no_score(text, line_end, form):
    other = unicodedata.normalize(form, text).replace("\n", line_end)
    assert scores(tokenize_plain(other)) == scores(tokenize_plain(text))


@given(texts, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]))
def test_encodings_change_no_score(text, encoding):
    document = read_bytes(text.encode(encoding), "note.txt")
    assert scores(tokenize(document.blocks)) == scores(tokenize_plain(text))


@given(texts)
def test_typed_text_counts_the_same_with_invisible_characters(text):
    line = " ".join(text.split())
    odd = unicodedata.normalize("NFD", line).replace("a", "a\u00ad")
    assert scores(tokenize([Block(odd)])) == scores(tokenize([Block(line)]))


@pytest.mark.parametrize(
    ("unit", "words"), [("a", 1), ("a-", 1), ("a ", 50_000), ("a.", 1), ("1,", 1), ("[1,", 50_000)]
)
def test_endless_words_and_sentences(unit, words):
    assert tokenize_plain(unit * 50_000).word_count == words
