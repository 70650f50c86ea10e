"""The forms of one English word: its spellings, its plural and its tenses, in both directions."""

import re
from functools import cache

from healthread.languages.english.files import FILES, look_up, word_class, zipf
from healthread.languages.english.lemmas import VerbForms, irregular_forms
from healthread.languages.english.spellings import base_forms
from healthread.text.grammar import Form
from healthread.text.lexicon import Trait
from healthread.text.memo import remembered
from healthread.text.shortcuts import can_skip

_SHORT_VOWEL_END = re.compile("(?:^|[^aeiou]|qu)[aeiou][bdgklmnprtv]$")
_CONSONANT_AND_Y = re.compile("[^aeiou]y$")
_HISSING_ENDS = ("s", "x", "z", "ch", "sh")
_NOT_PLURAL_ENDS = ("ss", "us", "is")
_SHORTEST_PLURAL = 4
_VERB = int(Trait.VERB)  # Sums with a flag are slow.
# Each Greek or Latin plural ending with a singular one, likeliest first.
_CLASSICAL = (
    *(("ae", "a"), ("ses", "sis"), ("xes", "xis"), ("itides", "itis"), ("ices", "ex")),
    *(("ices", "ix"), ("nges", "nx"), ("aces", "ax"), ("mata", "ma"), ("mina", "men")),
    *(("i", "us"), ("a", "um")),
)
_CLASSICAL_ENDS = tuple(plural for plural, _ in _CLASSICAL)
_PLURAL_ENDS = ("s", *_CLASSICAL_ENDS)
_INFLECTED_ENDS = (*_PLURAL_ENDS, "ed", "ing")
# These are plurals even where the lexicon does not have the singular.
_SURELY_CLASSICAL = re.compile("(?:ae|[oy]ses|iases|itides|omata|(?:ch|cc|[ou]l|mb)i)$")


def is_plain(key: str) -> bool:
    if not key.isalpha() or key.endswith(_INFLECTED_ENDS) or key in _irregular():
        return False
    return not _british_spellings()[0].search(key)


def standard_spelling(key: str) -> str:
    """The US spelling. A few words that have one spelling change too, which does no harm."""
    british, american = _british_spellings()
    if can_skip(not british.search(key)):
        return key
    return british.sub(lambda match: american[(match.lastindex or 0) - 1], key)


def singular(key: str) -> str:
    return _listed_singulars().get(key) or singular_by_rule(key)


def singular_by_rule(key: str) -> str:
    """The commonest of the words that it could be the plural of."""
    if not key.endswith(_PLURAL_ENDS):
        return key
    regular, classical = _regular_singulars(key), _classical_singulars(key)
    guesses = regular + classical
    if len(guesses) > 1 or classical:
        commonest = max(guesses, key=_frequency)
        if _frequency(commonest):
            return commonest
    return (*(classical if _SURELY_CLASSICAL.search(key) else regular), key)[0]


def verb_bases(key: str) -> dict[str, Form]:
    forms = irregular_forms()
    bases = {}
    if base := forms.verb_bases.get(key):
        bases[base] = _form_among(key, forms.verbs[base])
    for base in base_forms(key)[1:] if key.isalpha() else ():
        if key.endswith("s"):
            if look_up(base).traits & _VERB and regular_plural(base) == key:
                bases[base] = Form.S
        # "caring" is no form of "car". A longer verb may or may not double its last letter.
        elif look_up(base).syllables != 1 or key in regular_verb_forms(base):
            bases[base] = Form.ING if key.endswith("ing") else Form.PAST_OR_PARTICIPLE
    return bases


def inflect_word(base: str, form: Form, *, verb: bool) -> str:
    """Empty if there is no such form, or if it depends on the sentence."""
    if form is Form.AS_LISTED:
        return base
    if not verb:
        return plural(base) if form is Form.S else ""
    s, past, participle, ing = verb_forms(base)
    return {
        Form.S: s,
        Form.PAST: past,
        Form.PARTICIPLE: participle,
        Form.PAST_OR_PARTICIPLE: past if past == participle else "",
        Form.ING: ing,
    }.get(form, "")


def plural(base: str) -> str:
    """Where a noun has both an English and a classical plural, the commoner. It may have none."""
    head, hyphen, last = base.rpartition("-")
    if singular(last) != last:
        return base
    if (listed := irregular_forms().plurals.get(last)) is not None:
        return listed and head + hyphen + listed
    classical = (last.removesuffix(one) + many for many, one in _CLASSICAL if last.endswith(one))
    guesses = (regular_plural(last), *(each for each in classical if singular(each) == last))
    return head + hyphen + max(guesses, key=zipf)


@remembered
def verb_forms(base: str) -> VerbForms:
    head, hyphen, last = base.rpartition("-")
    forms = irregular_forms().verbs.get(last) or regular_verb_forms(last)
    return VerbForms(*(each and head + hyphen + each for each in forms)) if head else forms


def regular_plural(base: str) -> str:
    if base.endswith(_HISSING_ENDS):
        return base + "es"
    return base[:-1] + "ies" if _CONSONANT_AND_Y.search(base) else base + "s"


def regular_verb_forms(base: str) -> VerbForms:
    doubles = look_up(base).syllables == 1 and _SHORT_VOWEL_END.search(base)
    stem = base + base[-1] if doubles else base
    past = base[:-1] + "ied" if _CONSONANT_AND_Y.search(base) else stem.removesuffix("e") + "ed"
    if base.endswith("ie"):
        stem = base[:-2] + "y"
    elif not base.endswith(("ee", "ye", "oe")):
        stem = stem.removesuffix("e")
    return VerbForms(regular_plural(base), past, past, stem + "ing")


def _regular_singulars(key: str) -> list[str]:
    if not key.endswith("s") or key.endswith(_NOT_PLURAL_ENDS) or len(key) < _SHORTEST_PLURAL:
        return []
    if key.endswith("ies"):
        return [key[:-3] + "y", key[:-1]]
    if key.endswith(("sses", "uses", "ises", "xes", "ches", "shes")):
        return [key[:-2], key[:-1]]
    return [key[:-1]]


def _classical_singulars(key: str) -> list[str]:
    if len(key) < _SHORTEST_PLURAL or not key.endswith(_CLASSICAL_ENDS):
        return []
    if look_up(key).tag == "NNP":  # India is not several of indium.
        return []
    return [key.removesuffix(many) + one for many, one in _CLASSICAL if key[1:].endswith(many)]


def _frequency(key: str) -> float:
    return zipf(key) or zipf(standard_spelling(key))


def _form_among(key: str, forms: VerbForms) -> Form:
    if key == forms.s:
        return Form.S
    if key.endswith("ing"):
        return Form.ING
    if forms.past != forms.participle and key in (forms.past, forms.participle):
        return Form.PAST if key == forms.past else Form.PARTICIPLE
    return Form.PAST_OR_PARTICIPLE


@cache
def _listed_singulars() -> dict[str, str]:
    medical: dict[str, str] = FILES.entry("grammar.singulars")
    not_plurals = {word: word for word in word_class("grammar.not_plurals")}
    return irregular_forms().singulars | medical | not_plurals


@cache
def _irregular() -> frozenset[str]:
    return frozenset((*_listed_singulars(), *irregular_forms().verb_bases))


@cache
def _british_spellings() -> tuple[re.Pattern[str], list[str]]:
    """One pattern for all, in which an empty group says which replacement is due."""
    rules = FILES.entry("grammar.british_spellings")
    return re.compile("|".join(f"{each}()" for each in rules)), list(rules.values())
