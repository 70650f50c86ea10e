"""How health writing uses each word, and which words it puts together."""

from functools import cache
from typing import NamedTuple

from healthread.storage.archive import load_archive
from healthread.storage.formats import Format
from healthread.text.language import Language
from healthread.text.memo import briefly_remembered
from healthread.vocabulary.word_table import WordTable, greatest_figures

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


class HealthUsage:
    """One language's figures from health writing, by each word's key."""

    def __init__(self, language: Language) -> None:
        _, arrays = load_archive(language.files.path(USAGE_FILE), USAGE_FORMAT)
        self._words = WordTable(arrays, "words")
        self._pairs = greatest_figures(arrays, "pairs")
        self._affixes = greatest_figures(arrays, "affixes")
        self.of = briefly_remembered(self._usage)

    def is_used(self, key: str) -> bool:
        """Whether two or more publishers of health writing use the word."""
        return key in self._words

    def bond(self, first: str, second: str) -> float:
        """The share of one word's uses in which the two stand together: the greater of the two."""
        return self._pairs.get(f"{first} {second}", 0.0)

    def has_medical_shape(self, key: str) -> bool:
        """Whether a word looks like a clinicians' word, though it may be in no list."""
        return sum(self.medical_shape(key)) >= _MEDICAL_ODDS

    def _usage(self, key: str) -> Usage:
        return Usage(*self._words[key])

    def medical_shape(self, key: str) -> tuple[float, float]:
        """Log odds that a word which starts, and which ends, like this is a clinicians' word."""
        start = end = 0.0
        for size in _AFFIX_SIZES:
            if size < len(key) and not (start and end):
                start = start or self._affixes.get(f"{key[:size]}-", 0.0)
                end = end or self._affixes.get(f"-{key[-size:]}", 0.0)
        return start, end


@cache
def health_usage(language: Language) -> HealthUsage:
    return HealthUsage(language)


def word_affixes(key: str) -> list[str]:
    """The beginnings and endings that `medical_shape` looks up."""
    sizes = [size for size in _AFFIX_SIZES if size < len(key)]
    return [affix for size in sizes for affix in (f"{key[:size]}-", f"-{key[-size:]}")]
