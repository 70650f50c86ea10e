"""Adding and removing lines where one paragraph holds many, with line breaks and typed bullets."""

from collections.abc import Sequence
from itertools import groupby

from healthread.documents.layout import stretches
from healthread.documents.word.content import WordParagraph
from healthread.documents.word.revisions import Revisions, Stretch
from healthread.text.blocks import Block, BlockKind, Span

_WIDEST_GAP = 9


class SharedLines:
    """Walks down one such paragraph. `has_text` says that something has stayed or been added."""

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
