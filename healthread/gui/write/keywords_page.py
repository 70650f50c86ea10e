"""`KeywordsPage`: the keywords as a list, and in the forms that web pages take them."""

import html
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from healthread.gui import dialogs
from healthread.gui.session import Session
from healthread.gui.table_views import LineTable, TableLine
from healthread.gui.widgets import STRETCH, column, form, menu_button, row
from healthread.gui.write.live_analysis import LiveResult
from healthread.text.messages import plural
from healthread.vocabulary.keywords.rankers import KEYWORD_SUFFIX
from healthread.vocabulary.keywords.ranking import RANKERS, Keyword


def _as_list(phrases: Sequence[str]) -> str:
    return ", ".join(phrases)


def _as_meta_tag(phrases: Sequence[str]) -> str:
    return f'<meta name="keywords" content="{html.escape(_as_list(phrases))}">'


def _as_json_ld(phrases: Sequence[str]) -> str:
    page = {"@context": "https://schema.org", "@type": "MedicalWebPage", "keywords": list(phrases)}
    content = json.dumps(page, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/ld+json">{content}</script>'


_COPY_FORMS = {
    "As a list": _as_list,
    "As a meta tag for a web page": _as_meta_tag,
    "As JSON-LD for a web page": _as_json_ld,
}


class KeywordsPage(QWidget):
    """The keywords, each of which jumps to its places, with a choice of ranking and Copy."""

    # The spans of one keyword.
    show_requested = Signal(object)
    copied = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._settings = session.settings
        self.keywords: tuple[Keyword, ...] = ()
        self.ranker = QComboBox()
        self.ranker.activated.connect(self._choose_ranker)
        self._settings.changed.connect(self._show_ranker)
        self.copy_menu = QMenu(self)
        for name in _COPY_FORMS:
            self.copy_menu.addAction(name, partial(self._copy, name))
        self.copy_button = menu_button("Copy", self.copy_menu)
        self.copy_button.setAccessibleName("Copy the keywords")
        self.table = LineTable("Keywords", {"Keyword": 40, "Times": 10, "Score": 8})
        self.table.row_chosen.connect(self._choose)
        top = row(form(("Rank by", self.ranker)), STRETCH, self.copy_button)
        self.setLayout(column(top, self.table, spacing=4, margin=4))
        self._show_ranker("keyword_ranker")

    def show_result(self, result: LiveResult) -> None:
        keywords = self.keywords = result.analysis.keywords
        self.table.show_lines(len(keywords), lambda index: _keyword_line(keywords[index]))
        self.copy_button.setEnabled(bool(keywords))

    def _choose(self, index: int) -> None:
        self.show_requested.emit(self.keywords[index].spans)

    def _copy(self, name: str) -> None:
        phrases = [keyword.phrase for keyword in self.keywords]
        QGuiApplication.clipboard().setText(_COPY_FORMS[name](phrases))
        self.copied.emit(f"Copied {plural(len(phrases), 'keyword')}.")

    def _show_ranker(self, setting: str) -> None:
        if setting == "keyword_ranker":
            chosen = self._settings.keyword_ranker
            self.ranker.clear()
            own = {} if chosen in RANKERS else {chosen: Path(chosen).stem}
            for name, title in {**RANKERS, **own}.items():
                self.ranker.addItem(title, name)
            self.ranker.addItem("A model file…")
            self.ranker.setCurrentIndex(self.ranker.findData(chosen))

    def _choose_ranker(self) -> None:
        chosen = self.ranker.currentData()
        if chosen is None:
            kinds = dialogs.file_filter("Keyword models", [KEYWORD_SUFFIX])
            chosen = dialogs.choose_file(self, self._settings, "Use a keyword model", kinds)
        if chosen:
            self._settings.keyword_ranker = str(chosen)
        self._show_ranker("keyword_ranker")


def _keyword_line(keyword: Keyword) -> TableLine:
    tip = "A higher score means that the text is more likely to be about this."
    return TableLine((keyword.phrase, str(len(keyword.spans)), f"{keyword.score:.2f}"), tip)
