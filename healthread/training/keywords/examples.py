"""Documents with their keyphrases, and how well a ranker finds those."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from healthread.languages.tokenizing import tokenize_plain
from healthread.text.tokens import TokenizedText
from healthread.vocabulary.keywords.candidates import Candidates, find_candidates
from healthread.vocabulary.keywords.rankers import Ranker
from healthread.vocabulary.keywords.ranking import KEYWORD_COUNT, keywords_by
from healthread.vocabulary.keywords.words import stem_of
from healthread.vocabulary.phrases import phrase_key


class Example:
    def __init__(self, text: str, keyphrases: Sequence[str]) -> None:
        self.text = text
        self.wanted = frozenset(filter(None, map(stemmed, keyphrases)))

    @cached_property
    def tokens(self) -> TokenizedText:
        return tokenize_plain(self.text)

    @cached_property
    def candidates(self) -> Candidates | None:
        return find_candidates(self.tokens)

    @cached_property
    def hits(self) -> NDArray[np.bool_]:
        """Which candidates are keyphrases."""
        if not (found := self.candidates):
            return np.zeros(0, bool)
        stems = [stem_of(key) for block in self.tokens.blocks for key in block.keys]
        places = zip(found.firsts.tolist(), found.sizes.tolist(), strict=True)
        return np.array([" ".join(stems[a : a + size]) in self.wanted for a, size in places])


def stemmed(phrase: str) -> str:
    return " ".join(map(stem_of, phrase_key(phrase).split()))


def found_by(ranker: Ranker, example: Example) -> list[str]:
    return [stemmed(keyword.phrase) for keyword in keywords_by(example.tokens, ranker)]


def f1_at_ten(ranker: Ranker, examples: Sequence[Example]) -> float:
    """The mean over documents. A keyphrase that is not in its text counts as missed."""

    def f1(example: Example) -> float:
        found = set(found_by(ranker, example)[:KEYWORD_COUNT])
        return 2 * len(found & example.wanted) / max(len(found) + len(example.wanted), 1)

    return fmean(map(f1, examples))
