"""One version's share of a group of passages, as the comparison sees it."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from healthread.rewriting.meaning.changes import ChangeKind
from healthread.rewriting.meaning.fact import Fact, Firmness
from healthread.rewriting.meaning.passages import Passage
from healthread.text.blocks import Span

_DIRECTED = frozenset("from to by before after than not then /".split())
_DO = frozenset(("do", "does", "did"))
_MOST_GLOSSED = 20
_NEIGHBOUR_REACH = 3


class Mention(NamedTuple):
    """A fact, and the passage that it is in."""

    fact: Fact
    passage: Passage

    @property
    def span(self) -> Span:
        return self.passage.span_of(self.fact)

    @property
    def with_its_words(self) -> Span:
        """Its span, from the word before to the second word after."""
        keys, (first, stop) = self.passage.reading.keys, self.fact[-2:]
        near = range(max(0, first - 1), min(len(keys), stop + 2))
        words = [index for index in near if keys[index][0].isalnum()]
        return self.passage.span_of(self.fact._replace(first=words[0], stop=words[-1] + 1))

    @property
    def clause(self) -> set[str]:
        reading = self.passage.reading
        return reading.clause_stems[reading.clauses[self.fact.first]]

    @property
    def company(self) -> set[str]:
        """The words and facts in the same part of the sentence."""
        reading = self.passage.reading
        return reading.part_words[reading.parts[self.fact.first]]

    @property
    def role(self) -> str:
        """The "from" of "from 10 mg to 5 mg"."""
        key = self.passage.reading.keys[self.fact.first - 1] if self.fact.first else ""
        return key if key in _DIRECTED else ""

    @property
    def neighbours(self) -> tuple[str, str]:
        """The nearest word with content on each side."""
        stems, (first, stop) = self.passage.reading.stems, self.fact[-2:]
        left = reversed(stems[max(0, first - _NEIGHBOUR_REACH) : first])
        right = stems[stop : stop + _NEIGHBOUR_REACH]
        return next(filter(None, left), ""), next(filter(None, right), "")


class Difference(NamedTuple):
    kind: ChangeKind
    before: tuple[Mention, ...] = ()
    after: tuple[Mention, ...] = ()


class Side:
    def __init__(self, passages: list[Passage]) -> None:
        self.passages = passages
        self.mentions = [Mention(fact, each) for each in passages for fact in each.reading.facts]
        self.by_meaning: dict[tuple[str, str], list[Mention]] = defaultdict(list)
        for mention in self.mentions:
            self.by_meaning[mention.fact.meaning].append(mention)

    def says(self, meaning: tuple[str, str]) -> bool:
        """Whether a passage says it, or the lead-in of a list item."""
        return bool(self.by_meaning.get(meaning)) or meaning in self._inherited

    def runs_together(self, mention: Mention) -> bool:
        """Whether the words around a mention on the other side stand here with nothing between."""
        keys, (first, stop) = mention.passage.reading.keys, mention.fact[-2:]
        left = [key for key in keys[max(0, first - 2) : first] if key not in _DO]
        return ("".join(left[-1:]), "".join(keys[stop : stop + 1])) in self._word_pairs

    @cached_property
    def _word_pairs(self) -> set[tuple[str, str]]:
        """A sentence starts with "", unless it finishes a lead-in."""
        pairs: set[tuple[str, str]] = set()
        for passage in self.passages:
            keys = [key for key in passage.reading.keys if key not in _DO]
            pairs.update(pairwise(keys if passage.introduced_by else ["", *keys]))
        return pairs

    def glosses(self, mention: Mention) -> bool:
        """Whether the other side's words are the glossary's for a term here, as "not cancer" is."""
        keys, (first, stop) = mention.passage.reading.keys, mention.fact[-2:]
        wider = (keys[low : low + stop - first + 1] for low in (first - 1, first) if low >= 0)
        phrases = [f" {' '.join(each)} " for each in wider if len(each) > stop - first]
        return mention.fact.axis != "drug" and any(each in self._wordings for each in phrases)

    @cached_property
    def _wordings(self) -> str:
        return "|".join(each.plain_wordings for each in self.passages[:_MOST_GLOSSED])

    @cached_property
    def stems(self) -> set[str]:
        return {stem for each in self.passages for stem in each.reading.stems if stem}

    @cached_property
    def keys(self) -> set[str]:
        marks = {"?" for each in self.passages if each.wording.endswith("?")}
        return marks | {key for each in self.passages for key in each.reading.keys}

    @cached_property
    def negated_stems(self) -> set[str]:
        """Every stem in a clause with a negation, or in an item under such a lead-in."""
        stems: set[str] = set()
        for passage in self.passages:
            reading, lead = passage.reading, passage.introduced_by
            if lead and any(map(_negates, lead.reading.facts)):
                stems.update(reading.stems)
            for clause in {reading.clauses[each.first] for each in filter(_negates, reading.facts)}:
                stems |= reading.clause_stems[clause]
        return stems

    @cached_property
    def _inherited(self) -> set[tuple[str, str]]:
        leads = {each.introduced_by for each in self.passages}
        return {fact.meaning for lead in leads if lead for fact in lead.reading.facts}


def _negates(fact: Fact) -> bool:
    folded = fact.firmness is Firmness.FIRM and fact.axis in ("course", "limit", "food")
    return fact.axis == "negation" or folded
