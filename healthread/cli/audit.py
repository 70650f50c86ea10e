"""healthread audit: score many handouts, and save the table and the overview."""

import argparse
import errno
import sys
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

from healthread.cli.arguments import add_scoring_arguments, scoring_options
from healthread.cli.inputs import PATH_HELP, list_inputs
from healthread.library.audits import record_audit
from healthread.library.changes import compare_with_disk
from healthread.library.listing import Listing
from healthread.library.records import Entry, Result, Standing, printable
from healthread.library.scoring import Scorer, Task, scan
from healthread.library.sources import canonical, folder_of
from healthread.library.store import Library
from healthread.reports.audit.content import gather_audit
from healthread.reports.audit.export import AUDIT_FORMATS, refuse_to_overwrite_handout, save_audit
from healthread.storage.errors import HealthreadError, cannot_write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help=PATH_HELP)
    formats = ", ".join(AUDIT_FORMATS)
    add("-o", "--output", type=_output, required=True, metavar="FILE", help=f"one of {formats}")
    add(
        "--keep",
        type=Path,
        metavar="FILE",
        help="keep results in this file, to score only what changed and to report the change",
    )
    add("--topics", type=Path, metavar="FILE", help="a topic model to tag the handouts with")
    add("--cores", type=_cores, default=0, metavar="N", help="how many cores to use (all)")
    add_scoring_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    output: Path = arguments.output
    if not output.parent.exists():  # Say so before the long part.
        raise cannot_write(output, OSError(errno.ENOENT, ""))
    scorer = Scorer(scoring_options(arguments), arguments.topics)
    inputs = _Inputs(arguments.paths, output)
    with Library(arguments.keep) as library:
        entries = _score(library, scorer, inputs, arguments.cores)
        audit = gather_audit(library, Listing(entries, scorer.rules))
        written = save_audit(output, audit)
        record_audit(library, entries)
    for entry in entries:
        if not entry.score:
            print(printable(f"{entry.source}: {entry.reason}"), file=sys.stderr)
    print(f"{audit.listing.headline}. {audit.change if arguments.keep else ''}".strip())
    print(printable(f"Saved {' and '.join(map(str, written))}."))
    return 0 if all(entry.was_read and not entry.missing for entry in entries) else 1


class _Inputs:
    """Each input under a name of its own: those to score, and those that have failed already."""

    def __init__(self, paths: Sequence[str], output: Path) -> None:
        self.folders: dict[str, str] = {}
        self.tasks: dict[str, Task] = {}
        self.failures: list[Result] = []
        self._numbers = count(2)
        report = canonical(str(output))
        for path in dict.fromkeys(paths):
            for each in list_inputs([path]):
                if not each.source:
                    name = self._free_name("Standard input" if path == "-" else str(each.id))
                    self.folders[name] = name if path == "-" else canonical(path)
                    if each.error:
                        self.failures.append(Result(name, problem=each.error))
                    else:
                        self.tasks[name] = Task(name, each.document)
                elif (source := canonical(each.source)) == report:
                    refuse_to_overwrite_handout(output)
                else:
                    self.folders[source], self.tasks[source] = folder_of(source), Task(source)
        if not self.folders:
            raise HealthreadError("There are no handouts to audit. Give a file or a folder.")

    def _free_name(self, wanted: str) -> str:
        name = wanted
        while name in self.folders:
            name = f"{wanted} ({next(self._numbers)})"
        return name


def _score(library: Library, scorer: Scorer, inputs: _Inputs, cores: int) -> list[Entry]:
    def entries() -> list[Entry]:
        return [entry for entry in library.entries() if entry.source in inputs.folders]

    library.add(inputs.folders)
    library.save(inputs.failures)
    files = {source for source, task in inputs.tasks.items() if task.document is None}
    compare_with_disk(library, (e for e in entries() if e.source in files), lambda: None)
    unchanged = {
        entry.source
        for entry in entries()
        if entry.standing not in (Standing.WAITING, Standing.MISSING)
        and not entry.is_outdated(scorer.rules, scorer.tagger)
    }
    tasks = [
        task for source, task in inputs.tasks.items() if source not in unchanged or task.document
    ]
    with closing(scan(library, scorer, tasks, cores)) as steps:
        for done, _ in steps:
            if sys.stderr.isatty():
                end = "\n" if done == len(tasks) else ""
                print(f"\rScored {done:,} of {len(tasks):,}", end=end, file=sys.stderr, flush=True)
    return entries()


def _output(text: str) -> Path:
    if Path(text).suffix.lower() not in AUDIT_FORMATS:
        raise argparse.ArgumentTypeError(f"the name must end in one of {', '.join(AUDIT_FORMATS)}")
    return Path(text)


def _cores(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to 256, not {text!r}")
    return int(text)
