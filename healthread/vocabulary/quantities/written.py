"""A block's quantities as they are written, and pre-tests that spare most text the reading."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache, lru_cache, partial
from itertools import compress, count, filterfalse, pairwise
from typing import NamedTuple

from healthread.text.blocks import Span
from healthread.text.language import Language
from healthread.text.shortcuts import can_skip
from healthread.text.tokens import Sentence, Tokens
from healthread.text.units import Measure, PerUnit, Unit, units
from healthread.vocabulary.quantities.pieces import Piece, pieces_of
from healthread.vocabulary.quantities.quantity_reader import (
    QuantityKind,
    QuantityReader,
    number_words,
)

_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^\W\d_]+")
_PLACEHOLDER = re.compile(r"\$\{(\w+)\}")
_PLAINLY_WRITTEN = re.compile(r"(?:[\w\s-]|(?<=\d)[.,](?=\d))+")
_YEAR = re.compile(r"\b(?!2000)(?:19|20)\d\d$")
_PART_OF_A_DATE_OR_TIME = re.compile(r"[.:/]\d")
_LONGEST_NUMERAL = 20


class Numeral(NamedTuple):
    """A number in digits, with every point and comma that is written in it, as in "0,5"."""

    text: str
    start: int
    end: int


class Chance(NamedTuple):
    """A chance such as "1 in 20", and the size of its group."""

    span: Span
    group: Decimal


class WrittenQuantity(NamedTuple):
    """An amount or a rate, as it is written in a block. It has no numerals if it is in words.

    `is_dose_count` is true of "2 doses". `per_key` and `per_unit` are the piece and the unit
    after its "/" or "per". `ends_range` is true of "1 to 2%", and of the 2% in "1% to 2%".
    """

    start: int
    end: int
    is_rate: bool
    numerals: tuple[Numeral, ...]
    unit: Unit | None
    is_dose_count: bool
    per_key: str
    per_unit: Unit | None
    chance: Chance | None
    ends_range: bool


class Outline:
    """What a fast pre-test sees of a block or a sentence.

    `mixed` is the keys that are not all letters, such as "5.0mg". `words` is every key, every
    run of letters in one, and the signs "%" and "/" if the text has them.
    """

    __slots__ = ("has_numeral", "keys", "mixed", "text", "words")

    def __init__(self, text: str, keys: list[str]) -> None:
        self.text = text
        self.keys = keys
        self.words = set(keys)
        self.mixed = " ".join(filterfalse(str.isalpha, self.words))
        self.has_numeral = False
        if self.mixed:
            self.has_numeral = bool(_DIGIT.search(self.mixed))
            self.words.update(_LETTERS.findall(self.mixed))
        if "%" in text:
            self.words.add("%")
        if "/" in text:
            self.words.add("/")


@lru_cache(maxsize=1)  # A check asks many times about one block. An outline is too big to keep.
def outline_of(tokens: Tokens) -> Outline:
    return Outline(tokens.text, tokens.keys)


def quantities_in(tokens: Tokens, clue: Callable[[Outline], object]) -> list[WrittenQuantity]:
    """A block's quantities, in order. Reading is slow, so sentences with no `clue` are left out."""
    if can_skip(not clue(outline_of(tokens))):
        return []
    found = []
    for sentence in tokens.sentences:
        first, stop, start, end = sentence
        if not can_skip(not clue(Outline(tokens.text[start:end], tokens.keys[first:stop]))):
            found += quantities_of(tokens, sentence)
    return found


def chances_in(tokens: Tokens) -> list[Chance]:
    """Each chance that is given as "1 in 20" or "3 out of 100"."""
    return tokens.cached("chances", _chances)


def _chances(tokens: Tokens) -> list[Chance]:
    text, found = tokens.text, []
    for quantity in quantities_in(tokens, _chance_clue(tokens.language)):
        if chance := quantity.chance:
            start, end = chance.span
            is_date = _YEAR.search(text, start, end) or _PART_OF_A_DATE_OR_TIME.match(text, end)
            if not is_date and _PLAINLY_WRITTEN.fullmatch(text, start, end):
                found.append(chance)
    return found


@cache
def _chance_clue(language: Language) -> Callable[[Outline], bool]:
    """Two numbers with only such words between them as "people out of every"."""
    words = number_words(language)
    numbers = words.whole.union(words.fractions)
    links = words.roles["out_of"] | words.roles["loosely_out_of"]
    between_numbers = links.union(*(words.roles[role] for role in ("people", "every_alone", "a")))

    def clue(outline: Outline) -> bool:
        if not outline.has_numeral and numbers.isdisjoint(outline.words):
            return False
        keys, may_be_numbers = outline.keys, {*outline.mixed.split(), *numbers & outline.words}
        places = compress(count(), map(may_be_numbers.__contains__, keys))
        for first, second in pairwise(places):
            between = keys[first + 1 : second]
            if between_numbers.issuperset(between) and not links.isdisjoint(between):
                return True
        return not links.isdisjoint(_LETTERS.findall(outline.mixed))

    return clue


def quantities_of(tokens: Tokens, sentence: Sentence) -> list[WrittenQuantity]:
    """A sentence's quantities, which are read once for all the checks."""
    return tokens.cached(("quantities", sentence), lambda _: list(_written(tokens, sentence)))


def _written(tokens: Tokens, sentence: Sentence) -> Iterator[WrittenQuantity]:
    pieces = pieces_of(tokens, sentence)
    reader = QuantityReader([each.key for each in pieces], tokens.language)
    index, last_stop = 0, -2
    while index < len(pieces):
        quantity = reader.read(index)
        index = quantity.stop if quantity else index + 1
        if not quantity or quantity.kind is QuantityKind.CLOCK:
            continue
        is_rate, is_bare = quantity.kind is QuantityKind.RATE, not quantity.unit
        is_dose_count = is_bare and reader.has_role(index, "dose")
        stop = index + is_dose_count
        chance = None
        if is_bare and quantity.numbers and (group := reader.group_after(quantity.numbers[-1])):
            span = Span(pieces[quantity.numbers[-1].first].start, pieces[group.stop - 1].end)
            chance, index = Chance(span, group.value), max(index, group.stop)
        ends_range = len(quantity.numbers) > 1 or (
            quantity.first == last_stop + 1 and reader.has_role(last_stop, "range")
        )
        last_stop = stop
        is_per = reader.has_role(stop, "per")
        numbers = (pieces[i] for each in quantity.numbers for i in range(each.first, each.stop))
        yield WrittenQuantity(
            start=pieces[quantity.first].start,
            end=pieces[stop - 1].end,
            is_rate=is_rate,
            numerals=tuple(_numerals(tokens.text, numbers)),
            unit=quantity.unit,
            is_dose_count=is_dose_count,
            per_key=reader.key(stop + 1) if is_per else "",
            per_unit=reader.unit_at(stop + 1)[0] if is_per else None,
            chance=chance,
            ends_range=ends_range,
        )


def _numerals(text: str, pieces: Iterable[Piece]) -> Iterator[Numeral]:
    """Digits that go on from letters are part of a name, and are left out."""
    for _, start, end, word_start, _ in pieces:
        earliest = max(word_start, start - _LONGEST_NUMERAL)
        while start > earliest and (text[start - 1].isdigit() or text[start - 1] in ".,"):
            start -= 1
        if text[end - 1].isnumeric() and not text[start - 1 : start].isalpha():
            yield Numeral(text[start:end], start, end)


def _spellings_pattern(language: Language, wanted: Callable[[Unit], object]) -> str:
    """A regular expression for every spelling of the `wanted` units."""
    spellings = (re.escape(key) for key, unit in units(language).items() if wanted(unit))
    return _any_of(each.replace(r"\.", r"\W*") for each in spellings)


def wording_pattern(
    language: Language, template: str, parts: Mapping[str, str] | None = None
) -> re.Pattern[str]:
    """A pattern for the words around quantities, which names no number word or unit itself.

    In `template`, ${name} stands for one of `parts`, or for a number_word, or for any spelling
    of a percent, a time_unit, a dose_unit or a body_weight. Spaces in it count, and case does not.
    """
    known = {**_quantity_patterns(language), **(parts or {})}
    while _PLACEHOLDER.search(template):
        template = _PLACEHOLDER.sub(lambda name: f"(?:{known[name[1]]})", template)
    return re.compile(template, re.IGNORECASE)


@cache
def _quantity_patterns(language: Language) -> dict[str, str]:
    spellings = partial(_spellings_pattern, language)
    return {
        "number_word": _any_of(number_words(language).whole),
        "percent": spellings(lambda unit: unit.measure is Measure.PERCENT),
        "time_unit": spellings(lambda unit: unit.measure is Measure.TIME),
        "dose_unit": spellings(lambda unit: unit.dose),
        "body_weight": spellings(lambda unit: unit.per is PerUnit.BY_BODY_WEIGHT),
    }


def _any_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(patterns, key=lambda each: (-len(each), each)))})"
