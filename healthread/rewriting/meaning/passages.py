"""A text as a row of sentences, each knowing the heading or lead-in that it stands under."""

from dataclasses import dataclass
from functools import cached_property

from healthread.analysis.checks.structure import is_heading
from healthread.languages import DEFAULT_LANGUAGE
from healthread.languages.english.stems import porter
from healthread.rewriting.meaning.atoms import atoms_of
from healthread.rewriting.meaning.fact import Fact, Firmness
from healthread.rewriting.meaning.reading import Reading
from healthread.text.blocks import Block, BlockKind, Span
from healthread.text.tokens import Sentence, TokenizedText, Tokens
from healthread.vocabulary.glossary import find_entry

_LONGEST_LABEL = 12


@dataclass(eq=False)
class Passage:
    """`offset` is where its block starts. A cell's `labels` are its row's and column's words."""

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
    def reading(self) -> Reading:
        return Reading(atoms_of(self.tokens, self.sentence))

    @cached_property
    def features(self) -> frozenset[str]:
        """What it is matched by."""
        facts = (each for each in self.reading.facts if each.firmness is not Firmness.FLIP)
        values = (f"{each.axis}={each.value}" for each in facts)
        return frozenset((*self.reading.stems, *values, *map(porter, self.labels))) - {""}

    @cached_property
    def plain_wordings(self) -> str:
        """What the glossary offers for its terms, as keys between spaces."""
        keys = self.tokens.keys[self.sentence.first : self.sentence.stop]
        terms = (" ".join(keys[i : i + n]) for n in (1, 2, 3) for i in range(len(keys) - n + 1))
        entries = set(filter(None, map(find_entry, terms)))
        texts = (text for each in entries for text in (*each.replacements, each.explanation))
        return " | ".join(f" {' '.join(_keys_of(text))} " for text in texts)

    @property
    def introduced_by(self) -> "Passage | None":
        """The lead-in whose sentence this list item finishes."""
        is_item = self.tokens.block.kind is BlockKind.ITEM
        return self.lead if is_item and self.lead and self.lead.wording.endswith(":") else None

    def span_of(self, fact: Fact) -> Span:
        atoms = self.reading.atoms
        return Span(atoms[fact.first].start, atoms[fact.stop - 1].end).shifted(self.offset)


def _keys_of(wording: str) -> list[str]:
    tokens = Tokens(Block(wording), DEFAULT_LANGUAGE)
    return [atom.key for sentence in tokens.sentences for atom in atoms_of(tokens, sentence)]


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
