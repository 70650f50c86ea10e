"""The built-in plain-language glossary."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from healthread.languages.english.files import FILES
from healthread.text.memo import remembered
from healthread.vocabulary.phrases import PhraseFinder, phrase_forms

GLOSSARY_NOTICE = (
    "The glossary was written by an AI model. No clinician has reviewed it. "
    "Check each change before you use it."
)


class Role(StrEnum):
    """How a term is used, and so where its replacements fit."""

    COUNTED = "n"  # A noun that takes "a" and a plural.
    ONE_OF = "one"  # "risk of perforation" is fine, but "hole" needs "a", "the" or a plural.
    MASS = "u"  # A noun that takes neither, or one that is always plural.
    VERB = "v"
    ADJECTIVE = "adj"
    BEFORE_NOUN = "attr"  # "renal" to "kidney" fits only before a noun.
    AFTER_VERB = "pred"  # "afebrile" to "free of fever" fits only where no noun follows.
    ADVERB = "adv"
    NAME = "name"  # A medicine, product or fixed term: it is never replaced.


class Entry(NamedTuple):
    """`term` is a key in its base form. `explanation` fits in brackets after the term."""

    term: str
    role: Role
    replacements: tuple[str, ...]
    explanation: str


@cache
def glossary() -> Mapping[str, Entry]:
    entries = {}
    for term, role, replacements, explanation in FILES.rows("glossary", "entries.tsv"):
        listed = tuple(replacements.split("; ")) if replacements else ()
        entries[term] = Entry(term, _ROLES[role], listed, explanation)
    return entries


@remembered
def find_entry(key: str) -> Entry | None:
    """The entry for a term in any number or tense, and in British spelling too."""
    entries = glossary()
    if key in entries:
        return entries[key]
    for spelling in dict.fromkeys((key, _american(key), key.replace("-", " "))):
        for form in phrase_forms(spelling):
            entry = entries.get(form)
            if entry and (form == spelling or _inflects(entry, spelling)):
                return entry
    return None


def related_entry(key: str) -> Entry | None:
    """The entry that a word is made from, as "biopsied" is from "biopsy". It is only a guess."""
    for word in dict.fromkeys((key, key.removesuffix("s"))):
        for ending, bases in _DERIVED.items():
            stem = word.removesuffix(ending)
            if stem != word and len(stem) >= _SHORTEST_STEM:
                found = filter(None, (glossary().get(_american(stem + base)) for base in bases))
                if entry := next((each for each in found if each.role is not Role.NAME), None):
                    return entry
    return None


@cache
def fixed_terms() -> PhraseFinder:
    """Phrases whose words must not be replaced one by one."""
    return PhraseFinder(term for term in glossary() if " " in term)


_ROLES = {role.value: role for role in Role}
_LONGEST_SHORT_FORM = 4
_SHORTEST_STEM = 5
# An ending, and what may stand in its place in the word that it was made from.
_DERIVED = {
    "ally": ("al", ""),
    "ly": ("",),
    "ied": ("y",),
    "ed": ("", "e", "ion"),
    "ing": ("", "e", "ion"),
    "ion": ("e",),
    "ate": ("ation",),
    "tic": ("sis",),
    "ic": ("ia", "y", "e", "ism"),
    "ical": ("ic", "y"),
    "ous": ("",),
    "ist": ("y",),
    "ity": ("", "e"),
    "ness": ("",),
}
_BRITISH = (
    *(("haem", "hem"), ("aemi", "emi"), ("oedem", "edem"), ("oesoph", "esoph"), ("paed", "ped")),
    *(("oestr", "estr"), ("rhoea", "rhea"), ("pnoea", "pnea"), ("aesth", "esth"), ("foet", "fet")),
    *(("gynae", "gyne"), ("faec", "fec"), ("caec", "cec"), ("coeli", "celi"), ("caes", "ces")),
    *(("tumour", "tumor"), ("isation", "ization"), ("ised", "ized"), ("ising", "izing")),
    *(("sulph", "sulf"), ("leuco", "leuko"), ("behaviour", "behavior"), ("fibre", "fiber")),
)
_ANY_BRITISH = re.compile("|".join(british for british, _ in _BRITISH))


def _american(key: str) -> str:
    for british, american in _BRITISH if _ANY_BRITISH.search(key) else ():
        if british in key:
            key = key.replace(british, american)
    return key


def _inflects(entry: Entry, key: str) -> bool:
    """Whether `key` can be a form of the entry: "stenting" is not a form of the noun "stent"."""
    if key.endswith(("ed", "ing")):
        return entry.role is Role.VERB
    if entry.role is Role.VERB:
        return key.endswith("s")
    if entry.role is Role.NAME:  # "CRPS" and "tbs" are not the plurals of "CRP" and "TB".
        return len(entry.term) > _LONGEST_SHORT_FORM
    return entry.role in (Role.COUNTED, Role.ONE_OF, Role.MASS)
