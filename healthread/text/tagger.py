"""The part-of-speech tagger: an averaged perceptron that nltk trained, applied with NumPy.

A sentence is a row of tokens: its words, `PUNCTUATION` wherever marks part two of them, and `EDGE`
beyond each end. A feature names one to three clues of nearby tokens, such as "tag-1 word+0". Each
value that it can take has a weight for every tag, and the tag with the greatest sum wins.
"""

import re
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from healthread.storage.archive import Arrays, load_archive
from healthread.storage.formats import Format
from healthread.text.arrays import Places
from healthread.text.language import Language, Word, WordKind
from healthread.text.lexicon import Trait
from healthread.text.memo import remembered

TAGGER_FORMAT = Format("healthread-tagger", 1, "part-of-speech tagger")
TAGGER_FILE = "tagger.hrdata"
EDGE, PUNCTUATION = "<edge>", "<punctuation>"
REACH = 2  # How many tokens to either side a feature can name.
_OFFSETS = np.arange(-REACH, REACH + 1)
_NOUN_OR_VERB = int(Trait.NOUN | Trait.VERB)
_FINITE_OR_RELATIVE = frozenset(("MD", "VBD", "VBP", "VBZ", "WDT", "WP", "WRB"))
_MOST_PASSES = 16
_WORDS_AT_ONCE = 2048


class TokenClues(NamedTuple):
    """What the tagger knows of a token. `tag` is the usual one until a tag has been chosen.

    `kind` is a stop word itself. For another word it is the usual tag, and what else it can be.
    `ahead` marks the next finite verb, or the end of the clause if that comes first. It tells
    "Damage to the liver is rare" from "Return to the clinic". Other words take the next one's.
    """

    tag: str
    usual: str
    kind: str
    word: str
    ending: str
    shape: str
    ahead: str


TAG_CLUE, AHEAD_CLUE = TokenClues._fields.index("tag"), TokenClues._fields.index("ahead")
# A number for each clue, then whether the tag depends on the context.
_CODES = struct.Struct(f"{len(TokenClues._fields) + 1}f")


def clues_of(word: Word) -> TokenClues:
    key, text, tag = word.key, word.text, word.tag
    if word.kind is not WordKind.WORD:
        shape = "digits" if key.isdigit() else "mixed"
        return TokenClues(tag, tag, word.kind, word.kind, "", shape, "")
    kind = key if key in word.language.stop_words else f"{tag}{word.traits & _NOUN_OR_VERB}"
    case = "small" if text.islower() else "capitals" if text[1:].isupper() else "title"
    ahead = tag if tag in _FINITE_OR_RELATIVE else ""
    if key in word.language.word_class("tagger.clause_openers"):
        ahead = "clause"
    return TokenClues(tag, tag, kind, key, key[-3:], case + "-" if "-" in key else case, ahead)


def mark_clues(mark: str) -> TokenClues:
    """For `EDGE` or `PUNCTUATION`."""
    return TokenClues._make([mark] * len(TokenClues._fields))


def feature_parts(feature: str) -> list[tuple[int, int]]:
    """For each clue of a feature, its index in `TokenClues` and the offset of its token."""
    parts = re.findall(r"([a-z]+)([+-]\d)", feature)
    return [(TokenClues._fields.index(name), int(offset)) for name, offset in parts]


class Tagger:
    """Tags many sentences at once, since one call costs about as much as two hundred words.

    The header lists the `features`, the known `values` of each clue, and the spellings whose tag is
    `fixed`. Values are numbered from 1, and the first tags have the columns of the `weights`. The
    array named after a feature has the numbers of its clues' values, for each of its rows there.
    """

    def __init__(self, header: Mapping[str, Any], arrays: Arrays) -> None:
        values: list[list[str]] = header["values"]
        self._numbers = [{value: n for n, value in enumerate(each, 1)} for each in values]
        self._tags = np.array(["", *values[TAG_CLUE]], object)
        self._fixed = {each: tag for tag, listed in header["fixed"].items() for each in listed}
        self._codes = remembered(self._word_codes)
        self._edge, self._punctuation = (
            np.frombuffer(self._packed(mark_clues(mark), False), np.float32)
            for mark in (EDGE, PUNCTUATION)
        )
        weights = arrays["weights"]
        self._weights = np.vstack((np.zeros_like(weights[:1]), weights))
        self._index_features(header["features"], arrays)

    def tag(self, words: Sequence[Word], joined: bytes, opens: bytes) -> list[str]:
        """See `Language.tag`."""
        if not words:
            return []
        own = np.frombuffer(b"".join(map(self._codes, words)), np.float32).reshape(len(words), -1)
        parted, first = ~np.frombuffer(joined, np.bool_), np.frombuffer(opens, np.bool_)
        places = np.where(first, REACH + 1, parted + 1).cumsum() - 1
        tokens = np.empty((places[-1] + 1 + REACH, own.shape[1]), np.float32)
        tokens[:] = self._edge
        tokens[places[parted & ~first] - 1] = self._punctuation
        tokens[places] = own
        marked = tokens[:, AHEAD_CLUE].nonzero()[0]
        tokens[:, AHEAD_CLUE] = tokens[marked, AHEAD_CLUE].repeat(np.diff(marked, prepend=-1))
        self._choose_tags(tokens)
        tags: list[str] = self._tags.take(tokens[places, TAG_CLUE].astype(np.intp)).tolist()
        return tags

    def _choose_tags(self, tokens: NDArray[np.float32]) -> None:
        """nltk goes from left to right, since a tag depends on the tags before it.

        Tagging all words at once, and then again those after a tag that changed, ends the same.
        The limit on passes is for a text that says one word a thousand times.
        """
        tags, is_open = tokens[:, TAG_CLUE], tokens[:, -1] > 0
        places = is_open.nonzero()[0]
        for _ in range(_MOST_PASSES):
            if not len(places):
                return
            starts = range(0, len(places), _WORDS_AT_ONCE)
            best = np.concatenate([self._best(tokens, places[n:][:_WORDS_AT_ONCE]) for n in starts])
            changed = places[best != tags[places]]
            tags[places] = best
            is_stale = np.zeros(len(tokens), np.bool_)
            is_stale[changed[:, None] + _OFFSETS[REACH + 1 :]] = True
            places = (is_stale & is_open).nonzero()[0]

    def _best(self, tokens: NDArray[np.float32], places: Places) -> Places:
        nearby = tokens.take(places[:, None] + _OFFSETS, axis=0).reshape(len(places), -1)
        cells = (self._strides @ nearby.T).astype(np.intp) + self._starts
        scores = self._weights.take(self._rows.take(cells), axis=0).sum(axis=0, dtype=np.int16)
        return np.asarray(scores.argmax(axis=1) + 1)

    def _index_features(self, features: Sequence[str], arrays: Arrays) -> None:
        """Gives each value of each feature a cell of `_rows`, which holds its row of weights."""
        strides = np.zeros((len(features), len(_OFFSETS), len(self._edge)), np.float32)
        starts, cells = [0], []
        for feature, own in zip(features, strides, strict=True):
            parts = feature_parts(feature)
            sizes = [len(self._numbers[clue]) + 1 for clue, _ in parts]
            for number, (clue, offset) in enumerate(parts):
                own[offset + REACH, clue] = prod(sizes[number + 1 :])
            cells.append(starts[-1] + np.ravel_multi_index(tuple(arrays[feature].T), sizes))
            starts.append(starts[-1] + prod(sizes))
        self._strides = strides.reshape(len(features), -1)
        self._starts = np.array(starts[:-1])[:, None]
        self._rows = np.zeros(starts[-1], np.min_scalar_type(len(self._weights)))
        self._rows[np.concatenate(cells)] = np.arange(1, len(self._weights))

    def _word_codes(self, word: Word) -> bytes:
        clues, fixed = clues_of(word), self._fixed.get(word.text)
        return self._packed((fixed, *clues[1:]) if fixed else clues, not fixed)

    def _packed(self, clues: Sequence[str], is_open: bool) -> bytes:
        return _CODES.pack(*map(dict.get, self._numbers, clues, repeat(0)), is_open)


@cache
def builtin_tagger(language: Language) -> Tagger:
    return Tagger(*load_archive(language.files.path(TAGGER_FILE), TAGGER_FORMAT))
