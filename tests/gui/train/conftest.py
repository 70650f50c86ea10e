import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QPushButton

from healthread.gui import dialogs
from healthread.gui.jobs import JobQueue, Runner
from healthread.gui.session import Session
from healthread.gui.train.train_tab import TrainTab
from healthread.training.process import TrainingProcess
from healthread.training.running import run_plan

PATIENCE_MS = 120_000


class Trainer:
    """Uses the tab as a person does. `answers` holds what to do in each dialog that opens next."""

    def __init__(self, qtbot):
        self.qtbot, self.session, self.answers = qtbot, Session(), []
        self.open()

    def open(self):
        self.tab = TrainTab(self.session)
        self.qtbot.addWidget(self.tab)
        self.tab.show()
        self.settle()

    @property
    def corpus(self):
        return self.tab.open_corpus.corpus

    @property
    def banner(self):
        return self.tab.banner.message.text()

    def wait(self, done):
        self.qtbot.waitUntil(lambda: bool(done()), timeout=PATIENCE_MS)

    def settle(self):
        def workers():
            return (*self.tab.findChildren(Runner), *self.tab.findChildren(JobQueue))

        self.wait(lambda: not any(each.busy for each in workers()))
        self.qtbot.wait(1)  # New widgets are shown on the next turn of the event loop.

    def press(self, text, within=None, *, wait=True):
        (button,) = [
            each
            for each in (within or self.tab).findChildren(QPushButton)
            if each.text().replace("&", "") == text and each.isVisible()
        ]
        assert button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        if wait and not within:
            self.settle()

    def drop(self, *paths, on=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        target = self.tab.documents.boxes.boxes[on] if on else self.tab
        target.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, *keys))
        self.settle()

    def answer(self, button, first=lambda dialog: None):
        self.answers.append((button, first))

    def run_dialog(self, dialog):
        button, first = self.answers.pop(0)
        dialog.show()
        first(dialog)
        self.press(button, dialog)
        return dialog.result() == dialog.DialogCode.Accepted


@pytest.fixture
def user(qtbot, monkeypatch):
    user = Trainer(qtbot)
    monkeypatch.setattr(dialogs, "run_dialog", user.run_dialog)
    yield user
    assert not user.answers
    user.tab.trainer.cancel()
    user.tab.shut_down()


@pytest.fixture
def quick_training(monkeypatch):
    """Train on the job's thread, and save the seconds that a new process needs to start."""
    monkeypatch.setattr(TrainingProcess, "run", lambda self, *arguments: run_plan(*arguments))


@pytest.fixture
def choose_path(monkeypatch):
    def choose(path):
        for name in ("choose_file", "choose_folder", "choose_target"):
            monkeypatch.setattr(dialogs, name, lambda *_: path)

    return choose
