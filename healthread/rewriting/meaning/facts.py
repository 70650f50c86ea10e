"""The facts of a sentence, which a rewrite must keep, and how they are found.

A language lists its phrases in `meaning/words.tsv`, and in `wording/meaning.toml` the words that
are facts only beside certain others. Quantities and the names of medicines are facts too.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from healthread.rewriting.meaning.changes import Topic
from healthread.text.language import Language
from healthread.text.units import DoseUse, Measure, units
from healthread.vocabulary.drugs import is_drug
from healthread.vocabulary.quantities.reader import DAY, Quantity, QuantityKind, QuantityReader

Meaning = tuple[str, str]  # A fact's axis and value.

NOT, IF = ("negation", "not"), ("condition", "if")
UNLESS, UNTIL = ("condition", "unless"), ("condition", "until")
ONLY, EXCEPT = ("restriction", "only"), ("exception", "except")
BEFORE, AFTER = ("order", "before"), ("order", "after")
DAILY = ("period", f"{DAY} {Measure.TIME}")

_TOPICS = {
    **dict.fromkeys(("amount", "limit", "per"), Topic.AMOUNT),
    **dict.fromkeys(("duration", "period", "times", "clock", "time of day", "day"), Topic.TIME),
    **dict.fromkeys(("condition", "exception", "restriction"), Topic.CONDITION),
    **dict.fromkeys(("drug", "name", "salt", "release", "action"), Topic.DRUG),
    "urgency": Topic.TIME,
    "negation": Topic.NEGATION,
}
_IGNORED = "ignore"
_RAREST_WORD = 1.2


class Firmness(Enum):
    FIRM = auto()  # Reported when lost, added or changed.
    KEPT = auto()  # Reported when lost or changed.
    FLIP = auto()  # Reported only when it turns into its opposite.


class Fact(NamedTuple):
    """Pieces `first` up to `stop` say `value`. Facts on one `axis` can turn into each other.

    `measure` is that of a quantity.
    """

    axis: str
    value: str
    firmness: Firmness
    first: int
    stop: int
    measure: Measure | None = None

    @property
    def meaning(self) -> Meaning:
        return self.axis, self.value

    @property
    def topic(self) -> Topic:
        return _TOPICS.get(self.axis, Topic.OPPOSITE)


class _ListedPhrase(NamedTuple):
    keys: list[str]
    after_number: bool
    before_number: bool
    fact: Fact


class _WordInContext(NamedTuple):
    """A word that is a `fact` if one of `after` stands before it and one of `before` after it."""

    fact: Fact
    after: frozenset[str]
    before: frozenset[str]
    reach: int


def facts_in(keys: list[str], language: Language) -> list[Fact]:
    """The facts among the keys of a sentence's pieces, in order."""
    quantities = QuantityReader(keys, language)
    phrases = _listed_phrases(language)
    facts: list[Fact] = []
    index = 0
    while index < len(keys):
        found = (
            _phrase(phrases.get(keys[index], ()), keys, index, quantities)
            or _quantity(quantities.read(index))
            or _name(keys, index, language)
            or _word_in_context(keys, index, language)
        )
        facts += (fact for fact in found if fact.axis != _IGNORED)
        index = found[0].stop if found else index + 1
    return facts


def _phrase(
    phrases: Sequence[_ListedPhrase], keys: list[str], index: int, quantities: QuantityReader
) -> list[Fact]:
    for wanted, after_number, before_number, fact in phrases:
        stop = index + len(wanted)
        if keys[index:stop] != wanted or (after_number and not quantities.follows_number(index)):
            continue
        if not before_number or quantities.starts_number(stop):
            return [fact._replace(first=index, stop=stop)]
    return []


def _quantity(quantity: Quantity | None) -> list[Fact]:
    """One fact for each end of a range."""
    if not quantity:
        return []
    kind, measure, values, first, stop, *_ = quantity
    if kind is QuantityKind.CLOCK:
        return [Fact("clock", f"{values[0]} minutes", Firmness.FIRM, first, stop)]
    if kind is QuantityKind.RATE:
        axis = "period" if measure.is_duration else "per"
    else:
        axis = (
            "duration" if measure.is_duration else "times" if measure is Measure.TIMES else "amount"
        )
    firmness = Firmness.FLIP if quantity.is_vague else Firmness.FIRM
    return [
        Fact(axis, f"{value.normalize():f} {measure}", firmness, first, stop, measure)
        for value in values
    ]


def _name(keys: list[str], index: int, language: Language) -> list[Fact]:
    """The name of a medicine, a weekday or a month."""
    key, following = keys[index], "".join(keys[index + 1 : index + 2])
    is_letter = len(following.rstrip("0123456789")) == 1
    if is_letter and key in language.word_class("meaning.named_by_a_letter"):
        return [Fact("drug", f"{key} {following}", Firmness.FIRM, index, index + 2)]
    if is_drug(key):
        said = "drug", key, Firmness.FIRM
    elif key in language.word_class("meaning.supplements"):
        said = "drug", key, Firmness.KEPT
    elif day := _days_and_months(language).get(key):
        said = "day", day, Firmness.FIRM
    elif len(key) > 4 and key.isalpha() and language.look_up(key).zipf < _RAREST_WORD:
        # It may be a brand that we do not know, so it must not turn into another such word.
        said = "name", language.stem(key), Firmness.FLIP
    else:
        return []
    return [Fact(*said, index, index + 1)]


def _word_in_context(keys: list[str], index: int, language: Language) -> list[Fact]:
    """An everyday word that is a fact only in some places, such as "hold" in "hold aspirin"."""
    for fact, after, before, reach in _words_in_context(language).get(keys[index], ()):
        earlier = keys[max(0, index - reach) : index]
        later = keys[index + 1 : index + 1 + reach] or [""]
        if _has_one_of(after, earlier, language) and _has_one_of(before, later, language):
            return [fact._replace(value=fact.value or keys[index], first=index, stop=index + 1)]
    return []


def _has_one_of(wanted: frozenset[str], keys: list[str], language: Language) -> bool:
    return not wanted or any(not wanted.isdisjoint(_kinds_of(key, language)) for key in keys)


def _kinds_of(key: str, language: Language) -> Iterator[str]:
    """The key, and each name in angle brackets that a rule can use for it."""
    yield key
    if is_drug(key):
        yield "<drug>"
    if key.isdigit():
        yield "<digits>"
    if not language.look_up(key).tag.startswith("NN"):
        yield "<no-noun>"


@cache
def _listed_phrases(language: Language) -> dict[str, list[_ListedPhrase]]:
    """By first word, longest first."""
    phrases = defaultdict(list)
    for axis, value, firmness, spellings in language.files.rows("meaning", "words.tsv"):
        fact = Fact(axis, value, Firmness[firmness.upper()], 0, 0)
        for spelling in spellings.split(";"):
            keys = spelling.strip("#").split()
            phrase = _ListedPhrase(keys, spelling[0] == "#", spelling[-1] == "#", fact)
            phrases[keys[0]].append(phrase)
    for entries in phrases.values():
        entries.sort(key=lambda entry: (-len(entry.keys), not entry.before_number))
    return dict(phrases)


@cache
def _words_in_context(language: Language) -> dict[str, list[_WordInContext]]:
    """By word, in the order in which they are tried."""
    dose_units = {key: unit for key, unit in units(language).items() if unit.dose}
    lists = {
        "<pill>": [key for key, unit in dose_units.items() if unit.measure is Measure.COUNT],
        "<strength>": [
            key
            for key, unit in dose_units.items()
            if unit.dose is not DoseUse.COUNTED and not unit.is_spoon
        ],
        "<weekday>": list(language.word_class("words.weekdays")),
    }

    def words(rule: dict[str, Any], field: str) -> frozenset[str]:
        return frozenset(
            key for name in rule.get(field, "").split() for key in lists.get(name, [name])
        )

    rules = defaultdict(list)
    for rule in language.files.entry("meaning.words_in_context"):
        axis, value, firmness = rule["fact"]
        fact = Fact(axis, value, Firmness[firmness.upper()], 0, 0)
        found = _WordInContext(
            fact, words(rule, "after"), words(rule, "before"), rule.get("reach", 1)
        )
        for key in words(rule, "words"):
            rules[key].append(found)
    return dict(rules)


@cache
def _days_and_months(language: Language) -> dict[str, str]:
    """Each one's name, by its spellings. A month that is also an everyday word is left out."""
    months = language.word_class("words.months") - _words_in_context(language).keys()
    days = language.word_class("words.weekdays")
    plurals = language.word_class("meaning.weekdays_in_plural")
    return {name: name for name in days | months} | {
        key: form for key in plurals for form in language.base_forms(key) if form in days
    }
