"""A clinic's own terms: those to keep or flag, its alternatives, corrections and approvals."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from healthread.storage.formats import Format
from healthread.storage.paths import data_dir
from healthread.vocabulary.phrases import PhraseFinder, phrase_forms, phrase_key

WORD_LIST_FORMAT = Format("healthread-word-list", 1, "word list")


class Action(StrEnum):
    AUTOMATIC = ""  # Marked only where the program would mark it anyway.
    KEEP = "keep"
    FLAG = "flag"


@dataclass(frozen=True)
class ListedTerm:
    """With `alternatives` or an `explanation`, it stands in for the glossary's entry, whose
    replacements are then no longer offered. To approve an entry, copy its wording here, so that a
    later glossary cannot change what was approved.
    """

    term: str
    action: Action = Action.AUTOMATIC
    alternatives: tuple[str, ...] = ()
    explanation: str = ""
    approved: bool = False

    @property
    def key(self) -> str:
        return phrase_key(self.term)

    @property
    def has_wording(self) -> bool:
        return bool(self.alternatives or self.explanation)


class WordList:
    """It never changes: `with_terms` and `without` give a new list. The last of a key wins."""

    def __init__(self, terms: Iterable[ListedTerm] = ()) -> None:
        self._terms = {key: term for term in terms if (key := term.key)}

    def __iter__(self) -> Iterator[ListedTerm]:
        return (self._terms[key] for key in sorted(self._terms))

    def __len__(self) -> int:
        return len(self._terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordList) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(list(self)).encode("utf-8", "replace")).hexdigest()[:16]

    @cached_property
    def kept(self) -> PhraseFinder:
        return self._finder(Action.KEEP)

    @cached_property
    def flagged(self) -> PhraseFinder:
        return self._finder(Action.FLAG)

    def find(self, key: str) -> ListedTerm | None:
        """The listed term for a key in any number or tense."""
        return next((self._terms[form] for form in phrase_forms(key) if form in self._terms), None)

    def with_terms(self, terms: Iterable[ListedTerm]) -> "WordList":
        return WordList((*self, *terms))

    def without(self, term: str) -> "WordList":
        return WordList(each for key, each in self._terms.items() if key != phrase_key(term))

    def _finder(self, action: Action) -> PhraseFinder:
        return PhraseFinder(key for key, term in self._terms.items() if term.action is action)


def word_list_path() -> Path:
    return data_dir() / "word-list.json"


def save_word_list(words: WordList, path: Path) -> None:
    WORD_LIST_FORMAT.save_json(path, {"terms": [asdict(term) for term in words]})


def load_word_list(path: Path) -> WordList:
    """The saved list, or an empty one if none was saved."""
    if not path.exists():
        return WordList()
    try:
        return WordList(
            ListedTerm(
                str(row["term"]),
                Action(row["action"]),
                tuple(map(str, row["alternatives"])),
                str(row["explanation"]),
                bool(row["approved"]),
            )
            for row in WORD_LIST_FORMAT.load_json(path)["terms"]
        )
    except (KeyError, TypeError, ValueError) as error:
        raise WORD_LIST_FORMAT.damaged(path) from error
