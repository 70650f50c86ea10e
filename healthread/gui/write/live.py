"""Analysis that follows the typing, on a background thread."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QTimer, Signal

from healthread.analysis.analyzer import Analyzer, analyze_document
from healthread.analysis.findings import Finding, FindingKind
from healthread.analysis.options import Options
from healthread.analysis.priorities import Fix, fix_first, group_findings
from healthread.analysis.result import Analysis
from healthread.documents.document import Document
from healthread.gui.editor.marked_view import Place
from healthread.gui.editor.marks import Marks
from healthread.gui.editor.mirror import Snapshot
from healthread.gui.jobs import Runner
from healthread.gui.session import Session
from healthread.gui.write.marking import marks_for, place_of
from healthread.gui.write.open_document import OpenDocument
from healthread.rewriting.fixes import sentence_at

PAUSE_MS = 90
_CONTEXT = 40

Dismissal = tuple[FindingKind, str, str]


def dismissal(analysis: Analysis, finding: Finding) -> Dismissal:
    """A finding that was let stand stays quiet until the words around it change."""
    sentence = sentence_at(analysis, finding.start)
    start = max(sentence.start, finding.start - _CONTEXT)
    end = min(sentence.end, finding.end + _CONTEXT)
    return finding.kind, analysis.text[finding.start : finding.end], analysis.text[start:end]


@dataclass(frozen=True)
class Result:
    """An analysis, with all that the window shows worked out.

    `findings` leaves out the quiet ones. `at_opening` is None while the text is as it was opened.
    `other_way` has kept terms counted if `analysis` skips them, and the other way round.
    """

    analysis: Analysis
    findings: tuple[Finding, ...]
    groups: tuple[Fix, ...]
    fix_first: tuple[Fix, ...]
    marks: Marks
    at_opening: Analysis | None
    other_way: Analysis | None

    def place(self, offset: int) -> Place:
        return place_of(self.analysis, offset)

    def words(self, finding: Finding) -> str:
        return self.analysis.text[finding.start : finding.end]


@dataclass(frozen=True)
class _Request:
    snapshot: Snapshot
    opened: Document
    options: Options
    dismissed: frozenset[Dismissal]


class _Worker:
    """Keeps what one analysis can pass on to the next. One thread uses it at a time."""

    def __init__(self) -> None:
        self._analyzer = Analyzer()
        self._other_way = Analyzer()
        self._opening: Analysis | None = None

    def work(self, request: _Request) -> Result:
        options = request.options
        document = replace(request.opened, blocks=request.snapshot.blocks)
        analysis = self._analyzer.analyze(document, options)
        findings = tuple(_shown_findings(analysis, request.dismissed))
        other_way = None
        if any(finding.kept for finding in analysis.findings) or options.skip_kept:
            flipped = replace(options, skip_kept=not options.skip_kept)
            other_way = self._other_way.analyze(document, flipped)
        return Result(
            analysis,
            findings,
            tuple(group_findings(findings)),
            fix_first(findings, analysis.verdict),
            marks_for(analysis, findings, request.snapshot),
            self._at_opening(request.opened, analysis),
            other_way,
        )

    def _at_opening(self, opened: Document, now: Analysis) -> Analysis | None:
        if not opened.blocks or opened.blocks == now.document.blocks:
            self._opening = now
            return None
        known = self._opening
        if known is None or (known.document, known.options) != (opened, now.options):
            self._opening = analyze_document(opened, now.options)
        return self._opening


def _shown_findings(analysis: Analysis, dismissed: frozenset[Dismissal]) -> Iterator[Finding]:
    kinds = {kind for kind, _, _ in dismissed}
    for finding in analysis.findings:
        let_stand = finding.kind in kinds and dismissal(analysis, finding) in dismissed
        if not (finding.quiet or let_stand):
            yield finding


class LiveAnalysis(QObject):
    """One analysis runs at a time. A result is dropped if anything changed while it was made."""

    updated = Signal(object)
    failed = Signal(str)

    def __init__(self, session: Session, document: OpenDocument) -> None:
        super().__init__(document)
        self.result: Result | None = None
        self.dismissed: frozenset[Dismissal] = frozenset()
        self._session, self._document = session, document
        self._worker = _Worker()
        self._current = self._wanted = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._start)
        self._runner = Runner(self)
        self._runner.succeeded.connect(self._accept)
        self._runner.failed.connect(self._fail)
        self._runner.finished.connect(self._start_if_wanted)
        document.editor.edited.connect(self._after_pause)
        document.replaced.connect(self._forget)
        document.changed.connect(self.refresh)
        session.options_changed.connect(self.refresh)
        session.models_changed.connect(self.refresh)

    @property
    def current(self) -> Result | None:
        """The result, if it is of the text and options as they are now."""
        return self.result if self._current else None

    def refresh(self) -> None:
        self._request(0)

    def set_dismissed(self, dismissed: frozenset[Dismissal]) -> None:
        self.dismissed = dismissed
        self.refresh()

    def shut_down(self) -> None:
        self._pause.stop()
        self._wanted = False
        self._runner.shut_down()

    def _forget(self) -> None:
        self.dismissed = frozenset()

    def _after_pause(self) -> None:
        self._request(PAUSE_MS)

    def _request(self, delay: int) -> None:
        self._current, self._wanted = False, True
        self._pause.start(delay)

    def _start_if_wanted(self) -> None:
        if self._wanted and not self._pause.isActive():
            self._start()

    def _start(self) -> None:
        if not self._runner.busy:
            self._wanted = False
            snapshot = self._document.editor.mirror.snapshot()
            opened, options = self._document.opened, self._session.options
            request = _Request(snapshot, opened, options, self.dismissed)
            self._runner.start(lambda _job: self._worker.work(request))

    def _accept(self, result: Result) -> None:
        if not self._wanted:
            self.result, self._current = result, True
            self._document.editor.set_marks(result.marks)
            self.updated.emit(result)

    def _fail(self, message: str) -> None:
        if not (self._wanted or self._session.drop_broken_models()):
            self.failed.emit(message)
