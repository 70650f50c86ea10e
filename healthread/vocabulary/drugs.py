"""Knows a medicine by its name, or by the stem that its name is built on."""

from functools import cache

from healthread.languages.english.files import FILES
from healthread.text.memo import remembered

_SHORTEST_NAME = 7
_LONGEST_NAME = 40
_LETTERS_BESIDE_STEM = 2


@remembered
def is_drug(key: str) -> bool:
    """Whether a word, given by its key, is the generic or brand name of a medicine."""
    return key in _names() or bool(drug_hint(key))


def drug_hint(key: str) -> str:
    """What the name's stem suggests that the medicine does, or "" if it has no known stem."""
    if not (_SHORTEST_NAME <= len(key) <= _LONGEST_NAME and key.isalpha()):
        return ""
    hints = _hints()
    hint = hints.get(f"{key[:3]}-", "")
    if key.endswith(_endings()):
        stems = (f"-{key[cut:]}" for cut in range(_LETTERS_BESIDE_STEM, len(key) - 2))
        hint = next((hints[stem] for stem in stems if stem in hints), hint)
    return "" if not hint or key.endswith(_false_stems()) else hint


@cache
def _names() -> frozenset[str]:
    return FILES.words("drugs", "names.txt")


@cache
def _hints() -> dict[str, str]:
    return {
        stem: hint for stems, hint in FILES.rows("drugs", "stems.tsv") for stem in stems.split()
    }


@cache
def _endings() -> tuple[str, ...]:
    return tuple({stem[-3:] for stem in _hints() if stem.startswith("-")})


@cache
def _false_stems() -> tuple[str, ...]:
    return tuple(FILES.words("drugs", "false-stems.txt"))
