"""Step 1 for abbreviations: which capitals are a short form, and what it stands for."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from healthread.analysis.options import Options
from healthread.analysis.words.matching import Match, MatchType
from healthread.languages.grammars import grammar_of
from healthread.text.context import follows_a_brand, word_after, word_before
from healthread.text.grammar import Form, WordRange, WordRole
from healthread.text.language import Language, Word
from healthread.text.memo import remembered
from healthread.text.tokens import Tokens
from healthread.vocabulary.drugs import medicines
from healthread.vocabulary.glossary import GlossaryEntry, find_entry
from healthread.vocabulary.term_keys import term_key

_SHAPE = re.compile(r"[A-Z]\d?[A-Z][A-Z0-9]{0,4}")
_AFTER_A_NAME = re.compile(r"[A-Z][a-z]+, (?:[A-Z]{2,5}, )?$")
_LAST_AUTHOR = re.compile(r"[a-z] [A-Z]{1,3}, $")
_SAID_ALOUD = re.compile("-[a-z]{1,3}(?:-|$)")  # A guide such as "PUR-ne-o".
_MOST_INITIALS = 3
_LONGEST_ACRONYM = 5


class ShortForm(NamedTuple):
    """An abbreviation and its meanings.

    `describes` marks a meaning that cannot stand in the short form's place.
    """

    meanings: list[str]
    describes: bool
    is_also_a_word: bool


@cache
def short_forms(language: Language) -> Mapping[str, ShortForm]:
    return {
        short: ShortForm(meanings.split(";"), "describes" in marks, "word" in marks)
        for short, meanings, *marks in language.files.rows("checks", "abbreviations.tsv")
    }


def match_abbreviations(tokens: Tokens, _options: Options) -> list[Match]:
    """Every use. Only the first is reported, and only if the text does not explain it."""
    shorts = list(map(short_form_in, tokens.words))
    return [
        _match(tokens, index, shorts[index])
        for index in compress(count(), shorts)
        if _is_one_here(tokens, index, shorts[index])
    ]


def meaning_of(tokens: Tokens, index: int) -> str:
    """What a word stands for, if it is a short form here and has only one meaning."""
    short = short_form_in(tokens.words[index])
    known = short_forms(tokens.language).get(short)
    if not known or len(known.meanings) > 1 or "-" in tokens.keys[index]:  # "HPV-negative"
        return ""
    return known.meanings[0] if _is_one_here(tokens, index, short) else ""


@remembered
def short_form_in(word: Word) -> str:
    """The abbreviation in "UTIs", "GP's" or "MRI-guided", or "" if there is none."""
    spelling, language = word.text, word.language
    table = short_forms(language)
    if spelling[1:].islower() and spelling not in table:
        return ""
    head = re.split("[-'’]", spelling, maxsplit=1)[0].replace(".", "")
    if "." in spelling and len(head) < len("MRI"):
        return ""
    short = head if head in table else head.removesuffix(_plural_ending(language))
    if short in table:
        return short
    if short in _everyday(language) or not _SHAPE.fullmatch(short) or _is_roman(short, language):
        return ""
    # Dotted letters that we do not know are initials.
    if short in language.word_class("abbreviations.places") or "." in spelling:
        return ""
    return "" if _SAID_ALOUD.search(spelling) or _is_a_word(short, language) else short


@cache
def _everyday(language: Language) -> frozenset[str]:
    return language.files.words("checks", "everyday-abbreviations.txt")


def _plural_ending(language: Language) -> str:
    return str(language.files.entry("term_keys.plural_of_a_short_form"))


def _is_roman(short: str, language: Language) -> bool:
    return bool(language.pattern("abbreviations.roman_numeral").fullmatch(short))


def _is_a_word(capitals: str, language: Language) -> bool:
    key = capitals.lower()
    if not key.isalpha():
        return False
    entry = language.look_up(key)
    is_common_word = entry.tag not in ("", "NNP") and entry.zipf >= 3 and len(key) > 2
    # One that is said as a word, like STEMI, is still a short form if no dictionary has it.
    is_acronym = len(key) <= _LONGEST_ACRONYM and not entry.syllables and not entry.tag
    is_short_form = language.word(capitals).initialism or is_acronym
    return is_common_word or medicines(language).is_drug(key) or not is_short_form


def _is_one_here(tokens: Tokens, index: int, short: str) -> bool:
    language, keys = tokens.language, tokens.keys
    word_class = language.word_class
    known = short_forms(language).get(short)
    start, end = tokens.starts[index], tokens.ends[index]
    numbered = word_class("abbreviations.numbered")
    if (not known or known.is_also_a_word) and _is_among_capitals(tokens, index):
        return False
    if _is_roman(short, language) and not numbered.isdisjoint(keys[max(0, index - 4) : index]):
        return False
    if language.pattern("abbreviations.postcode").match(tokens.text, end):
        return False
    if _is_an_authors_initials(tokens, index) or _is_in_a_name(tokens, index, short):
        return False
    if not word_class("abbreviations.printed").isdisjoint(keys[max(0, index - 2) : index + 2]):
        return False
    if known:
        return True
    follows_name = _AFTER_A_NAME.search(tokens.text, max(0, start - 30), start)
    if follows_name and short in word_class("abbreviations.titles"):
        return False
    nearby, before = keys[max(0, index - 12) : index + 12], word_before(tokens, index)
    is_gene = not word_class("abbreviations.genetics").isdisjoint(nearby)
    return not (is_gene or before[:1].isdigit() or before in numbered)


def _is_in_a_name(tokens: Tokens, index: int, short: str) -> bool:
    """That of a product, an ingredient or a gene."""
    word_class, before = tokens.language.word_class, word_before(tokens, index)
    if tokens.text.startswith(("®", "™"), tokens.ends[index]):
        return True
    if word_after(tokens, index) in word_class("abbreviations.ends_of_names"):
        return True
    if follows_a_brand(tokens, index):
        return short not in word_class("abbreviations.never_in_a_brand")
    return (
        short in word_class("abbreviations.standards")
        and bool(before)
        and before not in tokens.language.stop_words
        and before not in word_class("abbreviations.not_ingredients")
    )


def _is_an_authors_initials(tokens: Tokens, index: int) -> bool:
    """As in "Auger RR, Burgess HJ", and not in "Chest CT, Brain MRI"."""
    if not word_before(tokens, index) or len(tokens.keys[index]) > _MOST_INITIALS:
        return False
    name = tokens.words[index - 1]
    if not name.text.istitle() or name.tag not in ("NNP", "NN"):
        return False
    start, end = tokens.starts[index - 1], tokens.ends[index]
    has_next = tokens.language.pattern("abbreviations.next_author").match(tokens.text, end)
    in_list = has_next or _LAST_AUTHOR.search(tokens.text, max(0, start - 30), start)
    is_known = tokens.words[index].text in short_forms(tokens.language)
    return bool(in_list) and not (is_known and name.tag == "NN" and name.zipf >= 4)


def _is_among_capitals(tokens: Tokens, index: int) -> bool:
    beside = [index - 1] if word_before(tokens, index) else []
    beside += [index + 1] if word_after(tokens, index) else []
    words = [tokens.words[other] for other in beside]
    return any(w.text.isupper() and len(w.text) > 1 and not short_form_in(w) for w in words)


def _match(tokens: Tokens, index: int, short: str) -> Match:
    language, start, word = tokens.language, tokens.starts[index], tokens.words[index]
    plural = short + _plural_ending(language)
    shown = plural if word.text.startswith(plural) else short
    if "." in word.text or re.fullmatch(r"\w+-\d+", word.text):
        shown = tokens.text[start : tokens.ends[index] + ("." in word.text)].rstrip(" ,;:)")
    known = short_forms(language).get(short)
    message = fuller = f"“{short}” is not explained where it first appears. Say what it means."
    entry = find_entry(shown, language)
    explanation, written_out = entry.explanation if entry else "", ""
    if known and len(known.meanings) > 1:
        fuller += f" It could be {' or '.join(known.meanings)}."
    elif known:
        explanation = known.meanings[0]
        if not known.describes and word.text in (short, plural):
            form = Form.AS_LISTED if shown == short else Form.S
            written_out = grammar_of(language).inflect(explanation, form, verb=False)
    if written_out and WordRange(tokens, index, index + 1).opens_sentence:
        written_out = written_out[0].upper() + written_out[1:]
    replacements = (f"{written_out} ({shown})",) if written_out else ()
    return Match(
        index,
        index + 1,
        start,
        start + len(shown),
        MatchType.ABBREVIATION,
        term_key(short, language),
        short,
        message,
        0.35 if word.zipf >= 3.5 else 0.5,
        GlossaryEntry(short, WordRole.NAME, replacements, explanation),
        fuller_message=fuller,
        is_short_form=True,
    )
