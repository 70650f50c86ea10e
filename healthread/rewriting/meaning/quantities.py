"""Amounts, lengths of time, rates and clock times, each in one standard form."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from healthread.languages.english.files import FILES
from healthread.rewriting.meaning.fact import Fact, Firmness
from healthread.vocabulary.number_words import SCALES, SMALL_NUMBERS, number_value

_FRACTIONS = {
    **dict.fromkeys(("half", "½"), Decimal("0.5")),
    **dict.fromkeys(("quarter", "¼"), Decimal("0.25")),
    "¾": Decimal("0.75"),
}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_HALVES_OF_DAY = {"morning": "am", "afternoon": "pm", "evening": "pm", "night": "pm"}
_BEFORE_A_UNIT = frozenset(
    "a an of more full whole extra level fluid fl degrees degree international o clock "
    "consecutive back to additional further small large".split()
)
_EVERY = frozenset(("every", "each", "per", "/"))
_NOT_A_RATE_AFTER = frozenset(
    "for in within after about than least of to up wait over takes take lasts last half".split()
)
_LENGTHS_OF_TIME = ("time", "months")
_CLOCK = re.compile(r"(\d{1,2})(?:[:.]([0-5]\d))?")
_LONGEST_NUMBER = 8


class QuantityReader:
    """Reads quantities from a sentence's atom keys."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys

    def read(self, index: int) -> list[Fact]:
        """The facts of the quantity that starts at `index`, if one does."""
        return self._clock(index) or self._rate(index) or self._amount(index)

    def starts_number(self, index: int) -> bool:
        if self._key(index) in ("age", "the"):
            index += 3 if self._key(index + 2) == "of" else 1
        return self._number(index) is not None or bool(self._amount(index))

    def follows_number(self, index: int) -> bool:
        """Whether a number, with or without its unit, ends just before `index`."""
        return any(self._number(place) for place in range(max(0, index - 4), index))

    def _key(self, index: int) -> str:
        return self._keys[index] if 0 <= index < len(self._keys) else ""

    def _clock(self, index: int) -> list[Fact]:
        key = self._key(index)
        match = _CLOCK.fullmatch(str(SMALL_NUMBERS.get(key, key)))
        if not match:
            return []
        hour, minutes, stop = int(match[1]), match[2] or "00", index + 1
        on_the_hour = self._key(stop) == "o"
        stop += on_the_hour
        half = self._key(stop)
        if half == "12" and self._key(stop + 1) in ("am", "pm"):  # "12 noon"
            half, stop = self._key(stop + 1), stop + 1
        elif half in ("in", "at") and (
            on_the_hour or match[2] or self._key(index - 1) in ("at", "by")
        ):
            stop += 1 + (self._key(stop + 1) == "the")
            half = _HALVES_OF_DAY.get(self._key(stop), "")
        if half in ("am", "pm"):
            hour, stop = hour % 12 + 12 * (half == "pm"), stop + 1
        elif ":" in key or on_the_hour:
            stop = index + 1 + on_the_hour
        else:
            return []
        return [Fact("clock", f"{hour}:{minutes}", Firmness.FIRM, index, stop)]

    def _rate(self, index: int) -> list[Fact]:
        """ "every 6 hours", "a day", "per kg", or "in 24 hours" after an amount."""
        key, before = self._key(index), self._key(index - 1)
        is_article = key in ("a", "an") and index > 0 and before not in _NOT_A_RATE_AFTER
        if key == "once" and (rate := self._rate(index + 1) if before != key else []):
            return [each._replace(first=index) for each in rate]
        if key == "in" and (before in _units() or before == "doses"):
            start = index + 1 + (self._key(index + 1) == "any")
            within = [each for each in self._amount(start) if each.value == "86400 time"]
            return [each._replace(axis="period", first=index) for each in within]
        if key not in _EVERY and not is_article:
            return []
        if key == "every" and self._key(index + 1) in ("other", "second"):
            values, stop = [Decimal(2)], index + 2
        else:
            values, stop = ([], index + 1) if is_article else self._range(index + 1)
        measure, size = _units().get(self._key(stop), ("", Decimal(0)))
        is_time = measure in _LENGTHS_OF_TIME
        if is_article and self._key(stop + 1) in ("before", "after", "ago", "later", "or"):
            return []
        if not is_time and (is_article or measure not in ("mass", "pounds", "volume")):
            return []
        axis = "period" if is_time else "per"
        return [
            Fact(axis, _shown(value * size, measure), Firmness.FIRM, index, stop + 1)
            for value in values or [Decimal(1)]
        ]

    def _amount(self, index: int) -> list[Fact]:
        key = self._key(index)
        if key == "once":
            return [Fact("times", "1 times", Firmness.FLIP, index, index + 1)]
        if key in _ORDINALS:
            place = _shown(Decimal(_ORDINALS.index(key) + 1), "count")
            return [Fact("amount", place, Firmness.FLIP, index, index + 1)]
        values, stop = self._range(index)
        is_article = not values and key in ("a", "an")
        if is_article:
            values, stop = [Decimal(1)], index + 1
        if not values:
            return []
        measure, size, end = self._unit(stop)
        if self._key(stop) == "or" and self._key(stop + 1) in ("more", "less", "fewer"):
            measure, size, _ = self._unit(stop + 2)  # "8 or more hours"
        if end == stop and is_article:
            return []
        if measure == "times" and values == [1] and (rate := self._rate(end)):
            return [each._replace(first=index) for each in rate]
        axis = "duration" if measure in _LENGTHS_OF_TIME else "amount"
        is_bare = key in ("one", "half", "quarter") and end == stop
        loose = (is_article and axis == "amount") or is_bare
        firmness = Firmness.FLIP if loose or (is_article and measure == "times") else Firmness.FIRM
        axis = "times" if measure == "times" else axis
        return [Fact(axis, _shown(each * size, measure), firmness, index, end) for each in values]

    def _unit(self, index: int) -> tuple[str, Decimal, int]:
        """What is measured, the unit's size, and where the unit ends."""
        for place in range(index, index + 4):
            key = self._key(place)
            if key in _units() and not (key == "time" and self._key(place - 1) == "a"):
                if key in ("second", "glass", "cup", "drop") and self._key(index - 1) == "a":
                    break
                return *_units()[key], place + 1
            if (key, self._key(place + 1)) == ("per", "cent"):
                return "percent", Decimal(1), place + 2
            if key not in _BEFORE_A_UNIT or (key == "to" and self._key(place - 1) != "back"):
                break
        if self._key(index) in ("in", "out"):  # "30 in 100" says the same as "30%".
            group = index + 1 + (self._key(index + 1) == "of")
            group += self._key(group) == "every"
            size = self._number(group)
            if size and size[0] > 1 and self._key(size[1]) not in _units():
                return "percent", 100 / size[0], size[1]
        return "count", Decimal(1), index

    def _range(self, index: int) -> tuple[list[Decimal], int]:
        """One number, or both ends of "4 to 6"."""
        low = self._number(index)
        if not low:
            return [], index
        value, stop = low
        link = self._key(stop)
        joins = link in ("-", "to", "or") or (link == "and" and self._key(index - 1) == "between")
        high = self._number(stop + 1) if joins and not self._clock(stop + 1) else None
        return ([value, high[0]], high[1]) if high else ([value], stop)

    def _number(self, index: int) -> tuple[Decimal, int] | None:
        key = self._key(index)
        if key in ("a", "one") and self._key(index + 1) in ("half", "quarter", *SCALES):
            index += 1
            key = self._key(index)
        if fraction := _fraction(key):
            return fraction, index + 1
        if not key[-1:].isdigit() and key not in SMALL_NUMBERS and key not in SCALES:
            return None
        stop = index + 1
        while stop - index < _LONGEST_NUMBER and self._continues(stop):
            stop += 1
        value = number_value(" ".join(self._keys[index:stop]))
        if value is None:
            return None
        if self._key(stop) == "and" and self._key(stop + 2) == "half":
            return value + _FRACTIONS["half"], stop + 3
        if self._key(stop) not in ("half", "quarter") and (fraction := _fraction(self._key(stop))):
            return value + fraction, stop + 1
        return value, stop

    def _continues(self, index: int) -> bool:
        before, key = self._key(index - 1), self._key(index)
        if key == "and":
            return before in SCALES and self._key(index + 1) in SMALL_NUMBERS
        after_tens = SMALL_NUMBERS.get(before, 0) >= 20 and SMALL_NUMBERS.get(key, 10) < 10
        return key in SCALES or after_tens or (key in SMALL_NUMBERS and before in (*SCALES, "and"))


def _fraction(key: str) -> Decimal | None:
    match = re.fullmatch("([1-9])[/⁄]([1-9])", key) if len(key) == 3 else None
    return Decimal(match[1]) / Decimal(match[2]) if match else _FRACTIONS.get(key)


def _shown(value: Decimal, measure: str) -> str:
    return f"{value.normalize():f} {measure}"


@cache
def _units() -> dict[str, tuple[str, Decimal]]:
    rows = FILES.rows("meaning", "units.tsv")
    return {key: (measure, Decimal(size)) for measure, size, keys in rows for key in keys.split()}
