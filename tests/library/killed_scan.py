"""A scan that waits to be killed."""

import sys
import time
from pathlib import Path

from healthread.analysis.options import Options
from healthread.library.changes import look_for_changes
from healthread.library.scoring import Scorer, Task, scan
from healthread.library.store import Library


def scan_until_killed(path, drive):
    """Report the first results, then stop in the middle of the next change to the file."""
    library = Library(Path(path))
    look_for_changes(library, [drive], lambda: None)
    library.edit("owner", {entry.id: "Ward 4" for entry in library.entries()})
    tasks = [Task(entry.source) for entry in library.entries()[:20]]
    steps = scan(library, Scorer(Options()), tasks, cores=1)
    done = next(done for done, _ in steps if done)
    with library.database.writing() as db:
        db.execute("PRAGMA cache_size = 1")  # So that the unfinished change reaches the disk.
        db.execute("UPDATE documents SET owner = zeroblob(9999), score = NULL")
        print(done, flush=True)
        time.sleep(600)


if __name__ == "__main__":
    scan_until_killed(*sys.argv[1:])
