"""How a word becomes the terms that a model counts."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from healthread.languages.english.lemmas import lemma
from healthread.languages.english.lovins import lovins
from healthread.languages.english.stems import PERSONAL_PRONOUNS, STOP_WORDS, porter
from healthread.models.stored import Floats, Header, Integers, number, require, typed
from healthread.text.language import Word, WordKind

NUMBER = "<number>"
# A word also counts as the first band whose top (on the Zipf scale) it is under.
BANDS = ("<rare>", "<uncommon>")
_BAND_TOPS = (3.0, 3.5)
_LONGEST_TERM = 60
_STEMMERS: dict[str, Callable[[str], str]] = {
    "none": str,
    "porter": porter,
    "lovins": lovins,
    "dictionary": lemma,
}


@dataclass(frozen=True)
class TermRules:
    """A term is a word or its stem, `NUMBER`, one of `BANDS`, or two terms and a space."""

    fold_case: bool
    stop_words: bool
    drop_voice: bool
    stemmer: str
    heading_weight: float

    def term(self, word: Word) -> str:
        """The word's own term, or "" if it is not counted."""
        key = word.key
        if word.kind is WordKind.NUMBER:
            return NUMBER
        if word.kind is WordKind.ADDRESS or len(key) > _LONGEST_TERM or " " in key:
            return ""
        if (self.stop_words and key in STOP_WORDS) or (
            self.drop_voice and key in PERSONAL_PRONOUNS
        ):
            return ""
        stem = _STEMMERS[self.stemmer](key) or key
        if self.fold_case or not word.text[0].isupper():
            return stem
        return stem.upper() if word.text.isupper() else stem.capitalize()

    def stop_terms(self) -> frozenset[str]:
        """The stop words as they look after stemming, such as "thi" for "this"."""
        return frozenset(map(_STEMMERS[self.stemmer], STOP_WORDS))

    @classmethod
    def from_stored(cls, header: Header) -> "TermRules":
        require(header["stemmer"] in _STEMMERS, "unknown stemmer")
        return cls(
            fold_case=typed(header["fold_case"], bool),
            stop_words=typed(header["stop_words"], bool),
            drop_voice=typed(header["drop_voice"], bool),
            stemmer=header["stemmer"],
            heading_weight=number(header["heading_weight"], 1, 1000),
        )


def band(word: Word) -> str:
    """The band of a word that is rare in general English, and "" for any other."""
    return (*BANDS, "")[band_number(word)]


def band_number(word: Word) -> int:
    """Its place in `BANDS`, or the place after the last."""
    return bisect_right(_BAND_TOPS, word.zipf) if word.kind is WordKind.WORD else len(BANDS)


def count_bands(bands: Integers, counts: Integers) -> Floats:
    """How many words of a text are in each of `BANDS`, given each distinct word's band and count.

    Many different rare words make jargon, but one that keeps coming back is the text's subject.
    So none counts more often than the text's words do on average.
    """
    most = counts.sum() / max(len(counts), 1)
    # Whole numbers are added up first, so that the order of the words changes nothing.
    is_over, size = counts > most, len(BANDS) + 1
    under = np.bincount(bands, counts * ~is_over, size)
    return np.asarray(under + most * np.bincount(bands, is_over, size))[: len(BANDS)]


def is_word(term: str) -> bool:
    """Whether a term can be shown to people as a word or phrase that says something."""
    return not term.startswith("<") and term.lower() not in STOP_WORDS
