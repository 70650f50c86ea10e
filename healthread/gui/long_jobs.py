"""Long jobs as the user sees them: a progress bar with Cancel, and the writing of a report."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QProgressBar, QWidget

from healthread.gui import dialogs
from healthread.gui.jobs import Job, Runner
from healthread.gui.layouts import column, row
from healthread.gui.widgets import Banner, ElidedLabel, button, open_outside
from healthread.processes.progress import Report, TimeLeft

_BAR_STEPS = 1000


class ProgressRow(QWidget):
    """A progress bar with Cancel, which shows itself only while its runner is busy."""

    def __init__(self, runner: Runner, text: str = "Working…") -> None:
        super().__init__()
        self.status = ElidedLabel(text, "muted")
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", runner.cancel)
        self.setLayout(row(column(self.status, self.bar, spacing=4), self.cancel_button))
        runner.started.connect(self._begin)
        runner.progressed.connect(self._advance)
        runner.finished.connect(self.hide)
        self.hide()

    def _begin(self) -> None:
        self.bar.setRange(0, 0)
        self.show()

    def _advance(self, done: int, total: int, text: str) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        if text:
            self.status.setText(text)


def with_time_left(job: Job) -> Report:
    describe = TimeLeft().describe
    return lambda share, text: job.report(
        int(share * _BAR_STEPS), _BAR_STEPS, describe(share, text)
    )


class Exporter(Runner):
    """A runner for work that writes files and gives their paths. `banner` tells the outcome."""

    def __init__(self, parent: QWidget, banner: Banner, noun: str) -> None:
        super().__init__(parent, self._offer_to_open, banner.show_error)
        self._parent, self._banner, self._noun = parent, banner, noun

    def may_quit(self) -> bool:
        """False if the user would rather wait for the files."""
        detail = f"The {self._noun} is still being made. If you quit now, it will not be saved."
        return not self.busy or bool(dialogs.ask(self._parent, "Quit now?", detail, "Quit"))

    def _offer_to_open(self, paths: Sequence[Path]) -> None:
        names = " and ".join(path.name for path in paths)
        self._banner.say(f"Saved {names}.", "good", ("Open", partial(open_outside, paths[0])))
