"""Pages saved as one file (.mhtml, .mht) by a browser or Word."""

import email
import re
from dataclasses import replace
from email.message import Message

from healthread.documents import limits
from healthread.documents.document import Document, FileType
from healthread.documents.html.reader import read_html
from healthread.documents.plain_text import read_plain
from healthread.storage.encoding import decode_bytes, decode_text
from healthread.storage.errors import HealthreadError

_MAX_PART_NESTING = 50
_HOLDS_PARTS = re.compile(rb"content-type:\s*+(?:multipart|message)/", re.I)
_ENDLESS_HEADER = re.compile(rb"\ncontent-type:(?:.|\n[ \t]){5000}", re.I)
_DAMAGED = "It holds no web page, or it is damaged. Save the page again."
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")


def read_mhtml(data: bytes) -> Document:
    page = _main_part(_parse(data))
    body = page.get_payload(decode=True)
    assert isinstance(body, bytes)
    if page.get_content_type() == "text/plain":
        document = read_plain(decode_text(body, page.get_content_charset()))
    else:
        document = read_html(decode_text(body, page.get_content_charset(), is_html=True))
    return replace(document, file_type=FileType.MHTML)


def _parse(data: bytes) -> Message:
    if data.startswith(_WIDE_MARKS):  # Saved again by a text editor.
        data = decode_bytes(data).encode("utf-8", "replace")
    # Every line is tried against the boundary of every open part.
    limits.check_nesting(len(_HOLDS_PARTS.findall(data)), _MAX_PART_NESTING)
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    # An editor may have changed the line ends, or put spaces after the = that joins two lines.
    data = b"".join(line.rstrip(b" \t") + b"\n" for line in data.splitlines())
    if _ENDLESS_HEADER.search(b"\n" + data):  # The mail parser is quadratic in a header's length.
        raise HealthreadError(_DAMAGED)
    return email.message_from_bytes(data)


def _main_part(message: Message) -> Message:
    """The part that the archive names as its start, or else its first page."""
    parts = list(message.walk())
    pages = [p for p in parts if p.get_content_type() in ("text/html", "application/xhtml+xml")]
    pages = pages or [part for part in parts if part.get_content_type() == "text/plain"]
    if not pages:
        raise HealthreadError(_DAMAGED)
    start = message.get_param("start")
    return next((page for page in pages if start and page["Content-ID"] == start), pages[0])
