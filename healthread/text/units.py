"""The one table of units, which each language gives in its `units.tsv`."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from healthread.text.language import Language

_NONE = "-"


class Measure(StrEnum):
    """What a unit measures. Amounts can be compared only within one measure."""

    COUNT = auto()
    PUFFS = auto()
    DROPS = auto()
    SPRAYS = auto()
    PATCHES = auto()
    MASS = auto()  # In micrograms.
    POUNDS = auto()
    VOLUME = auto()  # In millilitres.
    OUNCES = auto()
    CUPS = auto()
    PINTS = auto()
    UNITS = auto()
    MMOL = auto()
    MEQ = auto()
    LENGTH = auto()  # In millimetres.
    INCHES = auto()
    PERCENT = auto()
    FAHRENHEIT = auto()
    CELSIUS = auto()
    TIME = auto()  # In seconds.
    MONTHS = auto()
    TIMES = auto()

    @property
    def is_duration(self) -> bool:
        return self in (Measure.TIME, Measure.MONTHS)


class DoseUse(StrEnum):
    """How a unit gives a dose."""

    MEASURED = "measured"
    COUNTED = "counted"
    OR_LAB = "or-lab"  # "Your sugar is 4.0 mmol" leaves out its "per litre".


class PerUnit(StrEnum):
    """What an amount "per" a unit is."""

    LAB_VALUE = "lab"
    BY_BODY_WEIGHT = "body"


class Unit(NamedTuple):
    """One spelling of a unit. `size` is in its measure's base unit.

    `dose` is None if no dose is given in it. `misread` names the dose check's fault, or is "".
    """

    measure: Measure
    size: Decimal
    dose: DoseUse | None
    per: PerUnit | None
    misread: str
    is_short_form: bool

    @property
    def is_spoon(self) -> bool:
        return self.misread == "spoon"

    @property
    def is_dose_form(self) -> bool:
        """Whether it is a thing that medicine comes in, such as a pill, a puff or a spoon."""
        return self.dose is DoseUse.COUNTED or self.is_spoon


@cache
def units(language: Language) -> Mapping[str, Unit]:
    """By spelling, in lower case. A stop joins the parts of a spelling, as in "i.u"."""
    table: dict[str, Unit] = {}
    for row in language.files.rows("units.tsv"):
        measure, size, dose, per, misread, short, whole = (
            "" if cell == _NONE else cell for cell in row
        )
        unit = Unit(
            Measure(measure),
            Decimal(size),
            DoseUse(dose) if dose else None,
            PerUnit(per) if per else None,
            misread,
            is_short_form=False,
        )
        table |= dict.fromkeys(whole.split(), unit)
        table |= dict.fromkeys(short.split(), unit._replace(is_short_form=True))
    return table


def unit_words(language: Language, wanted: Callable[[Unit], object]) -> frozenset[str]:
    """The spellings of the `wanted` units. Of one in parts, such as "per cent", the last part."""
    return frozenset(key.split(".")[-1] for key, unit in units(language).items() if wanted(unit))


@cache
def unit_short_forms(language: Language) -> frozenset[str]:
    """Such as "mg" and "hrs", which are no words and may be written with a stop."""
    return frozenset(key for key, unit in units(language).items() if unit.is_short_form)
