"""The checks on a sentence's build: its length, and the passive voice."""

from functools import cache

from healthread.analysis.findings import Finding, FindingKind
from healthread.languages.grammars import grammar_of
from healthread.text.blocks import BlockKind
from healthread.text.context import word_before
from healthread.text.shortcuts import can_skip
from healthread.text.tokens import Tokens
from healthread.vocabulary.drugs import medicines

_PASSIVE = "This is in the passive voice. Say who does it, or tell the reader what to do."
_DRUGS_IN_A_LIST = 4
_COMMAS_IN_A_LIST = 4


@cache
def longest_sentence(grade: float) -> int:
    """The most words that a sentence may have: 24 at grade 6."""
    return round(min(35, max(18, 12 + 2 * grade)))


def long_sentences(tokens: Tokens, grade: float) -> list[Finding]:
    limit = longest_sentence(grade)
    if can_skip(len(tokens.words) <= limit):
        return []
    findings = []
    for first, stop, start, end in tokens.sentences:
        length = stop - first
        if length <= limit:
            continue
        drugs = sum(map(medicines(tokens.language).is_drug, tokens.keys[first:stop]))
        if drugs >= _DRUGS_IN_A_LIST:
            if length - drugs <= limit:
                continue
            advice = "Put the names in a list, and keep every one."
        elif tokens.text.count(",", start, end) >= max(_COMMAS_IN_A_LIST, length // 6):
            advice = "Try a list, with one item on each line."
        else:
            advice = f"Split it, with one idea and at most {limit} words in each part."
        message = f"Sentence of {length:,} words. {advice}"
        weight = min(0.9, 0.35 + 0.5 * (length - limit) / limit)
        findings.append(Finding(start, end, FindingKind.HARD_SENTENCE, message, weight=weight))
    return findings


def passives(tokens: Tokens, _grade: float) -> list[Finding]:
    if tokens.block.kind is BlockKind.HEADING:
        return []
    findings = []
    for helper, verb in grammar_of(tokens.language).passives(tokens):
        # An order with no one to carry it out is the passive that does harm.
        is_order = word_before(tokens, helper) in tokens.language.word_class(
            "passive.before_an_order"
        )
        start, end = tokens.starts[helper], tokens.ends[verb]
        key, weight = " ".join(tokens.keys[helper : verb + 1]), 0.35 if is_order else 0.15
        findings.append(Finding(start, end, FindingKind.PASSIVE, _PASSIVE, key=key, weight=weight))
    return findings
