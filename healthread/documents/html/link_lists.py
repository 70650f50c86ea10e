"""Rows of links and teasers for other pages, inside the article's own container."""

import re
from collections.abc import Sequence
from itertools import groupby

from healthread.documents.html import wording
from healthread.documents.html.furniture import Reason, Reasons
from healthread.documents.html.lines import Line
from healthread.text.blocks import BlockKind

_LONG_LIST = 5
_PUBLISHER = re.compile(r"\([A-Z][^()]*\)|\bPDF\b")
_TEASER_LETTERS = 320
_TEASERS_SHARE = 0.3  # Beyond this, the teasers are what the page is for.


def drop_link_lists(lines: Sequence[Line], reasons: Reasons) -> None:
    """Links in a row go, unless a sentence leads into them: symptoms are often links too."""
    kept = [index for index, reason in enumerate(reasons) if not reason]
    _drop_teasers(lines, reasons, kept)
    before: Line | None = None
    for key, group in groupby(kept, lambda index: _run_key(lines[index])):
        indexes = list(group)
        run = [lines[index] for index in indexes]
        if (key == "items" and _is_link_list(run, before)) or (
            key == "links" and _is_link_row(run)
        ):
            for index in indexes:
                reasons[index] = Reason.RELATED
        before = run[-1]


def _run_key(line: Line) -> str:
    if line.block.kind is BlockKind.ITEM:
        return "items"
    return "links" if line.is_link else "text"


def _is_link_list(items: Sequence[Line], before: Line | None) -> bool:
    lead = before.block.text if before else ""
    if lead.endswith(":") and not wording.points_elsewhere(lead):
        return False
    if len(items) == 1 and before and before.is_sentence:
        return False
    if sum(map(_is_link_entry, items)) > 0.85 * len(items):
        return True
    noted = sum(item.linked > 0.3 * len(item.block.text) and not item.is_sentence for item in items)
    linked = sum(item.linked for item in items) / sum(len(item.block.text) for item in items)
    return (noted == len(items) and linked > 0.5) or (
        len(items) >= _LONG_LIST and noted > 0.8 * len(items) and linked > 0.45
    )


def _is_link_entry(item: Line) -> bool:
    """A link, perhaps with its source, such as "Mammograms (Cancer Society)"."""
    rest, sources = _PUBLISHER.subn("", item.block.text)
    return item.is_link or (sources > 0 and item.linked > 0.6 * len(rest))


def _is_link_row(run: Sequence[Line]) -> bool:
    first = run[0]
    is_text = first.is_sentence or first.block.text.endswith((".", ":"))
    return len(run) > 1 or not (first.block.kind is BlockKind.HEADING or is_text)


def _drop_teasers(lines: Sequence[Line], reasons: Reasons, kept: Sequence[int]) -> None:
    """Linked headings at the end, each with a line or two under it."""
    first, teasers, letters = len(kept), 0, 0
    for place in reversed(range(len(kept))):
        line = lines[kept[place]]
        if line.is_link and line.block.kind is BlockKind.HEADING:
            first, teasers, letters = place, teasers + 1, 0
        elif (letters := letters + len(line.block.text)) > _TEASER_LETTERS or (
            teasers and line.block.kind is BlockKind.HEADING
        ):
            break
    sizes = [len(lines[index].block.text) for index in kept]
    if teasers > 1 and sum(sizes[first:]) < _TEASERS_SHARE * sum(sizes):
        for index in kept[first:]:
            reasons[index] = Reason.RELATED
