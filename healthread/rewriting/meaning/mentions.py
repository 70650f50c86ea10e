"""What the comparisons work with: a fact in its passage, and one version of matched passages."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from healthread.rewriting.meaning.facts import Fact, Firmness, Meaning
from healthread.rewriting.meaning.meaning_change import ChangeKind
from healthread.rewriting.meaning.passages import Passage
from healthread.text.blocks import Span
from healthread.text.language import Language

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
        keys, first, stop = self.passage.parsed.keys, self.fact.first, self.fact.stop
        near = range(max(0, first - 1), min(len(keys), stop + 2))
        words = [index for index in near if keys[index][0].isalnum()]
        return self.passage.span_of(self.fact._replace(first=words[0], stop=words[-1] + 1))

    @property
    def clause(self) -> set[str]:
        """The stems in the same clause."""
        parsed = self.passage.parsed
        return parsed.clause_stems[parsed.clauses[self.fact.first]]

    @property
    def words_in_part(self) -> set[str]:
        """The words and facts in the same part of the sentence."""
        parsed = self.passage.parsed
        return parsed.part_words[parsed.parts[self.fact.first]]

    @property
    def role(self) -> str:
        """The "from" of "from 10 mg to 5 mg"."""
        key = self.passage.parsed.keys[self.fact.first - 1] if self.fact.first else ""
        return key if key in self.passage.parsed.language.word_class("meaning.roles") else ""

    @property
    def neighbours(self) -> tuple[str, str]:
        """The nearest word with content on each side."""
        stems, first, stop = self.passage.parsed.stems, self.fact.first, self.fact.stop
        left = reversed(stems[max(0, first - _NEIGHBOUR_REACH) : first])
        right = stems[stop : stop + _NEIGHBOUR_REACH]
        return next(filter(None, left), ""), next(filter(None, right), "")


class Difference(NamedTuple):
    """The mentions in each version that a change is about."""

    kind: ChangeKind
    before: tuple[Mention, ...] = ()
    after: tuple[Mention, ...] = ()


class Version:
    """One version's passages in a matched group, and all that they say."""

    def __init__(self, passages: list[Passage], language: Language) -> None:
        self.language = language
        self.passages = passages
        self.mentions = [Mention(fact, each) for each in passages for fact in each.parsed.facts]
        self.by_meaning: dict[Meaning, list[Mention]] = defaultdict(list)
        for mention in self.mentions:
            self.by_meaning[mention.fact.meaning].append(mention)

    def says(self, meaning: Meaning) -> bool:
        """Whether a passage says it, or the lead-in of a list item."""
        return bool(self.by_meaning.get(meaning)) or meaning in self._inherited

    def runs_together(self, mention: Mention) -> bool:
        """Whether the words around a mention in the other version are next to each other here."""
        keys, first, stop = mention.passage.parsed.keys, mention.fact.first, mention.fact.stop
        do = self.language.word_class("words.forms_of_do")
        left = [key for key in keys[max(0, first - 2) : first] if key not in do]
        return ("".join(left[-1:]), "".join(keys[stop : stop + 1])) in self._word_pairs

    @cached_property
    def _word_pairs(self) -> set[tuple[str, str]]:
        """A sentence starts with "", unless it finishes a lead-in."""
        pairs: set[tuple[str, str]] = set()
        do = self.language.word_class("words.forms_of_do")
        for passage in self.passages:
            keys = [key for key in passage.parsed.keys if key not in do]
            pairs.update(pairwise(keys if passage.introduced_by else ["", *keys]))
        return pairs

    def glosses(self, mention: Mention) -> bool:
        """Whether a mention is in the glossary's wording for a term here, as "not cancer" is."""
        keys, first, stop = mention.passage.parsed.keys, mention.fact.first, mention.fact.stop
        wider = (keys[low : low + stop - first + 1] for low in (first - 1, first) if low >= 0)
        phrases = [f" {' '.join(each)} " for each in wider if len(each) > stop - first]
        return mention.fact.axis != "drug" and any(each in self._wordings for each in phrases)

    @cached_property
    def _wordings(self) -> str:
        return "|".join(each.plain_wordings for each in self.passages[:_MOST_GLOSSED])

    @cached_property
    def stems(self) -> set[str]:
        return {stem for each in self.passages for stem in each.parsed.stems if stem}

    @cached_property
    def keys(self) -> set[str]:
        marks = {"?" for each in self.passages if each.wording.endswith("?")}
        return marks | {key for each in self.passages for key in each.parsed.keys}

    @cached_property
    def negated_stems(self) -> set[str]:
        """Every stem in a clause with a negation, or in an item under such a lead-in."""
        stems: set[str] = set()
        for passage in self.passages:
            parsed, lead = passage.parsed, passage.introduced_by
            if lead and any(map(_negates, lead.parsed.facts)):
                stems.update(parsed.stems)
            for clause in {parsed.clauses[each.first] for each in filter(_negates, parsed.facts)}:
                stems |= parsed.clause_stems[clause]
        return stems

    @cached_property
    def _inherited(self) -> set[Meaning]:
        leads = {each.introduced_by for each in self.passages}
        return {fact.meaning for lead in leads if lead for fact in lead.parsed.facts}


def _negates(fact: Fact) -> bool:
    folded = fact.firmness is Firmness.FIRM and fact.axis in ("course", "limit", "food")
    return fact.axis == "negation" or folded
