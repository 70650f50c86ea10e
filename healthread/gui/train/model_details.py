"""The dialog that shows a model's origin, settings, words, thesaurus and phrases."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSortFilterProxyModel, QStringListModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QListView, QTabWidget, QWidget

from healthread.gui.train.train_widgets import HeadedDialog
from healthread.gui.widgets import STRETCH, column, label, panel
from healthread.models.classifier import Classifier, ModelCard
from healthread.models.inspection import phrases, single_words, telling_words, thesaurus
from healthread.text.messages import plural
from healthread.training.corpus.corpus import label_titles
from healthread.training.pipeline_options import OPTIONS, PipelineOptions, why_unused

WORDS_PAGE = 3
AUTOMATIC = "Automatic"


class ModelDetails(HeadedDialog):
    def __init__(self, parent: QWidget, model: Classifier, page: int = 0) -> None:
        super().__init__(parent, model.name)
        titles = label_titles(model.labels)
        telling = telling_words(model, 30).items()
        groups, pairs = [", ".join(group) for group in thesaurus(model)], phrases(model)
        self.pages = QTabWidget()
        self.pages.setAccessibleName("About this model")
        self.pages.tabBar().setAccessibleName("About this model")
        self._add("About", _about(model.card))
        self._add("Settings", list(settings_of(model.card).values()))
        self._add(
            "Telling words", [f"{titles[name]}: {', '.join(words)}" for name, words in telling]
        )
        words = single_words(model)
        self._add(f"All words ({len(words):,})", words, "words")
        self._add(f"Thesaurus ({len(groups):,})", groups, "thesaurus")
        self._add(f"Phrases ({len(pairs):,})", pairs, "phrases")
        self.fill(self.pages)
        self.pages.setCurrentIndex(page)
        self.resize(720, 520)

    def _add(self, title: str, lines: Sequence[str], long_list: str = "") -> None:
        """A `long_list` can be searched. If it is an option's name, that option makes it."""
        layout = column()
        layout.setContentsMargins(0, 10, 0, 0)
        self.pages.addTab(panel(layout), title)
        if long_list in OPTIONS and not lines:
            option = OPTIONS[long_list]
            hint = f"This model has none. The setting is {option.title}, under More. {option.help}"
            layout.addLayout(column(label(hint, "muted", wrap=True), STRETCH))
            return
        view = QListView(wordWrap=not long_list, uniformItemSizes=bool(long_list))
        view.setAccessibleName(title)
        view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        matching = QSortFilterProxyModel(view)
        matching.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        matching.setSourceModel(QStringListModel(list(lines), view))
        view.setModel(matching)
        if long_list:
            search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
            search.setAccessibleName(f"Search the {long_list}")
            search.textChanged.connect(matching.setFilterFixedString)
            layout.addWidget(search)
        layout.addWidget(view)


def score_of(card: ModelCard) -> str:
    """Never without its method: scores from an easy and a strict test cannot be compared."""
    if card.score is None:
        return "Not tested."
    right = "with every label right" if card.multi_label else "right"
    return f"{card.score:.0%} {right}. {card.score_method}"


def _about(card: ModelCard) -> list[str]:
    titles = label_titles(card.labels)
    return [
        *([f"Made on: {card.created}"] if card.created else []),
        f"Learned from: {card.corpus}",
        *(f"{titles[name]}: {plural(count, 'document')}" for name, count in card.documents.items()),
        f"Score: {score_of(card)}",
    ]


def settings_of(card: ModelCard) -> dict[str, str]:
    """Those that had an effect. A file from elsewhere may hold some that are not known here."""
    known: dict[str, Any] = {
        name: value
        for name, value in card.options.items()
        if name in OPTIONS and not OPTIONS[name].refusal(value)
    }
    options, lines = PipelineOptions(**known), {}
    for name, value in known.items():
        if not why_unused(options, name):
            option = OPTIONS[name]
            switch = "On" if value else "Off"
            shown = switch if option.type is bool else option.choices.get(value, value)
            automatic = option.automatic_at_zero and not value
            lines[name] = f"{option.title}: {AUTOMATIC if automatic else shown}"
    return lines
