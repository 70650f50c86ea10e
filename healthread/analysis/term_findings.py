"""Technical terms as findings, with the glossary's advice and the clinic's own list applied."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from healthread.analysis.findings import Finding, FindingKind, in_reading_order, swaps
from healthread.analysis.kept_terms import kept_spans
from healthread.analysis.options import Options
from healthread.languages.english.inflection import match_case
from healthread.text.memo import remembered
from healthread.text.tokens import TokenizedText, Tokens
from healthread.vocabulary.advice import Advice, advise
from healthread.vocabulary.glossary import find_entry, fixed_terms
from healthread.vocabulary.phrases import phrase_forms
from healthread.vocabulary.terms import Term, terms_by_block

_MESSAGE = "A technical term. Many readers will not know it."
_SENSE_MESSAGE = "An everyday word with a medical meaning here. Readers may take it the wrong way."
_NAME_MESSAGE = "The name of a medicine. Keep it, and say what it is for."
_LISTED_MESSAGE = "Your word list says to avoid this term."
_LISTED_WEIGHT = 0.9


def term_findings(text: TokenizedText, options: Options) -> list[Finding]:
    """In reading order."""
    findings: list[Finding] = []
    words = options.word_list or None
    by_block = terms_by_block(text, options.readers.grade)
    for tokens, offset, terms in zip(text.blocks, text.starts, by_block, strict=True):
        if terms or words:
            key = (term_findings, terms, words, options.approved_only)
            found = tokens.cached(key, partial(_in_block, terms, options))
            findings += [finding.shifted(offset) for finding in found]
    return findings


def _in_block(terms: Sequence[Term], options: Options, tokens: Tokens) -> list[Finding]:
    listed = list(_listed(tokens, options)) if options.word_list else []
    taken = {place for each in listed for place in range(each.start, each.end)}
    phrases = {
        index: (first, stop)
        for first, stop, _ in (fixed_terms().find(tokens) if terms else ())
        for index in range(first, stop)
    }
    findings, done = listed, 0
    for term in terms:
        first, stop = bisect_left(tokens.starts, term.start), bisect_left(tokens.starts, term.end)
        # A term that is only part of a fixed one, like "stool softener", grows to all of it.
        if phrases:
            first = max(phrases.get(first, (first, stop))[0], done)
            stop = phrases.get(stop - 1, (first, stop))[1]
        if first < stop and not (taken and taken.intersection(tokens.starts[first:stop])):
            findings.append(_finding(tokens, first, stop, term, options))
            done = stop
    if options.word_list:
        spans = kept_spans(tokens, options.word_list)
        kept = {place for start, end in spans for place in range(start, end)}
        findings = [
            replace(each, kept=True) if {each.start, each.end - 1} <= kept else each
            for each in findings
        ]
    return in_reading_order(findings) if taken else findings


def _listed(tokens: Tokens, options: Options) -> Iterator[Finding]:
    inside_fixed = {
        (a, b)
        for first, stop, _ in fixed_terms().find(tokens)
        for a in range(first, stop)
        for b in range(a + 1, stop + 1)
        if (a, b) != (first, stop)
    }
    for first, stop, key in options.word_list.flagged.find(tokens):
        advice = advise(tokens, first, stop, options.word_list, approved_only=options.approved_only)
        yield Finding(
            tokens.starts[first],
            tokens.ends[stop - 1],
            FindingKind.TECHNICAL_TERM,
            _LISTED_MESSAGE,
            suggestions=()
            if (first, stop) in inside_fixed
            else swaps(tokens.starts[first], tokens.ends[stop - 1], advice.suggestions),
            explanation=advice.explanation,
            key=key,
            weight=_LISTED_WEIGHT,
            hint=advice.hint,
        )


def _finding(tokens: Tokens, first: int, stop: int, term: Term, options: Options) -> Finding:
    start, end = tokens.starts[first], tokens.ends[stop - 1]
    is_whole = start == term.start and end == term.end
    key = term.key if is_whole else " ".join(tokens.keys[first:stop])
    sense = None
    if term.sense and is_whole:
        fitted = (match_case(tokens.text[start:end], term.replacement),) if term.replacement else ()
        sense = Advice(fitted, term.explanation)
    advice = advise(
        tokens, first, stop, options.word_list, approved_only=options.approved_only, built_in=sense
    )
    return Finding(
        start,
        end,
        FindingKind.TECHNICAL_TERM,
        _NAME_MESSAGE if advice.is_name else _SENSE_MESSAGE if sense else _MESSAGE,
        suggestions=swaps(start, end, advice.suggestions),
        explanation=advice.explanation,
        key=_singular(key) if sense else _shared_key(key),
        weight=0.0 if advice.is_name else term.score,
        hint=advice.hint,
        is_medicine=advice.is_name,
        explained=term.explained,
    )


def _singular(key: str) -> str:
    return phrase_forms(key)[-1] if key.endswith("s") and not key.endswith("es") else key


@remembered
def _shared_key(key: str) -> str:
    """The same for a term's singular and plural, where the glossary knows them to be one."""
    entry = find_entry(key)
    return entry.term if entry and entry.term in phrase_forms(key) else key
