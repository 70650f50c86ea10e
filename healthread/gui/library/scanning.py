"""One scan of the user's library, as a background job."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from healthread.analysis.options import Options
from healthread.documents.reading import is_web_address
from healthread.gui.jobs import Job
from healthread.library.audits import has_audit, record_audit
from healthread.library.changes import look_for_changes
from healthread.library.records import Entry, Standing
from healthread.library.scoring import Scorer, Task, scan
from healthread.library.store import Library
from healthread.processes.progress import TimeLeft
from healthread.storage.errors import HealthreadError

TOPIC_MODEL = "topic_model"


class Request(NamedTuple):
    """What a scan is to do, beyond scoring the files that wait for it."""

    additions: tuple[str, ...] = ()
    again: frozenset[int] = frozenset()
    look: bool = False
    use_web: bool = False
    thorough: bool = False


class Listed(NamedTuple):
    """The library by id before any scoring, and what to tell the user."""

    entries: dict[int, Entry]
    notices: list[str]


def run_scan(path: Path, options: Options, request: Request, job: Job) -> None:
    """Delivers a `Listed`, and then lists of entries as they are saved."""
    job.report(0, 0, "Looking for new and changed files…")
    with Library(path) as library:
        notices = look_for_changes(library, request.additions, job.check) if request.look else []
        entries = library.entries()
        scorer = _scorer(library, options, notices)
        job.deliver(Listed({entry.id: entry for entry in entries}, notices))
        tasks = [Task(entry.source) for entry in entries if _is_wanted(entry, request, scorer)]
        time_left = TimeLeft()
        with closing(scan(library, scorer, tasks)) as steps:
            for done, saved in steps:
                if saved:
                    job.deliver(library.entries(saved))
                text = f"Scored {done:,} of {len(tasks):,}"
                job.report(done, len(tasks), time_left.describe(done / (len(tasks) or 1), text))
        if tasks and not has_audit(library):
            record_audit(library, library.entries())
        with suppress(HealthreadError):  # A full disk has no room for the spare copy.
            library.database.back_up()


def _scorer(library: Library, options: Options, notices: list[str]) -> Scorer:
    plain = Scorer(options)
    if not (topic_model := library.setting(TOPIC_MODEL)):
        return plain
    try:
        return Scorer(options, Path(topic_model))
    except HealthreadError as error:
        library.change_setting(TOPIC_MODEL, "")
        notices.append(f"Handouts are no longer tagged with topics. {error}")
        return plain


def _is_wanted(entry: Entry, request: Request, scorer: Scorer) -> bool:
    outdated = request.thorough and entry.is_outdated(scorer.rules, scorer.tagger)
    if outdated or entry.id in request.again:
        return not entry.missing
    may_read = request.use_web or not is_web_address(entry.source)
    return may_read and entry.standing is Standing.WAITING
