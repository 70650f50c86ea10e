"""The one way out: a Document to a file, in the format that the file's name asks for."""

from pathlib import Path

from healthread.documents.document import Document
from healthread.documents.file_types import SAVE_FORMATS, format_named
from healthread.storage.atomic import write_bytes, write_text
from healthread.storage.errors import HealthreadError


def save_document(document: Document, path: Path) -> None:
    """Save atomically. What was left out of the document is not saved."""
    file_format = format_named(path.name)
    if not file_format or not file_format.writer:
        *suffixes, last = SAVE_FORMATS
        raise HealthreadError(
            f"{path.name} could not be saved. End its name with {', '.join(suffixes)} or {last}."
        )
    content = file_format.write(document)
    if isinstance(content, str):
        write_text(path, content)
    else:
        write_bytes(path, content)
