"""The clipboard to a Document."""

import re
from collections import Counter

from healthread.documents import limits
from healthread.documents.document import Document
from healthread.documents.file_types import looks_like_html
from healthread.documents.plain_text import read_plain
from healthread.documents.reading import naming

_WORD = re.compile(r"[^\W\d_]{3,}")
_WINDOWS_HEADER = re.compile(r"Version:[\d.]+\s+StartHTML:[^<]*")
_WHOLE_PAGE = re.compile(r"<(?:html|body|main|nav|footer)[\s>]", re.I)
_ROW_WITHOUT_TABLE = re.compile(r"(?:\s++|<!--[^>]*+>|<meta[^>]*+>)*+<t(?:r|d|h|body|head)\b", re.I)
_SHARE_THAT_MUST_SURVIVE = 0.9


def read_paste(text: str, html: str | None) -> Document:
    """Read the clipboard's plain `text` and, if it has one, its rich form.

    The user chose what to copy, so only the source of a whole page is cut down to its article.
    """
    with naming("The pasted text"):
        limits.check_file_size(max(len(text), len(html or "")))
        if looks_like_html(text):  # Code editors also offer a rich form: the source, in colour.
            return _read_markup(text)
        if html and html.strip():
            document = _read_rich(html)
            if _holds(document, text):
                return document
        return read_plain(text)


def _read_markup(markup: str) -> Document:
    from healthread.documents.html.reader import read_html

    return read_html(markup) if _WHOLE_PAGE.search(markup) else _read_rich(markup)


def _read_rich(html: str) -> Document:
    from healthread.documents.html.reader import read_selection

    if header := _WINDOWS_HEADER.match(html):
        html = html[header.end() :]
    return read_selection(f"<table>{html}" if _ROW_WITHOUT_TABLE.match(html) else html)


def _holds(document: Document, text: str) -> bool:
    """Whether the rich form has the words of the plain one. Some programs offer only a picture."""
    wanted = Counter(_WORD.findall(text.casefold()))
    found = Counter(_WORD.findall(" ".join(block.text for block in document.blocks).casefold()))
    enough = (wanted & found).total() >= _SHARE_THAT_MUST_SURVIVE * wanted.total()
    return enough and (bool(document.blocks) or not text.strip())
