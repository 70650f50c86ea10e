"""The child process behind GuardedReader, and the form in which it sends a Document."""

import faulthandler
import gc
import json
import os
import signal
import sys
import threading
from base64 import b64encode
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NoReturn

from healthread.documents import limits
from healthread.documents.json_form import document_to_json

# A frozen program has no Python to start, so it starts itself with this as its only argument.
CHILD_FLAG = "--serve-documents"
OUT_OF_MEMORY = 86
_GRACE_SECONDS = 2


def serve(memory_bytes: int = limits.READ_MEMORY_BYTES) -> NoReturn:
    """Answer each request on standard input with one line, until the parent goes."""
    from healthread.documents.memory_cap import cap_memory

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    answers = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(os.dup(0), requests), daemon=True).start()
    os.dup2(nowhere, 0)  # On Windows, loading a library blocks while standard input is being read.
    os.dup2(nowhere, 1)  # What a library prints must not pass for an answer.
    cap_memory(memory_bytes, OUT_OF_MEMORY)
    gc.set_threshold(100_000)  # Readers build large trees, which frequent sweeps only slow down.
    if requests.empty():  # Started ahead of need: load what is most often wanted.
        import healthread.documents.html.reader  # noqa: F401
    while True:
        request = json.loads(requests.get())
        # This timer needs no interpreter lock: it ends even an orphan that is stuck in C code.
        deadline = request["seconds"] + _GRACE_SECONDS
        faulthandler.dump_traceback_later(deadline, exit=True, file=nowhere)
        answers.write(json.dumps(_answer(request)).encode() + b"\n")
        answers.flush()
        faulthandler.cancel_dump_traceback_later()


def _listen(descriptor: int, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends."""
    with os.fdopen(descriptor, "rb") as lines:
        for line in lines:
            requests.put(line)
    os._exit(0)


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    from healthread.documents.reading import read_source
    from healthread.storage.errors import HealthreadError

    try:
        if "page" in request:
            return _draw_page(Path(request["source"]), *request["page"])
        return {"document": document_to_json(read_source(request["source"]))}
    except HealthreadError as error:
        return {"error": str(error)}
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except Exception:  # A reader's own fault. The parent reports it, and starts a clean child.
        sys.excepthook(*sys.exc_info())
        os._exit(1)


def _draw_page(path: Path, index: int, width: int) -> dict[str, Any]:
    from healthread.documents.pdf.pictures import page_picture
    from healthread.documents.reading import load_bytes

    pixels, *sizes = page_picture(load_bytes(path), index, width)
    return {"pixels": b64encode(pixels).decode(), "sizes": sizes}
