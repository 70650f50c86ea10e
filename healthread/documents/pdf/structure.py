"""Paragraphs into blocks: which are headings, how deep list items are, and what is bold."""

import re
from collections.abc import Sequence
from dataclasses import replace

from healthread.documents.pdf.paragraphs import Paragraph, Typography
from healthread.documents.safety import phone_numbers
from healthread.languages import DEFAULT_LANGUAGE
from healthread.text.blocks import Block, BlockKind, Span
from healthread.text.line_ends import has_address, join_lines, starts_small
from healthread.text.list_markers import read_marker

_LONGEST_HEADING = 22
_LONGEST_BOLD_HEADING = 15
_DEEPEST = 6


def to_blocks(paragraphs: Sequence[Paragraph], typography: Typography) -> list[Block]:
    texts = [_joined(paragraph, typography) for paragraph in paragraphs]
    ranks = [
        _heading_rank(paragraph, text, typography)
        for paragraph, (text, _) in zip(paragraphs, texts, strict=True)
    ]
    _rank_plain_title(ranks, paragraphs, texts)
    levels = sorted({rank for rank in ranks if rank}, reverse=True)
    depths = _Depths()
    blocks = []
    for paragraph, (text, bold), rank in zip(paragraphs, texts, ranks, strict=True):
        marker = paragraph.lines[0].marker if text else None
        block, number = Block(text, bold=bold), marker.number if marker else None
        if marker and marker.stays_in_text:
            block = block.prefixed(marker.typed)
        if paragraph.cell:
            blocks.append(replace(block.numbered(number), kind=BlockKind.CELL, cell=paragraph.cell))
        elif rank:
            lead = marker.typed if marker and number is not None else ""
            level = min(levels.index(rank) + 1, _DEEPEST)
            blocks.append(Block(lead + text, BlockKind.HEADING, level))
            depths = _Depths()
        elif marker or ((letter := read_marker(text)) and letter.is_letter):
            depth = depths.of(paragraph)
            blocks.append(replace(block, kind=BlockKind.ITEM, level=depth, number=number))
        else:
            blocks.append(block)
            depths.interrupt(paragraph)
    return blocks


def _joined(paragraph: Paragraph, typography: Typography) -> tuple[str, tuple[Span, ...]]:
    if not paragraph.lines:
        return "", ()  # An empty cell keeps its neighbours under their headings.
    texts, flags = [paragraph.lines[0].text], bytearray(paragraph.lines[0].bold)
    for line in paragraph.lines[1:]:
        cut, space = join_lines(texts[-1], line.text, DEFAULT_LANGUAGE, typography.spellings)
        if cut:
            texts[-1] = texts[-1][:-cut]
            del flags[-cut:]
        texts.append(space + line.text)
        flags += line.bold[:1] * len(space) + line.bold
    text = "".join(texts)
    spans = (Span(*found.span()) for found in re.finditer(b"\x01+", flags))
    return text, tuple(Span(start + (text[start] == " "), end) for start, end in spans)


def _rank_plain_title(
    ranks: list[int], paragraphs: Sequence[Paragraph], texts: Sequence[tuple[str, object]]
) -> None:
    """A short opening line that no heading outsizes is the title, even in ordinary type."""
    if len(paragraphs) < 3 or ranks[0] or paragraphs[0].cell or not any(ranks):
        return
    (first, *_), text = paragraphs[0].lines, texts[0][0]
    fit = 2 <= first.word_count <= 12 and first.text == text and not first.marker
    if fit and text[0].isupper() and text[-1].isalnum() and first.size > max(ranks):
        ranks[0] = max(ranks) + 1


def _heading_rank(paragraph: Paragraph, text: str, typography: Typography) -> int:
    """A number that grows with a heading's prominence, or 0 for any other paragraph."""
    words = text.count(" ") + 1
    if paragraph.cell or words > _LONGEST_HEADING or sum(map(str.isalpha, text[:80])) < 2:
        return 0
    first = paragraph.lines[0]
    scale = first.size / typography.largest_body_size
    if first.marker and (first.marker.number is None or scale < 1.15):
        return 0
    if phone_numbers(text) or has_address(text):
        return 0
    if starts_small(text) or (text.endswith((".", ",")) and scale < 1.5):
        return 0
    stressed = DEFAULT_LANGUAGE.pattern("orders.stressed_opening").match(text)
    if words > 6 and scale < 1.15 and stressed and text[-1] not in ":?":
        return 0  # Bold for stress. As a heading, the formulas would skip it.
    bold = all(line.all_bold for line in paragraph.lines) and not typography.bold
    capitals = (
        text.isupper() and words > 1 and bool(re.search("[A-Z]{4}", text)) and text[-1] != "!"
    )
    short = (
        words <= _LONGEST_BOLD_HEADING or text[-1] == "?"
    ) and first.size > 0.8 * typography.size
    if scale >= 1.15 or (short and (bold or capitals)):
        return round(max(first.size, typography.size))
    return 0


class _Depths:
    """How deep each list item is, from how far its marker is indented."""

    def __init__(self) -> None:
        self._indents: list[float] = []
        self._column = 0
        self._margin = 0.0

    def of(self, item: Paragraph) -> int:
        line = item.lines[0]
        slack = 0.6 * line.size
        if item.column != self._column and not any(
            abs(indent - line.start) < slack for indent in self._indents
        ):
            # In another column, the same depths lie at the same distances from its margin.
            moved = [indent + item.margin - self._margin for indent in self._indents]
            self._indents = moved if moved and moved[0] < line.start + slack else []
            if not any(abs(indent - line.start) < slack for indent in self._indents):
                self._indents = []
        self._column, self._margin = item.column, item.margin
        self._indents = [indent for indent in self._indents if indent < line.start - slack]
        self._indents.append(line.start)
        return min(len(self._indents), _DEEPEST)

    def interrupt(self, paragraph: Paragraph) -> None:
        """A paragraph ends the lists that it is not indented under."""
        line = paragraph.lines[0]
        self._indents = [indent for indent in self._indents if indent < line.left - line.size / 2]
