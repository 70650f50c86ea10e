"""Finds the facts in a sentence: listed phrases, quantities, and names."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from healthread.languages.english.files import FILES, look_up
from healthread.languages.english.stems import porter
from healthread.rewriting.meaning.fact import Fact, Firmness
from healthread.rewriting.meaning.quantities import QuantityReader
from healthread.vocabulary.drugs import is_drug

_DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = "january february april june july august september october november december".split()
_SUPPLEMENTS = frozenset("iron calcium potassium magnesium zinc folic oxygen".split())
_HELD = frozenset("dose doses medicine medicines medication medications pills tablets".split())
_SWITCHES = frozenset(("turn", "switch", "leave", "keep"))
_PAIRED = frozenset("eye ear nostril arm leg thigh hand foot feet knee side".split())
_STRENGTHS = frozenset(
    "mg mcg g milligram milligrams microgram micrograms gram grams unit units ml".split()
)
_PILLS = ("tab", "pill", "cap")
_RAREST_WORD = 1.2


class _Phrase(NamedTuple):
    words: list[str]
    after_number: bool
    before_number: bool
    fact: Fact


def facts_in(keys: list[str]) -> list[Fact]:
    quantities = QuantityReader(keys)
    facts: list[Fact] = []
    index = 0
    while index < len(keys):
        found = _phrase(keys, index, quantities) or quantities.read(index) or _word(keys, index)
        facts += (fact for fact in found if fact.axis != "ignore")
        index = found[0].stop if found else index + 1
    return facts


def _phrase(keys: list[str], index: int, quantities: QuantityReader) -> list[Fact]:
    for words, after_number, before_number, fact in _phrases().get(keys[index], ()):
        stop = index + len(words)
        if keys[index:stop] != words or (after_number and not quantities.follows_number(index)):
            continue
        if not before_number or quantities.starts_number(stop):
            return [fact._replace(first=index, stop=stop)]
    return []


def _word(keys: list[str], index: int) -> list[Fact]:
    key, following = keys[index], "".join(keys[index + 1 : index + 2])
    if key == "vitamin" and len(following.rstrip("0123456789")) == 1:
        return [Fact("drug", f"vitamin {following}", Firmness.FIRM, index, index + 2)]
    said = _name(key) or _by_its_company(keys, index, following)
    return [Fact(*said, index, index + 1)] if said else []


def _name(key: str) -> tuple[str, str, Firmness] | None:
    if is_drug(key) or key in _SUPPLEMENTS:
        return "drug", key, Firmness.FIRM if is_drug(key) else Firmness.KEPT
    if key.removesuffix("s") in _DAYS or key in _MONTHS:
        return "day", key.removesuffix("s"), Firmness.FIRM
    if len(key) > 4 and key.isalpha() and look_up(key).zipf < _RAREST_WORD:
        # It may be a brand that we do not know, so it must not turn into another such word.
        return "name", porter(key), Firmness.FLIP
    return None


def _by_its_company(
    keys: list[str], index: int, following: str
) -> tuple[str, str, Firmness] | None:
    """Everyday words that are facts only in some places, such as "hold" in "hold aspirin"."""
    after_strength = index > 0 and keys[index - 1] in _STRENGTHS
    match keys[index]:
        case "each" | "both" if following.removesuffix("s") in _PAIRED:
            return "side", "both", Firmness.KEPT
        case "both":
            return "side", "both", Firmness.FLIP
        case "each" | "apiece" if after_strength and not look_up(following).tag.startswith("NN"):
            return "per", "each", Firmness.KEPT
        case "each" if following in ("is", "has", "contains") or following.startswith(_PILLS):
            return "per", "each", Firmness.FLIP
        case key if after_strength and key.startswith(_PILLS):  # "Two 500 mg tablets"
            return "per", "each", Firmness.FLIP
        case "whole":
            is_swallowed = any(key.startswith("swallow") for key in keys[max(0, index - 5) : index])
            return "share", "all", Firmness.KEPT if is_swallowed else Firmness.FLIP
        case "may" | "march" if following.isdigit() or keys[index - 1 : index] in (["in"], ["of"]):
            return "day", keys[index], Firmness.FIRM
        case "to" | "through" if following in _DAYS:
            return "join", "through", Firmness.FLIP
        case "with" | "plus" if is_drug(following):
            return "join", "and", Firmness.FLIP
        case "hold" if any(is_drug(each) or each in _HELD for each in keys[index : index + 3]):
            return "course", "stop", Firmness.FIRM
        case "on" | "off" if not _SWITCHES.isdisjoint(keys[max(0, index - 4) : index]):
            return "switch", "put on" if keys[index] == "on" else "take off", Firmness.FLIP
    return None


@cache
def _phrases() -> dict[str, list[_Phrase]]:
    """By first word, longest first."""
    phrases = defaultdict(list)
    for axis, value, firmness, spellings in FILES.rows("meaning", "words.tsv"):
        fact = Fact(axis, value, Firmness[firmness.upper()], 0, 0)
        for spelling in spellings.split(";"):
            words = spelling.strip("#").split()
            phrases[words[0]].append(_Phrase(words, spelling[0] == "#", spelling[-1] == "#", fact))
    for entries in phrases.values():
        entries.sort(key=lambda entry: (-len(entry.words), not entry.before_number))
    return phrases
