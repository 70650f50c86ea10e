import subprocess
import sys

from healthread.library.store import Library
from tests.library.handouts import EASY, refresh, write_handouts


def test_a_kill_during_a_scan_keeps_every_result_that_was_reported(tmp_path):
    drive = write_handouts(tmp_path / "drive", {f"{n}.txt": EASY for n in range(40)})
    path = tmp_path / "library.sqlite"
    command = [sys.executable, "-m", "tests.library.killed_scan", path, drive]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as program:
        reported = int(program.stdout.readline())
        program.kill()
    with Library(path) as library:
        handouts = library.handouts()
        assert {handout.owner for handout in handouts} == {"Ward 4"}
        assert 0 < reported == sum(handout.score is not None for handout in handouts) < 40
        assert len(refresh(library)) == 40 - reported
