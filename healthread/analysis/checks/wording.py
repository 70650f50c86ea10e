"""Hard general words, stock phrases, and wording that labels people."""

from healthread.analysis.checks.phrase_table import Match, find_phrases
from healthread.analysis.findings import Finding, FindingKind, swaps
from healthread.text.tokens import Tokens

_STRONG_READERS = 9
_COMMON_ZIPF = 4.2


def hard_words(tokens: Tokens, grade: float) -> list[Finding]:
    findings = []
    for match in find_phrases(tokens, "hard-words"):
        common = tokens.words[match.first].zipf >= _COMMON_ZIPF
        if common and grade >= _STRONG_READERS:
            continue
        message = "A shorter or more common word is easier to read."
        if match.entry.meaning:
            message = f"This is a hard way to say “{match.entry.meaning}”."
        weight = 0.2 if common else 0.35
        findings.append(_finding(tokens, match, FindingKind.HARD_WORD, message, weight))
    return findings


def stock_phrases(tokens: Tokens, _grade: float) -> list[Finding]:
    message = "This is a stock phrase. Say it the way you would out loud."
    return [
        _finding(tokens, match, FindingKind.WORDING, message, 0.25)
        for match in find_phrases(tokens, "stock-phrases")
    ]


def labels(tokens: Tokens, _grade: float) -> list[Finding]:
    message = "This can label or blame people. Name the person first, and say what is so."
    return [
        _finding(tokens, match, FindingKind.WORDING, message, 0.5)
        for match in find_phrases(tokens, "labels")
    ]


def _finding(
    tokens: Tokens, match: Match, kind: FindingKind, message: str, weight: float
) -> Finding:
    start, end = tokens.starts[match.first], tokens.ends[match.last]
    if tokens.keys[match.last] in ("e.g", "i.e", "eg", "ie") and tokens.text.startswith(".", end):
        end += 1  # The last stop of "e.g." goes with it.
    key = " ".join(match.entry.keys)
    return Finding(
        start,
        end,
        kind,
        message,
        suggestions=swaps(start, end, match.suggestions),
        key=key,
        weight=weight,
    )
