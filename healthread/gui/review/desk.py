"""All that the Write tab needs for reviewing: the checklist, and the guard on meaning."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from healthread.analysis.result import Analysis
from healthread.gui.jobs import Runner
from healthread.gui.review.checklist import ChecklistPanel
from healthread.gui.review.comparison import ComparisonDialog
from healthread.gui.review.open_review import OpenReview
from healthread.gui.review.original import show_original
from healthread.gui.session import Session
from healthread.gui.widgets import Banner
from healthread.gui.write.open_document import OpenDocument
from healthread.library.reviews import Review
from healthread.rewriting.meaning.changes import MeaningChange
from healthread.rewriting.meaning.guard import meaning_changes
from healthread.text.messages import plural

_LISTED_IN_BANNER = 3


class ReviewDesk(QObject):
    """The tab places `checklist` and `banner`."""

    # Spans in the text.
    show_requested = Signal(object)

    def __init__(self, parent: QWidget, session: Session, document: OpenDocument) -> None:
        super().__init__(parent)
        self._window, self._session, self._document = parent, session, document
        self._review = OpenReview(self, document)
        self._review.trouble.connect(session.notice)
        self.checklist = ChecklistPanel(self._review, document)
        self.checklist.show_requested.connect(self.show_requested)
        self.checklist.original_requested.connect(self._show_original)
        self.banner = Banner()
        self.runner = Runner(self)
        self.runner.succeeded.connect(self._take_changes)
        self.runner.failed.connect(session.notice)
        document.replaced.connect(self._forget_changes)

    @property
    def review(self) -> Review:
        return self._review.review

    def show_analysis(self, analysis: Analysis) -> None:
        self.checklist.show_analysis(analysis)

    def check_meaning(self) -> None:
        """List what changed in meaning since the text was opened. It holds nothing up."""
        opened, current = self._document.opened.blocks, self._document.current().blocks
        self.runner.start(lambda _job: meaning_changes(opened, current) if opened else [])

    def compare(self) -> ComparisonDialog:
        dialog = self._dialog()
        dialog.compare_with_opened()
        dialog.open()
        return dialog

    def compare_with_file(self) -> None:
        dialog = self._dialog()
        dialog.open()
        if not dialog.choose_file():
            dialog.reject()

    def shut_down(self) -> None:
        self._review.leave()
        self.runner.shut_down()
        self.checklist.runner.shut_down()

    def _dialog(self) -> ComparisonDialog:
        dialog = ComparisonDialog(self._window, self._session, self._document, self._review)
        dialog.show_requested.connect(self.show_requested)
        dialog.finished.connect(dialog.deleteLater)
        if not self.banner.isHidden():
            dialog.finished.connect(self.check_meaning)
        return dialog

    def _forget_changes(self) -> None:
        self.runner.cancel()
        self.banner.say("")

    def _take_changes(self, changes: list[MeaningChange]) -> None:
        waiting = [each.message for each in changes if not self.review.is_confirmed(each)]
        lines = [f"• {message}" for message in waiting[:_LISTED_IN_BANNER]]
        if rest := len(waiting) - len(lines):
            lines.append(f"and {rest:,} more")
        if lines:
            lines.insert(0, f"Please confirm {plural(len(waiting), 'change')} of meaning:")
        self.banner.say("\n".join(lines), "warning", ("Review", self.compare))

    def _show_original(self) -> None:
        document = self._document
        show_original(document.editor, document.origin, document.opened.file_type)
