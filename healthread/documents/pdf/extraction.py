"""What PDFium says is drawn on a page: its words in each direction, rules, bullets and pictures."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_letters
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from healthread.documents import symbols
from healthread.documents.pdf.page_parts import Box, Drawing, DrawnWord, Rule

SLANTED = -1
UNKNOWN = "\ufffd"
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|[-,](?:bd|blk|hv)|-medi(?:ital)?$", re.IGNORECASE)
_LINE_END_HYPHENS = (0x02, 0xFFFE)
_WORD_GAP = 0.17  # Of the type size, as are all fractions in this package.
_HAIRLINE = 3.0
_LARGEST_MARK = 26.0
_MOST_SEGMENTS = 600  # A path with more is artwork, not a table's borders.
_RECTANGLE_SEGMENTS = 7
_MOST_OBJECTS = 20_000
_DEEPEST_FORM = 8


class Frame(NamedTuple):
    """The visible part of a page, turned by quarters until one direction of text is upright."""

    crop: tuple[float, float, float, float]
    quarter: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        if self.quarter == 1:
            return y - bottom, x - left
        if self.quarter == 2:
            return right - x, y - bottom
        return (top - y, right - x) if self.quarter == 3 else (x - left, top - y)

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, bottom), self.point(right, top)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


class _Style(NamedTuple):
    """The type that a letter is set in. `font` is given only for a symbol font."""

    font: str
    size: float
    bold: bool
    frame: Frame
    invisible: bool


@dataclass
class Letters:
    """Words by quarter turn. Invisible letters are what text recognition lays over a scan."""

    words: defaultdict[int, list[DrawnWord]] = field(default_factory=lambda: defaultdict(list))
    invisible: int = 0

    def count(self, quarter: int) -> int:
        return sum(len(word.text) for word in self.words[quarter])


def read_letters(text: pdfium.PdfTextPage, crop: tuple[float, float, float, float]) -> Letters:
    letters = Letters()
    styles: dict[bytes, _Style] = {}
    handle, rect = text.raw, raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    word: DrawnWord | None = None
    word_style, spaced = None, False
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in (9, 10, 13, 32, 160):
            spaced = spaced or not raw.FPDFText_IsGenerated(handle, index)
            continue
        key = bytes(raw.FPDFText_GetTextObject(handle, index))
        if (style := styles.get(key)) is None:
            style = styles[key] = _style(handle, index, crop)
        raw.FPDFText_GetLooseCharBox(handle, index, rect)
        if not _on_page(rect, crop) or style.size < 1:
            continue
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        left, baseline = style.frame.point(x.value, y.value)
        right = style.frame.box(rect.left, rect.bottom, rect.right, rect.top).right
        character = chr(code) if 32 < code < 127 else _unusual(code, style.font)
        if style.font and character != " ":
            character = _in_symbol_font(character, style.font)
        letters.invisible += style.invisible
        if character == " ":
            spaced = True
        elif word and not spaced and style == word_style and _touches(word, left, baseline):
            word.text += character
            word.right = max(word.right, right)
        elif character:
            word = DrawnWord(
                character, left, right, baseline, style.size, style.bold, spaced, index
            )
            letters.words[style.frame.quarter].append(word)
            word_style, spaced = style, False
    return letters


def _on_page(rect: Any, crop: tuple[float, float, float, float]) -> bool:
    left, bottom, right, top = crop
    return bool(rect.right > left and rect.left < right and rect.top > bottom and rect.bottom < top)


def _touches(word: DrawnWord, left: float, baseline: float) -> bool:
    return (
        abs(baseline - word.baseline) < 0.1 * word.size
        and word.left - 0.1 <= left < word.right + _WORD_GAP * word.size
    )


def _style(handle: Any, index: int, crop: tuple[float, float, float, float]) -> _Style:
    name, matrix = ctypes.create_string_buffer(256), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), ctypes.c_int())
    raw.FPDFText_GetMatrix(handle, index, matrix)
    font = name.value.decode("latin-1")
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * scale
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    if not math.isfinite(size + turns):
        size = turns = 0
    bold = (
        bool(_BOLD_NAME.search(font))
        or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        # Many writers give every font a made-up weight, so a name that says otherwise wins.
        or (
            not re.search("regular|roman|light|book", font, re.IGNORECASE) and _heavy(handle, index)
        )
    )
    return _Style(
        font if symbols.is_symbol_font(font) else "",
        round(size, 1),
        bold,
        Frame(crop, round(turns) % 4 if abs(turns - round(turns)) < 0.17 else SLANTED),
        mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
    )


def _heavy(handle: Any, index: int) -> bool:
    return raw.FPDFText_GetFontWeight(handle, index) in (600, 700, 800, 900)


def _unusual(code: int, font: str) -> str:
    """A character outside ASCII: a space, nothing, or what it stands for."""
    if code in _LINE_END_HYPHENS:
        return "-"
    if code > 0x10FFFF or code < 32 or 0x7F <= code < 0xA0:
        return symbols.BULLET if font else UNKNOWN
    character = chr(code)
    if character.isspace():
        return " "
    if "\ufb00" <= character <= "\ufb06":
        return unicodedata.normalize("NFKC", character)
    if symbols.is_private(character) and not font:
        return UNKNOWN
    return "" if character in "\u200b\ufeff\uffff" else character


def _in_symbol_font(character: str, font: str) -> str:
    # The Symbol font has no Latin letters. Its other characters may be translated already.
    if len(character) != 1:
        return character
    if character in ascii_letters or symbols.is_private(character) or symbols.is_picture_font(font):
        return symbols.symbol(character, font)
    return character


def read_drawing(page: pdfium.PdfPage, frame: Frame) -> Drawing:
    drawing = Drawing()
    count = min(raw.FPDFPage_CountObjects(page), _MOST_OBJECTS)
    for index in range(count):
        _add(drawing, raw.FPDFPage_GetObject(page, index), pdfium.PdfMatrix(), frame, 0)
    drawing.horizontals = _joined(drawing.horizontals)
    drawing.verticals = _joined(drawing.verticals)
    return drawing


def _add(drawing: Drawing, item: Any, outer: pdfium.PdfMatrix, frame: Frame, depth: int) -> None:
    kind = raw.FPDFPageObj_GetType(item)
    if kind == raw.FPDF_PAGEOBJ_TEXT or drawing.shapes > _MOST_OBJECTS:
        return
    drawing.shapes += 1
    if kind == raw.FPDF_PAGEOBJ_FORM:
        inner = _matrix(item).multiply(outer)
        for index in range(raw.FPDFFormObj_CountObjects(item) if depth < _DEEPEST_FORM else 0):
            _add(drawing, raw.FPDFFormObj_GetObject(item, index), inner, frame, depth + 1)
        return
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *edges)
    box = frame.box(*outer.on_rect(*(edge.value for edge in edges)))
    if not math.isfinite(sum(box)):
        return
    if (
        max(box.width, box.height) <= _LARGEST_MARK
        and 0.6 * box.width < box.height < box.width / 0.6
    ):
        drawing.marks.append(box)
    elif kind == raw.FPDF_PAGEOBJ_IMAGE and min(box.width, box.height) > _HAIRLINE:
        drawing.pictures.append(box)
    elif kind == raw.FPDF_PAGEOBJ_PATH and min(box.width, box.height) > _HAIRLINE:
        # The sides of a shaded cell are no borders, though its top and bottom do part rows.
        bordered = _is_outlined(item) or raw.FPDFPath_CountSegments(item) > _RECTANGLE_SEGMENTS
        for side in _straight_sides(item, _matrix(item).multiply(outer), frame):
            if bordered or side.width > side.height:
                _add_rule(drawing, side)
    else:
        _add_rule(drawing, box)


def _is_outlined(path: Any) -> bool:
    outlined = ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, ctypes.c_int(), outlined)
    return bool(outlined.value)


def _matrix(item: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _straight_sides(path: Any, matrix: pdfium.PdfMatrix, frame: Frame) -> Iterator[Box]:
    count = raw.FPDFPath_CountSegments(path)
    x, y = ctypes.c_float(), ctypes.c_float()
    last = (0.0, 0.0)
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            yield frame.box(*last, *point)
        last = point


def _add_rule(drawing: Drawing, box: Box) -> None:
    if box.height <= _HAIRLINE < box.width < math.inf:
        drawing.horizontals.append(Rule((box.top + box.bottom) / 2, box.left, box.right))
    elif box.width <= _HAIRLINE < box.height < math.inf:
        drawing.verticals.append(Rule((box.left + box.right) / 2, box.top, box.bottom))


def _joined(pieces: list[Rule]) -> list[Rule]:
    """Borders are drawn a cell at a time. Join them into whole lines, sorted by position."""
    rules: list[Rule] = []
    for at, in_line in groupby(sorted(pieces), key=lambda piece: round(piece.at)):
        first = len(rules)
        for piece in sorted(in_line, key=lambda piece: piece.start):
            if len(rules) > first and piece.start <= rules[-1].end + _HAIRLINE:
                rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
            else:
                rules.append(Rule(at, piece.start, piece.end))
    return rules
