"""Fits a new word into the place of an old one: its case, number, tense and article."""

import re

from healthread.languages.english.files import look_up
from healthread.languages.english.language import word
from healthread.text.grammar import Form

_VERBS = {
    base: (past, participle)
    for base, past, participle in map(
        str.split,
        """be was been, become became become, begin began begun, bleed bled bled,
        blow blew blown, break broke broken, bring brought brought, build built built,
        burst burst burst, buy bought bought, catch caught caught, choose chose chosen,
        come came come, cut cut cut, deal dealt dealt, do did done, draw drew drawn,
        drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed fed,
        feel felt felt, fight fought fought, find found found, freeze froze frozen, get got got,
        give gave given, go went gone, grow grew grown, have had had, hear heard heard,
        hide hid hidden, hit hit hit, hold held held, hurt hurt hurt, keep kept kept,
        know knew known, lay laid laid, lead led led, leave left left, let let let, lie lay lain,
        lose lost lost, make made made, mean meant meant, meet met met, pay paid paid,
        put put put, quit quit quit, read read read, rise rose risen, run ran run, say said said,
        see saw seen, sell sold sold, send sent sent, set set set, sew sewed sewn,
        shake shook shaken, shed shed shed, show showed shown, shrink shrank shrunk,
        shut shut shut, sit sat sat, sleep slept slept, speak spoke spoken, spend spent spent,
        spit spat spat, split split split, spread spread spread, stand stood stood,
        stick stuck stuck, swell swelled swollen, take took taken, teach taught taught,
        tear tore torn, tell told told, think thought thought, throw threw thrown,
        understand understood understood, wake woke woken, wear wore worn,
        write wrote written""".split(","),
    )
}
_S_FORMS = {
    "be": "is",
    "have": "has",
    "do": "does",
    "go": "goes",
    "stomach": "stomachs",
    "child": "children",
    "person": "people",
    "man": "men",
    "woman": "women",
    "foot": "feet",
    "tooth": "teeth",
    "louse": "lice",
    "half": "halves",
    "calf": "calves",
    "life": "lives",
}
_AFTER_HEAD = frozenset("of in on for to from with under at by that around inside near".split())
_SHORT_VOWEL_END = re.compile("(?:^|[^aeiou]|qu)[aeiou][bdglmnprt]$")
_STRESSED_LAST = frozenset("begin admit control occur refer permit prefer forget".split())
_SAID_WITH_CONSONANT = re.compile("eu|ewe|one(?![a-z])|once|uni(?![nmd])|u[bcfklrstv][aeiou]|u-")
_SAID_WITH_VOWEL = re.compile(r"[aeiou]|hour|honest|hono|heir|x-|8|1[18](?!\d)")


def match_case(original: str, replacement: str) -> str:
    """`replacement` with the capitals of `original`. An initialism's own capitals do not count."""
    if original.isupper() and len(original) > 1:
        return replacement if word(original.split()[0]).initialism else replacement.upper()
    if original[:1].isupper():
        if " " in original and original.istitle():
            return " ".join(part[:1].upper() + part[1:] for part in replacement.split(" "))
        return replacement[:1].upper() + replacement[1:]
    return replacement


def form_of(original: str, base: str, tag: str = "") -> Form:
    """Which form of `base` the phrase `original` is. Its `tag` tells "took" (VBD) from "taken"."""
    pairs = zip(original.lower().split(), base.lower().split(), strict=False)
    changed, plain = next(((a, b) for a, b in pairs if a != b), ("", ""))
    if not changed:
        return Form.BASE
    if changed.endswith("ing"):
        return Form.ING
    if changed.endswith("ed") or changed in _VERBS.get(plain, ()):
        return Form.PAST if tag == "VBD" else Form.PARTICIPLE
    return Form.S


def inflect(phrase: str, form: Form, *, verb: bool) -> str:
    """Inflect a verb phrase's first word, or a noun phrase's head."""
    words = phrase.split(" ")
    head = 0
    if not verb:
        head = next((i for i in range(1, len(words)) if words[i] in _AFTER_HEAD), len(words)) - 1
    words[head] = _inflect_word(words[head], form)
    return " ".join(words)


def article_for(phrase: str) -> str:
    """ "a" or "an", by how the phrase is said."""
    first = phrase.split(maxsplit=1)[0]
    key = first.lower()
    if word(first.partition("-")[0]).initialism:
        return "an" if key[0] in "aefhilmnorsx" else "a"
    return "an" if _SAID_WITH_VOWEL.match(key) and not _SAID_WITH_CONSONANT.match(key) else "a"


def _inflect_word(base: str, form: Form) -> str:
    if form is Form.BASE:
        return base
    ends_in_y = re.search("[^aeiou]y$", base)
    if form is Form.S:
        if base in _S_FORMS:
            return _S_FORMS[base]
        if base.endswith(("s", "x", "z", "ch", "sh")):
            return base + "es"
        return base[:-1] + "ies" if ends_in_y else base + "s"
    if form is Form.ING:
        if base.endswith("ie"):
            return base[:-2] + "ying"
        silent_e = base.endswith("e") and not base.endswith(("ee", "ye", "oe")) and base != "be"
        return (base[:-1] if silent_e else _doubled(base)) + "ing"
    if base in _VERBS:
        return _VERBS[base][form is Form.PARTICIPLE]
    return base[:-1] + "ied" if ends_in_y else _doubled(base).removesuffix("e") + "ed"


def _doubled(base: str) -> str:
    stressed = look_up(base).syllables == 1 or base in _STRESSED_LAST
    return base + base[-1] if stressed and _SHORT_VOWEL_END.search(base) else base
