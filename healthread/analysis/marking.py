"""Terms and the reviewer's checks as one list, with nothing marked twice."""

from collections.abc import Iterable
from dataclasses import replace

from healthread.analysis.checks.registry import run_checks
from healthread.analysis.findings import Finding, FindingKind, in_reading_order
from healthread.analysis.options import Options
from healthread.analysis.term_findings import term_findings
from healthread.text.tokens import TokenizedText
from healthread.vocabulary.phrases import phrase_key

_ABOUT_WORDS = frozenset(
    (FindingKind.HARD_WORD, FindingKind.WORDING, FindingKind.ABBREVIATION, FindingKind.DOSE)
)


def mark(text: TokenizedText, options: Options) -> tuple[Finding, ...]:
    """All findings, in order of start."""
    terms = {term.start: term for term in term_findings(text, options)}
    checks = []
    for check in run_checks(text, options.readers.grade, options.checks_off):
        if check.kind in _ABOUT_WORDS:
            term = terms.get(check.start)
            if term and _term_wins(term, check):
                continue
            if term and term.end <= check.end:
                del terms[check.start]
                check = _with_explanation(check, term)
            if options.word_list and check.kind is not FindingKind.DOSE:
                listed = options.word_list.kept.listed_form(
                    phrase_key(text.text[check.start : check.end])
                )
                check = replace(check, kept=bool(listed or (term and term.kept)))
        checks.append(check)
    return tuple(in_reading_order([*_with_short_forms(text, terms.values(), checks), *checks]))


def _with_short_forms(
    text: TokenizedText, terms: Iterable[Finding], checks: list[Finding]
) -> Iterable[Finding]:
    """Later uses of a short form mean what its first does: the glossary takes PsA for PSA."""
    meanings = {
        text.text[check.start : check.end]: check.explanation
        for check in checks
        if check.kind is FindingKind.ABBREVIATION and check.explanation and not check.hint
    }
    mixed = {short: meaning for short, meaning in meanings.items() if not short.isupper()}
    if not mixed:
        return terms
    return (
        replace(term, explanation=meaning, hint=False, suggestions=())
        if (meaning := mixed.get(text.text[term.start : term.end]))
        else term
        for term in terms
    )


def _term_wins(term: Finding, check: Finding) -> bool:
    """A general word is left to the term if it is inside it, or has a medical entry."""
    if check.kind is not FindingKind.HARD_WORD or term.end < check.end:
        return False
    return term.end > check.end or bool(term.explanation and not term.hint)


def _with_explanation(check: Finding, term: Finding) -> Finding:
    if check.kind is FindingKind.ABBREVIATION and not check.explanation:
        return replace(check, explanation=term.explanation, hint=term.hint)
    return check
