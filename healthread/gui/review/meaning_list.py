"""The changes of meaning, each for the author to confirm or to go and mend."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from healthread.gui.review.markup import marked
from healthread.gui.review.open_review import OpenReview
from healthread.gui.widgets import (
    STRETCH,
    Card,
    button,
    column,
    empty_layout,
    label,
    panel,
    row,
    scrolling,
    set_tone,
)
from healthread.rewriting.meaning.changes import MeaningChange
from healthread.text.messages import plural

_AT_A_TIME = 20
_LIMITS = (
    "The program compares numbers, units, times, medicines, and words such as “not”, “if” and "
    "“before”. It can miss other changes, so read both texts too."
)


class MeaningList(QWidget):
    # One span of the later text, in a tuple.
    show_requested = Signal(object)

    def __init__(self, review: OpenReview) -> None:
        super().__init__()
        self._review = review
        self._changes: Sequence[MeaningChange] = ()
        self.boxes: list[QCheckBox] = []
        self.headline = label(role="heading", wrap=True)
        self._cards = column()
        self.more = button("Show more", self._add_cards)
        self.more.hide()
        cards = panel(column(self._cards, self.more, label(_LIMITS, "note", wrap=True), STRETCH))
        self.setLayout(column(self.headline, scrolling(cards)))

    def show_changes(self, changes: Sequence[MeaningChange]) -> None:
        """Those that still need confirming come first."""
        self._changes = sorted(changes, key=self._review.review.is_confirmed)
        self.boxes = []
        empty_layout(self._cards)
        self._add_cards()
        self._count()

    def _count(self) -> None:
        waiting = sum(not self._review.review.is_confirmed(each) for each in self._changes)
        if waiting:
            self.headline.setText(f"{plural(waiting, 'change')} of meaning to confirm")
        else:
            done = "Every change of meaning is confirmed"
            self.headline.setText(done if self._changes else "No change of meaning was found")
        set_tone(self.headline, "warning" if waiting else "good")

    def _add_cards(self) -> None:
        shown = len(self.boxes)
        for change in self._changes[shown : shown + _AT_A_TIME]:
            self._cards.addWidget(self._card(change))
        self.more.setVisible(len(self.boxes) < len(self._changes))

    def _card(self, change: MeaningChange) -> Card:
        card = Card()
        card.setAccessibleName(change.message)
        box = QCheckBox("I meant this")
        box.setAccessibleDescription(change.message)
        box.setChecked(self._review.review.is_confirmed(change))
        box.toggled.connect(partial(self._confirm, change))
        self.boxes.append(box)
        actions = row(box, STRETCH)
        if change.after:
            show = partial(self.show_requested.emit, (change.after.span,))
            actions.addWidget(button("Show in the text", show, "link"))
        card.body.setSpacing(6)
        card.body.addWidget(label(change.message, "strong", wrap=True))
        card.body.addLayout(_excerpts(change))
        card.body.addLayout(actions)
        return card

    def _confirm(self, change: MeaningChange, confirmed: bool) -> None:
        self._review.change(lambda old: old.with_confirmation(change, confirmed=confirmed))
        self._count()


def _excerpts(change: MeaningChange) -> QGridLayout:
    grid = QGridLayout()
    grid.setColumnStretch(1, 1)
    for line, (name, excerpt) in enumerate((("Before", change.before), ("After", change.after))):
        if excerpt:
            text = label(marked(excerpt.pieces(), old=line == 0), wrap=True)
            text.setTextFormat(Qt.TextFormat.RichText)
            grid.addWidget(label(name, "muted"), line, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(text, line, 1)
    return grid
