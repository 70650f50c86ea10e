"""Many tasks on every core. Each core has a ChildProcess, so a failure belongs to one task."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from healthread.processes.child import ChildProcess
from healthread.processes.failures import CancelledError, CannotStartError
from healthread.storage.errors import HealthreadError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

BATCH_SECONDS = 0.2


def run_on_all_cores(
    work: Callable[[Task], Outcome],
    tasks: Sequence[Task],
    failed: Callable[[Task, HealthreadError], Outcome],
    *,
    cores: int = 0,
    seconds: float | None = None,
    memory_bytes: int | None = None,
) -> Generator[list[Outcome], None, None]:
    """Yield the new outcomes, five times a second. Closing the generator ends the processes.

    `work` is copied to each process once, so it can keep things between tasks. `failed` runs in
    this process, and gives the outcome of a task that raised, crashed or passed a limit.
    Raises CannotStartError, which is no one task's fault.
    """
    from joblib import cpu_count  # Unlike os.cpu_count, it knows a container's share.

    batch = _Batch(tasks, failed, seconds)
    count = min(cores or cpu_count(), len(tasks))
    children = [ChildProcess(memory_bytes, partial(_keep_work, work)) for _ in range(count)]
    threads = [threading.Thread(target=batch.keep_busy, args=[c], daemon=True) for c in children]
    try:
        for thread in threads:
            thread.start()
        left = len(tasks)
        while left:
            outcomes = batch.collect(left)
            left -= len(outcomes)
            yield outcomes
    finally:
        for child in children:
            child.cancel()
        for thread in threads:
            with suppress(RuntimeError):  # It never started.
                thread.join(BATCH_SECONDS * 5)


class _Batch(Generic[Task, Outcome]):
    """The tasks and the outcomes that the threads of one run share."""

    def __init__(
        self,
        tasks: Sequence[Task],
        failed: Callable[[Task, HealthreadError], Outcome],
        seconds: float | None,
    ) -> None:
        self._failed, self._seconds = failed, seconds
        self._tasks = deque(tasks)
        self._done: SimpleQueue[Outcome] = SimpleQueue()
        self._failure: Exception | None = None

    def collect(self, left: int) -> list[Outcome]:
        until = time.monotonic() + BATCH_SECONDS
        while self._done.qsize() < left and time.monotonic() < until:
            time.sleep(0.02)
        outcomes = [self._done.get() for _ in range(self._done.qsize())]
        if self._failure and not outcomes:
            raise self._failure
        return outcomes

    def keep_busy(self, child: ChildProcess) -> None:
        """Keep one process busy until there are no more tasks."""
        try:
            with child, suppress(CancelledError):
                for task in self._remaining():
                    self._done.put(self._outcome(child, task))
        except Exception as error:
            self._failure = error

    def _remaining(self) -> Iterator[Task]:
        with suppress(IndexError):
            while True:
                yield self._tasks.popleft()

    def _outcome(self, child: ChildProcess, task: Task) -> Outcome:
        try:
            outcome: Outcome = child.call(_run_kept_work, task, seconds=self._seconds)
        except (CancelledError, CannotStartError):
            raise
        except HealthreadError as error:
            return self._failed(task, error)
        return outcome


# The rest runs in the children.
_kept_work: Callable[[Any], Any]


def _keep_work(work: Callable[[Any], Any]) -> None:
    global _kept_work
    _kept_work = work


def _run_kept_work(task: object) -> Any:
    return _kept_work(task)
