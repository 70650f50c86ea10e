"""The noun phrases of a document, merged by stem."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from healthread.text.arrays import Figures, Flags, Hashes, Places, grouped, run_sizes
from healthread.text.tokens import TokenizedText
from healthread.text.words import HASH_BITS
from healthread.vocabulary.keywords.word_facts import Fact, Part, Words, word_arrays

LONGEST_PHRASE = 5
# Beyond this many, the phrases lowest in tf-idf are dropped, which keeps typing quick.
MOST_CANDIDATES = 120
_MIX = np.uint64(0x9E3779B97F4A7C15)
_HASH_MASK = np.uint64(2**HASH_BITS - 1)
_ZIPF_OF_EVERY_WORD = 8


@dataclass(frozen=True, eq=False)
class Candidates:
    """Phrases, and their uses. Uses are in order of phrase, and then of place.

    A use is `whole` if it is not part of a longer noun phrase.
    """

    words: Words
    ids: Hashes
    sizes: Places
    counts: Places
    use_firsts: Places
    use_is_whole: Flags

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def bounds(self) -> Places:
        """Where each phrase's uses start."""
        return np.asarray(self.counts.cumsum() - self.counts)

    @cached_property
    def firsts(self) -> Places:
        """The first word of each phrase's first use."""
        return self.use_firsts[self.bounds]

    @cached_property
    def members(self) -> Places:
        """The words of each first use. A short phrase repeats its last word to fill the row."""
        steps = np.minimum(np.arange(LONGEST_PHRASE)[:, None], self.sizes - 1)
        return np.asarray(self.firsts + steps).T

    @cached_property
    def rarity(self) -> Figures:
        """Stands in for idf: how rare the phrase is in general writing."""
        lowest = self.words.facts[:, Fact.ZIPF][self.members.T].min(axis=0)
        return np.asarray(_ZIPF_OF_EVERY_WORD - lowest + 2 * np.log2(self.sizes))

    @cached_property
    def whole_counts(self) -> Figures:
        return self.summed(self.use_is_whole)

    @cached_property
    def tf_idf(self) -> Figures:
        """A use inside a longer phrase counts for a quarter."""
        uses = (self.counts + 3 * self.whole_counts) / 4
        return np.asarray(np.log1p(uses) * self.rarity)

    def summed(self, by_use: NDArray[np.generic]) -> Figures:
        return np.asarray(np.add.reduceat(by_use, self.bounds, dtype=np.float64))

    def uses(self, phrase: int) -> Places:
        return self.use_firsts[self.bounds[phrase] :][: self.counts[phrase]]

    def only(self, kept: Flags) -> "Candidates":
        uses = kept.repeat(self.counts)
        phrases = self.ids[kept], self.sizes[kept], self.counts[kept]
        return Candidates(self.words, *phrases, self.use_firsts[uses], self.use_is_whole[uses])


def find_candidates(text: TokenizedText) -> Candidates | None:
    """None if the text has no noun phrase."""
    if not text.word_count:
        return None
    words = word_arrays(text)
    ids, firsts, sizes, whole = _uses(words)
    if not len(ids):
        return None
    distinct, order, bounds = grouped(ids)
    counts = run_sizes(bounds, len(ids))
    found = Candidates(words, distinct, sizes[order[bounds]], counts, firsts[order], whole[order])
    if len(found) <= MOST_CANDIDATES:
        return found
    # Of phrases that tie, the earlier stays.
    merit = found.tf_idf - 1e-12 * (found.firsts * LONGEST_PHRASE + found.sizes)
    kept = merit >= np.partition(merit, -MOST_CANDIDATES)[-MOST_CANDIDATES]
    return found.only(kept)


def _uses(words: Words) -> tuple[Hashes, Places, Places, Flags]:
    """Every run of modifiers and nouns that ends in a noun: its id, first word and size."""
    parts, joined, facts = words.parts, words.joined, words.facts
    is_noun = parts == Part.NOUN
    after_noun = joined & _before(is_noun)
    is_label = joined & _before(facts[:, Fact.NUMBERED] > 0) & (parts == Part.NUMBER)
    is_letter = facts[:, Fact.LETTERS] == 1
    is_label |= after_noun & is_letter & (facts[:, Fact.CAPITAL] > 0)  # As in "vitamin A".
    opens = parts <= Part.PARTICIPLE
    closes = (parts <= Part.NOUN_OR_VERB) | is_label
    goes_on = _after(joined & (opens | is_label | (after_noun & (parts == Part.OF))))
    open_before = joined & _before(is_noun | (parts == Part.ADJECTIVE) | is_label)
    open_after = _after(joined & (is_noun | is_label))

    lasts = opens.nonzero()[0]
    ids = words.stems[lasts]
    runs = [(ids, lasts)]
    while len(runs) < LONGEST_PHRASE and len(lasts):
        longer = goes_on[lasts]
        lasts = lasts[longer] + 1
        ids = (ids[longer] * _MIX + words.stems[lasts]) & _HASH_MASK
        runs.append((ids, lasts))
    sizes = np.arange(1, len(runs) + 1).repeat([len(ids) for ids, _ in runs])
    ids, lasts = map(np.concatenate, zip(*runs, strict=True))
    kept = closes[lasts] & ((sizes > 1) | ~is_letter[lasts])
    ids, lasts, sizes = ids[kept], lasts[kept], sizes[kept]
    firsts = lasts + 1 - sizes
    return ids, firsts, sizes, ~(open_before[firsts] | open_after[lasts])


def _before(flags: Flags) -> Flags:
    """For each word, the flag of the word before it."""
    return np.concatenate(((False,), flags[:-1]))


def _after(flags: Flags) -> Flags:
    return np.concatenate((flags[1:], (False,)))
