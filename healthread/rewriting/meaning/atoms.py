"""A sentence in its smallest parts, with contractions and shorthand spelled out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from healthread.analysis.checks.doses import shorthand_meaning
from healthread.text.language import Word, WordKind
from healthread.text.tokens import Sentence, Tokens
from healthread.vocabulary.drugs import is_drug

_PART = re.compile(
    r"\d{1,2}:\d\d|(?<!\d)\d[/⁄]\d(?![\d/])|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*\.\d+|\d+|[½¼¾]"
    r"|[^\W\d_½¼¾]+|[%/]|(?<=[\d%])[-–](?=\d)"
)
_SIGN = re.compile(r"[<>]=|[,;:()<>≤≥%/&—]|[-–]")
_SPELLED_OUT = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "a.m": "am",
    "p.m": "pm",
    "<=": "≤",
    ">=": "≥",
    "–": "-",
    "q": "every",
    "daily": "per day",
    "weekly": "per week",
    "monthly": "per month",
    "hourly": "per hour",
    "yearly": "per year",
    "annually": "per year",
    "twice": "2 times",
    "thrice": "3 times",
    "noon": "12 pm",
    "midday": "12 pm",
    "midnight": "12 am",
}


class Atom(NamedTuple):
    """A word, a number or a sign. Its span is that of the whole word that it came from."""

    key: str
    start: int
    end: int


def atoms_of(tokens: Tokens, sentence: Sentence) -> list[Atom]:
    atoms: list[Atom] = []
    done = sentence.start
    for index in range(sentence.first, sentence.stop):
        start, end = tokens.starts[index], tokens.ends[index]
        atoms += _signs(tokens.text, done, start)
        meaning = shorthand_meaning(tokens, index)
        keys = meaning.partition(",")[0].split() if meaning else _parts(tokens.words[index])
        atoms += (
            Atom(part, start, end) for key in keys for part in _SPELLED_OUT.get(key, key).split()
        )
        done = end
    return [*atoms, *_signs(tokens.text, done, sentence.end)]


def _signs(text: str, start: int, end: int) -> Iterator[Atom]:
    for match in _SIGN.finditer(text, start, end):
        yield Atom(_SPELLED_OUT.get(match[0], match[0]), *match.span())


def _parts(word: Word) -> list[str]:
    key = word.key
    if key.isalpha() or key in _SPELLED_OUT or word.kind is WordKind.ADDRESS or is_drug(key):
        return [key]
    if key.endswith("n't"):
        return [key.removesuffix("n't"), "not"]
    if word.kind is WordKind.NUMBER:
        return _PART.findall(word.text.lower().replace(".m", "m"))
    if re.fullmatch(r"[a-pr-wyz][a-z]{0,3}\d{1,3}[a-z]?", key):  # A name such as B12 or HbA1c.
        return [key]
    return _PART.findall(key.partition("'")[0])
