"""What the program keeps on this computer, and clearing it."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QDialog

from healthread.gui import dialogs
from healthread.gui.widgets import STRETCH, button, column, label, row, set_tone
from healthread.gui.window import LIBRARY, TRAIN, WRITE, MainWindow
from healthread.library.reviews import reviews_folder
from healthread.storage.error_log import log_path
from healthread.storage.errors import HealthreadError
from healthread.storage.json_store import DAMAGED_SUFFIX
from healthread.storage.paths import data_dir
from healthread.training.model_store import delete_model, list_models
from healthread.vocabulary.word_list import WordList


class _Kind(NamedTuple):
    holds: str
    clear: Callable[[MainWindow], object]


def _clear_tab(name: str, window: MainWindow) -> None:
    window.tab(name).forget()


def _clear_models(window: MainWindow) -> None:
    window.session.use_model(None)
    try:
        for model in list_models():
            delete_model(model.path)
    finally:
        window.session.models_changed.emit()


def _clear_reviews(window: MainWindow) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(reviews_folder())
    window.write.document.replaced.emit()  # The open checklist reads its answers again.


def _clear_word_list(window: MainWindow) -> None:
    window.session.change_word_list(lambda _: WordList())


def _clear_settings(window: MainWindow) -> None:
    window.session.settings.reset()
    for path in (log_path(), *data_dir().glob(f"*{DAMAGED_SUFFIX}")):
        path.unlink(missing_ok=True)


_KINDS = {
    "Drafts and recent files": _Kind(
        "Unsaved text from earlier, and the names of files that you opened.",
        partial(_clear_tab, WRITE),
    ),
    "The library": _Kind(
        "Scores, history and owners. Your handouts are not touched.",
        partial(_clear_tab, LIBRARY),
    ),
    "Checklist answers": _Kind("With their notes, for all documents.", _clear_reviews),
    "Training documents": _Kind("The copies on the Train tab.", partial(_clear_tab, TRAIN)),
    "Your models": _Kind("The built-in model always stays.", _clear_models),
    "Your word list": _Kind("Terms to keep or flag, and your own wording.", _clear_word_list),
    "Settings and the error log": _Kind("The usual settings come back.", _clear_settings),
}


class StoredDataDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Stored data")
        self._window = window
        place = label(str(data_dir()), "muted", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = column(label("All of it stays on this computer", "heading"), place, margin=20)
        self.ticks = {name: QCheckBox(name) for name in _KINDS}
        for name, tick in self.ticks.items():
            note = label(_KINDS[name].holds, "note")
            note.setIndent(22)
            tick.setAccessibleDescription(note.text())
            tick.toggled.connect(self._show_state)
            layout.addLayout(column(tick, note, spacing=0))
        self.outcome = label(wrap=True)
        self.clear_button = button("Clear…", self._clear, "primary")
        self.clear_button.setEnabled(False)
        folder = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(data_dir()))
        show = button("Show the folder", folder)
        layout.addWidget(self.outcome)
        layout.addLayout(row(show, STRETCH, self.clear_button, button("Close", self.reject)))
        self.setLayout(layout)
        self.setMinimumWidth(500)

    def _show_state(self) -> None:
        self.clear_button.setEnabled(bool(self._chosen()))

    def _chosen(self) -> list[str]:
        return [name for name, tick in self.ticks.items() if tick.isChecked()]

    def _clear(self) -> None:
        chosen = self._chosen()
        if not dialogs.ask(self, "Clear this for good?", "\n".join(chosen), "Clear"):
            return
        problems = []
        for name in chosen:
            try:
                _KINDS[name].clear(self._window)
                self.ticks[name].setChecked(False)
            except HealthreadError as error:
                problems.append(str(error))
            except OSError as error:
                problems.append(f"{error.filename} could not be deleted ({error.strerror}).")
        self.outcome.setText("\n".join(problems) or "Cleared.")
        set_tone(self.outcome, "bad" if problems else "good")
