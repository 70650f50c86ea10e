"""The Models page, to switch, inspect, rename, export, import and delete the user's models."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from healthread.gui import dialogs
from healthread.gui.jobs import JobQueue, Runner
from healthread.gui.session import Session
from healthread.gui.train.keywords_dialog import KeywordsDialog
from healthread.gui.train.model_details import WORDS_PAGE, ModelDetails, score_of, settings_of
from healthread.gui.train.train_widgets import ask_text
from healthread.gui.widgets import (
    STRETCH,
    Banner,
    Card,
    ElidedLabel,
    button,
    column,
    empty_layout,
    label,
    literal,
    panel,
    row,
    scrolling,
    set_tone,
)
from healthread.models.classifier import (
    MODEL_SUFFIX,
    Classifier,
    ModelCard,
    builtin_model,
    builtin_path,
    save_model,
)
from healthread.models.inspection import describe_contents
from healthread.training import model_store
from healthread.training.corpus.corpus import label_titles
from healthread.training.model_store import BUILT_IN_NAME, StoredModel

_SEE_WORDS = "See the words"
_MAIN_SETTINGS = ("learner", "weighting", "select", "stemmer")


class ModelRow(Card):
    """One model's row: its name to tick, what it is or why it cannot be read, and its actions."""

    def __init__(self, model: StoredModel, actions: dict[str, Callable[[], None]]) -> None:
        super().__init__()
        name, card = model.name, model.card
        self.use_button = QRadioButton(literal(name))
        font = self.use_button.font()
        font.setBold(True)
        self.use_button.setFont(font)
        self.use_button.setAccessibleName(f"Use {name}")
        self.use_button.setEnabled(card is not None)
        self.in_use = label("In use", "strong")
        set_tone(self.in_use, "good")
        self.links = {text: button(text, act, "link") for text, act in actions.items()}
        for text, link in self.links.items():
            link.setAccessibleName(f"{text.rstrip('…')}: {name}")
        lines = _described(card) if card else [model.problem]
        self.use_button.setAccessibleDescription(". ".join(lines))
        details = column(
            label(lines[0], wrap=True), *(ElidedLabel(x, "muted") for x in lines[1:]), spacing=2
        )
        details.setContentsMargins(22, 0, 0, 0)
        self.body.setSpacing(2)
        self.body.addLayout(row(self.use_button, self.in_use, STRETCH, *self.links.values()))
        self.body.addLayout(details)


def _described(card: ModelCard) -> list[str]:
    facts = (card.corpus, card.created)
    settings = (line for name, line in settings_of(card).items() if name in _MAIN_SETTINGS)
    kind = "Levels" if card.ordered else "Topics"
    labels = ", ".join(label_titles(card.labels).values())
    return [score_of(card), f"{kind}: {labels}", "  ·  ".join(filter(None, (*facts, *settings)))]


class ModelsPage(QWidget):
    def __init__(self, session: Session, banner: Banner) -> None:
        super().__init__()
        self._session, self._banner = session, banner
        self.rows: dict[Path | None, ModelRow] = {}
        self._group = QButtonGroup(self)
        self._list = column()
        intro = ElidedLabel("Write and Library use the model that is ticked.", "muted")
        self.import_button = button("&Import a model…", self.choose_import)
        keywords = button("Train a &keyword model…", self.train_keywords)
        tools = row(intro, STRETCH, keywords, self.import_button)
        self.setLayout(column(tools, scrolling(panel(column(self._list, STRETCH)))))
        self.lister, self._files = Runner(self), JobQueue(self)
        self.lister.succeeded.connect(self._show)
        self.lister.raised.connect(banner.show_error)
        session.models_changed.connect(self.refresh)
        session.options_changed.connect(self._tick)
        self.refresh()

    def refresh(self) -> None:
        self.lister.start(lambda job: (builtin_model().card, model_store.list_models()))

    def _show(self, listing: tuple[ModelCard, list[StoredModel]]) -> None:
        built_in, models = listing
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        empty_layout(self._list)
        self.rows = {
            None: ModelRow(
                StoredModel(builtin_path(), BUILT_IN_NAME, built_in), self._viewing_actions(None)
            )
        }
        for model in models:
            actions = self._viewing_actions(model.path) if model.card else {}
            if model.card:
                actions["Rename…"] = partial(self.rename, model)
            actions["Delete…"] = partial(self.delete, model)
            self.rows[model.path] = ModelRow(model, actions)
        for path, each in self.rows.items():
            self._list.addWidget(each)
            self._group.addButton(each.use_button)
            each.use_button.clicked.connect(partial(self._use, path))
        self._tick()
        if had_focus:
            self.import_button.setFocus()

    def _viewing_actions(self, path: Path | None) -> dict[str, Callable[[], None]]:
        return {"Details…": partial(self.details, path), "Export…": partial(self.export, path)}

    def _use(self, path: Path | None) -> None:
        self._session.use_model(path)

    def _tick(self) -> None:
        for path, each in self.rows.items():
            each.use_button.setChecked(path == self._session.model_path)
            each.in_use.setVisible(path == self._session.model_path)

    def _work(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """Model files can be large, so they are read and written off the interface thread."""
        self._files.add(work, succeeded=then, failed=self._banner.show_error)

    def details(self, path: Path | None) -> None:
        self._work(
            partial(model_store.open_model, path),
            lambda model: dialogs.run_dialog(ModelDetails(self, model)),
        )

    def export(self, path: Path | None) -> None:
        self._work(partial(model_store.open_model, path), self._export)

    def _export(self, model: Classifier) -> None:
        question = "What the file will hold", describe_contents(model), "Export…", _SEE_WORDS
        while (answer := dialogs.ask(self, *question)) == _SEE_WORDS:
            dialogs.run_dialog(ModelDetails(self, model, WORDS_PAGE))
        if not answer:
            return
        name = re.sub(r"[^\w -]", "_", model.name) + MODEL_SUFFIX
        kinds = {MODEL_SUFFIX: "healthread model"}
        if path := dialogs.choose_target(self, self._session.settings, "Export", name, kinds):
            done = f"Exported {path.name}."
            self._work(partial(save_model, model, path), lambda _: self._banner.say(done, "good"))

    def train_keywords(self) -> None:
        if dialogs.run_dialog(KeywordsDialog(self, self._session)):
            self._banner.say("Write and Library now pick keywords with your model.", "good")

    def choose_import(self) -> None:
        kinds = dialogs.file_filter("healthread model", [MODEL_SUFFIX])
        if path := dialogs.choose_file(self, self._session.settings, "Import a model", kinds):
            self.import_file(path)

    def import_file(self, path: Path) -> None:
        self._work(partial(model_store.import_model, path), self._imported)

    def _imported(self, model: StoredModel) -> None:
        self._session.models_changed.emit()
        self._banner.say(f"Imported “{model.name}”. Tick it to use it.", "good")

    def rename(self, model: StoredModel) -> None:
        if name := ask_text(self, "What should this model be called?", model.name, "Rename"):
            work = partial(model_store.rename_model, model.path, name)
            self._work(work, lambda _: self._session.models_changed.emit())

    def delete(self, model: StoredModel) -> None:
        in_use = model.path == self._session.model_path
        detail = "This cannot be undone." + (" The built-in model will take its place." * in_use)
        if dialogs.ask(self, f"Delete “{model.name}”?", detail, "Delete"):
            if in_use:
                self._session.use_model(None)
            work = partial(model_store.delete_model, model.path)
            self._work(work, lambda _: self._session.models_changed.emit())

    def shut_down(self) -> None:
        self.lister.shut_down()
        self._files.shut_down()
