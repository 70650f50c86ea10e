"""Bytes to text, the one way for every file that people save."""

import codecs
import re
from contextlib import suppress

from healthread.storage.errors import CannotOpenError

_SAMPLE_LETTERS = 8192
_DECLARATION_BYTES = 1_000_000  # bs4 searches the first twentieth of what it is given.
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c\x1d]")
_UNMARKED_UTF_16 = re.compile("(?:[ -~\t\r\n]\0){2}")
# Browsers read a Latin-1 label as Windows-1252. The rest cannot be true of what is not UTF-8.
_IGNORED_LABELS = re.compile("iso8859-1$|utf|punycode|idna|unicode|raw")


def decode_text(
    data: bytes, declared: str | None = None, *, is_html: bool = False, name: str = "This file"
) -> str:
    """Decode by the byte order mark, then as UTF-8, then as declared, then as Windows-1252.

    `declared` is what a server or an archive says, and outranks a page's own declaration.
    Raises CannotOpenError, with `name`, for UTF-16 that has no byte order mark.
    """
    try:
        text = data.decode("utf-8-sig")  # As bs4 would, without the 0.1 s that its import takes.
    except UnicodeDecodeError:
        text = _detected(data, declared, is_html)
    sample = text[:_SAMPLE_LETTERS]
    if "\0" in sample and 10 * len(_UNMARKED_UTF_16.findall(sample)) > len(sample):
        raise CannotOpenError(
            name,
            "It is saved as UTF-16 with no byte order mark, which cannot be read safely. "
            "Open it in a text editor, and save it as UTF-8.",
        )
    return text


def _detected(data: bytes, declared: str | None, is_html: bool) -> str:
    from bs4.dammit import EncodingDetector, UnicodeDammit

    # Left to itself, bs4 ranks a page's declaration below Windows-1252, which seldom fails.
    if is_html and not declared:
        declared = EncodingDetector.find_declared_encoding(data[:_DECLARATION_BYTES], is_html=True)
    # Latin-1 takes any bytes, so bs4 never asks whichever chardet happens to be installed.
    encodings = ["utf-8", *_codecs_for(declared), "cp1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def _codecs_for(label: str | None) -> list[str]:
    with suppress(LookupError, ValueError):
        if label and not _IGNORED_LABELS.match(codec := codecs.lookup(label.strip()).name):
            return [codec]
    return []


def is_binary(text: str) -> bool:
    """Whether what was decoded is a picture, a program or the like."""
    sample = (text.rstrip("\0") or text)[:_SAMPLE_LETTERS]  # Some programs pad a file's end.
    return len(_CONTROL.findall(sample)) > len(sample) / 50


def looks_binary(data: bytes) -> bool:
    return is_binary(decode_text(data))
