"""The window's start-up beside textstat's, its longest pauses, and its memory.

python -m tests.benchmarks.window DATA_FOLDER
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import median

from healthread.documents.source import Source
from tests.benchmarks.cost import cost_of
from tests.benchmarks.textstat_setup import offline_textstat

WORDS = 10_000
RUNS = 5
TYPED = "Call the clinic if the erythema spreads. " * 3
TEXTSTAT = "import sys, textstat; textstat.flesch_kincaid_grade(open(sys.argv[1]).read())"


def seconds_to_run(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True)
    return time.perf_counter() - start


def start_up(data, scratch):
    """Ours also paints the window, saves its picture and quits, so it is an upper bound."""
    text = scratch / "handout.txt"
    text.write_text(TYPED * 30)
    picture = ("--screenshot", scratch / "window.png")
    commands = {
        "textstat": ("-c", TEXTSTAT, text),
        "a text file": ("-m", "healthread", text, *picture),
        "a web page": ("-m", "healthread", data / "pages" / "mayo-stroke.html", *picture),
    }
    with offline_textstat():
        runs = [{name: seconds_to_run(*c) for name, c in commands.items()} for _ in range(RUNS)]
    best = {name: min(run[name] for run in runs) for name in commands}
    for name, seconds in best.items():
        print(f"First scores, {name}: {seconds:.2f} s ({seconds / best['textstat']:.2f} x)")


def write_long_handout(data, path):
    from healthread.documents.document import Document
    from healthread.documents.reading import read_file
    from healthread.documents.writing import save_document

    pages = sorted((data / "pages").glob("*.html"))
    blocks = [replace(b, cell=None) for p in pages[:14] for b in read_file(p).blocks if not b.cell]
    totals = accumulate(len(block.text.split()) for block in blocks)
    kept = tuple(block for block, total in zip(blocks, totals, strict=True) if total <= WORDS)
    save_document(Document(kept), path)


def pauses(path):
    """Times each gap in a timer that fires every millisecond, in the real window."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtTest import QTest

    from healthread.gui.app import make_application
    from healthread.gui.main_window import MainWindow
    from healthread.gui.session import Session

    app = make_application()
    window = MainWindow(Session())
    window.show()
    write, ticks = window.write, []
    timer = QTimer(app, interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()

    def rest(milliseconds):
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def measure(name, steps):
        ticks[:] = [(time.perf_counter(), time.thread_time())]
        for step in steps:
            step()
            rest(130)
            while write.opener.runner.busy or not write.live.current:
                rest(20)
        gaps = sorted(1000 * (b[0] - a[0]) for a, b in pairwise(ticks))
        work = max(1000 * (b[1] - a[1]) for a, b in pairwise(ticks))
        usual = median(gaps[-len(steps) :])
        print(f"Pause while {name}: usually {usual:.0f} ms a step, longest {gaps[-1]:.0f} ms")
        print(f"  longest in processor time, which other programs do not lengthen: {work:.0f} ms")

    rest(1000)
    measure("opening", [lambda: write.opener.open([Source.given(path)])])
    rest(2000)
    write.fixes.show_span(30_000, 30_000)
    measure("typing", [partial(QTest.keyClicks, write.editor, letter) for letter in TYPED])
    measure("adding lines", [partial(QTest.keyClick, write.editor, Qt.Key.Key_Return)] * 10)
    measure("undoing", [write.editor.history.undo] * 10)
    bar = write.editor.verticalScrollBar()
    measure("scrolling", [partial(bar.setValue, bar.maximum() * n // 20) for n in range(20)])
    measure("going to findings", [write.navigator.show_next] * 10)
    write.stop_work()


def main(data):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["HEALTHREAD_HOME"] = str(scratch / "home")
        start_up(data, scratch)
        write_long_handout(data, handout := scratch / "long.md")
        # In a fresh process, so that the memory is the window's alone.
        code = f"import sys; from {__spec__.name} import pauses; pauses(sys.argv[1])"
        cost = cost_of("-c", code, handout)
        print(f"{cost.output}Memory with {WORDS:,} words: {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
