"""Lists the common words of other languages that could be taken for English, such as "con"."""

from pathlib import Path

import numpy as np
import wordfreq

from healthread.languages.english.files import FILES, zipf
from healthread.storage.archive import save_archive
from healthread.text.words import fold
from healthread.vocabulary.language import LANGUAGE_FILE, LANGUAGE_FORMAT, LEAST_ENGLISH_ZIPF
from healthread.vocabulary.usage import usage

_LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
_COMMON_ZIPF, _VERY_COMMON_ZIPF, _GRAMMAR_ZIPF = 4.5, 5.0, 7.0
_FOREIGN_LEAD = 1.2
_ENGLISH_ZIPF = 5.2
_MOST_HEALTH_SPREAD = 0.25


def build(data: Path) -> None:
    """Its source is the wordfreq package, so it reads nothing from `data`."""
    keys = set()
    for language in _LANGUAGES.split():
        for spelling, share in wordfreq.get_frequency_dict(language, "small").items():
            abroad = np.log10(share) + 9
            if abroad < _COMMON_ZIPF:
                break
            if _is_foreign(key := fold(spelling), abroad):
                keys.add(key)
    listed = np.frombuffer("\n".join(sorted(keys)).encode(), np.uint8)
    save_archive(FILES.path(LANGUAGE_FILE), LANGUAGE_FORMAT, {}, {"keys": listed})


def _is_foreign(key: str, abroad: float) -> bool:
    at_home = zipf(key)
    if not (key.isascii() and key.isalpha()) or len(key) < 2:
        return False
    if at_home < LEAST_ENGLISH_ZIPF and abroad < _VERY_COMMON_ZIPF:
        return False  # It does not pass for English anyway.
    use = usage(key)
    in_health = max(use.novice_spread, use.professional_spread) > _MOST_HEALTH_SPREAD
    is_english_too = at_home >= _ENGLISH_ZIPF or (
        in_health and (len(key) > 3 or abroad < _GRAMMAR_ZIPF)
    )
    return abroad > at_home + _FOREIGN_LEAD and not is_english_too
