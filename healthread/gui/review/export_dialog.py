"""File > Export: one document's report, as PDF, a web page or a Word file for its author."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QDialog, QGridLayout, QRadioButton, QWidget

from healthread.analysis.analyzer import analyze_document
from healthread.analysis.findings import FindingKind
from healthread.analysis.options import Options
from healthread.documents.document import Document, FileType
from healthread.documents.guarded import GuardedReader
from healthread.documents.reading import load_bytes
from healthread.documents.source import Source
from healthread.gui import dialogs
from healthread.gui.document.open_document import OpenDocument
from healthread.gui.jobs import Job, Runner
from healthread.gui.session import Session
from healthread.gui.widgets import STRETCH, button, column, label, panel, row
from healthread.library.disk_changes import leave_out_report
from healthread.library.reviews import Review, text_version
from healthread.reports.document.report_content import DocumentReport, EarlierVersion
from healthread.reports.document.report_file import REPORT_FORMATS, refuse_to_overwrite, save_report
from healthread.reports.finding_text import KIND_NAMES
from healthread.reports.offscreen import ensure_application
from healthread.storage.errors import HealthreadError

_CHOICES = {
    ".pdf": ("&PDF report", "To print, or to send to a committee."),
    ".html": ("Web pa&ge", "The same report, as one file that opens in any browser."),
    ".docx": ("&Word file for the author", "The old text beside the new, with comments."),
}
_TRACKED = "A copy of the Word file, with your edits as tracked changes, and comments."
_INDENT = 26


class ExportDialog(QDialog):
    """A dialog that asks for the kind of report, and for what goes into it."""

    def __init__(self, parent: QWidget, *, from_word: bool, edited: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export a report")
        self.formats = {suffix: QRadioButton(name) for suffix, (name, _) in _CHOICES.items()}
        self.compare = QCheckBox("Include &before and after")
        self.compare.setChecked(edited)
        self.comments = {kind: QCheckBox(name) for kind, name in KIND_NAMES.items()}
        self._edited = edited
        self._comment_panel = self._make_comment_panel()
        self.export_button = button("Export…", self.accept, "primary")
        self.export_button.setDefault(True)
        layout = column(label("Export a report", "heading"), spacing=10, margin=20)
        group = QButtonGroup(self)
        for suffix, choice in self.formats.items():
            detail = _TRACKED if from_word and suffix == ".docx" else _CHOICES[suffix][1]
            choice.setAccessibleDescription(detail)
            group.addButton(choice)
            note = label(detail, "muted")
            note.setIndent(_INDENT)
            layout.addLayout(column(choice, note, spacing=0))
        layout.addWidget(self._comment_panel)
        layout.addWidget(self.compare)
        layout.addLayout(row(STRETCH, self.export_button, button("Cancel", self.reject)))
        self.setLayout(layout)
        group.buttonToggled.connect(self._follow_format)
        self.formats[".pdf"].setChecked(True)
        self.formats[".pdf"].setFocus()

    @property
    def suffix(self) -> str:
        return next(suffix for suffix, choice in self.formats.items() if choice.isChecked())

    @property
    def compares(self) -> bool:
        """A Word file always shows the edits, since that is what it is for."""
        return self._edited and (self.compare.isChecked() or self.suffix == ".docx")

    @property
    def comment_kinds(self) -> list[FindingKind]:
        return [kind for kind, box in self.comments.items() if box.isChecked()]

    def _make_comment_panel(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(_INDENT, 0, 0, 0)
        grid.addWidget(label("Add a comment for each:"), 0, 0, 1, 3)
        for index, box in enumerate(self.comments.values()):
            box.setChecked(True)
            grid.addWidget(box, 1 + index // 3, index % 3)
        return panel(grid)

    def _follow_format(self) -> None:
        is_word = self.formats[".docx"].isChecked()
        self._comment_panel.setEnabled(is_word)
        self.compare.setEnabled(self._edited and not is_word)


def export_report(
    parent: QWidget, session: Session, document: OpenDocument, runner: Runner
) -> None:
    """Ask what to save and where, and start saving it. The runner's result is the path."""
    origin, opened = document.original.source, document.original.document
    word_file = origin.path if opened.file_type is FileType.DOCX else None
    edited = document.differs_from_original
    dialog = ExportDialog(parent, from_word=word_file is not None, edited=edited)
    if not dialogs.run_dialog(dialog):
        return
    suffix, compares, kinds = dialog.suffix, dialog.compares, dialog.comment_kinds
    source = document.source.path
    name = f"{source.stem if source else 'Handout'} {'review' if suffix == '.docx' else 'report'}"
    formats = {suffix: REPORT_FORMATS[suffix]}
    if path := dialogs.choose_target(parent, session.settings, "Export", name + suffix, formats):
        ensure_application()
        renamed = origin != document.source and not origin.is_unsaved
        task = _Export(
            path,
            document.name,
            document.current(),
            opened if compares else None,
            origin.name if renamed else "the text as it was opened",
            word_file if suffix == ".docx" else None,
            (document.source, origin),
            session.options,
            document.review.value,
            kinds,
            session.notice.emit,
        )
        runner.start(task.run)


@dataclass(frozen=True)
class _Export:
    """Everything that the work needs, taken from the window before it starts."""

    path: Path
    name: str
    current: Document
    before: Document | None
    before_name: str
    word_original: Path | None
    sources: tuple[Source, ...]
    options: Options
    review: Review
    comments: Collection[FindingKind]
    notify: Callable[[str], None]

    def run(self, job: Job) -> Path:
        job.report(0, 0, f"Writing {self.path.name}…")
        refuse_to_overwrite(self.path, self.sources)
        before = None
        if self.before:
            before = EarlierVersion(self.before_name, analyze_document(self.before, self.options))
        report = DocumentReport(
            self.name, analyze_document(self.current, self.options), before, self.review
        )
        original = self._original_as_opened()
        job.check()
        save_report(self.path, report, original, self.comments)
        leave_out_report(self.path)
        if self.word_original and original is None:
            self.notify(
                f"{self.word_original.name} was changed or moved after you opened it, so "
                f"{self.path.name} has the old text beside the new, in place of tracked changes."
            )
        return self.path

    def _original_as_opened(self) -> bytes | None:
        """None if it is gone or has other words now: marking it would undo someone's edits."""
        if self.word_original is None:
            return None
        try:
            with GuardedReader() as reader:
                blocks = reader.read(Source.given(self.word_original)).blocks
            same = text_version(blocks) == text_version((self.before or self.current).blocks)
            return load_bytes(self.word_original) if same else None
        except HealthreadError:
            return None
