"""How health writing uses each word, and which words it puts together."""

from functools import cache
from typing import NamedTuple

from healthread.languages.english.files import FILES
from healthread.storage.archive import load_archive
from healthread.storage.formats import Format
from healthread.text.memo import briefly_remembered
from healthread.vocabulary.word_table import WordTable

USAGE_FORMAT = Format("healthread-usage", 1, "word usage")
USAGE_FILE = "usage.hrdata"
_MEDICAL_ODDS = 2.5
_AFFIX_SIZES = (5, 4, 3)


class Usage(NamedTuple):
    """All 0 for a word that fewer than two publishers use.

    The first three are log10 of the uses in a billion words written by patients, for patients and
    for clinicians. Each spread is the share of that level's publishers that use the word.
    `capitals` is the share of uses within a sentence that start with a capital. `defined` is the
    share of uses in leaflets where the writer saw a need to explain the word. The last three are
    the shares of uses that follow a number, that come before a noun, and that follow a modifier.
    """

    patient: float
    novice: float
    professional: float
    patient_spread: float
    novice_spread: float
    professional_spread: float
    capitals: float
    defined: float
    after_number: float
    modifies: float
    modified: float


@briefly_remembered
def usage(key: str) -> Usage:
    return Usage._make(_tables()["words"][key])


def bond(first: str, second: str) -> float:
    """The share of one word's uses in which the two stand together: the greater of the two."""
    return max(_tables()["pairs"][f"{first} {second}"])


def is_used(key: str) -> bool:
    """Whether two or more publishers of health writing use the word."""
    return key in _tables()["words"]


@briefly_remembered
def medical_shape(key: str) -> tuple[float, float]:
    """Log odds that a word which starts, and which ends, like this one is a clinicians' word."""
    affixes = _tables()["affixes"]
    start = end = 0.0
    for size in _AFFIX_SIZES:
        if size < len(key) and not (start and end):
            start = start or affixes[f"{key[:size]}-"][0]
            end = end or affixes[f"-{key[-size:]}"][0]
    return start, end


def has_medical_shape(key: str) -> bool:
    """Whether a word looks like a clinicians' word, though it may be in no list."""
    return sum(medical_shape(key)) >= _MEDICAL_ODDS


def word_affixes(key: str) -> list[str]:
    """The beginnings and endings that `medical_shape` looks up."""
    sizes = [size for size in _AFFIX_SIZES if size < len(key)]
    return [affix for size in sizes for affix in (f"{key[:size]}-", f"-{key[-size:]}")]


@cache
def _tables() -> dict[str, WordTable]:
    _, arrays = load_archive(FILES.path(USAGE_FILE), USAGE_FORMAT)
    return {name: WordTable(arrays, name) for name in ("words", "pairs", "affixes")}
