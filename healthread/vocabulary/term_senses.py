"""Everyday words in a medical sense: "your test was negative", but not "negative thoughts"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import compress, count, zip_longest
from typing import Any, NamedTuple

from healthread.languages.english.files import FILES
from healthread.storage.formats import Format
from healthread.text.tokens import Sentence, Tokens

SENSES_FORMAT = Format("healthread-senses", 1, "word sense")
_NEARBY_WORDS = 12
_CLAUSE_END: frozenset[str] = frozenset()


class SenseMatch(NamedTuple):
    """Words `first` up to `stop` of a block, and what they mean there."""

    first: int
    stop: int
    explanation: str
    replacement: str


class _Phrase(NamedTuple):
    """The words allowed at each place before and after the word, nearest first."""

    before: tuple[frozenset[str], ...]
    after: tuple[frozenset[str], ...]


class _Cues(NamedTuple):
    phrases: tuple[_Phrase, ...]
    nearby: frozenset[str]


@dataclass(frozen=True, slots=True)
class _Sense:
    keys: tuple[str, ...]
    explanation: str
    replacement: str
    when: str
    unless: str
    usually: bool


def sense_words() -> frozenset[str]:
    """The single words whose meaning, and so whose difficulty, depends on their sentence."""
    return _single_words()


def find_senses(tokens: Tokens) -> list[SenseMatch]:
    """Each word or phrase of the block that has a medical sense where it stands, in order."""
    senses = _senses_by_first_word()
    keys = tokens.keys
    matches: list[SenseMatch] = []
    sentences = iter(tokens.sentences)
    sentence = None
    for first in compress(count(), map(senses.__contains__, keys)):
        if matches and first < matches[-1].stop:
            continue
        while sentence is None or sentence.stop <= first:
            sentence = next(sentences)
        for sense in senses[keys[first]]:
            stop = first + len(sense.keys)
            if _is_spelled(sense, tokens, first, stop) and _fits(sense, tokens, sentence, first):
                matches.append(SenseMatch(first, stop, sense.explanation, sense.replacement))
                break
    return matches


def all_senses() -> list[tuple[str, str]]:
    """Every form of every sense, with its explanation."""
    return [
        (" ".join(sense.keys), sense.explanation)
        for senses in _senses_by_first_word().values()
        for sense in senses
    ]


def _is_spelled(sense: _Sense, tokens: Tokens, first: int, stop: int) -> bool:
    return stop == first + 1 or (
        tuple(tokens.keys[first:stop]) == sense.keys and all(tokens.joined[first + 1 : stop])
    )


def _fits(sense: _Sense, tokens: Tokens, sentence: Sentence, first: int) -> bool:
    stop = first + len(sense.keys)
    when, unless = _cues(sense.when), _cues(sense.unless)
    for cues, medical in ((unless, False), (when, True)):
        for phrase in cues.phrases:
            if _has_phrase(phrase, tokens, first, stop):
                return medical
    nearby = [
        *tokens.keys[max(sentence.first, first - _NEARBY_WORDS) : first],
        *tokens.keys[stop : min(sentence.stop, stop + _NEARBY_WORDS)],
    ]
    return unless.nearby.isdisjoint(nearby) and (
        sense.usually or not when.nearby.isdisjoint(nearby)
    )


def _has_phrase(phrase: _Phrase, tokens: Tokens, first: int, stop: int) -> bool:
    keys, joined = tokens.keys, tokens.joined
    for allowed in phrase.before:
        first -= 1
        if first < 0 or keys[first] not in allowed or not joined[first + 1]:
            return False
    for allowed in phrase.after:
        goes_on = stop < len(keys) and joined[stop]
        if allowed is _CLAUSE_END:
            return not goes_on
        if not goes_on or keys[stop] not in allowed:
            return False
        stop += 1
    return True


@cache
def _cues(written: str) -> _Cues:
    """Cues are compiled on first use: most texts need few of them."""
    phrases: list[_Phrase] = []
    nearby: set[str] = set()
    for cue in filter(None, written.split(", ")):
        before, is_phrase, after = cue.partition("_")
        if is_phrase:
            places = tuple(map(_allowed, reversed(before.split())))
            phrases.append(_Phrase(places, tuple(map(_allowed, after.split()))))
        else:
            nearby |= _allowed(cue)
    return _Cues(tuple(phrases), frozenset(nearby))


@cache
def _allowed(place: str) -> frozenset[str]:
    if place == "$":
        return _CLAUSE_END
    groups = _rules()["groups"]
    choices = (groups[part[1:]] if part[0] == "@" else part for part in place.split("/"))
    return frozenset(form for choice in choices for word in choice.split() for form in _forms(word))


def _forms(word: str) -> Iterator[str]:
    yield word
    # Endings on the shortest words would make other words: "a" and "as", "on" and "ones".
    if len(word) > 2:
        stem = word.removesuffix("e")
        yield from (f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing")


@cache
def _single_words() -> frozenset[str]:
    senses = _senses_by_first_word()
    return frozenset(key for key in senses if any(len(sense.keys) == 1 for sense in senses[key]))


@cache
def _senses_by_first_word() -> dict[str, list[_Sense]]:
    senses = [sense for entry in _rules()["sense"] for sense in _read_entry(entry)]
    by_first_word: dict[str, list[_Sense]] = {}
    for sense in sorted(senses, key=lambda sense: -len(sense.keys)):
        by_first_word.setdefault(sense.keys[0], []).append(sense)
    return by_first_word


def _read_entry(entry: dict[str, Any]) -> Iterator[_Sense]:
    when, unless = entry.get("when", ""), entry.get("unless", "")
    usually = entry.get("usually", not when)
    forms, replacements = entry["words"].split(", "), entry.get("plain", "").split(", ")
    for form, plain in zip_longest(forms, replacements, fillvalue=""):
        yield _Sense(tuple(form.split()), entry["means"], plain, when, unless, usually)


@cache
def _rules() -> dict[str, Any]:
    import tomllib

    path = FILES.path("terms", "senses.toml")
    return SENSES_FORMAT.check(tomllib.loads(path.read_text(encoding="utf-8")), path)
