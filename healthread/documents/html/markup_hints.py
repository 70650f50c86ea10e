"""What tags, roles and class names say is not the article, less what the text itself belies."""

import re
from collections.abc import Collection, Iterator, Sequence

from healthread.documents.document import Reason
from healthread.documents.html import stock_phrases
from healthread.documents.html.measures import (
    PARAGRAPH_LETTERS,
    SHORTEST_ARTICLE_LETTERS,
    PageTitle,
    line_totals,
    link_totals,
    prose_letters,
    prose_totals,
    totals,
)
from healthread.documents.html.page_lines import PageLine, Reasons
from healthread.documents.html.parsing import SUBHEADINGS, Node, WebPage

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


_BY_TAG = {
    "nav": Reason.MENU,
    "footer": Reason.FOOTER,
    "aside": Reason.SIDEBAR,
    "dialog": Reason.NOTICE,
    "form": Reason.FORM,
    "button": Reason.FORM,
    "time": Reason.CREDITS,
}
_BY_ROLE = {
    "navigation": Reason.MENU,
    "menu": Reason.MENU,
    "menubar": Reason.MENU,
    "toolbar": Reason.FORM,
    "search": Reason.FORM,
    "banner": Reason.BANNER,
    "contentinfo": Reason.FOOTER,
    "complementary": Reason.SIDEBAR,
    "dialog": Reason.NOTICE,
    "alertdialog": Reason.NOTICE,
    "tooltip": Reason.HIDDEN,
    "doc-bibliography": Reason.REFERENCES,
    "doc-toc": Reason.MENU,
}
_NAMES = {
    Reason.COMMENTS: "comments?|commentlist|disqus|respond|replies"
    "|comentarios?|commentaires?|kommentare?",
    Reason.NOTICE: "cookies?|consent|gdpr|onetrust|modal|popup|pop-up|lightbox",
    Reason.REFERENCES: "references?|reflist|ref-list|citations?|bibliography|sources",
    Reason.SHARING: "share|sharing|sharedaddy|social|socials|addthis|addtoany|follow-us",
    Reason.RELATED: "related|relatedposts|recommended|recirc|trending|popular|outbrain|taboola"
    "|read-next|more-stories|teasers?|also-like|(?:recent|latest)-(?:posts?|news|articles)"
    "|(?:more|similar|other)-(?:posts|articles)|most-(?:read|viewed)|(?:next|prev|previous)-post",
    Reason.ADVERT: "ads?|advert|advertisement|advertising|adsense|sponsored|promo|promotion"
    "|newsletters?|subscribe|subscription|signup|sign-up|donate|cta|mailchimp|optin",
    Reason.MENU: "nav|navbar|navigation|subnav|sidenav|topnav|leftnav|menu|submenu|megamenu"
    "|breadcrumbs?|pagination|pager|toc|table-of-contents|on-this-page|skip|skiplinks?|editsection",
    Reason.FOOTER: "footer|copyright|colophon",
    Reason.BANNER: "masthead|(?:site|global|top)-?(?:header|bar|banner)",
    Reason.SIDEBAR: "sidebar|side-bar|(?:right|left)-?rail|widget-area|(?:md|lg|xl)-sticky",
    Reason.CREDITS: "byline|authors?|bio|dateline|timestamp|credits?|attribution|tags|metadata"
    "|postmetadata|(?:post|entry|article)-(?:meta|date|info|categories)|last-(?:reviewed|updated)",
    Reason.FORM: "feedback|rating|toolbar|login|search|btn|button|print-?(?:link|friendly)"
    "|(?:video|player)-controls|jwplayer|vjs",
}
_REASONS = tuple(_NAMES)
_SURROUNDING_NAME = re.compile(
    "(?:^|-)(?:" + "|".join(f"({names})" for names in _NAMES.values()) + ")(?:$|-)"
)
# Such names describe the article or its looks: "has-sidebar", "tag-social-anxiety", "bg-promo".
_DESCRIBING_NAME = re.compile(
    r"(?:tag|category|topic|is|bg|font|border|scroll|[mp][tbxy])-|.*-(?:enabled|disabled)$"
    r"|(?:.*-)?(?:has|with|without|no|not|non)-|.*subscri\w+-(?:only|content)|comments-(?:on|open)$"
)
_BODY_NAME = re.compile(
    r"(?:article|entry|post|story|blog)-+(?:body|content|text)$|^(?:mw-)?body-?(?:content|text)$"
)
_WARNING_NAME = re.compile(r"warning|danger|caution|emergency|urgent|care-card|important|red-flag")
_BOX_NAME = re.compile(
    _WARNING_NAME.pattern + r"|call-?out|alert|key-(?:points|facts|takeaways)|takeaway"
    r"|fast-?facts|(?:tip|note|info|fact)-?box"
)
_FOLD_CONTROL = re.compile(r"accordi[oa]n|collaps|faq|question")
_TEXT_TAGS = frozenset("html body main h1 h2 h3 h4 h5 h6 table tbody tr b strong em i".split())
_MAX_ID_WORDS = 3


def reasons_from_markup(
    page: WebPage, lines: Sequence[PageLine], hidden: Collection[Node]
) -> Reasons:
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
        reason = _marked_reason(node, node in sectioned)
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
    page: WebPage, lines: Sequence[PageLine], labels: dict[Node, Reason], hidden: Collection[Node]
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
    nodes: Sequence[Node], lines: Sequence[PageLine], labels: dict[Node, Reason]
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


def _first_paragraphs(lines: Sequence[PageLine]) -> Iterator[PageLine]:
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
    page: WebPage, lines: Sequence[PageLine], labels: dict[Node, Reason], hidden: Collection[Node]
) -> None:
    """Take the label off what is plainly content: a box of prose, or a table's cell."""
    prose = prose_totals(page, lines)
    linked = link_totals(page, lines)
    controls = totals(page, ((node, 1) for node in page.nodes if node.tag in _CONTROL_TAGS))
    cells = line_totals(page, (line for line in lines if line.block.cell))
    has_paragraphs = {node.parent for node in prose if node.tag == "p"}
    dated = line_totals(
        page, (line for line in lines if stock_phrases.names_a_source(line.block.text))
    )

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


def _marked_reason(node: Node, in_article: bool) -> Reason | None:
    """What the node's markup says it is. `in_article` is true below a main, article or section."""
    if _opens_a_fold(node):
        return None
    if node.tag == "header" and not in_article:
        return Reason.BANNER
    marked = _BY_ROLE.get(node.get("role")) or _BY_TAG.get(node.tag)
    if not node.attributes or node.tag in _TEXT_TAGS or is_article_body(node):
        return marked
    names = node.names[:-1] if _has_heading_as_id(node) else node.names
    for name in names:
        if (match := _SURROUNDING_NAME.search(name)) and not _DESCRIBING_NAME.match(name):
            return _REASONS[(match.lastindex or 1) - 1]
    return Reason.BANNER if "header" in names and not in_article else marked


def _has_heading_as_id(node: Node) -> bool:
    """Such an id names a topic: "social-support", "when-to-search-for-help"."""
    if not node.get("id") or not node.names:
        return False
    words = node.names[-1].count("-") + 1
    in_heading = node.parent is not None and node.parent.tag in SUBHEADINGS
    return in_heading or words > (1 if node.tag == "section" else _MAX_ID_WORDS)


def is_main(node: Node) -> bool:
    return node.tag == "main" or node.get("role") == "main"


def is_article_body(node: Node) -> bool:
    return node.get("itemprop") == "articleBody" or any(map(_BODY_NAME.search, node.names))


def is_notice_box(node: Node) -> bool:
    """Whether the markup sets it apart as a warning, a tip or a summary."""
    return node.get("role") in ("alert", "note") or any(map(_BOX_NAME.search, node.names))


def is_warning_box(node: Node) -> bool:
    return node.tag not in ("html", "body") and any(map(_WARNING_NAME.search, node.names))


def _opens_a_fold(node: Node) -> bool:
    """The title of an accordion is often a button."""
    if node.tag not in ("button", "a") or node.parent is None:
        return False
    if node.parent.tag in (*SUBHEADINGS, "dt", "summary"):
        return True
    names = node.names + node.parent.names
    opens = node.tag == "button" and {"aria-expanded", "aria-controls"} <= set(node.attributes)
    return opens or node.get("role") == "tab" or any(map(_FOLD_CONTROL.search, names))
