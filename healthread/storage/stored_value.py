"""`StoredValue`: a value that a window has in memory, and saves at every change."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Generic, TypeVar

from healthread.storage.errors import HealthreadError
from healthread.storage.json_store import JsonStore, set_aside

T = TypeVar("T")


class StoredValue(Generic[T]):
    """The value of one file, with the changes that could not be saved yet.

    No method raises. Trouble is told to `report` in a sentence, once until a save works again.
    `until` says how long an unsaved change lasts, such as "you quit".
    """

    def __init__(
        self, store: JsonStore[T], path: Path, report: Callable[[str], None], until: str
    ) -> None:
        self.path = path
        self.save_error: HealthreadError | None = None
        self._store, self._report, self._until = store, report, until
        self._unsaved: list[Callable[[T], T]] = []
        self.value = self._saved = store.empty()
        self.refresh()

    def change(self, change: Callable[[T], T]) -> None:
        """The change is made to the file's value, which a second window may have added to."""
        self._unsaved.append(change)
        try:
            with self._store.locked(self.path):
                self._saved = self._read_or_set_aside()
                latest = self._with_unsaved(self._saved)
                self._store.save(self.path, latest)
        except HealthreadError as error:
            if not self.save_error:
                noun = self._store.format.noun
                self._report(f"Changes to your {noun} will last only until {self._until}. {error}")
            self.value, self.save_error = self._with_unsaved(self._saved), error
        else:
            self.value = self._saved = latest
            self._unsaved, self.save_error = [], None

    def refresh(self) -> None:
        """Take in what a second window has saved."""
        self._saved = self._read_or_set_aside()
        self.value = self._with_unsaved(self._saved)

    def _with_unsaved(self, value: T) -> T:
        return reduce(lambda each, change: change(each), self._unsaved, value)

    def _read_or_set_aside(self) -> T:
        """What was last read or saved stands in for a file that is gone or cannot be read."""
        try:
            return self._store.read(self.path) if self.path.exists() else self._saved
        except (HealthreadError, OSError):
            noun = self._store.format.noun
            self._report(f"Your saved {noun} could not be read. {set_aside(self.path)}")
            return self._saved
