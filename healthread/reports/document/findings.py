"""What to fix first, the terms with their alternatives, and the other findings."""

from collections.abc import Iterator, Sequence

from healthread.analysis.findings import Finding, FindingKind
from healthread.analysis.priorities import Fix, group_findings
from healthread.analysis.result import Analysis
from healthread.reports import pages
from healthread.reports.wording import full_advice, is_medicine, kind_name, meaning_of, quote


def numbered_findings(analysis: Analysis) -> list[Fix]:
    """All but the terms, in reading order. The marked-up text cites them by place, from 1."""
    return group_findings(
        each for each in analysis.findings if each.kind is not FindingKind.TECHNICAL_TERM
    )


def fix_first_section(analysis: Analysis) -> Iterator[str]:
    if analysis.fix_first:
        yield pages.heading("Fix these first")
        yield _table(analysis, analysis.fix_first)


def other_findings_section(analysis: Analysis, fixes: Sequence[Fix]) -> Iterator[str]:
    if fixes:
        yield pages.heading("Other findings")
        yield pages.paragraph("The numbers are those in the marked-up text.", "small")
        yield _table(analysis, fixes)


def _table(analysis: Analysis, fixes: Sequence[Fix]) -> str:
    def row(number: int, fix: Fix) -> list[str]:
        kind = kind_name(fix.first)
        times = f" ({len(fix.findings):,} times)" if fix.findings[1:] else ""
        return [
            str(number),
            f"<b>{pages.styled(kind, 'bad')}</b>" if fix.is_safety else pages.escape(kind),
            pages.escape(quote(analysis.text, fix.first)) + pages.styled(times, "muted"),
            pages.escape(full_advice(fix.first)),
        ]

    rows = (row(number, fix) for number, fix in enumerate(fixes, 1))
    return pages.table(["No.", "Kind", "Words", "Advice"], rows, widths=(6, 16, 24, 54))


def terms_section(analysis: Analysis) -> Iterator[str]:
    uses: dict[str, list[Finding]] = {}
    for each in analysis.findings:
        if each.kind is FindingKind.TECHNICAL_TERM:
            uses.setdefault(each.key, []).append(each)
    to_fix: list[list[Finding]] = []
    staying: dict[str, list[str]] = {}
    for found in uses.values():
        if reason := _reason_to_stay(found):
            staying.setdefault(reason, []).append(quote(analysis.text, found[0]))
        else:
            to_fix.append(found)
    yield pages.heading("Technical terms and plain alternatives")
    if to_fix:
        yield _terms_table(analysis, sorted(to_fix, key=lambda f: -sum(x.weight for x in f)))
    else:
        yield pages.paragraph("No technical terms need to be changed.")
    for reason, terms in staying.items():
        yield f"<p><b>{reason}:</b> {pages.escape(', '.join(terms))}.</p>"


def _reason_to_stay(uses: Sequence[Finding]) -> str:
    if is_medicine(uses[0]):
        return "Medicines, which have to stay"
    if not all(each.quiet for each in uses):
        return ""
    return "Kept by the clinic" if uses[0].kept else "Explained in the text"


def _terms_table(analysis: Analysis, terms: Sequence[Sequence[Finding]]) -> str:
    def row(uses: Sequence[Finding]) -> list[str]:
        # Inside a fixed term, one use may have no replacement while another has.
        shown = next((each for each in uses if each.suggestions), uses[0])
        advice = pages.escape(meaning_of(shown)) if shown.explanation else ""
        return [
            f"<b>{pages.escape(quote(analysis.text, shown))}</b>",
            f"{len(uses):,}",
            pages.escape(", ".join(shown.wordings)) or pages.styled("Explain it", "muted"),
            advice or "–",
        ]

    note = "The terms that hinder most come first. Have a clinician check each alternative."
    header = ["Term", "Uses", "Plain alternative", "What it means"]
    table = pages.table(header, map(row, terms), widths=(26, 8, 24, 42))
    return pages.paragraph(note, "small") + table
