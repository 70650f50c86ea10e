"""The comments that go back to the author in a Word file."""

from bisect import bisect_right
from collections.abc import Collection, Iterator

from healthread.analysis.findings import FindingKind
from healthread.analysis.priorities import group_findings
from healthread.analysis.result import Analysis
from healthread.documents.word.comments import Remark
from healthread.reports.document.content import Report
from healthread.reports.wording import full_advice, kind_name
from healthread.text.blocks import Span


def remarks_on(report: Report, kinds: Collection[FindingKind]) -> Iterator[Remark]:
    """Each change of meaning, each unsafe dose, and any other finding at its first use."""
    analysis = report.analysis
    for change in report.comparison.meaning if report.comparison else ():
        confirmed = report.review.is_confirmed(change)
        text = f"Change of meaning{', confirmed' if confirmed else ' to confirm'}: {change.message}"
        text += f"\nIt said: “{change.before.text}”" if change.before else ""
        yield _at(analysis, change.after.span, text) if change.after else Remark(text)
    chosen = (each for each in analysis.findings if each.kind in kinds and not each.is_medicine)
    for fix in group_findings(chosen):
        for finding in fix.findings if fix.is_safety else fix.findings[:1]:
            text = f"{kind_name(finding)}: {full_advice(finding)}"
            if fix.findings[1:] and not fix.is_safety:
                text += f" It is used {len(fix.findings):,} times."
            yield _at(analysis, Span(finding.start, finding.end), text)


def _at(analysis: Analysis, span: Span, text: str) -> Remark:
    starts = analysis.tokens.starts
    index = max(bisect_right(starts, span.start) - 1, 0)
    end = min(span.end - starts[index], len(analysis.document.blocks[index].text))
    return Remark(text, index, Span(max(span.start - starts[index], 0), end))
