"""`--screenshot`: a picture of the window, once its text is scored."""

import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QEventLoop
from PySide6.QtWidgets import QApplication

from healthread.gui.main_window import USUAL_SIZE, MainWindow
from healthread.gui.write.live_analysis import LiveAnalysis
from healthread.storage.atomic import write_bytes

# News that a label has grown goes up only one parent in each round.
_LAYOUT_ROUNDS = 12


def save_screenshot(window: MainWindow, target: Path) -> None:
    """Asks nothing, and leaves drafts and the remembered layout alone."""
    try:
        window.resize(USUAL_SIZE)
        window.show()
        _wait_for_scores(window.write.live)
        for _ in range(_LAYOUT_ROUNDS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        picture = QBuffer()
        window.grab().save(picture, "PNG")
        write_bytes(target, bytes(picture.data().data()))
    finally:
        window.write.stop_work()


def _wait_for_scores(live: LiveAnalysis) -> None:
    loop = QEventLoop()
    errors: list[BaseException] = []

    def fail(error: BaseException) -> None:
        errors.append(error)
        loop.quit()

    usual_hook, sys.excepthook = sys.excepthook, lambda _, error, __: fail(error)
    live.failed.connect(fail)
    live.updated.connect(loop.quit)
    loop.exec()
    sys.excepthook = usual_hook
    if errors:
        raise errors[-1]
