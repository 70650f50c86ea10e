"""The text of one line as it is gathered, with its bold and linked stretches."""

import re

from healthread.documents.html.tree import Node
from healthread.languages import DEFAULT_LANGUAGE
from healthread.text.blocks import Span
from healthread.text.line_ends import join_lines

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_SPACES = re.compile(r"\s+")
_BREAKING_SPACES = re.compile(r"[^\S\xa0\u202f]+")


class Runs:
    """`owner` is the innermost node that holds all of the text."""

    def __init__(self, *, keep_fixed_spaces: bool) -> None:
        self._spaces = _BREAKING_SPACES if keep_fixed_spaces else _SPACES
        self._pieces: list[str] = []
        self._length = 0
        self._space_due = False
        self._glued = False  # The next text goes on with a word that a line break split.
        self.bold: list[Span] = []
        self.linked = 0
        self.owner: Node | None = None

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def ending(self) -> str:
        return self._pieces[-1] if self._pieces else ""

    def add(self, text: str, parent: Node, *, bold: bool = False, linked: bool = False) -> None:
        text = self._spaces.sub(" ", _INVISIBLE.sub("", text))
        words = text.strip(" ")
        if not words or (not self._pieces and words.isspace()):
            self._space_due = self._space_due or bool(text)
            return
        gap = (
            " " if self._pieces and not self._glued and (self._space_due or text[0] == " ") else ""
        )
        self._space_due, self._glued = text[-1] == " ", False
        start = self._length + len(gap)
        if bold:
            joins = self.bold and self.bold[-1].end == self._length
            self.bold.append(Span(self.bold.pop().start if joins else start, start + len(words)))
        self._pieces.append(gap + words)
        self._length = start + len(words)
        self.linked += len(gap + words) if linked else 0
        self.owner = self.owner or parent

    def wrap(self, following: str) -> None:
        """Call at a line break that falls inside a sentence."""
        cut, space = join_lines(self.ending, following, DEFAULT_LANGUAGE)
        if cut:
            self._pieces[-1] = self._pieces[-1][:-cut]
            self._length -= cut
            ends = ((start, min(end, self._length)) for start, end in self.bold[-1:])
            self.bold[-1:] = [Span(start, end) for start, end in ends if start < end]
        self._space_due, self._glued = bool(space), not space

    def leave(self, node: Node) -> None:
        """Call when more text follows the end of `node`."""
        if self.owner and node.parent and self.owner.depth >= node.depth:
            self.owner = node.parent
