"""A Word file's paragraphs and tables as blocks, with tracked changes read as accepted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from healthread.documents import limits, symbols
from healthread.documents.document import Document, FileType, Note, Reason
from healthread.documents.limits import whole_number
from healthread.documents.word.package import MAX_DEPTH, Element, Package, W, damaged, value
from healthread.documents.word.style_sheet import Formatting, Numbering, Styles
from healthread.documents.word_processor import (
    CellTable,
    Paragraph,
    Part,
    plain_paragraph,
    to_document,
)
from healthread.storage.errors import HealthreadError

_ONLY_PICTURES = (
    "It holds only pictures, with no text that can be read. Open the document that they were "
    "made from, or run text recognition (OCR) on them first."
)
_EMBEDDED = Note(
    "embedded-text",
    "Part of this file is another document placed inside it, which was not checked. "
    "Open the file in Word and save it again to include that part.",
)
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_UNSEEN = {W + name for name in ("del", "moveFrom", "pPr", "sdtPr", "tblPr", "trPr", "tcPr")}
_UNSEEN.add(COMPATIBILITY + "Fallback")  # The same text box again, for older versions of Word.
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"}
_CHARACTERS[W + "noBreakHyphen"] = "-"
_WIDEST_TABLE = 63


def read_docx(data: bytes) -> Document:
    content = Content(Package(data))
    margins = content.headers, content.footers
    document = to_document(FileType.DOCX, content.body, margins, content.left_out)
    if not document.blocks and content.pictures:
        raise HealthreadError(_ONLY_PICTURES)
    notes = (_EMBEDDED,) if content.has_embedded_text else ()
    return replace(document, notes=notes, pictures=content.pictures)


class RunPiece(NamedTuple):
    """An element inside a run, and how many characters of its paragraph's text it gives."""

    element: Element
    length: int


@dataclass(eq=False)
class WordParagraph(Paragraph):
    """A paragraph that knows the XML it came from, so that edits can be marked there."""

    element: Element | None = None
    pieces: list[RunPiece] = field(default_factory=list)


class _Text:
    """One paragraph's text as it is gathered, and the text boxes that hang from it."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self.pieces: list[RunPiece] = []
        self.bold = bytearray()
        self.sizes: Counter[int] = Counter()
        self.hidden: list[str] = []
        self.boxes: list[Part] = []

    def add(self, element: Element, text: str, look: Formatting) -> None:
        if look.hidden:
            self.hidden.append(text)
            return
        if symbols.is_symbol_font(look.font) and element.tag == W + "t":
            text = "".join(symbols.symbol(character, look.font) for character in text)
        self.strings.append(symbols.raised(text) if look.raised else text)
        self.pieces.append(RunPiece(element, len(text)))
        self.bold += bytes([look.bold]) * len(text)
        self.sizes[look.size] += len(text)


class Content:
    """Everything that can be read in one file. `left_out` is by reason."""

    def __init__(self, package: Package) -> None:
        self.styles = Styles(package.first("styles"))
        self._numbering = Numbering(package.first("numbering"))
        self.left_out: dict[Reason, list[Part]] = {Reason.HIDDEN: [], Reason.CONTENTS: []}
        self.pictures = 0
        self.has_embedded_text = False
        self._characters = 0
        self._fields: list[bool] = []  # For each open field, whether its result has begun.
        body = package.part(package.main).find(W + "body")
        if body is None:
            raise damaged()
        self.body_element = body
        self.body = self._parts(body, 0)
        for name in package.related("diagramData"):
            self.body += _diagram_text(package.part(name))
        pictures = self.pictures
        self.body += self._notes(package, "footnote") + self._notes(package, "endnote")
        self.headers, self.footers = (
            [part for name in package.related(kind) for part in self._parts(package.part(name), 0)]
            for kind in ("header", "footer")
        )
        self.pictures = pictures  # A letterhead's logo illustrates nothing.

    def _notes(self, package: Package, kind: str) -> list[Part]:
        root = package.first(kind + "s")
        if root is None:
            return []
        cited = {
            reference.get(W + "id")
            for reference in self.body_element.iter(f"{W}{kind}Reference")
            if next(reference.iterancestors(W + "del", W + "moveFrom"), None) is None
        }
        return [
            part for note in root if note.get(W + "id") in cited for part in self._parts(note, 0)
        ]

    def _parts(self, container: Element, depth: int) -> list[Part]:
        parts: list[Part] = []
        text = _Text()
        children = list(_inside(container, ("p", "tbl", "altChunk"), depth))
        for index, (child, level) in enumerate(children, 1):
            if child.tag == W + "tbl":
                parts.append(self._table(child, level))
            elif child.tag == W + "altChunk":
                self.has_embedded_text = True
            else:
                look = self.styles.of_paragraph(child.find(W + "pPr"))
                self._gather(child, look, text, level)
                joins = index < len(children) and children[index][0].tag == W + "p"
                if not (joins and _is_deleted(child.find(f"{W}pPr/{W}rPr"))):
                    parts += self._finish(child, look, text)
                    text = _Text()
        return parts

    def _finish(self, element: Element, look: Formatting, text: _Text) -> list[Part]:
        if hidden := "".join(text.hidden):
            self.left_out[Reason.HIDDEN].append(plain_paragraph(hidden))
        paragraph = WordParagraph(
            "".join(text.strings),
            bytes(text.bold),
            max(text.sizes, key=text.sizes.__getitem__, default=0) / 2,
            look.heading,
            *self._numbering.next(look),
            element,
            text.pieces,
        )
        self._characters += len(paragraph.text) - paragraph.text.count(" ")
        if self._characters > 2 * limits.MAX_CHARACTERS:
            limits.check_words(self._characters)
        if look.style.startswith("toc ") and look.style[4:].isdigit():
            self.left_out[Reason.CONTENTS].append(paragraph)
            return text.boxes
        return [paragraph, *text.boxes]

    def _table(self, element: Element, depth: int) -> CellTable:
        table = CellTable()
        for row, row_depth in _inside(element, ("tr",), depth):
            properties = row.find(W + "trPr")
            if _is_deleted(properties):
                continue
            cells = _blanks(whole_number(value(properties, "gridBefore")))
            for cell, cell_depth in _inside(row, ("tc",), row_depth):
                span = whole_number(value(cell.find(W + "tcPr"), "gridSpan"), 1)
                cells += [self._parts(cell, cell_depth), *_blanks(span - 1)]
            table.rows.append(cells)
        return table

    def _gather(self, paragraph: Element, look: Formatting, text: _Text, depth: int) -> None:
        for run, level in _inside(paragraph, ("r",), depth):
            style = self.styles.of_run(look, run.find(W + "rPr"))
            if run.tag == MATH + "r":
                style = _begin_part_of_equation(run, style, text)
            for child in run:
                tag = str(child.tag)
                if tag == W + "fldChar":
                    self._follow_field(child.get(W + "fldCharType"))
                elif self._fields and not self._fields[-1]:
                    continue
                elif tag.endswith("}t"):
                    text.add(child, (child.text or "").replace("\n", " ").replace("\r", " "), style)
                elif tag in _CHARACTERS:
                    text.add(child, _CHARACTERS[tag], style)
                elif tag == W + "sym":
                    text.add(child, _symbol(child), style)
                elif tag != W + "rPr" and len(child):
                    self._drawing(child, text, level)
        if self._fields and not self._fields[-1]:
            self._fields.clear()  # A field that is never closed must not hide the rest.

    def _follow_field(self, stage: str | None) -> None:
        if stage == "begin":
            self._fields.append(False)
        elif self._fields and stage == "separate":
            self._fields[-1] = True
        elif self._fields:
            self._fields.pop()

    def _drawing(self, element: Element, text: _Text, depth: int) -> None:
        for found, level in _inside(element, ("txbxContent", "blip", "imagedata", "chart"), depth):
            if found.tag == W + "txbxContent":
                text.boxes += self._parts(found, level)
            else:
                self.pictures += 1


def _inside(parent: Element, names: tuple[str, ...], depth: int) -> Iterator[tuple[Element, int]]:
    """The nearest descendants with these names, through links, insertions and other wrappers."""
    limits.check_nesting(depth, MAX_DEPTH)
    for child in parent:
        tag = str(child.tag)
        if tag.rpartition("}")[2] in names:
            yield child, depth + 1
        elif tag not in _UNSEEN and len(child):
            yield from _inside(child, names, depth + 1)


def _begin_part_of_equation(run: Element, look: Formatting, text: _Text) -> Formatting:
    """Read as bare runs, one and a half tablets would be "112 tablets"."""
    part = next(run.iterancestors(MATH + "num", MATH + "den", MATH + "sup"), None)
    if part is None:
        return look
    if next(part.iter(MATH + "r")) is run and part.tag != MATH + "sup":
        text.add(run, "/" if part.tag == MATH + "den" else " ", look)
    return replace(look, raised=part.tag == MATH + "sup")


def _is_deleted(properties: Element | None) -> bool:
    return value(properties, "del") is not None or value(properties, "moveFrom") is not None


def _blanks(count: int) -> list[list[Part]]:
    return [[] for _ in range(min(count, _WIDEST_TABLE))]


def _symbol(element: Element) -> str:
    try:
        return symbols.symbol(
            chr(int(element.get(W + "char", ""), 16)), element.get(W + "font", "")
        )
    except (ValueError, OverflowError):
        return symbols.BULLET


def _diagram_text(root: Element) -> list[Part]:
    """The words in a SmartArt diagram."""
    lines = ("".join(t.text or "" for t in line.iter("{*}t")) for line in root.iter("{*}p"))
    return [plain_paragraph(line) for line in lines]
