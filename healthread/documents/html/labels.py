"""What the markup says against each line, less the labels that the text itself belies."""

from collections.abc import Collection, Iterator, Sequence

from healthread.documents.html import wording
from healthread.documents.html.amounts import (
    PARAGRAPH_LETTERS,
    SHORTEST_ARTICLE_LETTERS,
    line_totals,
    link_totals,
    prose_letters,
    prose_totals,
    totals,
)
from healthread.documents.html.furniture import (
    Reason,
    Reasons,
    furniture_reason,
    is_article_body,
    is_main,
    is_notice_box,
)
from healthread.documents.html.lines import Line
from healthread.documents.html.titles import PageTitle
from healthread.documents.html.tree import Node, Page

# How far text under each label is believed to be the article, when it outweighs all the rest.
_TRUST = {
    Reason.COMMENTS: 0.02,
    Reason.REFERENCES: 0.02,
    Reason.NOTICE: 0.03,
    Reason.FOOTER: 0.05,
    Reason.HIDDEN: 0.1,
    Reason.RELATED: 0.1,
    Reason.MENU: 0.15,
}
_USUAL_TRUST = 0.35
_LETTERS_PER_LINK = 200  # Sparser links than this are a sign of prose.
_CONTROL_TAGS = ("a", "input", "button")
# Their class names are also health topics: social support, a sample menu, related illnesses.
_AMBIGUOUS = (Reason.SHARING, Reason.MENU, Reason.RELATED, Reason.FORM)


def reasons_from_markup(page: Page, lines: Sequence[Line], hidden: Collection[Node]) -> Reasons:
    has_text = line_totals(page, lines)
    nodes = [node for node in page.nodes if has_text[node]]
    labels = _labels(nodes, hidden)
    _clear_around_title(page, lines, labels, hidden)
    _clear_wrappers(nodes, lines, labels)
    _clear_content(page, lines, labels, hidden)
    zones = _zones(nodes, labels)
    return [labels.get(zones.get(line.node, line.node)) for line in lines]


def _labels(nodes: Sequence[Node], hidden: Collection[Node]) -> dict[Node, Reason]:
    labels = {}
    sectioned: set[Node | None] = set()
    for node in nodes:
        if node.parent in sectioned or node.tag in ("article", "section") or is_main(node):
            sectioned.add(node)
        reason = furniture_reason(node, node in sectioned)
        if reason or node in hidden:
            labels[node] = reason or Reason.HIDDEN
    return labels


def _zones(nodes: Sequence[Node], labels: dict[Node, Reason]) -> dict[Node, Node]:
    """For each node, the outermost labelled node around it."""
    zones: dict[Node, Node] = {}
    for node in nodes:
        if node.parent in zones:
            zones[node] = zones[node.parent]
        elif node in labels:
            zones[node] = node
    return zones


def _clear_around_title(
    page: Page, lines: Sequence[Line], labels: dict[Node, Reason], hidden: Collection[Node]
) -> None:
    """What holds both the page's title and a good deal of prose is no menu, whatever its name."""
    title = PageTitle(page.title)
    heading = max((line for line in lines if line.is_title), key=title.match, default=None)
    if heading and title.match(heading) > 0.5:
        prose = prose_totals(page, lines)
        enough = max(SHORTEST_ARTICLE_LETTERS, 0.2 * prose[page.nodes[0]])
        for node in heading.node.lineage():
            if prose[node] > enough and node not in hidden:
                labels.pop(node, None)


def _clear_wrappers(
    nodes: Sequence[Node], lines: Sequence[Line], labels: dict[Node, Reason]
) -> None:
    """Take the label off whatever holds the article itself, such as a form around the page."""
    nearest: dict[Node | None, Node | None] = {None: None}
    trust: dict[Node | None, float] = {None: 1.0}
    for node in nodes:
        nearest[node] = node if node in labels else nearest[node.parent]
        own = _TRUST.get(labels[node], _USUAL_TRUST) if node in labels else 1.0
        landmark = node not in labels and (is_main(node) or is_article_body(node))
        inherited = trust[node.parent]
        trust[node] = min(own, 1.0 if landmark and inherited > 0.05 else inherited)
    # Some sites put the same misleading class on every paragraph, so those are weighed together.
    weights: dict[tuple[str, str] | None, float] = {None: 0.0}
    bonus = {nearest.get(line.node): 2 for line in lines if line.is_title}
    bonus |= {zone: 3 for line in _first_paragraphs(lines) if (zone := nearest.get(line.node))}
    for line in lines:
        zone = nearest.get(line.node)
        weight = prose_letters(line) * trust.get(line.node, 0) * bonus.get(zone, 1)
        weights[_kind(zone)] = weights.get(_kind(zone), 0) + weight
    winner = max(weights, key=weights.__getitem__)
    holders: set[Node | None] = {node for node in labels if _kind(node) == winner}
    holders.add(next((node for node in nodes if is_main(node) and trust[node] == 1), None))
    for node in reversed(nodes):
        if node in holders:
            labels.pop(node, None)
            holders.add(node.parent)


def _first_paragraphs(lines: Sequence[Line]) -> Iterator[Line]:
    """The first prose after each title."""
    is_due = False
    for line in lines:
        is_due = is_due or line.is_title
        if is_due and prose_letters(line) > PARAGRAPH_LETTERS:
            is_due = False
            yield line


def _kind(zone: Node | None) -> tuple[str, str] | None:
    """Equal for nodes that one template made."""
    return (zone.tag, zone.get("class") or str(id(zone))) if zone else None


def _clear_content(
    page: Page, lines: Sequence[Line], labels: dict[Node, Reason], hidden: Collection[Node]
) -> None:
    """Take the label off what is plainly content: a box of prose, or a table's cell."""
    prose = prose_totals(page, lines)
    linked = link_totals(page, lines)
    controls = totals(page, ((node, 1) for node in page.nodes if node.tag in _CONTROL_TAGS))
    cells = line_totals(page, (line for line in lines if line.block.cell))
    has_paragraphs = {node.parent for node in prose if node.tag == "p"}
    dated = line_totals(page, (line for line in lines if wording.names_a_source(line.block.text)))

    def is_content(node: Node, reason: Reason) -> bool:
        if node.tag in ("td", "th") and cells[node]:
            return True
        if reason is Reason.REFERENCES:
            return not dated[node] and not controls[node]
        if reason in _AMBIGUOUS:
            is_prose = prose[node] > _LETTERS_PER_LINK * (controls[node] + 0.5)
            return is_prose and node.tag not in ("form", "button", "nav")
        sparse = SHORTEST_ARTICLE_LETTERS + _LETTERS_PER_LINK * 2 * controls[node]
        if reason is Reason.ADVERT and prose[node] > sparse:  # Designers call any panel a "promo".
            return True
        among_text = node.tag == "aside" and node.parent in has_paragraphs
        is_box = (reason is Reason.SIDEBAR and among_text) or (
            reason in (Reason.SIDEBAR, Reason.ADVERT) and is_notice_box(node)
        )
        return is_box and prose[node] > 4 * linked[node]

    for node, reason in list(labels.items()):
        if node not in hidden and is_content(node, reason):
            del labels[node]
