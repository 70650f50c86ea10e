"""Teasers, rows of links and readers' comments, known by their shape.

Many sites' class names mean nothing, or are not English.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from healthread.documents.document import Reason
from healthread.documents.html import stock_phrases
from healthread.documents.html.markup_hints import is_notice_box
from healthread.documents.html.measures import (
    SHORTEST_ARTICLE_LETTERS,
    line_totals,
    prose_letters,
    prose_totals,
    totals,
)
from healthread.documents.html.page_lines import PageLine, Reasons
from healthread.documents.html.parsing import Node, WebPage, nodes_within
from healthread.text.blocks import BlockKind

_CARD_TAGS = ("div", "li", "article", "a", "section", "figure")
_CARD_LETTERS = 450
_CARDS_SHARE = 0.6  # Of the prose before them. Beyond this, they are what the page is for.
_BODY_SHARE = 0.6  # Cards come after this much of the other prose.
_LABEL_REACH_LETTERS = 400  # The most prose between the word "Comments" and the comments.
_STAYS_ON_PAGE = re.compile(r"^(?:#|javascript:|tel:|mailto:|$)|\.(?:jpe?g|png|gif|webp)\b", re.I)

Row = list[Node]  # Siblings that one template seems to have made.
_LONG_LIST = 5
_PUBLISHER = re.compile(r"\([A-Z][^()]*\)|\bPDF\b")
_TEASER_LETTERS = 320
_TEASERS_SHARE = 0.3  # Beyond this, the teasers are what the page is for.


def drop_cards(page: WebPage, lines: Sequence[PageLine], reasons: Reasons) -> None:
    rows = list(_rows(page, lines))
    if not rows:
        return
    teasers, posts = _teaser_rows(page, lines, rows), _post_rows(page, lines, rows)
    cards = nodes_within(page, (card for row in teasers + posts for card in row))
    free = [line for line, reason in zip(lines, reasons, strict=True) if not reason]
    prose = prose_totals(page, free)
    before, since_label = _places(page, lines, [line for line in free if line.node not in cards])
    enough = max(SHORTEST_ARTICLE_LETTERS, _BODY_SHARE * before[page.nodes[-1]])
    # Dated entries that nothing calls comments may be the updates on an outbreak.
    posts = [row for row in posts if since_label[row[0]] < _LABEL_REACH_LETTERS]
    teasers = [
        row for row in teasers if sum(prose[card] for card in row) < _CARDS_SHARE * before[row[0]]
    ]
    for why, found in ((Reason.COMMENTS, posts), (Reason.RELATED, teasers)):
        late = nodes_within(
            page, (card for row in found if before[row[0]] > enough for card in row)
        )
        for index, line in enumerate(lines):
            if line.node in late:
                reasons[index] = reasons[index] or why


def _rows(page: WebPage, lines: Sequence[PageLine]) -> Iterator[Row]:
    sizes = line_totals(page, lines)
    alike: defaultdict[object, Row] = defaultdict(list)
    for node in page.nodes:
        if node.tag in _CARD_TAGS and sizes[node] > 1 and not is_notice_box(node):
            alike[node.parent, node.tag, *node.get("class").split()[:1]].append(node)
    return (row for row in alike.values() if len(row) > 1)


def _teaser_rows(page: WebPage, lines: Sequence[PageLine], rows: Sequence[Row]) -> list[Row]:
    """Each card is short, has a heading or a picture, and links to another page."""
    letters = totals(page, ((line.node, len(line.block.text)) for line in lines))
    headings = [line.node for line in lines if line.block.kind is BlockKind.HEADING]
    pictures = [node for node in page.nodes if node.tag == "img"]
    headings_and_pictures = totals(page, ((node, 1) for node in headings + pictures))
    # A link inside a sentence belongs to that sentence, and does not make a teaser.
    in_text = nodes_within(page, (ln.node for ln in lines if ln.is_sentence and not ln.is_link))
    exits = totals(page, ((n, 1) for n in page.nodes if _leads_away(n) and n not in in_text))
    alike = [
        row
        for row in rows
        if all(
            letters[card] < _CARD_LETTERS and exits[card] and headings_and_pictures[card]
            for card in row
        )
    ]
    inside = nodes_within(page, (card for row in alike for card in row))
    words = (line for line in lines if line.node in inside and not line.is_link)
    helps = line_totals(
        page, (line for line in words if stock_phrases.points_to_help(line.block.text))
    )
    return [row for row in alike if not any(helps[card] for card in row)]


def _leads_away(node: Node) -> bool:
    return node.tag == "a" and not _STAYS_ON_PAGE.search(node.get("href"))


def _post_rows(page: WebPage, lines: Sequence[PageLine], rows: Sequence[Row]) -> list[Row]:
    stamps = line_totals(
        page, (line for line in lines if stock_phrases.is_post_stamp(line.block.text))
    )
    return [row for row in rows if all(stamps[card] for card in row)]


def _places(
    page: WebPage, lines: Sequence[PageLine], text: Sequence[PageLine]
) -> tuple[dict[Node, int], dict[Node, int]]:
    """For each node, the prose of `text` up to it: in all, and since a label such as "Comments"."""
    own: Counter[Node] = Counter()
    for line in text:
        own[line.node] += prose_letters(line)
    labels = {line.node for line in lines if stock_phrases.announces_comments(line.block.text)}
    before, since_label = {}, {}
    so_far, at_label = 0, -_LABEL_REACH_LETTERS
    for node in page.nodes:
        so_far += own[node]
        at_label = so_far if node in labels else at_label
        before[node], since_label[node] = so_far, so_far - at_label
    return before, since_label


def drop_link_lists(lines: Sequence[PageLine], reasons: Reasons) -> None:
    """Links in a row go, unless a sentence leads into them: symptoms are often links too."""
    kept = [index for index, reason in enumerate(reasons) if not reason]
    _drop_teasers(lines, reasons, kept)
    before: PageLine | None = None
    for key, group in groupby(kept, lambda index: _run_key(lines[index])):
        indexes = list(group)
        run = [lines[index] for index in indexes]
        if (key == "items" and _is_link_list(run, before)) or (
            key == "links" and _is_link_row(run)
        ):
            for index in indexes:
                reasons[index] = Reason.RELATED
        before = run[-1]


def _run_key(line: PageLine) -> str:
    if line.block.kind is BlockKind.ITEM:
        return "items"
    return "links" if line.is_link else "text"


def _is_link_list(items: Sequence[PageLine], before: PageLine | None) -> bool:
    lead = before.block.text if before else ""
    if lead.endswith(":") and not stock_phrases.points_elsewhere(lead):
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


def _is_link_entry(item: PageLine) -> bool:
    """A link, perhaps with its source, such as "Mammograms (Cancer Society)"."""
    rest, sources = _PUBLISHER.subn("", item.block.text)
    return item.is_link or (sources > 0 and item.linked > 0.6 * len(rest))


def _is_link_row(run: Sequence[PageLine]) -> bool:
    first = run[0]
    is_text = first.is_sentence or first.block.text.endswith((".", ":"))
    return len(run) > 1 or not (first.block.kind is BlockKind.HEADING or is_text)


def _drop_teasers(lines: Sequence[PageLine], reasons: Reasons, kept: Sequence[int]) -> None:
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
