"""Where on a page the article is: its body by where the prose lies, then its title and summary."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from healthread.documents.document import Reason
from healthread.documents.html.markup_hints import is_article_body, is_main
from healthread.documents.html.measures import (
    PARAGRAPH_LETTERS,
    PageTitle,
    line_totals,
    link_totals,
    prose_letters,
    prose_so_far,
    prose_totals,
    totals,
)
from healthread.documents.html.page_lines import PageLine, Reasons
from healthread.documents.html.parsing import Node, WebPage
from healthread.documents.safety import is_warning
from healthread.text.blocks import BlockKind

_LOOSE_LETTERS = 40
_SECTION_LETTERS = 300
_STRAY_LINE_COST = 25
_TEXT_TAGS = frozenset("p ul ol dl li blockquote pre h2 h3 h4 details".split())
_OPENING_SHARE = 0.25  # The title comes before this much of the prose.


def locate_article(page: WebPage, lines: Sequence[PageLine]) -> list[Node]:
    """The nodes that hold the article. `lines` are those that nothing speaks against so far."""
    prose = prose_totals(page, lines)
    worth = _worth_totals(page, lines, prose)
    body = _start(page, lines, prose)
    # Many small steps must not add up to most of the text.
    least = 0.5 * min(prose[body], max(sum(map(_worth, lines)), 0.5 * prose[body]))
    while (child := _holder_within(body, prose, worth)) and prose[child] >= least:
        body = child
    return [body, *_further_sections(page, lines, prose, body)]


def _worth_totals(page: WebPage, lines: Sequence[PageLine], prose: Counter[Node]) -> Counter[Node]:
    """Prose, less a cost for the bare links and stray words that side columns are full of."""
    worth = totals(page, ((line.node, _worth(line)) for line in lines))
    links = line_totals(page, (line for line in lines if line.is_link))
    title = PageTitle(page.title)
    titles = line_totals(page, (ln for ln in lines if ln.is_title and title.match(ln) > 0.5))
    for node in worth:
        if titles[node] or not links[node]:  # Stray words alone may be doses or ingredients.
            worth[node] = prose[node]
    return worth


def _worth(line: PageLine) -> int:
    if line.is_link:
        return -line.linked
    is_stray = line.block.kind is BlockKind.PARAGRAPH and not line.is_sentence
    if is_stray and len(line.block.text) < PARAGRAPH_LETTERS:
        return -_STRAY_LINE_COST
    return prose_letters(line)


def _start(page: WebPage, lines: Sequence[PageLine], prose: Counter[Node]) -> Node:
    """The page's main landmark if it holds a fair share of the prose, or else the whole page."""
    whole = page.nodes[0]
    main = max(filter(is_main, prose), key=prose.__getitem__, default=whole)
    has_title = any(line.is_title and main in line.node.lineage() for line in lines)
    return main if prose[main] > (0.3 if has_title else 0.5) * prose[whole] else whole


def _holder_within(node: Node, prose: Counter[Node], worth: Counter[Node]) -> Node | None:
    """The one child that holds nearly all of the prose, not counting what is lost among links."""
    child = max(node.elements(), key=prose.__getitem__, default=None)
    if not child or not prose[child] or child.tag in _TEXT_TAGS:
        return None
    others = [other for other in node.elements() if other is not child and prose[other]]
    if prose[node] > prose[child] + sum(prose[other] for other in others) + _LOOSE_LETTERS:
        return None
    rivals = [other for other in others if other.tag in _TEXT_TAGS or worth[other] > 0]
    marked = child.tag == "article" or is_article_body(child)
    if any((_is_rest_of_body if marked else _continues)(child, other) for other in rivals):
        return None
    rest = sum(max(worth[other], 0) for other in rivals)
    if prose[child] < (0.55 if marked else 0.8) * (prose[child] + rest):
        return None
    return child if prose[child] > 0.4 * prose[node] else None


def _further_sections(
    page: WebPage, lines: Sequence[PageLine], prose: Counter[Node], body: Node
) -> list[Node]:
    """Sections beside the body, such as questions and answers, in the same article or main."""
    around = list(body.lineage())
    top = next((i for i, node in enumerate(around) if node.tag == "article" or is_main(node)), 0)
    headings = line_totals(page, (ln for ln in lines if ln.block.kind is BlockKind.HEADING))
    linked = link_totals(page, lines)

    def is_section(node: Node) -> bool:
        is_prose = prose[node] > max(_SECTION_LETTERS, 10 * linked[node])
        return is_prose and (headings[node] > 0 or is_article_body(node))

    return [
        other
        for child, parent in pairwise(around[: top + 1])
        for other in parent.elements()
        if other is not child and is_section(other)
    ]


def _is_rest_of_body(body: Node, other: Node) -> bool:
    """Adverts can cut a marked body in two."""
    return is_article_body(other) and other.names == body.names


def _continues(child: Node, other: Node) -> bool:
    """Whether `other` is more of the same text: a paragraph, or a section built like `child`."""
    if other.tag in _TEXT_TAGS:
        return True
    alike = other.get("class").split()[:1] == child.get("class").split()[:1]
    unnamed = (
        not other.get("class") and other.tag != "section" and other.get("id") != child.get("id")
    )
    return other.tag == child.tag and alike and not unnamed


def keep_opening(page_title: str, lines: Sequence[PageLine], reasons: Reasons) -> None:
    """Keep the title and the summary, and drop what is above them."""
    title, is_sure = _find_title(page_title, lines, reasons)
    if title is None:
        return
    reasons[title] = None
    for index, line in enumerate(lines[:title]):
        could_be_text = line.is_sentence or line.block.kind is BlockKind.HEADING
        if not could_be_text or (is_sure and not is_warning(line.block.text)):
            reasons[index] = reasons[index] or Reason.BANNER
    _keep_lead(lines, reasons, title)


def _keep_lead(lines: Sequence[PageLine], reasons: Reasons, title: int) -> None:
    """The summary between the title and the body, with its heading and its list."""
    for index in range(title + 1, len(lines)):
        line, before = lines[index], lines[index - 1]
        is_long = prose_letters(line) > PARAGRAPH_LETTERS
        if is_long and not reasons[index]:
            break
        if reasons[index] not in (Reason.OUTSIDE, Reason.BANNER):
            continue
        follows_kept = not reasons[index - 1]
        is_point = line.block.kind is BlockKind.ITEM and not line.linked and index > title + 1
        is_subtitle = is_long and index == title + 1 and not line.linked
        if (is_long and line.is_sentence) or is_subtitle or (is_point and follows_kept):
            reasons[index] = None
            if before.block.kind is BlockKind.HEADING and reasons[index - 1] is Reason.OUTSIDE:
                reasons[index - 1] = None


def _find_title(
    page_title: str, lines: Sequence[PageLine], reasons: Reasons
) -> tuple[int | None, bool]:
    """The early heading that best matches the page's title, and whether it is an h1 that does."""
    title = PageTitle(page_title)
    prose = prose_so_far(lines, reasons)
    best, best_score = None, 0.0
    for index, line in enumerate(lines):
        if prose[index] > _OPENING_SHARE * prose[-1]:
            break
        if line.block.kind is BlockKind.HEADING and reasons[index] is not Reason.HIDDEN:
            is_logo = line.linked > 0 and reasons[index] not in (None, Reason.OUTSIDE)
            score = title.match(line) + line.is_title - 1.5 * is_logo
            is_late = prose[index] > PARAGRAPH_LETTERS
            if score > 0.4 and score >= best_score and (score > max(best_score, 1) or not is_late):
                best, best_score = index, score
    return best, best_score > 1
