"""Small questions about what stands around a word, which many rules ask."""

from collections.abc import Iterator
from itertools import compress, count

from healthread.text.tokens import Tokens

_NEAR = 250
_RARE_ZIPF = 2.5


def places_of(tokens: Tokens, keys: frozenset[str]) -> Iterator[int]:
    """The index of each word whose key is one of `keys`."""
    return compress(count(), map(keys.__contains__, tokens.keys))


def word_before(tokens: Tokens, index: int) -> str:
    """The key of the word before word `index`, or "" if punctuation comes between them."""
    return tokens.keys[index - 1] if index and tokens.joined[index] else ""


def word_after(tokens: Tokens, index: int) -> str:
    """The key of the word after word `index`, or "" if punctuation comes between them."""
    following = index + 1
    return (
        tokens.keys[following] if following < len(tokens.keys) and tokens.joined[following] else ""
    )


def follows_a_brand(tokens: Tokens, index: int) -> bool:
    """Whether word `index` is the tail of a product's name, as in "Betapace AF"."""
    if not word_before(tokens, index) or not tokens.words[index].text.isupper():
        return False
    name = tokens.words[index - 1]
    return name.text.istitle() and name.zipf < _RARE_ZIPF


def text_around(tokens: Tokens, position: int, sentences: int = 0) -> str:
    """The sentence at `position` with some on each side, cut short if it never ends."""
    found = tokens.sentence_number_at(position)
    first = tokens.sentences[max(0, found - sentences)]
    last = tokens.sentences[min(len(tokens.sentences) - 1, found + sentences)]
    return tokens.text[max(first.start, position - _NEAR) : min(last.end, position + _NEAR)]
