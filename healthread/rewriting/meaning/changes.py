"""What the meaning guard reports."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from healthread.text.blocks import Span


class ChangeKind(StrEnum):
    SWAPPED = "swapped"
    CHANGED = "changed"
    LOST = "lost"
    ADDED = "added"
    MOVED = "moved"


class Excerpt(NamedTuple):
    """A passage of one version. `start` is its offset there, and `marks` count from `start`."""

    start: int
    text: str
    marks: tuple[Span, ...] = ()

    @property
    def span(self) -> Span:
        """Where to look in the whole text: the first mark, or else the passage."""
        return (self.marks[0] if self.marks else Span(0, len(self.text))).shifted(self.start)

    def pieces(self) -> list[tuple[str, bool]]:
        return split_at_marks(self.text, self.marks)


class MeaningChange(NamedTuple):
    """`topic` is one of amount, time, drug, negation, condition and opposite."""

    kind: ChangeKind
    topic: str
    message: str
    before: Excerpt | None
    after: Excerpt | None

    @property
    def identity(self) -> tuple[str, ...]:
        """The same while other parts of the text are edited, so that a confirmation can last."""
        return (self.message, *(side.text if side else "" for side in (self.before, self.after)))


def split_at_marks(text: str, marks: Iterable[Span]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is marked. `marks` are in order."""
    pieces = []
    done = 0
    for start, end in marks:
        pieces += [(text[done:start], False), (text[max(done, start) : end], True)]
        done = max(done, end)
    return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]
