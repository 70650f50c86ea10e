"""Which parts of the text get which mark."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from healthread.analysis.findings import Finding, FindingKind
from healthread.analysis.result import Analysis
from healthread.gui.editor.marked_view import Place
from healthread.gui.editor.marks import Mark, Marks, MarkStyle
from healthread.gui.editor.mirror import Snapshot
from healthread.text.blocks import Span
from healthread.vocabulary.level import telling_spans

_PASSAGE_KINDS = (FindingKind.HARD_SENTENCE, FindingKind.STRUCTURE)
_PASSAGE_LEAD = 18
_WORDS_A_KEYWORD = 25
_FEWEST_KEYWORDS = 3


def place_of(analysis: Analysis, offset: int) -> Place:
    starts = analysis.tokens.starts
    index = max(bisect_right(starts, offset) - 1, 0)
    return index, min(max(offset - starts[index], 0), len(analysis.document.blocks[index].text))


def marks_for(analysis: Analysis, findings: tuple[Finding, ...], snapshot: Snapshot) -> Marks:
    by_block: defaultdict[int, list[Mark]] = defaultdict(list)
    for finding in findings:
        index, start = place_of(analysis, finding.start)
        end = start + finding.end - finding.start
        if finding.kind in _PASSAGE_KINDS:  # A whole passage underlined would drown the words.
            text = snapshot.blocks[index].text
            end = min(end, (text + " ").find(" ", min(start + _PASSAGE_LEAD, len(text))))
        by_block[index].append(Mark(start, end, _style(finding), finding))
    for style, spans in _shaded_spans(analysis).items():
        for span in spans:
            index, start = place_of(analysis, span.start)
            by_block[index].append(Mark(start, start + span.end - span.start, style))
    return Marks(snapshot, dict(by_block))


def _style(finding: Finding) -> MarkStyle:
    if finding.kind is FindingKind.TECHNICAL_TERM:
        return MarkStyle.NAME if finding.is_medicine else MarkStyle.TERM
    return MarkStyle.SAFETY if finding.kind is FindingKind.DOSE else MarkStyle.CHECK


def _shaded_spans(analysis: Analysis) -> dict[MarkStyle, list[Span]]:
    own_levels = analysis.options.model_path and analysis.options.model().ordered
    level = analysis.level if own_levels else None
    return {
        MarkStyle.KEYWORD: _merged(_keyword_spans(analysis)),
        MarkStyle.HARDEST: list(analysis.difficulty.hardest) if analysis.difficulty else [],
        MarkStyle.SKIPPED: list(analysis.readability.skipped),
        MarkStyle.TELLING: telling_spans(analysis.tokens, level) if level else [],
    }


def _keyword_spans(analysis: Analysis) -> Iterator[Span]:
    """Each once a paragraph, and fewer in a short text, or nearly every noun would have a box."""
    starts, count = analysis.tokens.starts, analysis.tokens.word_count // _WORDS_A_KEYWORD
    for keyword in analysis.keywords[: max(count, _FEWEST_KEYWORDS)]:
        for _, spans in groupby(keyword.spans, lambda span: bisect_right(starts, span.start)):
            yield next(spans)


def _merged(spans: Iterable[Span]) -> list[Span]:
    """A keyword inside a longer one shares its box."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start < merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged
