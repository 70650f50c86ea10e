"""The four steps from a text to its findings about words. Each block's work is kept with it."""

from collections.abc import Hashable, Set
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from healthread.analysis.findings import Finding
from healthread.analysis.options import Options
from healthread.analysis.words.advice import advise
from healthread.analysis.words.explanations import BlockUses, explained_keys
from healthread.analysis.words.matching import Match, Matcher
from healthread.analysis.words.overlaps import settle_overlaps, short_forms_to_report
from healthread.text.tokens import TokenizedText, Tokens


class _Matched(NamedTuple):
    """One block's matches, and its findings for each state of the rest of the text."""

    matches: list[Match]
    uses: BlockUses
    findings: dict[Hashable, list[Finding]]


_NOTHING = _Matched([], BlockUses([]), {})


def word_findings(
    text: TokenizedText, matchers: tuple[Matcher, ...], options: Options
) -> list[Finding]:
    """With offsets into the whole text."""
    choices = (
        matchers,
        options.readers.grade,
        options.word_list.fingerprint,
        options.approved_only,
    )
    match = partial(_match, matchers, options)
    blocks = [tokens.cached(choices, match) for tokens in text.blocks]
    uses = [block.uses for block in blocks]
    explained = explained_keys(text, uses)
    short_forms = short_forms_to_report(text, uses, explained)
    findings = []
    for index, block in enumerate(blocks):
        if block.matches:
            state = block.uses.keys & explained, short_forms.get(index, frozenset())
            if state not in block.findings:
                block.findings[state] = _findings(
                    text.blocks[index], block.matches, options, *state
                )
            offset = text.starts[index]
            findings += [each.shifted(offset) for each in block.findings[state]]
    return findings


def _match(matchers: tuple[Matcher, ...], options: Options, tokens: Tokens) -> _Matched:
    matches: list[Match] = []
    for matcher in matchers if tokens.words else ():
        matches += matcher(tokens, options)
    matches.sort(key=attrgetter("start"))
    return _Matched(matches, BlockUses(matches), {}) if matches else _NOTHING


def _findings(
    tokens: Tokens,
    matches: list[Match],
    options: Options,
    explained: Set[str],
    short_forms: Set[str],
) -> list[Finding]:
    return [
        advise(tokens, match, options, explained=match.key in explained)
        for match in settle_overlaps(tokens, matches, short_forms)
    ]
