"""Which lines of a page are the article, and the reason for each one that is not."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from healthread.documents.html import wording
from healthread.documents.html.amounts import PARAGRAPH_LETTERS, prose_so_far
from healthread.documents.html.article import locate_article
from healthread.documents.html.cards import drop_cards
from healthread.documents.html.furniture import Reason, Reasons
from healthread.documents.html.labels import reasons_from_markup
from healthread.documents.html.lines import Line
from healthread.documents.html.link_lists import drop_link_lists
from healthread.documents.html.opening import keep_opening
from healthread.documents.html.sections import drop_citations, drop_sections
from healthread.documents.html.tree import Node, Page, nodes_within
from healthread.documents.html.warnings import keep_warnings
from healthread.documents.safety import is_warning
from healthread.text.blocks import Block, BlockKind

_CLOSING_SHARE = 0.12  # At most this much of the prose is taken for closing small print.
_CLOSERS = (Reason.REFERENCES, Reason.COMMENTS)
_BODY_RANK = 7
_AFTERTHOUGHT_LETTERS = 400
_END_MARKS = (Reason.RELATED, Reason.SHARING, Reason.CREDITS)


def reasons_to_leave_out(page: Page, lines: Sequence[Line], hidden: Collection[Node]) -> Reasons:
    """For each line, why it is not part of the article, or None if it is."""
    reasons = reasons_from_markup(page, lines, hidden)
    drop_cards(page, lines, reasons)
    free = [line for line, reason in zip(lines, reasons, strict=True) if not reason]
    inside = nodes_within(page, locate_article(page, free))
    for index, line in enumerate(lines):
        if line.node not in inside:
            reasons[index] = reasons[index] or Reason.OUTSIDE
    keep_opening(page.title, lines, reasons)
    drop_sections(lines, reasons)
    drop_citations(lines, reasons)
    _drop_stock_lines(lines, reasons)
    drop_link_lists(lines, reasons)
    _drop_sign_offs(lines, reasons)
    _drop_small_print(lines, reasons)
    _drop_afterthoughts(lines, reasons)
    _drop_repeats(lines, reasons)
    _drop_bare_headings(lines, reasons)
    if all(reasons):  # A page of nothing but links is still better shown than blank.
        return [reason if reason is Reason.HIDDEN else None for reason in reasons]
    keep_warnings(lines, reasons)
    return reasons


def _drop_stock_lines(lines: Sequence[Line], reasons: Reasons) -> None:
    for index, line in enumerate(lines):
        is_step = line.block.kind is BlockKind.ITEM and not line.linked
        if not (reasons[index] or line.block.cell or line.is_title or is_step):
            reasons[index] = wording.line_reason(line.block.text)


def _drop_sign_offs(lines: Sequence[Line], reasons: Reasons) -> None:
    """Near the end, a paragraph on the writer or a plea to subscribe is not the article."""
    prose = prose_so_far(lines, reasons)
    for index, line in enumerate(lines):
        is_late = prose[-1] - prose[index + 1] < _CLOSING_SHARE * prose[-1] < prose[index]
        if is_late and not reasons[index] and line.block.kind is BlockKind.PARAGRAPH:
            reasons[index] = wording.sign_off_reason(line.block.text)


def _drop_small_print(lines: Sequence[Line], reasons: Reasons) -> None:
    """The little that follows the references or the comments is about the site."""
    prose = prose_so_far(lines, reasons)
    for index, (reason, following) in enumerate(pairwise(reasons)):
        closes = reason in _CLOSERS and following is reason  # One line may be a quote's source.
        if closes and prose[-1] - prose[index] < _CLOSING_SHARE * prose[-1]:
            rest = [i for i in range(index, len(lines)) if not reasons[i]]
            if not any(is_warning(lines[i].block.text) for i in rest):
                for each in rest:
                    reasons[each] = Reason.FOOTER
            return


def _drop_afterthoughts(lines: Sequence[Line], reasons: Reasons) -> None:
    """A few lines after the sharing links or the teasers, and outside what holds the text."""
    prose = prose_so_far(lines, reasons)
    most = min(_AFTERTHOUGHT_LETTERS, _CLOSING_SHARE * prose[-1])
    ends = (i for i, why in enumerate(reasons) if why in _END_MARKS and prose[-1] - prose[i] < most)
    end = next(ends, len(lines))
    text = [lines[i] for i in range(end) if prose[i + 1] - prose[i] > PARAGRAPH_LETTERS]
    if len(text) < 2:
        return
    holder = text[0].node.shared_with(text[-1].node)
    rest = [
        i
        for i in range(end, len(lines))
        if not reasons[i] and holder not in lines[i].node.lineage()
    ]
    if not any(_may_matter(lines[index].block) for index in rest):
        for index in rest:
            reasons[index] = Reason.OUTSIDE


def _may_matter(block: Block) -> bool:
    is_listed = block.kind in (BlockKind.ITEM, BlockKind.CELL)
    return is_listed or wording.points_to_help(block.text)


def _drop_repeats(lines: Sequence[Line], reasons: Reasons) -> None:
    """Pages hold some lines twice, for wide screens and for phones."""
    for first, second in pairwise([index for index, reason in enumerate(reasons) if not reason]):
        block = lines[second].block
        kinds = (lines[first].block.kind, block.kind)
        # Short lines may be the cells of a grid, and equal for good reason.
        is_copy = BlockKind.HEADING in kinds or (
            not block.cell and len(block.text) > PARAGRAPH_LETTERS
        )
        if is_copy and block.text == lines[first].block.text:
            reasons[second if kinds[0] is BlockKind.HEADING else first] = Reason.REPEATED


def _drop_bare_headings(lines: Sequence[Line], reasons: Reasons) -> None:
    """A heading goes when everything under it went."""
    next_rank = 0  # Of the next line that is kept.
    for index in reversed(range(len(lines))):
        line = lines[index]
        if reasons[index]:
            continue
        following = reasons[index + 1] if index + 1 < len(lines) else None
        is_heading = line.block.kind is BlockKind.HEADING
        if is_heading and next_rank <= line.block.level and following and not line.is_title:
            reasons[index] = following
        else:
            next_rank = line.block.level if is_heading else _BODY_RANK
