"""A finding in the few words that the window has room for."""

from healthread.analysis.findings import Finding, FindingKind
from healthread.gui.write.live import Result
from healthread.reports.wording import full_advice, kind_name, meaning_of, quote

_QUOTED_LETTERS = 30


def shortened(text: str, letters: int) -> str:
    if len(text) <= letters:
        return text
    return (text[:letters].rpartition(" ")[0] or text[:letters]) + "…"


def quoted(result: Result, finding: Finding) -> str:
    """The marked words, or the first few of them."""
    return quote(result.analysis.text, finding, _QUOTED_LETTERS)


def advice(finding: Finding) -> str:
    """The shortest useful thing to say."""
    if finding.suggestions:
        return "→ " + ", ".join(finding.wordings)
    if finding.explanation and finding.kind is not FindingKind.DOSE:
        return meaning_of(finding)
    return finding.message


def full_reason(finding: Finding) -> str:
    """For tooltips and screen readers."""
    return f"{kind_name(finding)}: {full_advice(finding)}"
