"""Reads a sentence: its facts, its clauses, and which words each negation covers."""

from collections import defaultdict
from functools import cached_property

from healthread.languages.english.stems import STOP_WORDS, porter
from healthread.rewriting.meaning.atoms import Atom
from healthread.rewriting.meaning.fact import Fact, Firmness
from healthread.rewriting.meaning.spotting import facts_in

_OPENS_CLAUSE = frozenset(
    "; : — but if unless until because when while so as which since though although then "
    "whereas except".split()
)
_ENDS_AT_COMMA = frozenset("if unless until when while because although before after to".split())
_OPENS_PART = _OPENS_CLAUSE - {":", "as", "if", "when", "—"} | {",", "and", "or"}
_NEW_SUBJECT = frozenset("do does not never avoid you we it they call please".split())
_WHEN_NEGATED = {
    ("limit", "more"): "at most",
    ("limit", "less"): "at least",
    ("course", "stop"): "continue",
    ("course", "continue"): "stop",
    ("food", "with food"): "without food",
    ("food", "without food"): "with food",
}
_AGES = frozenset(
    "child children babies baby infants adults people anyone younger older age aged".split()
)
_NEGATION_REACH = 8


class Reading:
    """`clauses[i]` and `parts[i]` number the clause, and the shorter part, that atom i is in."""

    def __init__(self, atoms: list[Atom]) -> None:
        self.atoms = atoms
        self.keys = [atom.key for atom in atoms]
        self.clauses = _clauses(self.keys)
        self.facts = self._fold_negations(facts_in(self.keys))

    @cached_property
    def stems(self) -> list[str]:
        """Each atom's stem, or "" for a sign, a small word, a quantity or a negation."""
        stems = [
            porter(key) if key.isalpha() and key not in STOP_WORDS else "" for key in self.keys
        ]
        for fact in self.facts:
            if fact.topic not in ("drug", "opposite") and fact.firmness is not Firmness.FLIP:
                stems[fact.first : fact.stop] = [""] * (fact.stop - fact.first)
        return stems

    @cached_property
    def stem_set(self) -> frozenset[str]:
        return frozenset(self.stems) - {""}

    @cached_property
    def key_set(self) -> frozenset[str]:
        return frozenset(self.keys)

    @cached_property
    def parts(self) -> list[int]:
        inside = {index for fact in self.facts for index in range(fact.first + 1, fact.stop)}
        parts, number = [], 0
        for index, key in enumerate(self.keys):
            number += key in _OPENS_PART and index not in inside
            parts.append(number)
        return parts

    @cached_property
    def clause_stems(self) -> dict[int, set[str]]:
        return _grouped(self.clauses, self.stems)

    @cached_property
    def part_stems(self) -> dict[int, set[str]]:
        return _grouped(self.parts, self.stems)

    @cached_property
    def part_words(self) -> dict[int, set[str]]:
        """The stems of each part, and the values of its facts."""
        words = _grouped(self.parts, self.stems)
        for fact in self.facts:
            if fact.axis != "join":
                words[self.parts[fact.first]].add(fact.value)
        return words

    def _is_about_age(self, limit: Fact) -> bool:
        """ "Do not give it to children under 12" forbids something. It sets no lowest dose."""
        near = self.keys[max(0, limit.first - 2) : limit.stop + 2]
        return limit.axis == "limit" and not _AGES.isdisjoint(near)

    def _fold_negations(self, facts: list[Fact]) -> list[Fact]:
        """ "Do not take more than" is a limit, and "do not stop" is "continue"."""
        folded: list[Fact] = []
        for fact in facts:
            value = None if self._is_about_age(fact) else _WHEN_NEGATED.get(fact.meaning)
            reach = 3 if fact.axis == "course" else _NEGATION_REACH
            recent = range(len(folded) - 1, max(-1, len(folded) - 4), -1) if value else ()
            for place in recent:
                other = folded[place]
                near = fact.first - other.stop < reach
                same_clause = self.clauses[other.first] == self.clauses[fact.first]
                if value and other.axis == "negation" and near and same_clause:
                    del folded[place]
                    fact = Fact(fact.axis, value, Firmness.FIRM, other.first, fact.stop)
                    break
            folded.append(fact)
        return folded


def _grouped(numbers: list[int], stems: list[str]) -> dict[int, set[str]]:
    groups = defaultdict(set)
    for number, stem in zip(numbers, stems, strict=True):
        if stem:
            groups[number].add(stem)
    return groups


def _clauses(keys: list[str]) -> list[int]:
    numbers, number = [], 0
    opener = keys[0] if keys else ""
    for key, following in zip(keys, [*keys[1:], ""], strict=False):
        new_subject = key in (",", "and") and following in _NEW_SUBJECT
        if key in _OPENS_CLAUSE or new_subject or (key == "," and opener in _ENDS_AT_COMMA):
            number, opener = number + 1, key
        numbers.append(number)
    return numbers
