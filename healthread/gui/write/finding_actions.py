"""`FindingActions`: the commands for a finding. Each is one undo step, and none is unasked."""

import html
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from healthread.analysis.findings import Finding, FindingKind
from healthread.gui import dialogs
from healthread.gui.dialogs import Dialog
from healthread.gui.editor.editor import Editor
from healthread.gui.layouts import STRETCH, column, row
from healthread.gui.plain_tables import Index
from healthread.gui.session import Session
from healthread.gui.theme import colours
from healthread.gui.widgets import choices, label
from healthread.gui.write.live_analysis import LiveAnalysis, LiveResult, dismissal
from healthread.rewriting.fixes import Occurrence, explanation, suggestions_for_all
from healthread.text.edits import Suggestion
from healthread.text.messages import plural
from healthread.vocabulary.word_list import Action, ListedTerm, WordList

_KEPT_IN_WORD_LIST = (FindingKind.TECHNICAL_TERM, FindingKind.HARD_WORD, FindingKind.ABBREVIATION)
_MARKED_UP = Qt.ItemDataRole.UserRole
_CONTEXT_LETTERS = 220
_TICK_WIDTH = 30


def is_about_a_term(finding: Finding) -> bool:
    return finding.kind in _KEPT_IN_WORD_LIST


class FindingActions(QObject):
    """The commands Replace, Replace all, Explain and Keep.

    An action does nothing if the text has changed since its finding was made.
    """

    # What was just done, in a sentence.
    done = Signal(str)

    def __init__(self, session: Session, editor: Editor, live: LiveAnalysis) -> None:
        super().__init__(editor)
        self._session, self._editor, self._live = session, editor, live

    def show_span(self, start: int, end: int) -> None:
        if (result := self._live.current) and result.analysis.document.blocks:
            span = self._editor.cursor_between(result.place(start), result.place(end))
            self._editor.tint_span(span)

    def replace(self, finding: Finding, choice: int = 0) -> None:
        if result := self._live.current:
            suggestion = finding.suggestions[choice]
            self._apply(suggestion, f"Changed “{result.quoted(finding)}” to “{suggestion.label}”.")

    def replace_all(self, finding: Finding) -> None:
        if result := self._live.current:
            dialog = ReplaceAllDialog(self._editor, result, finding)
            accepted = dialogs.run_dialog(dialog)
            unchanged = result.marks.snapshot.revision == self._editor.tracker.revision
            if accepted and unchanged and (chosen := dialog.chosen()):
                edits = tuple(edit for suggestion in chosen for edit in suggestion.edits)
                told = f"Changed “{result.quoted(finding)}” in {plural(len(chosen), 'place')}."
                self._apply(Suggestion(chosen[0].label, edits), told)

    def explain(self, finding: Finding) -> None:
        result = self._live.current
        if result and (suggestion := explanation(result.analysis, finding)):
            self._apply(suggestion, f"Explained “{result.quoted(finding)}” where it first appears.")

    def keep(self, findings: Sequence[Finding]) -> None:
        """A term goes on the clinic's list. Anything else is let stand in this text only."""
        if result := self._live.current:
            first = findings[0]
            if is_about_a_term(first):
                self._keep_term(result, first)
                self.done.emit(f"“{result.quoted(first)}” is now on your list of terms to keep.")
            else:
                self._let_stand(result, findings)
                self.done.emit("It will not be marked in this text.")

    def _keep_term(self, result: LiveResult, finding: Finding) -> None:
        listed = result.listed_term(finding)
        term = replace(listed or ListedTerm(finding.term), action=Action.KEEP)

        def restored(words: WordList) -> WordList:
            return words.with_terms([listed]) if listed else words.without(term.term)

        def keep() -> None:
            self._session.change_word_list(lambda words: words.with_terms([term]))

        keep()
        self._editor.history.add(lambda: self._session.change_word_list(restored), keep)

    def _let_stand(self, result: LiveResult, findings: Sequence[Finding]) -> None:
        before = self._live.dismissed
        after = before | {dismissal(result.analysis, finding) for finding in findings}
        self._live.set_dismissed(after)
        self._editor.history.add(
            lambda: self._live.set_dismissed(before), lambda: self._live.set_dismissed(after)
        )

    def _apply(self, suggestion: Suggestion, told: str) -> None:
        self._editor.apply_suggestion(suggestion)
        self._live.refresh()
        self.done.emit(told)


class ReplaceAllDialog(Dialog):
    """A list of the sentences as they will read, in which any can be left as it is."""

    def __init__(self, parent: QWidget, result: LiveResult, finding: Finding) -> None:
        super().__init__(parent, "Replace all", size=(680, 440))
        self._result, self._finding = result, finding
        self._occurrences: list[Occurrence] = []
        self.choice = choices("Replace with", finding.wordings)
        self.choice.currentIndexChanged.connect(self._show_previews)
        self.sentences = QListWidget()
        self.sentences.setAccessibleName("The sentences as they will read")
        self.sentences.setItemDelegate(_SentenceDelegate(self.sentences))
        self.sentences.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.sentences.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.sentences.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.sentences.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sentences.itemChanged.connect(self._count)
        heading = label(f"Replace “{result.quoted(finding)}” with", "heading")
        hint = label("Read each sentence. Untick any that should stay as it is.", "muted")
        top, answers = row(heading, self.choice, STRETCH), self.answers("Replace")
        self.setLayout(column(top, hint, self.sentences, answers, spacing=10, margin=16))
        self._show_previews(0)
        self.sentences.setFocus()

    def chosen(self) -> list[Suggestion]:
        return [
            occurrence.suggestion
            for index, occurrence in enumerate(self._occurrences)
            if self.sentences.item(index).checkState() is Qt.CheckState.Checked
        ]

    def _show_previews(self, choice: int) -> None:
        ticks = [self.sentences.item(n).checkState() for n in range(self.sentences.count())]
        self._occurrences = suggestions_for_all(self._result.analysis, self._finding, choice)
        self.sentences.clear()
        for index, occurrence in enumerate(self._occurrences):
            head, old, new, tail = _split(self._result.analysis.text, occurrence)
            item = QListWidgetItem()
            item.setData(Qt.ItemDataRole.AccessibleTextRole, head + new + tail)
            item.setData(_MARKED_UP, _marked_up(head, old, new, tail))
            item.setCheckState(ticks[index] if ticks else Qt.CheckState.Checked)
            self.sentences.addItem(item)
        self._count()

    def _count(self) -> None:
        count = len(self.chosen())
        self.ok_button.setText(f"Replace in {plural(count, 'place')}")
        self.ok_button.setEnabled(bool(count))


def _split(text: str, occurrence: Occurrence) -> tuple[str, str, str, str]:
    """The words before the change, the old words, the new words and the words after."""
    edits, sentence = occurrence.suggestion.edits, occurrence.sentence
    start, end = edits[0].start, edits[-1].end
    new = edits[0].text + "".join(text[a.end : b.start] + b.text for a, b in pairwise(edits))
    head, tail = text[sentence.start : start], text[end : sentence.end]
    head = "…" + head[-_CONTEXT_LETTERS:] if len(head) > _CONTEXT_LETTERS else head
    tail = tail[:_CONTEXT_LETTERS] + "…" if len(tail) > _CONTEXT_LETTERS else tail
    return head, text[start:end], new, tail


def _marked_up(*parts: str) -> str:
    head, old, new, tail = map(html.escape, parts)
    theme = colours()
    removed = f'<s style="color:{theme.bad}">{old}</s>'
    added = f'<b style="color:{theme.good}">{new}</b>'
    return f'<span style="color:{theme.text}">{head}{removed} {added}{tail}</span>'


class _SentenceDelegate(QStyledItemDelegate):
    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self.initStyleOption(option, index)
        self._view.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, option, painter, self._view
        )
        painter.save()
        painter.translate(option.rect.left() + _TICK_WIDTH, option.rect.top())
        self._page(index).drawContents(painter)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._page(index).size().toSize()

    def _page(self, index: Index) -> QTextDocument:
        page = QTextDocument()
        page.setDocumentMargin(7)
        page.setHtml(index.data(_MARKED_UP))
        page.setTextWidth(self._view.viewport().width() - _TICK_WIDTH)
        return page
