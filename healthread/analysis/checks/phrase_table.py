"""Finds the words and phrases of a list in `resources/checks/`, and fits their replacements.

The rules in a list's third column:

    verb, noun     also match, and offer, the inflected forms
    active         offer nothing for a passive ("is obtained" must not become "is got")
    last           offer nothing unless the phrase ends its clause
    alone          match only if no noun follows ("a diabetic", but not "a diabetic diet")
    opens          match only at the start of a sentence
    +word, -word   do not match before, or after, that word; `+.` is the end of a clause
    ~word          offer nothing before that word ("suffer from the" must not become "have the")
    before:word, after:word    match only before, or after, one of the words so named
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from healthread.analysis.checks.context import BE, word_after, word_before
from healthread.languages.english.files import FILES
from healthread.languages.english.inflection import form_of, inflect, match_case
from healthread.languages.english.words import base_forms
from healthread.text.blocks import BlockKind
from healthread.text.grammar import Form
from healthread.text.memo import remembered
from healthread.text.tokens import Tokens

TABLES = ("hard-words", "stock-phrases", "labels")

_DETERMINERS = frozenset("a an the your our their his its my any each every no".split())
_SUBJECTS = frozenset("i we you he she they it who".split())
_HAVE = frozenset("has have had having i've you've we've they've hasn't haven't".split())
_PREPOSITIONS = frozenset("by to in on at for from with through during as".split())
_PRONOUN_OBJECTS = frozenset("it them you him her us me".split())
_MORE_OFTEN_VERBS = frozenset("fall need face benefit use experience risk lack struggle".split())
_PARTICLES = (" away", " up", " out", " off", " back")


class Entry(NamedTuple):
    table: str
    keys: list[str]
    replacements: list[str]
    rules: frozenset[str]
    meaning: str


class Match(NamedTuple):
    """Words `first` to `last`, both included, and what can stand in their place."""

    first: int
    last: int
    entry: Entry
    suggestions: tuple[str, ...]


_NO_ENTRIES: dict[str, list[Entry]] = {}


def find_phrases(tokens: Tokens, table: str) -> Iterator[Match]:
    """The longest entry of one of `TABLES` at each place, without overlaps."""
    free = 0
    for first, entry in tokens.cached("phrase starts", _possible_starts).get(table, ()):
        if first >= free and _fits(entry, tokens, first):
            free = first + len(entry.keys)
            yield Match(first, free - 1, entry, _suggestions(entry, tokens, first, free - 1))


def _possible_starts(tokens: Tokens) -> dict[str, list[tuple[int, Entry]]]:
    """One pass serves every table."""
    keys = tokens.keys
    starts = list(map(_entries_for, keys))
    found: dict[str, list[tuple[int, Entry]]] = {}
    for first in compress(count(), starts):
        following = keys[first + 1] if first + 1 < len(keys) else ""
        for entry in starts[first].get(following) or starts[first].get("") or ():
            if len(entry.keys) < 3 or keys[first + 2 : first + 3] == entry.keys[2:3]:
                found.setdefault(entry.table, []).append((first, entry))
    return found


@cache
def _by_first_key() -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    for table in TABLES:
        for row in FILES.rows("checks", f"{table}.tsv"):
            variants, replacements, rules, meaning = (*row, "", "", "")[:4]
            offered = replacements.split(";") if replacements else []
            for keys in map(str.split, variants.split(";")):
                entry = Entry(table, keys, offered, frozenset(rules.split()), meaning)
                entries[keys[0]].append(entry)
    return entries


@remembered
def _entries_for(key: str) -> dict[str, list[Entry]]:
    """The entries that start with `key`, longest first, by their second word."""
    if _by_first_key().keys().isdisjoint(base_forms(key)):
        return _NO_ENTRIES
    found = [
        entry
        for base in base_forms(key)
        for entry in _by_first_key().get(base, ())
        if base == key or _inflects_to(entry, key)
    ]
    found.sort(key=lambda entry: -len(entry.keys))
    seconds = {" ".join(entry.keys[1:2]) for entry in found}
    return {
        second: [entry for entry in found if entry.keys[1:2] in ([], [second])]
        for second in seconds
    }


def _inflects_to(entry: Entry, key: str) -> bool:
    return "'" not in key and ("verb" in entry.rules or ("noun" in entry.rules and key[-1] == "s"))


def _fits(entry: Entry, tokens: Tokens, first: int) -> bool:
    stop = first + len(entry.keys)
    if tokens.keys[first + 1 : stop] != entry.keys[1:] or not all(tokens.joined[first + 1 : stop]):
        return False
    rules, before, after = entry.rules, word_before(tokens, first), word_after(tokens, stop - 1)
    if f"-{before}" in rules or f"+{after or '.'}" in rules:
        return False
    needed = {rule for rule in rules if ":" in rule}
    if needed and needed.isdisjoint((f"before:{after}", f"after:{before}")):
        return False
    if "opens" in rules and tokens.sentence_of(first).first != first:
        return False
    if "alone" in rules and after and _is_noun_phrase(tokens, stop):
        return False
    is_noun = before in _DETERMINERS and not tokens.keys[first].endswith(("ed", "ing"))
    return not ("verb" in rules and is_noun) and not _is_name(tokens, first)


def _is_noun_phrase(tokens: Tokens, index: int) -> bool:
    return tokens.keys[index] not in _MORE_OFTEN_VERBS and tokens.tags[index][:2] in ("NN", "JJ")


def _is_name(tokens: Tokens, index: int) -> bool:
    """A capital in mid-sentence, as in "the Patient Assistance Fund", or "IE" as initials."""
    spelling = tokens.words[index].text
    if spelling in ("IE", "EG"):
        return True
    in_heading = tokens.block.kind is BlockKind.HEADING
    return tokens.joined[index] and spelling.istitle() and spelling != "A" and not in_heading


def _suggestions(entry: Entry, tokens: Tokens, first: int, last: int) -> tuple[str, ...]:
    after = word_after(tokens, last)
    if after and ("last" in entry.rules or f"~{after}" in entry.rules):
        return ()
    form = form_of(tokens.keys[first], entry.keys[0])
    if "verb" in entry.rules:
        options = [_verb(each, form, entry, tokens, first) for each in entry.replacements]
    else:
        options = [inflect(each, form, verb=False) for each in entry.replacements]
    original = tokens.text[tokens.starts[first] : tokens.ends[last]]
    return tuple(
        match_case(original, option)
        for option in options
        if option and not (after in _PRONOUN_OBJECTS and option.endswith(_PARTICLES))
    )


def _verb(phrase: str, form: Form, entry: Entry, tokens: Tokens, first: int) -> str:
    """`phrase` in the form of the verb at `first`, or "" if that form cannot be told."""
    before = word_before(tokens, first)
    after = word_after(tokens, first + len(entry.keys) - 1)
    if before in _DETERMINERS:
        return ""
    if form is Form.ING and " " in phrase and after and before not in BE:
        describes_noun = tokens.words[first + len(entry.keys)].tag.startswith(("NN", "JJ"))
        return "" if describes_noun else inflect(phrase, form, verb=True)
    if form is not Form.PARTICIPLE:
        return inflect(phrase, form, verb=True)
    past, participle = inflect(phrase, Form.PAST, verb=True), inflect(phrase, form, verb=True)
    if before in _SUBJECTS and word_before(tokens, first - 1) not in BE | _HAVE:
        return past
    helpers = set(tokens.keys[max(tokens.sentence_of(first).first, first - 3) : first])
    if helpers & _HAVE and not helpers & BE:
        return participle
    if not helpers & BE and after in _DETERMINERS:
        return past
    if "active" in entry.rules:
        return ""
    return participle if helpers & BE or after in _PREPOSITIONS or past == participle else ""
