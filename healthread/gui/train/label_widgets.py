"""A corpus's labels on screen: a box for each to drop documents on, and a dialog to edit them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QDragEnterEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QRadioButton, QWidget

from healthread.documents.source import Source
from healthread.gui.dialogs import HeadedDialog
from healthread.gui.drops import DropTarget
from healthread.gui.layouts import STRETCH, column, empty_layout, panel, row
from healthread.gui.theme import colours
from healthread.gui.train.adding import DocumentAdder
from healthread.gui.widgets import ElidedLabel, button, label, set_tone
from healthread.text.messages import plural
from healthread.training.corpus.corpus import LEVEL_TITLES, Corpus, level_named
from healthread.training.pipeline_options import LabelKind

# A label column full of free text must not make thousands of widgets.
_MOST_BOXES = 60
_EXAMPLES = {
    "patient": "Forum posts, blogs, messages",
    "novice": "Handouts, leaflets, health websites",
    "professional": "Journals, guidelines, clinical notes",
}

_KINDS = {
    LabelKind.LEVELS: "Levels, with the easiest at the top",
    LabelKind.ONE_TOPIC: "Topics: each document has one",
    LabelKind.SEVERAL_TOPICS: "Topics: a document may have several",
}
_OLD_NAME = Qt.ItemDataRole.UserRole


class LabelBox(DropTarget):
    """One label's box, which counts its documents and takes dropped ones."""

    takes_addresses = False

    def __init__(self, name: str, title: str, examples: str, adder: DocumentAdder) -> None:
        super().__init__(title)
        self._name, self._adder = name, adder
        self._filled = self._hovered = False
        self.count = ElidedLabel()
        links = row(spacing=0)
        for text, choose in (
            ("Add a folder", adder.choose_folder),
            ("Add files", adder.choose_files),
        ):
            link = button(f"{text}…", partial(choose, name), "link")
            link.setAccessibleName(f"{text} to {title}")
            links.addWidget(link)
        links.addStretch(1)
        words = column(ElidedLabel(title, "strong"), spacing=2, margin=(6, 4, 6, 0))
        if examples:
            words.addWidget(ElidedLabel(examples, "note"))
        words.addWidget(self.count)
        self.setLayout(column(STRETCH, words, links, STRETCH, spacing=2, margin=6))
        self.setMaximumHeight(200)

    def show_count(self, documents: int, sources: int) -> None:
        held = plural(documents, "document") + (f", {sources:,} sources" if sources > 1 else "")
        self.count.setText(held if documents else "Drop a folder here")
        set_tone(self.count, "good" if documents else "")
        self._filled = bool(documents)
        self.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        super().dragEnterEvent(event)
        self._hover(event.isAccepted())

    def dragLeaveEvent(self, event: QEvent) -> None:
        self._hover(False)

    def take_drop(self, sources: Sequence[Source]) -> None:
        self._hover(False)
        self._adder.add([each.path for each in sources if each.path], self._name)

    def _hover(self, hovered: bool) -> None:
        self._hovered = hovered
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        edge = theme.accent if self._hovered else theme.divider if self._filled else theme.outline
        style = Qt.PenStyle.SolidLine if self._filled else Qt.PenStyle.DashLine
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), 1, style))
            painter.setBrush(QColor(theme.accent_fill if self._hovered else theme.surface))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


class LabelBoxes(QWidget):
    """A column with a box for each of a corpus's labels."""

    def __init__(self, adder: DocumentAdder) -> None:
        super().__init__()
        self._adder = adder
        self._titles: list[tuple[str, str]] | None = None
        self.boxes: dict[str, LabelBox] = {}
        self._layout = column()
        self.setLayout(self._layout)

    def show_corpus(self, corpus: Corpus) -> None:
        if self._titles != (titles := list(corpus.titles.items())):
            self._titles = titles
            self._rebuild(corpus)
        counts, sources = corpus.counts(), corpus.sources()
        for name, box in self.boxes.items():
            box.show_count(counts.get(name, 0), len(sources.get(name, ())))

    def _rebuild(self, corpus: Corpus) -> None:
        empty_layout(self._layout)
        examples = _EXAMPLES if corpus.has_built_in_levels else {}
        self.boxes = {
            name: LabelBox(name, title, examples.get(name, ""), self._adder)
            for name, title in list(corpus.titles.items())[:_MOST_BOXES]
        }
        for box in self.boxes.values():
            self._layout.addWidget(box, 100)
        if (more := len(corpus.labels) - _MOST_BOXES) > 0:
            self._layout.addWidget(label(f"and {plural(more, 'more label')}", "muted"))
        self._layout.addStretch(1)


class LabelsDialog(HeadedDialog):
    """The dialog for choosing the labels: the three levels, levels of your own, or topics."""

    def __init__(self, parent: QWidget, corpus: Corpus) -> None:
        super().__init__(parent, "What should the model tell apart?", "Use these labels")
        self._corpus = corpus
        self.kinds = {kind: QRadioButton(text) for kind, text in _KINDS.items()}
        self.kinds[corpus.kind].setChecked(True)
        self.names = QListWidget()
        self.names.setAccessibleName("Labels")
        for name, title in corpus.titles.items():
            self._append(title, name)
        self.names.setCurrentRow(0)
        self.effect = label("", "muted", wrap=True)
        tools = column(
            button("&Add", self.add),
            button("&Rename", lambda: self.names.edit(self.names.currentIndex())),
            button("Re&move", self.remove),
            button("Move &up", lambda: self.shift(-1)),
            button("Move &down", lambda: self.shift(1)),
            STRETCH,
        )
        kinds = panel(column(*self.kinds.values()))
        reset = button("Back to the three levels", self.reset, "link")
        self.fill(kinds, row(self.names, tools), self.effect, tools=[reset])
        self.names.itemChanged.connect(self._explain)
        for each in self.kinds.values():
            each.toggled.connect(self._explain)
        self._explain()

    def corpus(self) -> Corpus:
        kind = next(kind for kind, each in self.kinds.items() if each.isChecked())
        items = map(self.names.item, range(self.names.count()))
        named = [(item.data(_OLD_NAME), " ".join(item.text().split())) for item in items]
        named = [(old, new) for old, new in named if new]
        if all(level_named(new) for _, new in named):
            named = [(old, level_named(new) or new) for old, new in named]
        return self._corpus.with_labels(kind, named)

    def add(self) -> None:
        item = self._append(f"Label {self.names.count() + 1}", None)
        self.names.setCurrentItem(item)
        self.names.editItem(item)
        self._explain()

    def remove(self) -> None:
        self.names.takeItem(self.names.currentRow())
        self._explain()

    def shift(self, step: int) -> None:
        place = self.names.currentRow()
        if place >= 0 and 0 <= place + step < self.names.count():
            self.names.insertItem(place + step, self.names.takeItem(place))
            self.names.setCurrentRow(place + step)

    def reset(self) -> None:
        old_names = {level_named(name): name for name in self._corpus.labels}
        self.names.clear()
        for level, title in LEVEL_TITLES.items():
            self._append(title, old_names.get(level))
        self.kinds[LabelKind.LEVELS].setChecked(True)
        self._explain()

    def _append(self, title: str, old_name: str | None) -> QListWidgetItem:
        item = QListWidgetItem(title)
        item.setData(_OLD_NAME, old_name)
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        self.names.addItem(item)
        return item

    def _explain(self) -> None:
        new = self.corpus()
        pairs = zip(self._corpus.items, new.items, strict=True)
        losing = sum(len(after.labels) < len(before.labels) for before, after in pairs)
        self.ok_button.setEnabled(len(new.labels) >= 2)
        if len(new.labels) < 2:
            self.effect.setText("A model needs two or more labels.")
        elif losing:
            self.effect.setText(f"{losing:,} of your documents will lose a label. None is removed.")
        else:
            self.effect.setText("To join two labels, give them the same name.")
