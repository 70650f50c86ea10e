"""Finds listed words and phrases in a block, whatever their case, number or tense."""

from collections.abc import Iterable, Iterator
from itertools import compress, count

from healthread.languages.english.words import base_forms
from healthread.text.memo import remembered
from healthread.text.tokens import Tokens
from healthread.text.words import fold, split_words

_CLASSICAL_PLURALS = (
    ("ae", "a"),
    ("ses", "sis"),
    ("ices", "ex"),
    ("ices", "ix"),
    ("i", "us"),
    ("a", "um"),
)
_CLASSICAL_ENDINGS = tuple(plural for plural, _ in _CLASSICAL_PLURALS)


def phrase_key(phrase: str) -> str:
    """The words' keys, joined by spaces."""
    chunks = fold(phrase).split()
    return " ".join(chunk[start:end] for chunk in chunks for start, end in split_words(chunk))


@remembered
def phrase_forms(key: str) -> tuple[str, ...]:
    """The key, then what it could be with its last word uninflected."""
    head, space, last = key.rpartition(" ")
    forms = list(base_forms(last))
    if len(last) > 4 and last.endswith(_CLASSICAL_ENDINGS):
        forms += (last.removesuffix(a) + b for a, b in _CLASSICAL_PLURALS if last.endswith(a))
    return tuple([head + space + form for form in forms])


class PhraseFinder:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = frozenset(keys)
        self._has_single_words = any(" " not in key for key in self._keys)
        self._longest: dict[str, int] = {}
        self._openings: set[tuple[str, str]] = set()
        for key in self._keys:
            first, *rest = key.split(" ")
            if rest:
                self._longest[first] = max(self._longest.get(first, 0), len(rest) + 1)
                self._openings.add((first, rest[0][0]))

    def listed_form(self, key: str) -> str | None:
        return next((form for form in phrase_forms(key) if form in self._keys), None)

    def find(self, tokens: Tokens) -> Iterator[tuple[int, int, str]]:
        """Each match as its first word, the word after it and its listed key; longest first."""
        keys, done = tokens.keys, 0
        opening = map(self._longest.__contains__, keys[:-1])
        for first in range(len(keys)) if self._has_single_words else compress(count(), opening):
            # No ending changes a word's first letter, so that rules most phrases out.
            goes_on = first + 1 < len(keys) and (keys[first], keys[first + 1][0]) in self._openings
            longest = self._longest[keys[first]] if goes_on else self._has_single_words
            if not longest or first < done:
                continue
            for stop in range(min(first + longest, len(keys)), first, -1):
                listed = self.listed_form(" ".join(keys[first:stop]))
                if listed and all(_runs_on(tokens, index) for index in range(first + 1, stop)):
                    yield first, stop, listed
                    done = stop
                    break


def _runs_on(tokens: Tokens, index: int) -> bool:
    shortened = len(tokens.keys[index - 1]) <= 2 and tokens.gap(index) == ". "  # St. John's wort
    return tokens.joined[index] or shortened or tokens.gap(index) == "/"
