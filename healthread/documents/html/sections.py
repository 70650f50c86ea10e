"""Parts of the article's container that are not the article: references, comments, credits."""

from collections.abc import Sequence
from itertools import groupby

from healthread.documents.html import wording
from healthread.documents.html.amounts import SHORTEST_ARTICLE_LETTERS, prose_so_far
from healthread.documents.html.furniture import Reason, Reasons
from healthread.documents.html.lines import Line
from healthread.text.blocks import BlockKind

_ASIDE_SHARE = 0.3  # A section with more of the prose than this may be the article itself.


def drop_sections(lines: Sequence[Line], reasons: Reasons) -> None:
    """From a heading such as "References" to the next heading, or the end of what holds it."""
    prose = prose_so_far(lines, reasons)
    index = 0
    while index < len(lines):
        line, stop = lines[index], index + 1
        is_label = line.block.kind in (BlockKind.HEADING, BlockKind.PARAGRAPH) and not line.is_title
        if is_label and not reasons[index] and (reason := wording.section_reason(line.block.text)):
            stop = _section_end(lines, index, reason)
            is_large = prose[stop] - prose[index] > _ASIDE_SHARE * prose[-1]
            is_early = prose[index] < SHORTEST_ARTICLE_LETTERS
            if is_large and (reason is Reason.CREDITS or (reason is Reason.COMMENTS and is_early)):
                stop = index + 1  # "3 comments" or "Written by" above the text opens no section.
            if _is_section_of(reason, lines[index + 1 : stop]):
                reasons[index:stop] = [each or reason for each in reasons[index:stop]]
        index = stop


def _section_end(lines: Sequence[Line], start: int, reason: Reason) -> int:
    if start + 1 == len(lines):
        return start + 1
    label = lines[start]
    holder = label.node.shared_with(lines[start + 1].node)
    for index in range(start + 1, len(lines)):
        line = lines[index]
        is_heading = line.block.kind is BlockKind.HEADING and not line.is_link
        if is_heading and (reason is Reason.MENU or line.block.level <= (label.block.level or 6)):
            return index
        # A box of links in mid-article ends where the prose goes on.
        is_prose = line.is_sentence and not line.is_link and not lines[index - 1].linked
        goes_on = line.block.kind is BlockKind.PARAGRAPH and line.node.parent is holder
        if reason in (Reason.MENU, Reason.RELATED, Reason.FORM) and (
            is_prose or (goes_on and line.is_sentence and not line.is_link)
        ):
            return index
        if holder not in line.node.lineage():
            return index
    return len(lines)


def _is_section_of(reason: Reason, body: Sequence[Line]) -> bool:
    """A heading alone is no proof: "Sources" may list foods, and "Related conditions" explain."""
    if reason is Reason.REFERENCES:
        cited = sum(line.is_link or wording.names_a_source(line.block.text) for line in body)
        return cited >= 0.4 * len(body) > 0
    if reason in (Reason.RELATED, Reason.MENU):
        return sum(line.is_link for line in body) >= 0.2 * len(body) > 0
    return True


def drop_citations(lines: Sequence[Line], reasons: Reasons) -> None:
    """A reference list needs no heading: its entries give it away."""
    kept = (i for i, line in enumerate(lines) if not reasons[i] and not line.block.cell)
    for listed, group in groupby(kept, lambda index: _is_list_entry(lines[index])):
        run = list(group)
        cited = [index for index in run if listed and wording.is_citation(lines[index].block.text)]
        if len(cited) > 1 and len(cited) > 0.5 * len(run):
            for index in run[run.index(cited[0]) :]:
                reasons[index] = Reason.REFERENCES


def _is_list_entry(line: Line) -> bool:
    return line.block.kind is BlockKind.ITEM or wording.is_citation(line.block.text)
