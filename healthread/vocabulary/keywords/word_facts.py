"""A document's words as arrays, so that all its phrases can be weighed at once."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from healthread.text.arrays import Figures, Flags, Hashes, Places, SpellingTable
from healthread.text.blocks import BlockKind
from healthread.text.language import Language, Word, WordKind
from healthread.text.lexicon import Trait
from healthread.text.memo import remembered
from healthread.text.tokens import TokenizedText, Tokens
from healthread.text.units import DoseUse, units
from healthread.text.words import stable_hash
from healthread.vocabulary.usage import health_usage


class Part(IntEnum):
    """Parts of speech. Those up to NUMBER can be in a noun phrase."""

    NOUN = 0
    GERUND = 1
    NOUN_OR_VERB = 2  # Tagged as a verb, but the tagger is often wrong about these.
    ADJECTIVE = 3
    PARTICIPLE = 4
    OF = 5
    NUMBER = 6
    DETERMINER = 7
    PREPOSITION = 8
    VERB = 9
    IS = 10
    AND = 11
    OTHER = 12


class Fact(IntEnum):
    """The columns of `Words.facts`."""

    ZIPF = 0
    LEAFLET_LIFT = 1  # How much more often leaflets use the word than general writing does.
    CLINICAL_LIFT = 2
    LEAFLET_SPREAD = 3
    LETTERS = 4
    INITIALISM = 5
    CAPITAL = 6
    HYPHEN = 7
    PLURAL = 8
    NUMBERED = 9  # A number after it is part of a name, as in "type 2".


class Words(NamedTuple):
    """One row a word. `stems` are hashes, and `block_firsts` is each block's first row."""

    stems: Hashes
    parts: NDArray[np.uint8]
    joined: Flags
    in_heading: Flags
    facts: Figures
    block_firsts: Places


_FROM_TAG = 255
_PARTS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS", "FW"), Part.NOUN),
    **dict.fromkeys(("VB", "VBP", "VBZ", "VBD", "MD"), Part.VERB),
    **dict.fromkeys(("DT", "PRP$"), Part.DETERMINER),
    **dict.fromkeys(("IN", "TO"), Part.PREPOSITION),
    **dict.fromkeys(("JJ", "JJR", "JJS"), Part.ADJECTIVE),
    "VBG": Part.GERUND,
    "VBN": Part.PARTICIPLE,
    "CC": Part.AND,
}
_STEM, _OWN_PART, _CAN_BE_NOUN = range(len(Fact), len(Fact) + 3)
_NOUN = int(Trait.NOUN)


def word_arrays(text: TokenizedText) -> Words:
    arrays = text.arrays
    rows = _TABLE.rows(arrays)
    text.tag_blocks()
    tags = b"".join([tokens.cached(_parts, _parts) for tokens in text.blocks])
    own = rows[:, _OWN_PART].astype(np.uint8)
    parts = np.where(own == _FROM_TAG, np.frombuffer(tags, np.uint8), own)
    parts[(parts == Part.VERB) & (rows[:, _CAN_BE_NOUN] > 0)] = Part.NOUN_OR_VERB
    return Words(
        stems=rows[:, _STEM].astype(np.uint64),
        parts=parts,
        joined=arrays.joined,
        in_heading=arrays.in_blocks([kind is BlockKind.HEADING for kind in text.kinds]),
        facts=rows[:, : len(Fact)],
        block_firsts=arrays.block_firsts,
    )


def stem_of(key: str, language: Language) -> str:
    """What the forms of a keyphrase's word share."""
    key = key.removesuffix(_wording(language).possessive_ending)
    return " ".join(map(language.stem, key.split("-"))) if "-" in key else language.stem(key)


class _Wording:
    def __init__(self, language: Language) -> None:
        self.possessive_ending: str = language.files.entry("keywords.possessive_ending")
        self.numbered_nouns = language.word_class("keywords.numbered_nouns")
        self.own_parts = {
            **dict.fromkeys(language.word_class("keywords.linking_words"), Part.OF),
            **dict.fromkeys(language.word_class("keywords.defining_verbs"), Part.IS),
        }
        # Not every short form: "vitamin D" and "cervical cap" hold no day and no capsule.
        self.never_in_a_phrase = language.word_class("keywords.never_in_a_phrase") | {
            key
            for key, unit in units(language).items()
            if unit.is_short_form and len(key) > 1 and unit.dose is not DoseUse.COUNTED
        }


_wording = remembered(_Wording)


@remembered
def _part_number(tag: str) -> int:
    return int(_PARTS.get(tag, Part.OTHER))


def _parts(tokens: Tokens) -> bytes:
    return bytes(map(_part_number, tokens.tags))


def _describe(word: Word) -> tuple[float, ...]:
    key, language = word.key, word.language
    used, wording = health_usage(language).of(key), _wording(language)
    general = max(word.zipf, 1.5)
    part = _own_part(word, wording)
    return (
        general,
        used.novice and used.novice - general,
        used.professional and used.professional - general,
        used.novice_spread,
        min(word.letters, 20),
        word.initialism,
        word.text[0].isupper(),
        "-" in key,
        word.tag == "NNS",
        key in wording.numbered_nouns,
        stable_hash(stem_of(key, language)),
        part,
        part == _FROM_TAG and word.traits & _NOUN,
    )


_TABLE = SpellingTable(_describe, len(Fact) + 3)


def _own_part(word: Word, wording: _Wording) -> int:
    """The part of speech of a word that has the same one wherever it stands."""
    if word.kind is WordKind.ADDRESS or word.key in wording.never_in_a_phrase:
        return Part.OTHER
    if word.kind is WordKind.NUMBER:
        return Part.NUMBER if word.letters < 3 or not word.key[-1].isalpha() else Part.ADJECTIVE
    if word.key not in word.language.stop_words or word.initialism:
        return Part.ADJECTIVE if word.key.endswith(wording.possessive_ending) else _FROM_TAG
    part = wording.own_parts.get(word.key, _PARTS.get(word.tag, Part.OTHER))
    return Part.OTHER if part < Part.OF else part
