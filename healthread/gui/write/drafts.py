"""A copy of unsaved text, written within a moment of each edit, to outlive a crash.

Each window has its own draft and holds a lock on it. A draft whose lock is free was left behind.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from healthread.documents.document import Document, FileType, LeftOut, Note
from healthread.documents.json_form import blocks_from_json, blocks_to_json
from healthread.gui.jobs import Runner
from healthread.storage.formats import Format
from healthread.storage.paths import data_dir
from healthread.text.blocks import Block

DRAFT_FORMAT = Format("healthread-draft", 1, "draft")
DELAY_MS = 400


def new_key() -> str:
    return os.urandom(6).hex()


@dataclass(frozen=True)
class Draft:
    """`opened` is the text before any edit, as it came from `origin`. `source` is where the text
    was last saved, or else its origin. `key` tells apart texts that began as a blank page.
    """

    source: str
    origin: str
    document: Document
    opened: tuple[Block, ...]
    key: str = field(default_factory=new_key)


def drafts_folder() -> Path:
    return data_dir() / "drafts"


def save_draft(draft: Draft, path: Path) -> None:
    document = draft.document
    left_out = [[p.reason, blocks_to_json(p.blocks), p.position] for p in document.left_out]
    content = {
        "source": draft.source,
        "origin": draft.origin,
        "key": draft.key,
        "file_type": document.file_type,
        "title": document.title,
        "pictures": document.pictures,
        "notes": [[note.kind, note.message] for note in document.notes],
        "left_out": left_out,
        "blocks": blocks_to_json(document.blocks),
        "opened": blocks_to_json(draft.opened),
    }
    DRAFT_FORMAT.save_json(path, content)


def load_draft(path: Path) -> Draft:
    content = DRAFT_FORMAT.load_json(path)
    try:
        opened = blocks_from_json(content["opened"])
        source, origin = str(content["source"]), str(content["origin"])
        return Draft(source, origin, _document(content), opened, str(content.get("key", "")))
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        raise DRAFT_FORMAT.damaged(path) from error


def _document(content: dict[str, Any]) -> Document:
    return Document(
        blocks_from_json(content["blocks"]),
        FileType(content["file_type"]),
        str(content["title"]),
        tuple(
            LeftOut(str(reason), blocks_from_json(blocks), int(position))
            for reason, blocks, position in content["left_out"]
        ),
        tuple(Note(str(kind), str(message)) for kind, message in content["notes"]),
        int(content["pictures"]),
    )


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only the end of its process frees a lock, never its age.
    return lock


def abandoned_drafts() -> list[Path]:
    """Drafts of windows that are no longer running, newest first."""
    found = []
    with suppress(OSError):
        for path in drafts_folder().glob("*.json"):
            lock = _lock_for(path)
            if lock.tryLock(0) or lock.error() is not QLockFile.LockError.LockFailedError:
                found.append((path.stat().st_mtime_ns, path))
            lock.unlock()
    return [path for _, path in sorted(found, reverse=True)]


def delete_abandoned_drafts() -> None:
    """Also what a crash left half written, and drafts that were set aside as damaged."""
    folder = drafts_folder()
    for path in (*abandoned_drafts(), *folder.glob("*.damaged"), *folder.glob(".*.tmp")):
        path.unlink(missing_ok=True)


class DraftKeeper(QObject):
    """Keeps this window's draft. `current` gives the draft, or None when nothing is unsaved."""

    # Why the draft cannot be kept, or "" once it can be again.
    trouble = Signal(str)

    def __init__(self, parent: QObject, current: Callable[[], Draft | None]) -> None:
        super().__init__(parent)
        self._current = current
        self._failing = False
        self._path = drafts_folder() / f"{new_key()}.json"
        self._lock = _lock_for(self._path)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._write)
        self._runner = Runner(self)
        self._runner.failed.connect(self._failed)
        self._runner.succeeded.connect(self._succeeded)

    def note_edit(self) -> None:
        if not self._timer.isActive():  # Not restarted, or steady typing would never be kept.
            self._timer.start()

    def take_over(self, path: Path) -> None:
        """Make an abandoned draft this window's own."""
        self.discard()
        self._path, self._lock = path, _lock_for(path)
        self._lock.tryLock(0)

    def discard(self) -> None:
        """The text was saved, or the user let it go."""
        self.shut_down()
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
        self._lock.unlock()
        self._succeeded()

    def shut_down(self) -> None:
        self._timer.stop()
        self._runner.shut_down()

    def _write(self) -> None:
        if self._runner.busy:
            self._timer.start()
        elif draft := self._current():
            self._hold_lock()
            path = self._path
            self._runner.start(lambda _job: save_draft(draft, path))
        else:
            self.discard()

    def _hold_lock(self) -> None:
        if not self._lock.isLocked():
            with suppress(OSError):  # Saving the draft will say what is wrong.
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock.tryLock(0)

    def _failed(self, message: str) -> None:
        if not self._failing:
            self.trouble.emit(
                f"No safety copy of your text can be kept, so save it soon. {message}"
            )
        self._failing = True

    def _succeeded(self) -> None:
        if self._failing:
            self.trouble.emit("")
        self._failing = False
