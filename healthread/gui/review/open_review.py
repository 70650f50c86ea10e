"""The review of the document in the editor, saved at every change."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from healthread.documents.source import Source
from healthread.gui.write.open_document import OpenDocument
from healthread.library.reviews import (
    Review,
    carry_review,
    change_review,
    delete_review,
    load_review,
    review_path,
    source_of_unsaved,
)
from healthread.storage.errors import HealthreadError
from healthread.storage.json_store import set_aside

Change = Callable[[Review], Review]
_TYPED = source_of_unsaved(())


class OpenReview(QObject):
    changed = Signal()
    trouble = Signal(str)

    def __init__(self, parent: QObject, document: OpenDocument) -> None:
        super().__init__(parent)
        self._document = document
        self._source = ""
        self._waiting: list[Change] = []
        self._failing = False
        self.review = Review()
        document.replaced.connect(self._load)
        document.changed.connect(self._follow)
        self._load()

    def change(self, change: Change) -> None:
        """A change that cannot be saved stays on screen, and is saved with the next one."""
        self._waiting.append(change)
        try:
            self.review = change_review(self._source, self._apply_waiting)
            self._waiting, self._failing = [], False
        except HealthreadError as error:
            self.review = change(self.review)
            self._report(error)
        self.changed.emit()

    def leave(self) -> None:
        """A typed text that was never saved cannot be opened again, so its review ends with it."""
        if self._source.startswith(_TYPED) and self.review != Review():
            delete_review(self._source)

    def _apply_waiting(self, review: Review) -> Review:
        for change in self._waiting:
            review = change(review)
        return review

    def _report(self, error: HealthreadError) -> None:
        if not self._failing:
            self.trouble.emit(f"Your answers will last only while this text is open. {error}")
        self._failing = True

    def _current_source(self) -> str:
        document = self._document
        if document.source or document.opened.blocks:
            return document.source or source_of_unsaved(document.opened.blocks)
        return _TYPED + document.key

    def _load(self) -> None:
        self.leave()
        self._source, self._waiting, self._failing = self._current_source(), [], False
        try:
            self.review = load_review(self._source)
        except HealthreadError:
            self.review = Review()
            kept = set_aside(review_path(self._source))
            self.trouble.emit(f"The saved review could not be read, so it starts empty. {kept}")
        self.changed.emit()

    def _follow(self) -> None:
        """The text may have been saved under a new name."""
        target = self._current_source()
        if target == self._source:
            return
        if not self._document.source or self.review == Review():
            self._load()
            return
        source, self._source = self._source, target
        try:
            carry_review(source, target)
            if Source.stored(source).is_unsaved:
                delete_review(source)
        except HealthreadError:
            review = self.review
            self._waiting = [lambda _: review]
        self.change(lambda review: review)
