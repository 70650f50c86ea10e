"""What the term and difficulty models know about a word, whatever its sentence."""

import re
from typing import NamedTuple

from healthread.languages.english.files import look_up, zipf
from healthread.languages.english.stems import STOP_WORDS
from healthread.languages.english.words import base_forms
from healthread.text.language import Word, WordKind
from healthread.text.lexicon import Trait
from healthread.text.memo import briefly_remembered
from healthread.vocabulary.drugs import is_drug
from healthread.vocabulary.term_lists import is_familiar
from healthread.vocabulary.usage import Usage, is_used, medical_shape, usage

_DALE_CHALL = int(Trait.FAMILIAR)
_CONTENT_TAGS = frozenset(("NN", "JJ", "VB", "RB", "FW"))
_LONGEST_WORD = 60
_MOSTLY = 0.6
_RARE, _COMMON = 2.5, 4.0
_MEDICAL_SHAPE = 2.5
_LATIN_LETTER = re.compile("[a-z]")


class WordFeatures(NamedTuple):
    """A word is as common as its commonest form, and a compound as rare as its rarest part."""

    general: float
    patient: float
    novice: float
    professional: float
    patient_spread: float
    novice_spread: float
    professional_spread: float
    defined: float
    after_number: float
    modifies: float
    modified: float
    exact_general: float
    medical_start: float
    medical_end: float
    letters: float
    syllables: float
    dale_chall: float
    familiar: float
    name: float
    drug: float
    abbreviation: float
    compound: float
    noun: float
    adjective: float
    verb: float
    adverb: float


def is_content_word(word: Word) -> bool:
    """Whether it could be a term: not a number, an address, a lone letter or a word of grammar."""
    if word.kind is not WordKind.WORD or word.letters < 2 or len(word.key) > _LONGEST_WORD:
        return False
    if not (word.key.isascii() or _LATIN_LETTER.search(word.key)):
        return False  # A word in another script is a translation, however rare it is in English.
    if "-" in word.key and _is_pronunciation(word.key):
        return False
    return word.initialism or (word.key not in STOP_WORDS and word.tag[:2] in _CONTENT_TAGS)


@briefly_remembered
def word_features(word: Word) -> WordFeatures:
    """For a content word."""
    part = rarest_part(word.key)
    forms = base_forms(part)
    exact = use = usage(part)
    entry = look_up(part)
    general, traits = entry.zipf, entry.traits
    for form in forms[1:]:
        base = look_up(form)
        general, traits = max(general, base.zipf), traits | base.traits
        if is_used(form):
            use = Usage._make(map(max, use, usage(form)))
    abbreviation = _is_abbreviation(word, exact)
    drug = is_drug(part)
    shape = medical_shape(part)
    tag = word.tag[:2]
    return WordFeatures(
        general,
        *use[:6],
        use.defined,
        *exact[-3:],
        entry.zipf,
        *shape,
        min(len(part), 16),
        min(word.syllables, 7),
        not abbreviation and bool(traits & _DALE_CHALL),
        is_familiar(part) or (part != word.key and is_familiar(word.key)),
        not (abbreviation or drug) and _is_name(word, exact, sum(shape)),
        drug,
        abbreviation,
        "-" in word.key,
        tag == "NN",
        tag == "JJ",
        tag == "VB",
        tag == "RB",
    )


def rarest_part(key: str) -> str:
    """The part of a hyphenated word that makes it hard, or else the word itself."""
    if "-" not in key:
        return key
    parts = [part for part in key.split("-") if len(part) > 2 and part.isalpha()]
    return min(parts, key=zipf, default=key)


def _is_pronunciation(key: str) -> bool:
    """Such as "uh-nee-me-uh", which helps the reader with the term beside it."""
    if key.count("-") < 2:
        return False
    parts = key.split("-")
    return all(part.isalpha() and len(part) <= 5 for part in parts) and not is_used(key)


def _is_abbreviation(word: Word, use: Usage) -> bool:
    """An initialism, or a code such as "HbA1c", but not a plain word in capitals."""
    if word.initialism or (not word.key.isalpha() and any(map(str.isdigit, word.key))):
        return True
    if word.text.islower() or word.text[1:].islower() or word.text.istitle():
        return False
    return use.capitals > _MOSTLY if any(use) else word.zipf < _RARE and word.letters < 8


def _is_name(word: Word, use: Usage, medical_odds: float) -> bool:
    if use.capitals or use.modified:
        return use.capitals > _MOSTLY
    if word.text[0].isupper() and word.zipf < _COMMON:
        return medical_odds < _MEDICAL_SHAPE
    return word.tag == "NNP"
