"""New paragraphs, items, rows and lines of a paragraph, as tracked insertions like the rest."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import groupby

from healthread.documents.layout import stretches
from healthread.documents.word.elements import (
    Lists,
    ancestor,
    copy_without,
    element,
    parent_of,
    properties_of,
)
from healthread.documents.word.locations import BlockLocation
from healthread.documents.word.package import Element, Package, W
from healthread.documents.word.reader import Content, WordParagraph
from healthread.documents.word.revisions import Revisions, Stretch
from healthread.text.blocks import Block, BlockKind, Span

_TABLE_WIDTH = 9000  # Twentieths of a point.
_BORDERS = ("top", "left", "bottom", "right", "insideH", "insideV")
_NOT_INHERITED = ("rPr", "sectPr", "pPrChange", "framePr", "pageBreakBefore")
_Shape = tuple[BlockKind, int, bool]
_WIDEST_GAP = 9


def shape(block: Block) -> _Shape:
    """What decides a block's paragraph style."""
    return block.kind, block.level, block.number is not None


def marked_stretches(
    block: Block, span: Span | None = None, with_bold: bool = True
) -> list[Stretch]:
    """The text within `span`, or all of it."""
    start, end = span or (0, len(block.text))
    found: list[Stretch] = []
    at = 0
    for text, bold in stretches(block):
        if inside := text[max(start - at, 0) : max(end - at, 0)]:
            found.append((inside, bold if with_bold else None))
        at += len(text)
    return found


def table_row(line: Sequence[BlockLocation]) -> Element | None:
    """The row of a real table that holds all of these blocks."""
    held = [source.element for source in line if source.in_real_table]
    rows = [list(each.iterancestors(W + "tr")) for each in held if each is not None]
    return (
        next((row for row in rows[0] if all(row in each for each in rows)), None) if rows else None
    )


class Additions:
    """The lines added to a file. It follows the old text, and adds each where it has got to."""

    def __init__(
        self,
        package: Package,
        content: Content,
        sources: Sequence[BlockLocation],
        revisions: Revisions,
    ) -> None:
        self._package, self._content, self._revisions = package, content, revisions
        body = content.body_element
        in_body = [
            s for s in sources if s.element is not None and ancestor(s.element, "body") is body
        ]
        self._first = in_body[0].element if in_body else None
        self._models = {shape(s.block): s for s in reversed(in_body) if _is_model(s)}
        self._lists: Lists | None = None
        self._after: Element | None = None  # The paragraph or row that the next line follows.

    def pass_over(self, old: Sequence[BlockLocation]) -> None:
        """Note that an old line comes next. Nothing is added to a header, a footer or a note."""
        last = next((s for s in reversed(old) if s.element is not None), None)
        if last and last.element is not None and ancestor(last.element, "body") is not None:
            row = table_row(old)
            self._after = last.element if row is None else row
            if _is_model(last) and last.element.find(f"{W}pPr/{W}pPrChange") is None:
                self._models[shape(last.block)] = last

    def add(self, line: Sequence[Block], previous: Block | None) -> None:
        if line[0].cell:
            self._add_row(line, previous)
        elif line[0].text:
            self._put(self._paragraph(line[0], self._models.get(shape(line[0]))))

    def add_to_cell(self, block: Block, first: BlockLocation, after: Element | None) -> Element:
        made = self._paragraph(block, first)
        if after is not None:
            after.addnext(made)
        elif first.element is not None:
            first.element.addprevious(made)
        return made

    def reshape(self, source: BlockLocation, new: Block) -> None:
        """Make a paragraph a heading, a step a bullet, and the like."""
        paragraph, span = source.paragraph, source.span()
        if paragraph is None or paragraph.element is None or span is None:
            return
        start = paragraph.text.rfind("\n", 0, span.start) + 1
        if source.block.kind is BlockKind.ITEM and start < span.start:  # A typed bullet.
            self._revisions.delete(paragraph, Span(start, span.start))
        if source.alone:
            if self._models.get(shape(source.block)) is source:
                del self._models[shape(source.block)]
            self._revisions.restyle(paragraph.element, self._style_for(new))
        elif marker := new.marker(indented=True):
            self._revisions.insert(paragraph, span.start, [(marker, None)], first=True)

    def _put(self, made: Element) -> None:
        after, body, first = self._after, self._content.body_element, self._first
        if after is not None:
            table = ancestor(after, "tbl") if after.tag == W + "tr" else None
            (after if table is None else table).addnext(made)
        elif first is not None and parent_of(first) is body:
            first.addprevious(made)
        else:
            body.insert(0, made)
        self._after = made

    def _add_row(self, line: Sequence[Block], previous: Block | None) -> None:
        cells = {
            cell.column: list(group) for cell, group in groupby(line, lambda b: b.cell) if cell
        }
        above, cell = self._after, line[0].cell
        models = above.findall(W + "tc") if above is not None and above.tag == W + "tr" else []
        other_table = previous and previous.cell and cell and previous.cell.table != cell.table
        columns = range(max(cells) + 1)
        if above is None or len(models) < len(columns) or other_table:
            above, models = None, []
        row = element("tr")
        for column in range(len(models)) or columns:
            paragraphs = [self._paragraph(block, None) for block in cells.get(column, [Block("")])]
            like = models[column].find(W + "tcPr") if models else None
            kept = copy_without(like, "vMerge", "cellIns", "cellDel", "tcPrChange")
            row.append(element("tc", element("tcPr", *kept), *paragraphs))
        self._revisions.mark_row(row, "ins")
        if above is None:
            self._put(table := _table(len(columns)))
            table.append(row)
            if (follower := table.getnext()) is None or follower.tag != W + "p":
                table.addnext(self._paragraph(Block(""), None))  # Word needs one after a table.
        else:
            above.addnext(row)
        self._after = row

    def _paragraph(self, block: Block, model: BlockLocation | None) -> Element:
        like, is_bold = None, False
        if model and model.paragraph and model.element is not None:
            own = copy_without(model.element.find(W + "pPr"), *_NOT_INHERITED)
            plain = max(model.paragraph.pieces, key=lambda piece: piece.length, default=None)
            like = None if plain is None else parent_of(plain.element)
            is_bold = like is not None and like.find(f"{W}rPr/{W}b") is not None
        else:
            own = self._style_for(block)
        made = element("p", element("pPr", *own))
        text = marked_stretches(block)
        if block.kind is BlockKind.HEADING:
            unstyled = like is None and properties_of(made).find(W + "pStyle") is None
            text = [(block.text, True if unstyled else None)]
        if block.text:
            made.append(self._revisions.new_text(text, like, is_bold))
        self._revisions.mark_paragraph(made, "ins")
        return made

    def _style_for(self, block: Block) -> list[Element]:
        """The style and numbering of a block like it, or else the usual ones."""
        model = self._models.get(shape(block))
        if model and model.element is not None:
            found = (model.element.find(f"{W}pPr/{W}{name}") for name in ("pStyle", "numPr"))
            if own := [deepcopy(each) for each in found if each is not None]:
                return own
        if block.kind is BlockKind.HEADING:
            style = self._content.styles.find(f"heading {block.level}")
            level = element("outlineLvl", val=max(block.level - 1, 0))
            return [element("pStyle", val=style) if style else level]
        if block.kind is not BlockKind.ITEM:
            return []
        if self._lists is None:
            numbering = self._package.first("numbering")
            self._lists = Lists(self._package.add("numbering") if numbering is None else numbering)
        return [self._lists.numbering_of(block)]


def _is_model(source: BlockLocation) -> bool:
    """Whether a copy of its paragraph's formatting makes another block like it."""
    if not source.alone or source.paragraph is None or source.block.cell:
        return False
    return source.block.kind is not BlockKind.ITEM or bool(source.paragraph.depth)


def _table(columns: int) -> Element:
    borders = (element(side, val="single", sz=4, space=0, color="auto") for side in _BORDERS)
    properties = element(
        "tblPr", element("tblW", w=5000, type="pct"), element("tblBorders", *borders)
    )
    grid = (element("gridCol", w=_TABLE_WIDTH // columns) for _ in range(columns))
    return element("tbl", properties, element("tblGrid", *grid))


class SharedLines:
    """One paragraph that holds many lines, which are kept, removed and added from the top down.

    `has_text` says that something has stayed or been added.
    """

    def __init__(self, paragraph: WordParagraph, revisions: Revisions) -> None:
        self.paragraph, self._revisions = paragraph, revisions
        self.has_text = False
        self._offset = 0
        self._at_line_start = True

    def keep(self, words: Span) -> None:
        self._offset, self._at_line_start = self._line_around(words).end, False
        self.has_text = True

    def remove(self, words: Span) -> None:
        """With the fewer of the breaks above and below, so that paragraphs stay apart."""
        text, (start, end) = self.paragraph.text, self._line_around(words)
        above, below = text[max(start - _WIDEST_GAP, 0) : start], text[end : end + _WIDEST_GAP]
        up, down = len(above) - len(above.rstrip("\n")), len(below) - len(below.lstrip("\n"))
        self._at_line_start = self._at_line_start or 0 < down < up
        gone = Span(start, end + down) if self._at_line_start else Span(start - up, end)
        self._revisions.delete(self.paragraph, gone)
        self._offset = gone.end

    def add(self, line: Sequence[Block], previous: Block | None) -> None:
        first = line[0]
        new: list[Stretch] = [(first.marker(indented=True), False)]
        for index, (_, cell) in enumerate(groupby(line, lambda block: block.cell)):
            for place, block in enumerate(cell):
                new += [(" " if place else "\t" if index else "", False)]
                is_heading = block.kind is BlockKind.HEADING
                new += [(block.text, True)] if is_heading else stretches(block)
        listed = first.kind in (BlockKind.ITEM, BlockKind.CELL)
        if self._at_line_start:
            new.append(("\n" if listed else "\n\n", False))
        else:
            close = listed and previous and previous.kind is first.kind
            new.insert(0, ("\n" if close else "\n\n", False))
        self._revisions.insert(self.paragraph, self._offset, new)
        self.has_text = True

    def _line_around(self, words: Span) -> Span:
        text = self.paragraph.text
        end = text.find("\n", words.end)
        return Span(text.rfind("\n", 0, words.start) + 1, len(text) if end < 0 else end)
