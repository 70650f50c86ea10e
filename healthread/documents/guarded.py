"""Reading in a child process, so that a reader that hangs or crashes costs only that file.

The child is a plain subprocess that speaks JSON lines. multiprocessing would import the
program's main script again, and cannot start children from every kind of worker.
"""

import json
import os
import subprocess
import sys
import threading
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from healthread.documents import limits
from healthread.documents.document import Document, FileType, PagePicture
from healthread.documents.file_types import file_type
from healthread.documents.guarded_child import CHILD_FLAG, OUT_OF_MEMORY
from healthread.documents.json_form import document_from_json
from healthread.documents.reading import is_web_address, load_bytes, naming, read_plain
from healthread.storage.encoding import decode_text
from healthread.storage.errors import HealthreadError

_SMALL_FILE_BYTES = limits.MEGABYTE
_EXIT_SECONDS = 1


class ReadingCancelledError(HealthreadError):
    """`GuardedReader.cancel` stopped the reading."""


class GuardedReader:
    """Reads one source at a time. The child starts on first need and serves until `close`."""

    def __init__(
        self, seconds: float = limits.READ_SECONDS, command: Sequence[str] | None = None
    ) -> None:
        self._seconds = seconds
        self._command = command or _child_command()
        self._child: subprocess.Popen[bytes] | None = None
        self._stopped_by: HealthreadError | None = None
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, source: str) -> Document:
        """`read_source`, under the limits on time and memory."""
        with self._turn:
            self._stopped_by = None
            if "://" in source:
                extra = limits.DOWNLOAD_SECONDS if is_web_address(source) else 0
                answer = self._ask_child(source, self._seconds + extra, source=source)
            elif document := _read_if_plain(path := Path(source)):
                return document
            else:
                answer = self._ask_child(path.name, self._seconds, source=str(path.absolute()))
            return document_from_json(answer["document"])

    def draw_page(self, path: Path, index: int, width: int) -> PagePicture:
        """A PDF's `page_picture`, under the same limits."""
        with self._turn:
            self._stopped_by = None
            source = str(path.absolute())
            answer = self._ask_child(path.name, self._seconds, source=source, page=(index, width))
            return PagePicture(b64decode(answer["pixels"]), *answer["sizes"])

    def warm_up(self) -> None:
        """Start the child ahead of need, so that the first page opens at once. Does not wait."""
        if self._turn.acquire(blocking=False):
            try:
                with suppress(HealthreadError):  # `read` reports it, if it still holds then.
                    self._running_child()
            finally:
                self._turn.release()

    def cancel(self) -> None:
        """From any thread: make the `read` under way raise ReadingCancelledError."""
        self._stop(ReadingCancelledError("Opening was cancelled."))

    def close(self) -> None:
        self.cancel()
        with self._turn:
            self._discard_child()

    def _ask_child(self, name: str, seconds: float, **request: object) -> dict[str, Any]:
        timer = threading.Timer(seconds, self._stop, [limits.too_slow(seconds)])
        timer.daemon = True
        timer.start()
        try:
            line = self._exchange(json.dumps({**request, "seconds": seconds}))
        except BaseException:  # After Ctrl+C, its late answer must not pass for the next file's.
            self._discard_child()
            raise
        finally:
            timer.cancel()
        if self._stopped_by or not line.endswith(b"\n"):
            raise self._failure(name)
        answer: dict[str, Any] = json.loads(line)
        if "error" in answer:
            raise HealthreadError(answer["error"])
        return answer

    def _running_child(self) -> subprocess.Popen[bytes]:
        if self._child is None or self._child.poll() is not None:
            self._discard_child()
            self._child = _start(self._command)
        return self._child

    def _exchange(self, request: str) -> bytes:
        child = self._running_child()
        assert child.stdin and child.stdout
        if self._stopped_by:  # Cancelled while the child was starting.
            return b""
        try:
            child.stdin.write(request.encode() + b"\n")
            child.stdin.flush()
            line: bytes = child.stdout.readline()
        except (OSError, ValueError):  # `_stop` closed the pipe.
            return b""
        return line

    def _failure(self, name: str) -> HealthreadError:
        if self._child:  # Its pipe can close a moment before its exit code is set.
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_EXIT_SECONDS)
        exit_code = self._discard_child()
        cause = self._stopped_by
        if isinstance(cause, ReadingCancelledError):
            return cause
        if cause is None and exit_code == OUT_OF_MEMORY:
            cause = limits.too_much_memory()
        crashed = "Reading it failed, so it may be damaged. Save a fresh copy, and open that."
        return HealthreadError(f"{name} could not be opened. {cause or crashed}")

    def _stop(self, cause: HealthreadError) -> None:
        self._stopped_by = cause
        if (child := self._child) and self._turn.locked():
            child.kill()
            # If that was only a frozen program's launcher, the reader ends when its input does.
            with suppress(OSError):
                assert child.stdin
                child.stdin.close()

    def _discard_child(self) -> int | None:
        child, self._child = self._child, None
        if child is None:
            return None
        with suppress(OSError), child:  # Leaving closes the pipes.
            child.kill()
        return child.wait()


def _read_if_plain(path: Path) -> Document | None:
    """A small text file is safe to read here, and starting a child would cost far more."""
    with suppress(OSError, ValueError):  # load_bytes words the problem.
        if path.stat().st_size > _SMALL_FILE_BYTES:
            return None
    data = load_bytes(path)
    with naming(path.name):
        if not data.strip() or file_type(data, path.name) is FileType.TEXT:
            return read_plain(decode_text(data))
    return None


def _child_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, CHILD_FLAG]
    # -P keeps the current folder, which may hold anybody's files, off the import path.
    code = "from healthread.documents.guarded_child import serve; serve()"
    return [sys.executable, "-P", "-c", code]


def _start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    package_home = str(Path(__file__).parents[2])
    import_path = os.pathsep.join([*filter(None, sys.path), package_home])
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": import_path, "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise HealthreadError(
            f"The part of healthread that reads files could not start ({error.strerror}). "
            "Close other programs, and try again."
        ) from error
