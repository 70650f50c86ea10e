"""Losing "call 911" is worse than keeping a menu, so a warning stays wherever it stands."""

from collections.abc import Iterable, Sequence
from itertools import islice

from healthread.documents.html.furniture import Reason, Reasons, is_notice_box, is_warning_box
from healthread.documents.html.lines import Line
from healthread.documents.safety import is_warning, opens_with_emergency_number
from healthread.text.blocks import BlockKind

_BOX_LINES = 25
_BOX_DEPTH = 5
_NOT_THE_AUTHORS = (Reason.HIDDEN, Reason.COMMENTS, Reason.REFERENCES)
_BESIDE_THE_ARTICLE = (Reason.SIDEBAR, Reason.OUTSIDE, Reason.ADVERT)


def keep_warnings(lines: Sequence[Line], reasons: Reasons) -> None:
    seen = {line.block.text for line, reason in zip(lines, reasons, strict=True) if not reason}
    start = reasons.index(None)
    for index, line in enumerate(lines):
        text = line.block.text
        if reasons[index] in _NOT_THE_AUTHORS or text in seen:
            continue
        is_beside = index > start and reasons[index] in _BESIDE_THE_ARTICLE
        if _warns(line) or (is_beside and _is_in_warning_box(line)):
            for member in _box(lines, index) or _heading_and_signs(lines, index):
                seen.add(lines[member].block.text)
                if reasons[member] is not Reason.HIDDEN:
                    reasons[member] = None


def _warns(line: Line) -> bool:
    text = line.block.text
    is_headline = 2 * line.linked > len(text) and not line.is_sentence
    return opens_with_emergency_number(text) if line.is_link or is_headline else is_warning(text)


def _is_in_warning_box(line: Line) -> bool:
    """Only beside the article: above the title or in a footer, such boxes hold a site's notices."""
    is_text = not line.is_link and (line.is_sentence or line.block.kind is BlockKind.HEADING)
    return is_text and any(map(is_warning_box, islice(line.node.lineage(), _BOX_DEPTH)))


def _near(lines: Sequence[Line], index: int) -> range:
    return range(max(index - _BOX_LINES, 0), min(index + _BOX_LINES, len(lines)))


def _box(lines: Sequence[Line], index: int) -> list[int]:
    """The lines of the box that the markup draws around a warning, if there is one."""
    boxes = list(filter(is_notice_box, islice(lines[index].node.lineage(), _BOX_DEPTH)))
    if not boxes:
        return []
    near = _near(lines, index)
    return [i for i in near if boxes[-1] in islice(lines[i].node.lineage(), 2 * _BOX_DEPTH)]


def _heading_and_signs(lines: Sequence[Line], index: int) -> Iterable[int]:
    near = _near(lines, index)
    first, stop = index, index + 1
    while first > near.start and _is_sign(lines[first]) and not lines[first - 1].is_link:
        first -= 1
    if first and lines[first - 1].block.kind is BlockKind.HEADING and not lines[first - 1].linked:
        first -= 1
    is_title = lines[index].block.kind is BlockKind.HEADING
    if stop < near.stop and (is_title or lines[index].block.text.endswith(":")):
        stop += not lines[stop].is_link
    while stop < near.stop and _is_sign(lines[stop]):
        stop += 1
    return range(first, stop)


def _is_sign(line: Line) -> bool:
    return line.block.kind is BlockKind.ITEM and not line.is_link
