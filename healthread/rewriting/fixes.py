"""The edits that act on a finding. Nothing here changes a text: the editor applies them."""

import re
from bisect import bisect_right
from typing import NamedTuple

from healthread.analysis.findings import Finding, FindingKind
from healthread.analysis.result import Analysis
from healthread.languages.english.inflection import article_for
from healthread.text.blocks import BlockKind, Span
from healthread.text.edits import Edit

_ARTICLE_BEFORE = re.compile(r"(?<![\w'’./-])(an?)(\s+[\"“‘(]?)$", re.IGNORECASE)
_LETTER_NAME_BEFORE = re.compile(r"\w\s+$")
_EXPLAINABLE = (FindingKind.TECHNICAL_TERM, FindingKind.ABBREVIATION, FindingKind.HARD_WORD)


class Preview(NamedTuple):
    """An edit with its sentence, before and after."""

    edit: Edit
    before: str
    after: str


def replacement(analysis: Analysis, finding: Finding, suggestion: str) -> Edit:
    """The edit reaches back over "a" or "an" when that has to change too."""
    block_start = analysis.tokens.starts[_block_index(analysis, finding.start)]
    lead = analysis.text[max(block_start, finding.start - 12) : finding.start]
    match = _ARTICLE_BEFORE.search(lead)
    if match and suggestion.strip():
        old, new = match[1], article_for(suggestion)
        shouted = suggestion.isupper()
        is_letter = old == "A" and _LETTER_NAME_BEFORE.search(lead[: match.start()])  # Vitamin A
        if old.lower() != new and (shouted or not is_letter):
            new = new.upper() if shouted else new.capitalize() if old[0].isupper() else new
            return Edit(finding.start - len(match[0]), finding.end, new + match[2] + suggestion)
    return Edit(finding.start, finding.end, suggestion)


def replacements_for_all(analysis: Analysis, finding: Finding, choice: int) -> list[Preview]:
    """Each occurrence that the chosen suggestion fits, in order."""
    previews = []
    for each in _occurrences(analysis, finding):
        # With fewer suggestions here, the same place in the list would be another wording.
        if len(each.suggestions) == len(finding.suggestions) and not each.quiet:
            edit = replacement(analysis, each, each.wordings[choice])
            start, end = sentence_at(analysis, each.start)
            text = analysis.text
            after = text[start : edit.start] + edit.text + text[edit.end : end]
            previews.append(Preview(edit, text[start:end], after))
    return previews


def explanation_edit(analysis: Analysis, finding: Finding) -> Edit | None:
    """Brackets after the first use outside a heading. A hint is a guess, and is never put in."""
    if finding.kind not in _EXPLAINABLE or finding.hint or not finding.explanation:
        return None
    uses = [each for each in _occurrences(analysis, finding) if not each.hint and each.explanation]
    blocks = analysis.document.blocks
    in_body = (u for u in uses if blocks[_block_index(analysis, u.start)].kind != BlockKind.HEADING)
    first = next(in_body, finding)
    return Edit(first.end, first.end, f" ({first.explanation})")


def sentence_at(analysis: Analysis, offset: int) -> Span:
    """The sentence that holds a word's offset."""
    index = _block_index(analysis, offset)
    start, tokens = analysis.tokens.starts[index], analysis.tokens.blocks[index]
    sentence = tokens.sentences[tokens.sentence_number_at(offset - start)]
    return Span(start + sentence.start, start + sentence.end)


def _occurrences(analysis: Analysis, finding: Finding) -> list[Finding]:
    if not finding.key:
        return [finding]
    return [f for f in analysis.findings if f.key == finding.key and f.kind is finding.kind]


def _block_index(analysis: Analysis, offset: int) -> int:
    return bisect_right(analysis.tokens.starts, offset) - 1
