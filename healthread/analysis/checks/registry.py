"""Every check by name, and the one way to run them."""

from collections.abc import Callable
from typing import NamedTuple

from healthread.analysis.checks import numbers, sentences, structure
from healthread.analysis.findings import Finding, in_reading_order
from healthread.analysis.options import Options, Readers
from healthread.analysis.words import abbreviations, matching
from healthread.analysis.words.route import apply_rules, word_findings
from healthread.text.tokens import TokenizedText, Tokens


class Check(NamedTuple):
    """One of the reviewer's checks, with what the window says about it.

    `in_block` looks at one block, and its result is kept. `in_text` needs the whole text. A check
    on words only has `matches`, and `words/route.py` makes findings of them.
    """

    title: str
    reason: str
    in_block: Callable[[Tokens, float], list[Finding]] | None = None
    in_text: Callable[[TokenizedText, float], list[Finding]] | None = None
    matches: matching.Matcher | None = None


CHECKS = {
    "dose": Check(
        "Unsafe ways to write a dose",
        "A missed point or a Latin short form can lead to the wrong dose.",
        matches=matching.match_doses,
    ),
    "number": Check(
        "Numbers that people misread",
        "Many adults get small percentages, risks and sums wrong.",
        numbers.hard_numbers,
        numbers.mixed_groups,
    ),
    "long-sentence": Check(
        "Long sentences",
        "Readers lose the start of a long sentence before they reach its end.",
        sentences.long_sentences,
    ),
    "passive": Check(
        "Passive voice", "It hides who has to act: the reader, or the staff.", sentences.passives
    ),
    "abbreviation": Check(
        "Short forms that are not explained",
        "Letters that staff use every day mean nothing to most readers.",
        matches=abbreviations.match_abbreviations,
    ),
    "hard-word": Check(
        "Hard words",
        "A common word says the same, and more people know it.",
        matches=matching.match_hard_words,
    ),
    "stock-phrase": Check(
        "Stock phrases", "They add words, and no meaning.", matches=matching.match_stock_phrases
    ),
    "label": Check(
        "Words that label people",
        "People who feel judged are less likely to read on or ask for help.",
        matches=matching.match_labels,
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


def mark(text: TokenizedText, options: Options) -> tuple[Finding, ...]:
    """Technical terms, the clinic's flagged terms and every check that is on, in reading order."""
    flagged = (matching.match_flagged,) if options.word_list else ()
    return tuple(_run(text, options, (matching.match_terms, *flagged)))


def run_checks(
    text: TokenizedText, grade: float, off: frozenset[str] = frozenset()
) -> list[Finding]:
    """The findings of every check not named in `off`, with no terms and no word list."""
    return _run(text, Options(Readers(grade), checks_off=off), ())


def _run(
    text: TokenizedText, options: Options, more: tuple[matching.Matcher, ...]
) -> list[Finding]:
    text.tag_blocks()
    grade, off = options.readers.grade, options.checks_off
    checks = [check for name, check in CHECKS.items() if name not in off]
    in_blocks = [check.in_block for check in checks if check.in_block]
    by_block = text.cached(("checks", grade, off), lambda new: apply_rules(in_blocks, new, grade))
    findings = [
        finding.shifted(offset)
        for found, offset in zip(by_block, text.starts, strict=True)
        for finding in found
    ]
    findings += (each for check in checks if check.in_text for each in check.in_text(text, grade))
    matchers = (*more, *(check.matches for check in checks if check.matches))
    return in_reading_order(findings + word_findings(text, matchers, options))
