"""Every check by name, and the one way to run them."""

from collections.abc import Callable
from typing import NamedTuple

from healthread.analysis.checks import (
    abbreviations,
    doses,
    numbers,
    passive,
    risks,
    sentences,
    structure,
    wording,
)
from healthread.analysis.findings import Finding, FindingKind, in_reading_order
from healthread.text.tokens import TokenizedText, Tokens


class Check(NamedTuple):
    """`in_block` looks at one block, and its result is kept. `in_text` needs the whole text."""

    title: str
    reason: str
    in_block: Callable[[Tokens, float], list[Finding]] | None = None
    in_text: Callable[[TokenizedText, float], list[Finding]] | None = None


CHECKS = {
    "dose": Check(
        "Unsafe ways to write a dose",
        "A missed point or a Latin short form can lead to the wrong dose.",
        doses.unsafe_doses,
    ),
    "number": Check(
        "Numbers that people misread",
        "Many adults get small percentages, risks and sums wrong.",
        numbers.hard_numbers,
        risks.mixed_groups,
    ),
    "long-sentence": Check(
        "Long sentences",
        "Readers lose the start of a long sentence before they reach its end.",
        sentences.long_sentences,
    ),
    "passive": Check(
        "Passive voice", "It hides who has to act: the reader, or the staff.", passive.passives
    ),
    "abbreviation": Check(
        "Short forms that are not explained",
        "Letters that staff use every day mean nothing to most readers.",
        in_text=abbreviations.unexplained_abbreviations,
    ),
    "hard-word": Check(
        "Hard words", "A common word says the same, and more people know it.", wording.hard_words
    ),
    "stock-phrase": Check(
        "Stock phrases", "They add words, and no meaning.", wording.stock_phrases
    ),
    "label": Check(
        "Words that label people",
        "People who feel judged are less likely to read on or ask for help.",
        wording.labels,
    ),
    "long-paragraph": Check(
        "Long paragraphs", "Readers skip a wall of text.", structure.long_paragraphs
    ),
    "long-list": Check(
        "Long lists",
        "Few people can keep more than seven items in mind.",
        in_text=structure.long_lists,
    ),
    "heading": Check(
        "Missing headings",
        "Most readers scan for the part that they need.",
        in_text=structure.missing_headings,
    ),
}


def run_checks(
    text: TokenizedText, grade: float, off: frozenset[str] = frozenset()
) -> list[Finding]:
    """The findings of every check not named in `off`, in reading order."""
    checks = [check for name, check in CHECKS.items() if name not in off]

    def in_block(tokens: Tokens) -> list[Finding]:
        if not tokens.words:
            return []
        found = [
            each for check in checks if check.in_block for each in check.in_block(tokens, grade)
        ]
        return _without_words_inside_phrases(found)

    key = ("checks", grade, off)
    findings = [
        finding.shifted(offset)
        for tokens, offset in zip(text.blocks, text.starts, strict=True)
        for finding in tokens.cached(key, in_block)
    ]
    doses_at = {each.start for each in findings if each.kind is FindingKind.DOSE}
    for check in checks:
        if check.in_text:
            findings += (
                each
                for each in check.in_text(text, grade)
                if each.kind is not FindingKind.ABBREVIATION or each.start not in doses_at
            )
    return in_reading_order(findings)


def _without_words_inside_phrases(findings: list[Finding]) -> list[Finding]:
    """ "a sufficient amount of" is one finding, not two."""
    if len(findings) < 2:
        return findings
    covered = {
        position
        for each in findings
        if each.kind is FindingKind.WORDING
        for position in range(each.start, each.end)
    }
    return [
        each
        for each in findings
        if each.kind is not FindingKind.HARD_WORD or each.start not in covered
    ]
