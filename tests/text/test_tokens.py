import pytest

from healthread.languages.tokenizing import tokenize_plain


@pytest.mark.parametrize(
    ("words", "block", "inside"),
    [("Rest", 0, "Rest"), ("us", 1, "us"), ("Call", 1, "Call"), ("now.\n\nCall", 0, "now.")],
)
def test_a_span_is_located_in_the_block_where_it_starts(words, block, inside):
    text = tokenize_plain("Rest now.\n\nCall us.")
    start = text.text.index(words)
    index, span = text.locate(start, start + len(words))
    assert (index, text.blocks[index].text[span.start : span.end]) == (block, inside)
