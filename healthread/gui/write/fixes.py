"""Acting on a finding. Each action is one undo step, and none happens unasked."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from healthread.analysis.findings import Finding, FindingKind
from healthread.gui import dialogs
from healthread.gui.editor.building import one_undo_step
from healthread.gui.editor.editor import Editor
from healthread.gui.session import Session
from healthread.gui.write.live import LiveAnalysis, Result, dismissal
from healthread.gui.write.replace_all import ReplaceAllDialog
from healthread.gui.write.wording import quoted
from healthread.rewriting.fixes import explanation_edit, replacement
from healthread.text.edits import Edit
from healthread.text.messages import plural
from healthread.vocabulary.word_list import Action, ListedTerm, WordList

_KEPT_IN_WORD_LIST = (FindingKind.TECHNICAL_TERM, FindingKind.HARD_WORD, FindingKind.ABBREVIATION)


def is_about_a_term(finding: Finding) -> bool:
    return finding.kind in _KEPT_IN_WORD_LIST


class Fixes(QObject):
    """An action does nothing if the text has changed since its finding was made."""

    # What was just done, in a sentence.
    done = Signal(str)

    def __init__(self, session: Session, editor: Editor, live: LiveAnalysis) -> None:
        super().__init__(editor)
        self._session, self._editor, self._live = session, editor, live

    def show_span(self, start: int, end: int) -> None:
        if (result := self._live.current) and result.analysis.document.blocks:
            self._editor.spotlight(self._cursor(result, start, end))

    def replace(self, finding: Finding, choice: int = 0) -> None:
        if result := self._live.current:
            new = finding.wordings[choice]
            self._apply(result, [replacement(result.analysis, finding, new)])
            self.done.emit(f"Changed “{quoted(result, finding)}” to “{new}”.")

    def replace_all(self, finding: Finding) -> None:
        if result := self._live.current:
            dialog = ReplaceAllDialog(self._editor, result, finding)
            accepted = dialogs.run_dialog(dialog)
            unchanged = result.marks.snapshot.revision == self._editor.mirror.revision
            if accepted and unchanged and (edits := dialog.chosen_edits()):
                self._apply(result, edits)
                places = plural(len(edits), "place")
                self.done.emit(f"Changed “{quoted(result, finding)}” in {places}.")

    def explain(self, finding: Finding) -> None:
        result = self._live.current
        if result and (edit := explanation_edit(result.analysis, finding)):
            self._apply(result, [edit])
            self.done.emit(f"Explained “{quoted(result, finding)}” where it first appears.")

    def keep(self, findings: Sequence[Finding]) -> None:
        """A term goes on the clinic's list. Anything else is let stand in this text only."""
        if result := self._live.current:
            first = findings[0]
            if is_about_a_term(first):
                self._keep_term(_term_to_keep(result, first))
                self.done.emit(f"“{quoted(result, first)}” is now on your list of terms to keep.")
            else:
                self._let_stand(result, findings)
                self.done.emit("It will not be marked in this text.")

    def _keep_term(self, text: str) -> None:
        term = ListedTerm(text, Action.KEEP)
        listed = self._session.word_list.find(term.key)
        if listed:
            term = ListedTerm(
                listed.term, Action.KEEP, listed.alternatives, listed.explanation, listed.approved
            )

        def restored(words: WordList) -> WordList:
            return words.with_terms([listed]) if listed else words.without(text)

        def keep() -> None:
            self._session.change_word_list(lambda words: words.with_terms([term]))

        keep()
        self._editor.history.add(lambda: self._session.change_word_list(restored), keep)

    def _let_stand(self, result: Result, findings: Sequence[Finding]) -> None:
        before = self._live.dismissed
        after = before | {dismissal(result.analysis, finding) for finding in findings}
        self._live.set_dismissed(after)
        self._editor.history.add(
            lambda: self._live.set_dismissed(before), lambda: self._live.set_dismissed(after)
        )

    def _apply(self, result: Result, edits: Sequence[Edit]) -> None:
        with one_undo_step(QTextCursor(self._editor.document())):
            for edit in reversed(edits):  # From the end, so that the earlier offsets hold.
                cursor = self._cursor(result, edit.start, edit.end)
                start = cursor.selectionStart()
                cursor.insertText(edit.text, cursor.charFormat())
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        self._editor.spotlight(cursor)
        self._live.refresh()

    def _cursor(self, result: Result, start: int, end: int) -> QTextCursor:
        return self._editor.cursor_between(result.place(start), result.place(end))


def _term_to_keep(result: Result, finding: Finding) -> str:
    """The base form, so that the plural is kept too. A short form keeps its capitals."""
    words = result.words(finding)
    is_term = finding.kind is FindingKind.TECHNICAL_TERM
    return finding.key if is_term and finding.key and not words.isupper() else words
