"""Whether a sentence runs on from one line to the next, and how a split word is mended."""

import re

from healthread.documents.pdf.page import Line
from healthread.languages.english.files import zipf

_ENDED = re.compile(r"[.!?:…][\"'”’)\]]*$")
_OPEN = re.compile(
    r"(?:[,/&(–]|\w[-\u00ad]|\b(?:a|an|and|are|as|at|by|for|from|if|in|is|not|of|on|or|than|that"
    r"|the|to|with|your|every|Dr\.|Mrs?\.|Ms\.|St\.))$"
)
_ADDRESS = re.compile(r"www\.|https?:|[\w.]{1,40}@")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_TAIL = 40


def has_ended(text: str) -> bool:
    return bool(_ENDED.search(text[-_TAIL:])) and not is_open(text)


def is_open(text: str) -> bool:
    """Whether the text stops where no sentence can, as after "of" or a comma."""
    return bool(_OPEN.search(text[-_TAIL:]))


def starts_small(text: str) -> bool:
    return text.lstrip("(“‘\"'")[:1].islower() and not _ADDRESS.match(text)


def has_address(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.1 * max(one.size, other.size)


def runs_on(above: Line, below: Line) -> bool:
    """Whether the words alone show that `below` goes on with the sentence in `above`."""
    if below.marker or not same_size(above, below) or has_ended(above.text):
        return False
    return is_open(above.text) or (starts_small(below.text) and above.word_count >= 3)


def seam(above: str, below: str, vocabulary: frozenset[str]) -> tuple[int, str]:
    """How many characters to take off the end of a line, and what to put before the next.

    `vocabulary` is the document's own words, which know its drug names and its hyphens.
    """
    tail = above[-_TAIL:]
    if tail.endswith("\u00ad"):
        return 1, ""
    if len(tail) < 2 or tail[-2] == " ":
        return 0, " "
    if tail.endswith(("-", "\u2010")):
        if re.match(r"(?:and|or|to) ", below) and not tail[-2].isdigit():
            return 0, " "  # "pre- and post-operative"
        return int(_is_split_word(tail[:-1], below, vocabulary)), ""
    ends_address = has_address(above.rpartition(" ")[2]) and below[0].isupper()
    return 0, "" if tail.endswith(("/", "–", "—")) and not ends_address else " "


def _is_split_word(above: str, below: str, vocabulary: frozenset[str]) -> bool:
    head, rest = _LAST_WORD.search(above), _FIRST_WORD.match(below)
    if not head or not rest or (rest[0][0].isupper() and not head[0].isupper()):
        return False
    if has_address(above.rpartition(" ")[2]):
        return False
    first, second = head[0].casefold(), rest[0].casefold()
    if f"{first}-{second}" in vocabulary:
        return False
    if first + second in vocabulary:
        return True
    # A compound is made of words that are each far commoner than the two run together.
    parts, whole = min(zipf(first), zipf(second)), zipf(first + second)
    return whole >= 3 or parts < 3 or (whole > 0 and parts - whole < 1.5)
