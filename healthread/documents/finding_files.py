"""The documents in a folder."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from healthread.documents.document import FileType
from healthread.documents.file_types import FORMATS, READABLE_SUFFIXES
from healthread.storage.errors import HealthreadError

# These cannot be read, but they hold handouts: an audit must list them, not pass over them.
_REFUSED_SUFFIXES = (".doc", ".odt", ".pages", ".pub")
_SYSTEM_NAMES = {"__macosx", "$recycle.bin", "system volume information"}
# What browsers add to a saved page's name for the folder of its pictures and frames.
_PAGE_FOLDER_ENDINGS = ("_files", "-dateien", "_fichiers", "_archivos", "_bestanden", ".fld")


def find_documents(folder: Path, also: tuple[str, ...] = ()) -> Iterator[Path]:
    """Every document in and below `folder`, in order of name. `also` adds suffixes.

    A subfolder that cannot be listed is yielded itself, so that reading it reports the problem.
    """
    suffixes = READABLE_SUFFIXES + _REFUSED_SUFFIXES + also
    try:
        waiting = _entries(folder, suffixes)
    except OSError as error:
        raise HealthreadError(
            f"The folder {folder} could not be opened ({error.strerror}). "
            "Check its name, and that you have access to it."
        ) from error
    seen = {os.path.realpath(folder)}
    while waiting:
        path, is_folder = waiting.pop()
        if not is_folder:
            yield path
        elif (real := os.path.realpath(path)) not in seen:  # Links can form a loop.
            seen.add(real)
            try:
                waiting += _entries(path, suffixes)
            except OSError:
                yield path


def _entries(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[Path, bool]]:
    """A folder's documents and subfolders, last first, each with whether it is a folder."""
    with os.scandir(folder) as listing:
        entries = [entry for entry in listing if not _is_system_file(entry)]
    entries.sort(key=lambda entry: (entry.name.casefold(), entry.name), reverse=True)
    page_folders = {
        name.rpartition(".")[0] + ending
        for name in (entry.name.lower() for entry in entries)
        if name.endswith(FORMATS[FileType.HTML].suffixes)
        for ending in _PAGE_FOLDER_ENDINGS
    }
    found = []
    for entry in entries:
        name = entry.name.lower()
        if _is_folder(entry):
            if name not in page_folders:
                found.append((Path(entry.path), True))
        elif name.endswith(suffixes):
            found.append((Path(entry.path), False))
    return found


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads to itself.
        return False


def _is_system_file(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith((".", "~$")) or entry.name.lower() in _SYSTEM_NAMES:
        return True
    if os.name != "nt":
        return False
    attributes: int = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0)
    return bool(attributes & (stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_SYSTEM))
