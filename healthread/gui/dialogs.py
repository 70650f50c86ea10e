"""Messages, questions and file choosers. Whatever text they are given stays plain text."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from healthread.gui.settings import Settings
from healthread.gui.widgets import STRETCH, button, column, label, row

A = TypeVar("A", bound=str)

_TITLE_BAR = QSize(0, 30)


class Question(QDialog):
    """A headline, its detail and a row of answers. The first answer is the usual one."""

    def __init__(
        self,
        parent: QWidget | None,
        headline: str,
        detail: str,
        answers: Sequence[str],
        can_cancel: bool,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("healthread")
        self.setAccessibleName(headline)
        self.setAccessibleDescription(detail)
        self.headline = label(headline, "heading", wrap=True)
        self.detail = label(detail, wrap=True)
        self.detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.chosen = 0
        buttons = [
            button(answer, partial(self._choose, index), "" if index else "primary")
            for index, answer in enumerate(answers)
        ]
        if can_cancel:
            buttons.append(button("Cancel", self.reject))
        for each in buttons:
            each.setAutoDefault(True)
        answer_row = row(STRETCH, *buttons)
        self.setLayout(column(self.headline, self.detail, answer_row, spacing=14, margin=20))
        self.setMinimumWidth(460)
        buttons[0].setDefault(True)

    def _choose(self, index: int) -> None:
        self.chosen = index
        self.accept()


def ask(parent: QWidget | None, headline: str, detail: str, *answers: A) -> A | None:
    """The answer that was chosen, or None for Cancel, which is always offered.

    Code that tells one answer from another passes members of a StrEnum, and never compares words.
    """
    question = Question(parent, headline, detail, answers, can_cancel=True)
    return answers[question.chosen] if run_dialog(question) else None


def tell(parent: QWidget | None, headline: str, detail: str) -> None:
    """Show a message or an error, such as `tell(self, "Not saved", str(error))`."""
    run_dialog(Question(parent, headline, detail, ("OK",), can_cancel=False))


def run_dialog(dialog: QDialog) -> bool:
    """Show a dialog until it is closed, then free it. True if it was accepted."""
    fit_screen(dialog)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def fit_screen(window: QWidget) -> None:
    """At 200% scale, a screen has room for as little as 960 by 540."""
    if window.testAttribute(Qt.WidgetAttribute.WA_Resized):
        window.resize(window.size().boundedTo(window.screen().availableSize() - _TITLE_BAR))


def file_filter(name: str, suffixes: Sequence[str]) -> str:
    return f"{name} ({' '.join('*' + suffix for suffix in suffixes)})"


def choose_file(parent: QWidget, settings: Settings, title: str, kinds: str) -> Path | None:
    """`kinds` comes from `file_filter`."""
    name, _ = QFileDialog.getOpenFileName(
        parent, title, _start(settings), f"{kinds};;All files (*)"
    )
    return _remembered(settings, name)


def choose_files(parent: QWidget, settings: Settings, title: str, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(
        parent, title, _start(settings), f"{kinds};;All files (*)"
    )
    if names:
        _remembered(settings, names[0])
    return [Path(name) for name in names]


def choose_folder(parent: QWidget, settings: Settings, title: str) -> Path | None:
    return _remembered(settings, QFileDialog.getExistingDirectory(parent, title, _start(settings)))


def choose_target(
    parent: QWidget, settings: Settings, title: str, suggested: str, kinds: Mapping[str, str]
) -> Path | None:
    """Where to save. `kinds` maps each suffix to its name; the result has one of those suffixes."""
    filters = {file_filter(name, [suffix]): suffix for suffix, name in kinds.items()}
    start = Path(_start(settings), suggested)
    usual = next((f for f, suffix in filters.items() if suffix == start.suffix), "")
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters), usual)
    path = _remembered(settings, name)
    if path is None or path.suffix.lower() in kinds:
        return path
    # The chooser asked about overwriting the name as typed, not this one.
    path = path.with_name(path.name + filters.get(chosen, next(iter(kinds))))
    if path.exists() and not ask(
        parent, f"Replace {path.name}?", "A file with that name is already there.", "Replace"
    ):
        return None
    return path


def _start(settings: Settings) -> str:
    return settings.last_folder or str(Path.home())


def _remembered(settings: Settings, name: str) -> Path | None:
    if not name:
        return None
    settings.last_folder = str(Path(name).parent)
    return Path(name)
