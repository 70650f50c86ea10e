"""English grammar: which replacements fit where a term stands, and in what form."""

import re
from collections.abc import Iterable
from functools import lru_cache

from healthread.languages.english import inflection
from healthread.languages.english.files import FILES, look_up, word_class, zipf
from healthread.languages.english.passive import find_passives
from healthread.text.context import word_before
from healthread.text.edits import Edit
from healthread.text.grammar import VERBS, Form, Grammar, WordRange, WordRole
from healthread.text.language import Language
from healthread.text.lexicon import Trait
from healthread.text.memo import MOST_TERMS_REMEMBERED
from healthread.text.tokens import Tokens

_ARTICLES = word_class("words.articles") | word_class("words.possessives")
_ONE = word_class("grammar.determiners_of_one")
_DETERMINERS = _ARTICLES | _ONE | {"any", "no"}
_PREPOSITIONS = word_class("words.after_a_head")
_BE = word_class("words.forms_of_be")
_HAVE = word_class("words.forms_of_have") | word_class("grammar.shortened_have")
_SUBJECTS = word_class("words.subject_pronouns") | {"who"}
_OBJECTS = word_class("grammar.object_pronouns")

_ARTICLE_BEFORE = re.compile(r"(?<![\w'’./-])(an?)\s+[\"“‘(]?$", re.IGNORECASE)
_LONGEST_ARTICLE_GAP = 12
_WORD_BEFORE = re.compile(r"\w\s+$")
_LEAST_REAL_ZIPF = 1.5
_LONGEST_ACRONYM = 5
_NEARBY = 4


class EnglishGrammar(Grammar):
    def is_plain(self, key: str) -> bool:
        return inflection.is_plain(key)

    def standard_spelling(self, key: str) -> str:
        return inflection.standard_spelling(key)

    def without_possessive(self, key: str) -> str:
        return key.removesuffix("'s")

    def singular(self, key: str) -> str:
        return inflection.singular(key)

    def verb_bases(self, key: str) -> dict[str, Form]:
        return inflection.verb_bases(key)

    def inflect(self, phrase: str, form: Form, *, verb: bool) -> str:
        return _inflect(phrase, form, verb)

    def fit(self, wording: str, role: WordRole, form: Form, place: WordRange) -> str:
        if place.keys[-1].endswith("'s") or not _role_fits(role, form, place):
            return ""
        is_verb = role in VERBS
        if is_verb:
            told = _verb_form(wording, role, form, place)
            if told is None:
                return ""
            form = told
        inflected = _real_form(wording, form, is_verb)
        if not (inflected and _wording_fits(inflected, role, place)):
            return ""
        return _with_case_of(place, inflected)

    def describes_noun(self, place: WordRange) -> bool:
        return _describes_noun(place)

    def edits_before(self, tokens: Tokens, start: int, wording: str) -> tuple[Edit, ...]:
        earliest = max(0, start - _LONGEST_ARTICLE_GAP)
        match = _ARTICLE_BEFORE.search(tokens.text, earliest, start)
        if not match or not wording.strip():
            return ()
        old, new = match[1], article_for(wording, tokens.language)
        is_shouted = wording.isupper() and old.isupper()
        is_letter = old == "A" and _WORD_BEFORE.search(tokens.text, earliest, match.start())
        if old.lower() == new or (is_letter and not is_shouted):  # Vitamin A
            return ()
        new = new.upper() if is_shouted else new.capitalize() if old[0].isupper() else new
        return (Edit(*match.span(1), new),)

    def passives(self, tokens: Tokens) -> Iterable[tuple[int, int]]:
        return find_passives(tokens)


def article_for(phrase: str, language: Language) -> str:
    """Which of "a" and "an" goes before the phrase, by how it is said."""
    first = phrase.split(maxsplit=1)[0]
    key = first.lower()
    if language.word(first.partition("-")[0]).initialism:
        return "an" if key[0] in "aefhilmnorsx" else "a"
    has_vowel = FILES.pattern("grammar.said_with_a_vowel").match(key)
    return (
        "an" if has_vowel and not FILES.pattern("grammar.said_with_a_consonant").match(key) else "a"
    )


def _inflect(phrase: str, form: Form, verb: bool) -> str:
    words = phrase.split(" ")
    head = 0 if verb else _head_of(words)
    base = words[head]
    is_title = base.istitle()  # A clinic may type "Ring".
    new = inflection.inflect_word(base.lower() if is_title else base, form, verb=verb)
    words[head] = _with_capital(new) if is_title else new
    return " ".join(words) if new else ""


@lru_cache(MOST_TERMS_REMEMBERED)
def _real_form(wording: str, form: Form, verb: bool) -> str:
    """Empty if inflecting it would make a word that no one uses."""
    inflected = _inflect(wording, form, verb)
    new_words = set(inflected.lower().split(" ")) - set(wording.lower().split(" "))
    is_real = all(zipf(word.rpartition("-")[2]) >= _LEAST_REAL_ZIPF for word in new_words)
    return inflected if is_real else ""


def _head_of(words: list[str]) -> int:
    """The noun of "cut in the skin", "person who smokes" or "person living with diabetes"."""
    ends = _PREPOSITIONS | word_class("grammar.relative_pronouns")
    head = next((index for index in range(1, len(words)) if words[index] in ends), len(words)) - 1
    if (
        0 < head < len(words) - 1
        and words[head + 1] != "of"
        and words[head].endswith(("ing", "ed"))
    ):
        return head - (look_up(words[head - 1].lower()).tag == "NN")
    return head


def _with_case_of(place: WordRange, wording: str) -> str:
    """A short form's own capitals do not count, but those of a shouted line do."""
    original, tokens = place.text, place.tokens
    opening = original.split()[0]
    if opening[:2].isupper() and len(opening) > 1 and opening[1].isalpha():
        is_shouted = tokens.text.isupper() and len(tokens.words) > 1
        word = tokens.words[place.first]
        is_word = len(opening) > _LONGEST_ACRONYM or look_up(word.key).tag not in ("", "NNP")
        if is_shouted or (original.isupper() and is_word and not word.initialism):
            return wording.upper()
        return _with_capital(wording) if place.opens_sentence else wording
    if original.isupper() and len(original) > 1:
        return wording.upper()
    if " " in original and original.istitle():
        return " ".join(map(_with_capital, wording.split(" ")))
    return _with_capital(wording) if original[:1].isupper() else wording


def _with_capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _role_fits(role: WordRole, form: Form, place: WordRange) -> bool:
    match role:
        case WordRole.NAME:
            return False
        case WordRole.ONE_OF:
            return form is Form.S or bool(_determiner(place))
        case WordRole.MASS:
            return form is Form.AS_LISTED and (
                _noun_follows(place) or _determiner(place) not in _ONE
            )
        case WordRole.VERB | WordRole.ACTIVE_VERB:
            return place.before not in _DETERMINERS
        case WordRole.BEFORE_NOUN:
            return _noun_follows(place)
        case WordRole.AFTER_VERB:
            return not _noun_follows(place) and place.before not in _ARTICLES
        case _:
            return True


def _describes_noun(place: WordRange) -> bool:
    is_verb = place.before in word_class("grammar.helping_verbs") or place.before in _SUBJECTS
    return not is_verb and _noun_follows(place)


def _verb_form(wording: str, role: WordRole, form: Form, place: WordRange) -> Form | None:
    """The form that `wording` needs, or None if it has none that fits."""
    tokens, first, stop = place
    verb = wording.partition(" ")[0].lower()
    forms = inflection.verb_forms(verb)
    if form is Form.AS_LISTED:
        key = tokens.keys[first]  # "He quit" may be in the past.
        if inflection.verb_forms(key).past != key or tokens.tags[first] not in ("VBD", "VBN"):
            return form
        form = Form.PAST_OR_PARTICIPLE
    known = look_up(verb)
    if known.tag and not known.traits & Trait.VERB and not zipf(forms.past):
        return None
    if form is not Form.S and " " in wording and place.after and place.before not in _BE:
        # "Inhaled steroids" are not "breathed in steroids".
        is_ing = form is Form.ING and tokens.words[stop].tag.startswith(("NN", "JJ"))
        if is_ing or _describes_noun(place):
            return None
    if form is not Form.PAST_OR_PARTICIPLE:
        return form
    if place.before in _SUBJECTS and word_before(tokens, first - 1) not in _BE | _HAVE:
        return Form.PAST
    helpers = set(tokens.keys[max(tokens.sentence_of(first).first, first - 3) : first])
    if helpers & _BE:
        return None if role is WordRole.ACTIVE_VERB else Form.PARTICIPLE
    if helpers & _HAVE:
        return Form.PARTICIPLE
    if place.after in _DETERMINERS or place.after in _OBJECTS:
        return Form.PAST
    if role is WordRole.ACTIVE_VERB:
        return None
    if forms.past == forms.participle:
        return Form.PAST
    # With no helper and no object, the next word and the tag have to agree.
    if place.after in word_class("grammar.after_a_participle"):
        return Form.PARTICIPLE if place.after == "by" or tokens.tags[first] != "VBD" else None
    return Form.PAST if not place.after and tokens.tags[first] == "VBD" else None


def _wording_fits(wording: str, role: WordRole, place: WordRange) -> bool:
    words = wording.lower().split(" ")
    if words[-1] in word_class("grammar.particles") and place.after in _OBJECTS and role in VERBS:
        return False  # "Inhale it" is not "breathe in it".
    if role is WordRole.PHRASE:
        return True
    if _repeats(words, place):
        return False
    if role not in VERBS and not _PREPOSITIONS.isdisjoint(words):
        if role is WordRole.ADVERB:  # "Intermittently stopped" is not "on and off stopped".
            return not (place.after and place.tokens.tags[place.stop][:2] in ("VB", "JJ", "NN"))
        if _noun_follows(place) or _follows_noun(place):
            return False
    if role is WordRole.MASS and place.after in word_class("grammar.verbs_with_number"):
        return _looks_plural(words[-1]) == _looks_plural(place.keys[-1])
    return True


def _repeats(words: list[str], place: WordRange) -> bool:
    """Whether it would give "physical physical effort", or "tiredness and tiredness"."""
    tokens, first, stop = place
    keys = tokens.keys
    around = (*keys[max(0, first - _NEARBY) : first], "", *keys[stop : stop + _NEARBY])
    if f" {' '.join(words)} " in f" {' '.join(around)} ":
        return True
    return words[0] == place.before or words[-1] == place.after


def _looks_plural(key: str) -> bool:
    """Whether it takes "are". "feces" does, though it has no singular."""
    return key != inflection.singular(key) or (
        key[-1] == "s" and key[-2:] not in ("ss", "is", "us")
    )


def _follows_noun(place: WordRange) -> bool:
    return bool(place.before) and place.tokens.tags[place.first - 1] in ("NN", "NNP")


def _noun_follows(place: WordRange) -> bool:
    return bool(place.after) and place.tokens.tags[place.stop].startswith("NN")


def _determiner(place: WordRange) -> str:
    """The "a" of "a sudden, severe hemorrhage", or "" if its noun phrase has none."""
    tokens = place.tokens
    for index in range(place.first - 1, max(place.first - _NEARBY, 0) - 1, -1):
        key = tokens.keys[index]
        if tokens.joined[index + 1] and (key in _DETERMINERS or key == "this"):
            return key
        tag = tokens.tags[index]
        goes_on = tokens.joined[index + 1] or (tag == "JJ" and tokens.gap(index + 1) == ", ")
        if not goes_on or tag not in ("JJ", "NN", "RB", "VBN"):
            break
    return ""
