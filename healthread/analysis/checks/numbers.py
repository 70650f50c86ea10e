"""Numbers that people misread: small percentages, signs, sums, and risks that are hard to weigh."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, partial

from healthread.analysis.findings import Finding, FindingKind
from healthread.text.blocks import Span
from healthread.text.context import text_around
from healthread.text.language import Language
from healthread.text.memo import remembered
from healthread.text.shortcuts import can_skip
from healthread.text.tokens import TokenizedText, Tokens
from healthread.text.units import Measure, PerUnit, unit_words
from healthread.vocabulary.drugs import medicines
from healthread.vocabulary.quantities.quantity_reader import number_words
from healthread.vocabulary.quantities.written import (
    Chance,
    Outline,
    WrittenQuantity,
    chances_in,
    outline_of,
    quantities_in,
    wording_pattern,
)

_SIGN = re.compile(r"(?<!\b\d )(?<!\b\d\d )(?:[<>]=?|[≤≥±])(?=\s?\.?\d)")
_SIGN_WORDS = {
    "<": "less than",
    ">": "more than",
    "±": "give or take",
    "≤": "at most",
    "<=": "at most",
    "≥": "at least",
    ">=": "at least",
}
_FEW_WORDS = re.compile(r"(?: [\w'’-]+){0,4} ?")
_METRES = re.compile(r"m\d?")
_SMALL_PERCENT = 5
# Digits with a point, or under 5, as the last number before a percent sign.
_SMALL_PERCENT_CLUE = r"\d(?:(?<=\.\d)\d*|(?<=[1-4])(?<![1-9]\d))\D{0,40}?${percent}"
_NEAR = 250
_COMPARED_WITHIN = 400


class _NumberWording:
    """A language's patterns from `wording/numbers.toml`, and the pre-tests that go with them."""

    def __init__(self, language: Language) -> None:
        self._entry = entry = language.files.entry
        # Each is compiled on first use: most texts need few of them.
        self.build = remembered(partial(wording_pattern, language, parts=entry("numbers.parts")))
        self.relative_risks: list[str] = entry("numbers.relative_risks")
        self.risk_words = language.word_class("numbers.risk_words")
        self.sums = [
            ([frozenset(clue.split()) for clue in each["clues"]], each["pattern"])
            for each in entry("numbers.sums")
        ]
        clues = (clue for each in entry("numbers.sums") for clue in each["clues"])
        self.sum_words = frozenset(clue.split()[0] for clue in clues)
        self._percent = unit_words(language, lambda unit: unit.measure is Measure.PERCENT)
        self._weights = unit_words(language, lambda unit: unit.per is PerUnit.BY_BODY_WEIGHT)
        self._units = unit_words(language, lambda unit: unit.measure is Measure.UNITS)
        self._masses = unit_words(language, lambda unit: unit.measure is Measure.MASS)
        self._every = number_words(language).roles["every"]

    def pattern(self, name: str) -> re.Pattern[str]:
        return self.build(self._entry(name))

    def has_percent(self, outline: Outline) -> bool:
        return not self._percent.isdisjoint(outline.words)

    def has_small_percent(self, outline: Outline) -> bool:
        return self.has_percent(outline) and bool(
            self.build(_SMALL_PERCENT_CLUE).search(outline.text)
        )

    def has_weight(self, outline: Outline) -> bool:
        """Whether it may give an amount by body weight, or units by grams of food."""
        lacks = outline.words.isdisjoint
        has_weight = not lacks(self._weights) or not (lacks(self._units) or lacks(self._masses))
        return has_weight and outline.has_numeral and not lacks(self._every)


_wording = cache(_NumberWording)


def hard_numbers(tokens: Tokens, _grade: float) -> list[Finding]:
    wording, outline = _wording(tokens.language), outline_of(tokens)
    chances = chances_in(tokens)
    findings: list[Finding] = []
    if not can_skip(wording.risk_words.isdisjoint(outline.words)):
        findings += _relative_risks(tokens, chances)
    for span in sums(tokens):
        message = "This leaves a sum to the reader. Give the answer, or a table to look it up in."
        findings.append(_finding(tokens, span, message, 0.7))
    if not can_skip(not outline.has_numeral):
        taken = {finding.start for finding in findings}
        findings += (f for f in _small_percentages(tokens, chances) if f.start not in taken)
        findings += _signs(tokens)
    return findings


def _finding(tokens: Tokens, span: Span, message: str, weight: float) -> Finding:
    key = tokens.text[span.start : span.end].lower()
    return Finding(*span, FindingKind.NUMBER, message, key=key, weight=weight)


def _without_overlaps(spans: set[Span]) -> Iterator[Span]:
    done = 0
    for span in sorted(spans):
        if span.start >= done:
            done = span.end
            yield span


# Sums


def sums(tokens: Tokens) -> list[Span]:
    """Places where the reader has to work something out."""
    wording, outline = _wording(tokens.language), outline_of(tokens)
    if can_skip(not outline.has_numeral and wording.sum_words.isdisjoint(outline.words)):
        return []
    spans = set(_amounts_by_weight(tokens))
    if not can_skip(wording.sum_words.isdisjoint(outline.words)):
        for clues, pattern in wording.sums:
            if not can_skip(not any(map(outline.words.issuperset, clues))):
                matches = wording.build(pattern).finditer(tokens.text)
                spans.update(Span(*match.span()) for match in matches)
    return list(_without_overlaps(spans))


def _amounts_by_weight(tokens: Tokens) -> Iterator[Span]:
    """As in "15 mg/kg", and "1 unit for every 15 grams"."""
    amount = None
    for each in quantities_in(tokens, _wording(tokens.language).has_weight):
        if not each.is_rate:
            amount = each if each.numerals else None
        elif amount and _is_by_weight(amount, each):
            between = _FEW_WORDS.fullmatch(tokens.text, amount.end, each.start)
            if between and (amount.unit or between[0].strip()):
                yield Span(amount.numerals[0].start, each.end)


def _is_by_weight(amount: WrittenQuantity, rate: WrittenQuantity) -> bool:
    if not rate.unit or _METRES.fullmatch(rate.per_key):  # "kg/m2" is a body mass index.
        return False
    is_insulin = amount.unit and amount.unit.measure is Measure.UNITS
    by_food = is_insulin and rate.numerals and rate.unit.measure is Measure.MASS
    return rate.unit.per is PerUnit.BY_BODY_WEIGHT or bool(by_food)


# Percentages and signs


def percentages(tokens: Tokens) -> Iterator[WrittenQuantity]:
    """Each percentage that is written in digits."""
    return filter(_is_percentage, quantities_in(tokens, _wording(tokens.language).has_percent))


def _is_percentage(quantity: WrittenQuantity) -> bool:
    return bool(quantity.numerals and quantity.unit and quantity.unit.measure is Measure.PERCENT)


def _small_percentages(tokens: Tokens, chances: list[Chance]) -> Iterator[Finding]:
    quantities = quantities_in(tokens, _wording(tokens.language).has_small_percent)
    for percentage in filter(_is_percentage, quantities):
        numeral = percentage.numerals[-1]
        value = number_words(tokens.language).value(numeral.text)
        span = Span(numeral.start, percentage.end)
        if not value or (value >= _SMALL_PERCENT and value % 1 == 0):
            continue
        if not _is_a_chance(tokens, span, value) or _has_chance_near(tokens, chances, span.start):
            continue
        if percentage.ends_range:
            message = "Many people misread such a range. Say how many people in 100, or in 1,000."
        elif value < _SMALL_PERCENT:
            message = f"Many people misread a small percentage. Say “{_as_chance(value)}”."
        else:
            message = f"A decimal point is easy to misread. Say “about {round(value)} in 100”."
        yield _finding(tokens, span, message, 0.55 if value < 1 else 0.3)


def _is_a_chance(tokens: Tokens, span: Span, percent: Decimal) -> bool:
    """Whether a percentage is a share of people, and not a strength, a change or a reading."""
    language, wording = tokens.language, _wording(tokens.language)
    is_drug = medicines(language).is_drug
    before = "".join(tokens.text[max(0, span.start - 30) : span.start].lower().split()[-1:])
    if before in language.word_class("numbers.change_by") or is_drug(before):
        return False
    if wording.pattern("numbers.product_follows").match(tokens.text, span.end):
        return False
    after, sentence = tokens.text[span.end : span.end + 40], text_around(tokens, span.start)
    if language.pattern("numbers.of").match(after):
        of_them = language.pattern("numbers.of_them").match(after)
        return percent < 1 or bool(of_them or wording.pattern("numbers.about_people").search(after))
    if wording.pattern("numbers.about_people").search(sentence):
        return percent < _SMALL_PERCENT or not wording.pattern("numbers.about_a_reading").search(
            sentence
        )
    # As in "Bleeding: 0.6%". A strength would stand before a noun, or after a product's name.
    stands_alone = after[:1] in ".,;)" and not wording.pattern("numbers.about_a_product").search(
        sentence
    )
    return percent < 1 and stands_alone and not any(map(is_drug, sentence.lower().split()))


def _as_chance(percent: Decimal) -> str:
    group = 100
    while percent % 1:
        percent, group = percent * 10, group * 10
    return f"{int(percent):,} in {group:,}"


def _signs(tokens: Tokens) -> Iterator[Finding]:
    if not can_skip(not any(map(tokens.text.__contains__, _SIGN_WORDS))):
        for match in _SIGN.finditer(tokens.text):
            message = f"Many people mix up these signs. Write “{_SIGN_WORDS[match[0]]}”."
            yield _finding(tokens, Span(*match.span()), message, 0.55)


# Risks


def _has_chance_near(
    tokens: Tokens, chances: list[Chance], position: int, sentences: int = 0
) -> bool:
    """Whether a chance is given in the sentence at `position`, or within so many of it."""
    here = tokens.sentence_number_at(position)
    place = bisect_left(chances, position, key=lambda chance: chance.span.start)
    return any(
        abs(span.start - position) < _NEAR
        and abs(tokens.sentence_number_at(span.start) - here) <= sentences
        for span, _ in chances[max(0, place - 1) : place + 1]
    )


def _relative_risks(tokens: Tokens, chances: list[Chance]) -> Iterator[Finding]:
    """How much a risk changes, where nothing near says how big it is."""
    text, wording = tokens.text, _wording(tokens.language)
    clue = tokens.language.pattern("numbers.relative_risk_clue")
    spans = {
        Span(*match.span("amount" if match["amount"] else 0))
        for first, stop, start, end in tokens.sentences
        if not wording.risk_words.isdisjoint(tokens.keys[first:stop])
        and not can_skip(not clue.search(text[start:end].lower()))
        for pattern in map(wording.build, wording.relative_risks)
        for match in pattern.finditer(text, start, end)
    }
    unsized = {
        span
        for span in spans
        if not _has_chance_near(tokens, chances, span.start, sentences=1)
        and not wording.pattern("numbers.from_and_to").search(
            text_around(tokens, span.start, sentences=1)
        )
    }
    message = (
        "This says how much a risk changes, but not how big it is. "
        "Give both numbers, such as “from 1 in 100 to 2 in 100”."
    )
    for span in _without_overlaps(unsized):
        yield _finding(tokens, span, message, 0.6)


def mixed_groups(text: TokenizedText, _grade: float) -> list[Finding]:
    """Chances out of groups of different sizes: many take "1 in 300" for more than "1 in 20"."""
    findings = []
    previous: Chance | None = None
    for tokens, offset in zip(text.blocks, text.starts, strict=True):
        for span, group in chances_in(tokens):
            near = previous and offset + span.start - previous.span.end < _COMPARED_WITHIN
            if previous and near and group != previous.group:
                message = (
                    f"This is out of {group:,f}, and the one before is out of {previous.group:,f}. "
                    "Use the same size of group for both, so that readers can compare them."
                )
                findings.append(_finding(tokens, span, message, 0.55).shifted(offset))
            elif group != 100 and _follows_a_percentage(tokens, span.start):
                message = "It is hard to compare this with a percentage. Write both the same way."
                findings.append(_finding(tokens, span, message, 0.45).shifted(offset))
            previous = Chance(span.shifted(offset), group)
    return findings


def _follows_a_percentage(tokens: Tokens, start: int) -> bool:
    """True of "10% get a rash and 1 in 50 a fever", and not of "25%, or 1 in 4"."""
    before = tokens.text[max(0, start - 100) : start]
    return bool(_wording(tokens.language).pattern("numbers.percentage_and").search(before))
