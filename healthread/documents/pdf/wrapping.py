"""Whether a sentence runs on from one line to the next, and how a split word is mended."""

import re
from functools import cache

from healthread.documents.pdf.page import Line
from healthread.languages import DEFAULT_LANGUAGE
from healthread.text.language import Language
from healthread.text.line_ends import dangling, never_last, starts_small

_ENDED = re.compile(r"[.!?:…][\"'”’)\]]*$")
_OPEN_MARK = re.compile(r"(?:[,/&(–]|\w[-\u00ad])$")
_TAIL = 40


def has_ended(text: str) -> bool:
    return bool(_ENDED.search(text[-_TAIL:])) and not is_open(text)


def is_open(text: str) -> bool:
    """Whether the text stops where no sentence can, as after "of" or a comma."""
    last_word = text[-_TAIL:].rpartition(" ")[2].lstrip('(“‘"')
    return last_word in _open_words(DEFAULT_LANGUAGE) or bool(_OPEN_MARK.search(text[-2:]))


@cache
def _open_words(language: Language) -> frozenset[str]:
    when_full = language.word_class("line_ends.open_when_full")
    return never_last(language) | dangling(language) | when_full


def same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.1 * max(one.size, other.size)


def runs_on(above: Line, below: Line) -> bool:
    """Whether the words alone show that `below` goes on with the sentence in `above`."""
    if below.marker or not same_size(above, below) or has_ended(above.text):
        return False
    return is_open(above.text) or (starts_small(below.text) and above.word_count >= 3)
