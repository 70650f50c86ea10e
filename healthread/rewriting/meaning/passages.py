"""A text's sentences as passages: each with its facts, clauses, and heading or lead-in."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from healthread.analysis.checks.doses import shorthand_meaning
from healthread.analysis.checks.structure import is_heading
from healthread.rewriting.meaning.facts import Fact, Firmness, fact_finder
from healthread.rewriting.meaning.meaning_change import Topic
from healthread.text.blocks import Block, BlockKind, Span
from healthread.text.language import Language
from healthread.text.tokens import Sentence, TokenizedText, Tokens
from healthread.vocabulary.glossary import find_entry
from healthread.vocabulary.quantities.pieces import pieces_of

_WHEN_NEGATED = {
    ("limit", "more"): "at most",
    ("limit", "less"): "at least",
    ("course", "stop"): "continue",
    ("course", "continue"): "stop",
    ("food", "with food"): "without food",
    ("food", "without food"): "with food",
}
_NEGATION_REACH = 8
_LONGEST_LABEL = 12


class ParsedSentence:
    """A sentence's pieces, facts and clauses.

    `clauses[i]` and `parts[i]` number the clause, and the shorter part, that piece i is in.
    """

    def __init__(self, tokens: Tokens, sentence: Sentence) -> None:
        self.language = tokens.language
        self.pieces = pieces_of(tokens, sentence, _shorthand_in_words)
        self.keys = [piece.key for piece in self.pieces]
        self.clauses = _clauses(self.keys, self.language)
        self.facts = self._fold_negations(fact_finder(self.language).find(self.keys))

    @cached_property
    def stems(self) -> list[str]:
        """Each piece's stem, or "" for a sign, a small word, a quantity or a negation."""
        stem, stop_words = self.language.stem, self.language.stop_words
        stems = [stem(key) if key.isalpha() and key not in stop_words else "" for key in self.keys]
        for fact in self.facts:
            if (
                fact.topic not in (Topic.DRUG, Topic.OPPOSITE)
                and fact.firmness is not Firmness.FLIP
            ):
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
        openers = self.language.word_class("meaning.opens_a_part")
        parts, number = [], 0
        for index, key in enumerate(self.keys):
            number += key in openers and index not in inside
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
        """As in "Do not give it to children under 12", which sets no lowest dose."""
        near = self.keys[max(0, limit.first - 2) : limit.stop + 2]
        ages = self.language.word_class("meaning.ages")
        return limit.axis == "limit" and not ages.isdisjoint(near)

    def _fold_negations(self, facts: list[Fact]) -> list[Fact]:
        """Make one fact of two: "do not take more than" is a limit, "do not stop" "continue"."""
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


def _clauses(keys: list[str], language: Language) -> list[int]:
    openers = language.word_class("meaning.opens_a_clause")
    joiners = language.word_class("meaning.joins_clauses")
    subjects = language.word_class("meaning.new_subject")
    ends_at_comma = language.word_class("meaning.clause_ends_at_comma")
    numbers, number = [], 0
    opener = keys[0] if keys else ""
    for key, following in zip(keys, [*keys[1:], ""], strict=False):
        new_subject = key in joiners and following in subjects
        if key in openers or new_subject or (key == "," and opener in ends_at_comma):
            number, opener = number + 1, key
        numbers.append(number)
    return numbers


def _shorthand_in_words(tokens: Tokens, index: int) -> str:
    """The likeliest meaning of prescription shorthand, which is given before any comma."""
    return shorthand_meaning(tokens, index).partition(",")[0]


@dataclass(eq=False)
class Passage:
    """One sentence of a text, and the heading or lead-in that is its `lead`.

    `offset` is where its block starts. A cell's `labels` are its row's and column's words.
    """

    index: int
    block: int
    tokens: Tokens
    sentence: Sentence
    offset: int
    lead: "Passage | None"
    labels: tuple[str, ...]

    @property
    def span(self) -> Span:
        return Span(self.sentence.start, self.sentence.end).shifted(self.offset)

    @cached_property
    def wording(self) -> str:
        """Equal for two passages that differ only in capitals, spaces or a last full stop."""
        text = self.tokens.text[self.sentence.start : self.sentence.end]
        return " ".join(text.casefold().split()).rstrip(".")

    @cached_property
    def parsed(self) -> ParsedSentence:
        return ParsedSentence(self.tokens, self.sentence)

    @cached_property
    def features(self) -> frozenset[str]:
        """What it is matched by."""
        facts = (each for each in self.parsed.facts if each.firmness is not Firmness.FLIP)
        values = (f"{each.axis}={each.value}" for each in facts)
        labels = map(self.tokens.language.stem, self.labels)
        return frozenset((*self.parsed.stems, *values, *labels)) - {""}

    @cached_property
    def plain_wordings(self) -> str:
        """What the glossary offers for its terms, as keys between spaces."""
        keys = self.tokens.keys[self.sentence.first : self.sentence.stop]
        terms = (" ".join(keys[i : i + n]) for n in (1, 2, 3) for i in range(len(keys) - n + 1))
        entries = {entry for term in terms if (entry := find_entry(term, self.tokens.language))}
        texts = (text for each in entries for text in (*each.replacements, each.explanation))
        return " | ".join(f" {' '.join(_keys_of(text, self.tokens.language))} " for text in texts)

    @property
    def introduced_by(self) -> "Passage | None":
        """The lead-in whose sentence this list item finishes."""
        is_item = self.tokens.block.kind is BlockKind.ITEM
        return self.lead if is_item and self.lead and self.lead.wording.endswith(":") else None

    def span_of(self, fact: Fact) -> Span:
        """Where the words of a fact are in the whole text."""
        first, last = self.parsed.pieces[fact.first], self.parsed.pieces[fact.stop - 1]
        return Span(first.word_start, last.word_end).shifted(self.offset)


def _keys_of(wording: str, language: Language) -> list[str]:
    tokens = Tokens(Block(wording), language)
    sentences = (pieces_of(tokens, each, _shorthand_in_words) for each in tokens.sentences)
    return [piece.key for pieces in sentences for piece in pieces]


def passages_of(text: TokenizedText) -> list[Passage]:
    passages: list[Passage] = []
    heading: Passage | None = None
    lead_in: Passage | None = None
    cells: dict[tuple[int, int, int], list[str]] = {}
    for number, (tokens, offset) in enumerate(zip(text.blocks, text.starts, strict=True)):
        is_item = tokens.block.kind is BlockKind.ITEM
        lead = None if is_heading(tokens) else (lead_in if is_item else None) or heading
        labels = _labels(tokens, cells)
        for sentence in tokens.sentences:
            passages.append(Passage(len(passages), number, tokens, sentence, offset, lead, labels))
        if tokens.sentences and not is_item:
            heading = passages[-1] if is_heading(tokens) else heading
            lead_in = passages[-1] if passages[-1].wording.endswith(":") else None
    return passages


def _labels(tokens: Tokens, cells: dict[tuple[int, int, int], list[str]]) -> tuple[str, ...]:
    cell = tokens.block.cell
    if not cell:
        return ()
    cells.setdefault(cell, tokens.keys[:_LONGEST_LABEL])
    row = cells.get((cell.table, cell.row, 0), []) if cell.column else []
    column = cells.get((cell.table, 0, cell.column), []) if cell.row else []
    return (*row, *column)
