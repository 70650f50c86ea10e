"""The one way in: a file, some bytes or a web address to a Document."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from healthread.documents import limits
from healthread.documents.document import Document, FileType
from healthread.documents.file_types import TYPE_BY_SUFFIX, file_type
from healthread.storage.encoding import decode_text
from healthread.storage.errors import CannotOpenError, HealthreadError, cannot_read

READABLE_SUFFIXES = tuple(TYPE_BY_SUFFIX)

# Two letters or more, because C://notes.txt is a path.
_SCHEME = re.compile(r"\s*([a-z][a-z0-9+.-]+)://", re.I)


def is_web_address(source: str) -> bool:
    scheme = _SCHEME.match(source)
    return scheme is not None and scheme[1].lower() in ("http", "https")


def read_source(source: str) -> Document:
    """Read a path or a web address."""
    if not _SCHEME.match(source):
        return read_file(Path(source))
    from healthread.documents.web import download

    with naming(source):
        page = download(source.strip())
        return _read(page.data, page.name, page.charset)


def read_file(path: Path) -> Document:
    return read_bytes(load_bytes(path), path.name)


def read_bytes(data: bytes, name: str = "") -> Document:
    """Read a file's content. `name` is for messages, and for when the content leaves a doubt."""
    with naming(name or "This file"):
        return _read(data, name)


def read_plain(text: str) -> Document:
    # This loads NumPy and the lexicon, which a child that reads a page can start without.
    from healthread.languages.tokenizing import plain_blocks

    limits.check_text(text)
    return Document(plain_blocks(text))


def load_bytes(path: Path) -> bytes:
    """A file's content, if it is within the size limit."""
    try:
        status = path.stat()
        with naming(path.name):
            limits.check_file_size(status.st_size)
            if stat.S_ISDIR(status.st_mode):
                next(path.iterdir(), None)  # "No access" is the more useful message, if true.
            elif not stat.S_ISREG(status.st_mode):  # A pipe or a device may never end.
                raise HealthreadError("It is not an ordinary file. Save its text to a file first.")
        return path.read_bytes()
    except OSError as error:
        raise cannot_read(path, error) from error
    except ValueError as error:
        raise HealthreadError(f"{str(path)!r} is not a file name. Check the name.") from error


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the document's name before a reader's message, which only knows the cause."""
    try:
        yield
    except HealthreadError as error:
        raise CannotOpenError(name, str(error)) from error
    except MemoryError as error:
        raise CannotOpenError(name, str(limits.too_much_memory())) from error


def _read(data: bytes, name: str, charset: str | None = None) -> Document:
    limits.check_file_size(len(data))
    if not data or data.isspace():
        return Document(())
    document = _read_as(file_type(data, name), data, charset)
    limits.check_blocks(document.blocks)
    return document


def _read_as(kind: FileType, data: bytes, charset: str | None) -> Document:
    """Each reader is imported on first use: their libraries would slow every start."""
    match kind:
        case FileType.TEXT:
            return read_plain(decode_text(data, charset))
        case FileType.MARKDOWN:
            from healthread.documents.markdown.reader import read_markdown

            return read_markdown(decode_text(data, charset))
        case FileType.HTML:
            from healthread.documents.html.reader import decode_html, read_html

            return read_html(decode_html(data, charset))
        case FileType.MHTML:
            from healthread.documents.mhtml import read_mhtml

            return read_mhtml(data)
        case FileType.PDF:
            from healthread.documents.pdf.reader import read_pdf

            return read_pdf(data)
        case FileType.DOCX:
            from healthread.documents.word.reader import read_docx

            return read_docx(data)
        case FileType.RTF:
            from healthread.documents.rtf import read_rtf

            return read_rtf(data)
