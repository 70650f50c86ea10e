"""The word lists that correct the term model, and the words that are plainly built on them."""

import re
from collections.abc import Iterator
from functools import cache

from healthread.languages.english.files import FILES, look_up
from healthread.languages.english.words import base_forms
from healthread.text.lexicon import Trait

_DALE_CHALL = int(Trait.FAMILIAR)
_BUILT_UP = re.compile(
    r"(?:un|non)?(?P<root>[a-z]{4,}?)(?:ness|ly|ally|ish|less|ful|able|ability|y){0,2}"
)


def is_jargon(key: str) -> bool:
    return not _listed("jargon").isdisjoint(base_forms(key))


def is_familiar(key: str) -> bool:
    return not _familiar().isdisjoint(base_forms(key))


def is_formal(key: str) -> bool:
    return not _listed("general").isdisjoint(base_forms(key))


def is_general(key: str) -> bool:
    """Whether a word is formal English, or is made of a plain word, as "sleeplessness" is."""
    return any(
        root in _listed("general") or root in _familiar() or look_up(root).traits & _DALE_CHALL
        for root in _roots(key)
    )


def _roots(key: str) -> Iterator[str]:
    yield from base_forms(key)
    match = _BUILT_UP.fullmatch(key)
    if match and match["root"] != key:
        root = match["root"]
        yield from base_forms(root)
        yield root[:-1] + "y" if root.endswith("i") else root + "e"


@cache
def _listed(name: str) -> frozenset[str]:
    return FILES.words("terms", f"{name}.txt")


@cache
def _familiar() -> frozenset[str]:
    everyday = FILES.words("checks", "everyday-abbreviations.txt")
    return _listed("familiar") | frozenset(map(str.lower, everyday))
