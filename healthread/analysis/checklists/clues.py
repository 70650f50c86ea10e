"""Places in a text that bear on the checklists."""

import re
from collections.abc import Iterator
from functools import cached_property

from healthread.analysis.checks import numbers, risks, structure
from healthread.analysis.checks.orders import gives_an_order
from healthread.analysis.checks.registry import CHECKS, run_checks
from healthread.analysis.findings import Finding, FindingKind
from healthread.analysis.result import Analysis
from healthread.text.blocks import BlockKind, Span
from healthread.text.language import WordKind
from healthread.text.tokens import Sentence, Tokens

_SUMMARY = re.compile(
    r"summary|key (?:points|facts|messages)|main points|at a glance|in (?:short|brief)|to sum up"
    r"|(?:things|points|what) to remember|remember\W*$|remember:|take[- ]?(?:aways?|home)",
    re.I,
)
_CAPTION = re.compile(
    r"(?:figure|fig\.|picture|photo|image|diagram|illustration)\s?\d*\s?[.:]", re.I
)
_TOOL = re.compile(
    r"[☐□☑✓]|_{4}|\b(?:check\s?list|diary|log(?: sheet|book)|planner|worksheet|action plan|"
    r"questions to ask|tracker)\b",
    re.I,
)
_CHANCE = re.compile(r"\b(?:risk|chance|likely|odds|people|patients|women|men|children)\b", re.I)
_VAGUE_HEADINGS = frozenset(
    "introduction|background|overview|general|information|general information|other|more|notes"
    "|miscellaneous|details|about".split("|")
)
_VERY_SHORT_BLOCKS, _VERY_SHORT_WORDS = 2, 250


class Clues:
    """A check counts here even when it is switched off in the window."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.text = analysis.tokens
        self.blocks = list(zip(self.text.blocks, self.text.starts, strict=True))

    def flagged_by(self, *names: str) -> list[Span]:
        off = frozenset(CHECKS).difference(names)
        return _spans(run_checks(self.text, self.analysis.options.readers.grade, off))

    def terms(self, *, explained: bool) -> list[Span]:
        """The first use of each technical term, less the names of medicines."""
        first: dict[str, Finding] = {}
        for each in self.analysis.findings:
            if each.kind is FindingKind.TECHNICAL_TERM and not each.is_medicine:
                first.setdefault(each.key, each)
        return _spans([each for each in first.values() if each.explained == explained])

    @cached_property
    def sentence_count(self) -> int:
        return sum(len(tokens.sentences) for tokens, _ in self.blocks)

    @cached_property
    def has_numbers(self) -> bool:
        return any(each.kind is WordKind.NUMBER for t, _ in self.blocks for each in t.words)

    @cached_property
    def is_very_short(self) -> bool:
        count = sum(tokens.block.kind is BlockKind.PARAGRAPH for tokens, _ in self.blocks)
        return count <= _VERY_SHORT_BLOCKS and self.text.word_count <= _VERY_SHORT_WORDS

    @cached_property
    def sums(self) -> list[Span]:
        return [
            span.shifted(start)
            for tokens, start in self.blocks
            for span in _spans(numbers.sums(tokens))
        ]

    @cached_property
    def headings(self) -> list[Span]:
        return [_whole(t, start) for t, start in self.blocks if structure.is_heading(t)]

    @cached_property
    def vague_headings(self) -> list[Span]:
        return [
            _whole(tokens, start)
            for tokens, start in self.blocks
            if structure.is_heading(tokens) and " ".join(tokens.keys) in _VAGUE_HEADINGS
        ]

    @cached_property
    def lists(self) -> list[tuple[Span, int]]:
        """The first item of each list, and how many items it has."""
        found = structure.lists(self.text)
        return sorted((_whole(*self.blocks[items[0]]), len(items)) for items in found)

    @cached_property
    def steps(self) -> list[Span]:
        return [_whole(t, start) for t, start in self.blocks if t.block.number is not None]

    @cached_property
    def bold(self) -> list[Span]:
        return [span.shifted(start) for t, start in self.blocks for span in t.block.bold]

    @cached_property
    def tables(self) -> list[tuple[Span, int]]:
        """The first cell of each table, and how many columns it has."""
        tables: dict[int, tuple[Span, int]] = {}
        for tokens, start in self.blocks:
            if cell := tokens.block.cell:
                first, columns = tables.get(cell.table, (_whole(tokens, start), 0))
                tables[cell.table] = first, max(columns, cell.column + 1)
        return list(tables.values())

    @cached_property
    def summaries(self) -> list[Span]:
        return [
            _whole(tokens, start)
            for tokens, start in self.blocks
            if (_SUMMARY.search if structure.is_heading(tokens) else _SUMMARY.match)(tokens.text)
        ]

    @cached_property
    def captions(self) -> list[Span]:
        return [_whole(t, start) for t, start in self.blocks if _CAPTION.match(t.text)]

    @cached_property
    def tools(self) -> list[Span]:
        return [_whole(t, start) for t, start in self.blocks if _TOOL.search(t.text)]

    @cached_property
    def orders(self) -> list[Span]:
        """Sentences that tell the reader what to do."""
        return [
            span for tokens, sentence, span in self._sentences() if gives_an_order(tokens, sentence)
        ]

    @cached_property
    def orders_about_others(self) -> list[Span]:
        """ "Patients should rest", where "Rest" would speak to the reader."""
        pattern = re.compile(r"\b(?:patients?|one|clients?) (?:should|must|needs? to)\b", re.I)
        return [
            span for _, _, span in self._sentences() if pattern.search(self.analysis.text, *span)
        ]

    @cached_property
    def chances(self) -> list[Span]:
        """Sentences that give a chance as a number."""
        starts = {start for t, start in self.blocks if "%" in t.text or risks.frequencies(t)}
        pattern = re.compile(r"\d\s?%|\b(?:in|out of)(?: every)? \d")
        return [
            span
            for tokens, sentence, span in self._sentences()
            if span.start - sentence.start in starts
            and pattern.search(tokens.text, sentence.start, sentence.end)
            and _CHANCE.search(tokens.text, sentence.start, sentence.end)
        ]

    def _sentences(self) -> Iterator[tuple[Tokens, Sentence, Span]]:
        for tokens, start in self.blocks:
            for sentence in tokens.sentences:
                yield tokens, sentence, Span(sentence.start, sentence.end).shifted(start)


def _whole(tokens: Tokens, start: int) -> Span:
    return Span(start, start + len(tokens.text))


def _spans(findings: list[Finding]) -> list[Span]:
    return [Span(each.start, each.end) for each in findings]
