"""Which of an entry's replacements fit where a term stands, and in what form."""

from typing import NamedTuple

from healthread.languages.english.files import zipf
from healthread.languages.english.inflection import form_of, inflect, match_case
from healthread.languages.english.words import base_forms
from healthread.text.grammar import Form
from healthread.text.language import WordKind
from healthread.text.tokens import Tokens
from healthread.vocabulary.glossary import Entry, Role, find_entry

_PREPOSITIONS = frozenset("of in on for to from with under at by that around inside near".split())
_PARTICLES = frozenset("in out up off down back".split())
_PRONOUNS = frozenset("it them this these him her you me us".split())
_ARTICLES = frozenset("a an the your my his her their its our".split())
_ONE = frozenset("a an one each every another".split())
_DETERMINERS = _ARTICLES | _ONE | frozenset("this any no".split())
_HELPING_VERBS = frozenset("is are was were be been has have had avoid when while".split())
_SINGULAR_VERBS = frozenset("is was has does".split())
_PLURAL_VERBS = frozenset("are were have do".split())
_NAMING_NOUNS = frozenset("syndrome disease disorder fever palsy sign".split())
_SAME_ENDINGS = frozenset((("ur", "or"), ("re", "er"), ("se", "ze")))
# A word that the glossary explains has to be commoner to count as everyday.
_EVERYDAY_ZIPF, _LISTED_ZIPF = 3.5, 4.0
_NEARBY = 4
_LONGEST_MODIFIED = 3


class Place(NamedTuple):
    """Words `first` up to `stop` of a block."""

    tokens: Tokens
    first: int
    stop: int

    @property
    def key(self) -> str:
        return " ".join(self.tokens.keys[self.first : self.stop])

    @property
    def text(self) -> str:
        tokens = self.tokens
        return tokens.text[tokens.starts[self.first] : tokens.ends[self.stop - 1]]

    @property
    def before(self) -> str:
        return self.tokens.keys[self.first - 1] if self.tokens.joined[self.first] else ""

    @property
    def after(self) -> str:
        tokens, stop = self.tokens, self.stop
        return tokens.keys[stop] if stop < len(tokens.keys) and tokens.joined[stop] else ""

    @property
    def follows_noun(self) -> bool:
        return bool(self.before) and self.tokens.tags[self.first - 1] in ("NN", "NNP")

    @property
    def noun_follows(self) -> bool:
        return bool(self.after) and self.tokens.tags[self.stop].startswith("NN")

    @property
    def determiner(self) -> str:
        """The "a" of "a sudden, severe hemorrhage", or "" if its noun phrase has none."""
        tokens = self.tokens
        for index in range(self.first - 1, max(self.first - _NEARBY, 0) - 1, -1):
            tag = tokens.tags[index]
            if not (tokens.joined[index + 1] or (tag == "JJ" and tokens.gap(index + 1) == ", ")):
                break
            if tokens.keys[index] in _DETERMINERS:
                return tokens.keys[index]
            if tag not in ("JJ", "NN", "RB", "VBN"):
                break
        return ""


def must_stay(place: Place) -> bool:
    """Whether the words hold a number, follow a loose "non", or are in a name: "Renal Unit"."""
    tokens, first, stop = place
    words = tokens.words
    if any(word.kind is not WordKind.WORD for word in words[first:stop]):
        return True
    if place.before in ("non", "anti"):
        return True
    if tokens.block.level and not tokens.text.endswith(".") and tokens.text.istitle():
        return False
    if not words[first].text.istitle():
        return bool(place.before) and _is_capital_inside(tokens, first - 1)  # Gonzalez regimen
    is_followed = bool(place.after) and _is_capital_inside(tokens, stop)
    return is_followed or _is_capital_inside(tokens, first)


def fitted(entry: Entry, place: Place) -> tuple[str, ...]:
    """The entry's replacements in the term's case, number and tense, less those that do not fit."""
    if not entry.replacements or place.key.endswith("'s"):
        return ()
    form = _form(entry, place)
    if not _role_fits(entry.role, form, place):
        return ()
    found = []
    for replacement in entry.replacements:
        inflected = inflect(replacement, form, verb=entry.role is Role.VERB)
        new_words = set(inflected.split(" ")) - set(replacement.split(" "))
        is_real = all(zipf(word.rpartition("-")[2].lower()) >= 2 for word in new_words)
        if is_real and _wording_fits(inflected, entry.role, place):
            found.append(match_case(place.text, inflected))
    return tuple(found)


def is_plain_modifier(key: str) -> bool:
    """Whether the glossary has plainer words for this word before a noun."""
    entry = find_entry(key)
    return bool(entry and entry.replacements and entry.role in (Role.BEFORE_NOUN, Role.ADJECTIVE))


def with_plain_modifier(place: Place) -> tuple[str, ...]:
    """Such as "liver damage" for "hepatic damage": a listed modifier before everyday words."""
    tokens, first, stop = place
    if not 1 < stop - first <= _LONGEST_MODIFIED or not all(tokens.joined[first + 1 : stop]):
        return ()
    entry, rest = find_entry(tokens.keys[first]), tokens.keys[first + 1 : stop]
    if not entry or not is_plain_modifier(tokens.keys[first]):
        return ()
    is_plain_disease = entry.role is Role.BEFORE_NOUN and rest in (["disease"], ["diseases"])
    is_name = not is_plain_disease and not _NAMING_NOUNS.isdisjoint(base_forms(rest[-1]))
    if is_name or not tokens.tags[stop - 1].startswith("NN") or not all(map(_is_everyday, rest)):
        return ()
    tail = tokens.text[tokens.ends[first] : tokens.ends[stop - 1]]
    return tuple(each + tail for each in fitted(entry, Place(tokens, first, first + 1)))


def _is_capital_inside(tokens: Tokens, index: int) -> bool:
    """Whether a word has a capital, though it does not start a sentence or an item."""
    is_inside = index > 0 and not tokens.gap(index).strip(" '‘’®™")
    return is_inside and tokens.keys[index] != "i" and tokens.words[index].text[:2].istitle()


def _is_everyday(key: str) -> bool:
    return max(map(zipf, base_forms(key))) >= (_LISTED_ZIPF if find_entry(key) else _EVERYDAY_ZIPF)


def _form(entry: Entry, place: Place) -> Form:
    """Spellings differ ("oedema"), so only the ending tells whether the term is inflected."""
    key = place.key
    ending = key[-2:]
    same_ending = entry.term.endswith(ending) or (ending, entry.term[-2:]) in _SAME_ENDINGS
    if same_ending and not (key.endswith(("ses", "eded")) and key != entry.term):
        return Form.BASE
    tag = place.tokens.tags[place.first]
    return form_of(key.rpartition(" ")[2], entry.term.rpartition(" ")[2], tag)


def _role_fits(role: Role, form: Form, place: Place) -> bool:
    match role:
        case Role.NAME:
            return False
        case Role.ONE_OF:
            return form is Form.S or bool(place.determiner)
        case Role.MASS:
            return form is Form.BASE and (place.noun_follows or place.determiner not in _ONE)
        case Role.VERB:
            # "Inhaled steroids" are not "breathed in steroids".
            modifies = form not in (Form.BASE, Form.S) and place.noun_follows
            return place.before not in _ARTICLES and not (
                modifies and place.before not in _HELPING_VERBS
            )
        case Role.BEFORE_NOUN:
            return place.noun_follows and _is_everyday(place.after)
        case Role.AFTER_VERB:
            return not place.noun_follows and place.before not in _ARTICLES
        case _:
            return True


def _wording_fits(wording: str, role: Role, place: Place) -> bool:
    words = wording.lower().split(" ")
    if _repeats(words, place):
        return False
    if role is Role.VERB:  # "Inhale it" is not "breathe in it".
        return not (words[-1] in _PARTICLES and place.after in _PRONOUNS)
    if not _PREPOSITIONS.isdisjoint(words):
        if role is Role.ADVERB:  # "Intermittently stopped" is not "on and off stopped".
            return not (place.after and place.tokens.tags[place.stop][:2] in ("VB", "JJ", "NN"))
        if place.noun_follows or place.follows_noun:
            return False
    if role is Role.MASS and place.after in _SINGULAR_VERBS | _PLURAL_VERBS:
        return _is_plural(words[-1]) == _is_plural(place.key)
    return True


def _repeats(words: list[str], place: Place) -> bool:
    """Whether it would give "physical physical effort", or "tiredness and tiredness"."""
    tokens, first, stop = place
    around = (
        *tokens.keys[max(0, first - _NEARBY) : first],
        "",
        *tokens.keys[stop : stop + _NEARBY],
    )
    if f" {' '.join(words)} " in f" {' '.join(around)} ":
        return True
    return words[0] == place.before or words[-1] == place.after


def _is_plural(key: str) -> bool:
    return key.endswith("ae") or (key.endswith("s") and not key.endswith(("ss", "is", "us")))
