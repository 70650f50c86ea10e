"""Hints from the Greek and Latin parts of a word, for terms that the glossary lacks."""

from functools import cache

from healthread.languages.english.files import FILES
from healthread.text.memo import remembered

_LONGEST_WORD = 45
_MOST_PARTS = 5
_LINKS = ("", "o", "i", "e", "a")


@remembered
def parts_hint(key: str) -> str:
    """Such as "nephr- (kidney) + -itis (swelling)", or "" if the parts say too little.

    A few letters can match by chance, so a word gets a hint only if known parts spell all of it,
    or if it starts or ends with a part that is listed as safe alone.
    """
    letters = key.replace("-", "")
    if not letters.isalpha() or len(letters) > _LONGEST_WORD:
        return ""
    for spelling in dict.fromkeys((letters, letters.removesuffix("s"))):
        parts = _whole(spelling, _MOST_PARTS)
        if parts and len(parts) > 1:
            return _describe(parts)
    ends = (_ends(letters), _ends(letters.removesuffix("s")))
    return _describe(max(ends, key=lambda parts: len("".join(parts))))


def _whole(letters: str, most: int) -> list[str] | None:
    """The parts that spell all the letters, with longer parts tried first."""
    meanings = _meanings()
    if f"-{letters}" in meanings and most < _MOST_PARTS:
        return [f"-{letters}"]
    for length in range(len(letters) - 1, 1, -1) if most > 1 else ():
        part, rest = f"{letters[:length]}-", letters[length:]
        if part in meanings:
            for link in _LINKS:
                if rest.startswith(link) and (tail := _whole(rest[len(link) :], most - 1)):
                    return [part, *tail]
    return None


def _ends(letters: str) -> list[str]:
    safe = _safe_alone()
    lengths = range(len(letters) - 3, 2, -1)
    first = next((part for n in lengths if (part := f"{letters[:n]}-") in safe), "")
    lengths = range(min(len(letters) - 3, len(letters) - len(first) + 1), 2, -1)
    last = next((part for n in lengths if (part := f"-{letters[-n:]}") in safe), "")
    return [part for part in (first, last) if part]


def _describe(parts: list[str]) -> str:
    meanings = _meanings()
    return " + ".join(f"{part} ({meanings[part]})" for part in parts if meanings[part])


@cache
def _rows() -> list[list[str]]:
    return FILES.rows("glossary", "word-parts.tsv")


@cache
def _meanings() -> dict[str, str]:
    """A plain ending such as "-al" has no meaning of its own: it only lets a word be complete."""
    return {part: meaning for parts, _, meaning in _rows() for part in parts.split()}


@cache
def _safe_alone() -> frozenset[str]:
    return frozenset(part for parts, use, _ in _rows() if use == "alone" for part in parts.split())
