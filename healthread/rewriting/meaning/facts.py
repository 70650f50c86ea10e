"""The facts of a sentence, which a rewrite must keep, and how they are found.

A language lists its phrases in `meaning/words.tsv`, and in `wording/meaning.toml` the words that
are facts only beside certain others. Quantities and the names of medicines are facts too.
"""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from healthread.rewriting.meaning.meaning_change import Topic
from healthread.text.language import Language
from healthread.text.memo import remembered
from healthread.text.units import Measure, unit_words
from healthread.vocabulary.drugs import medicines
from healthread.vocabulary.phrases import PhraseTable
from healthread.vocabulary.quantities.quantity_reader import (
    DAY,
    Quantity,
    QuantityKind,
    QuantityReader,
)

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
    first: int = 0
    stop: int = 0
    measure: Measure | None = None

    @property
    def meaning(self) -> Meaning:
        return self.axis, self.value

    @property
    def topic(self) -> Topic:
        return _TOPICS.get(self.axis, Topic.OPPOSITE)


class _Listed(NamedTuple):
    """A listed phrase's fact, and whether a number must stand before or after the phrase."""

    fact: Fact
    after_number: bool
    before_number: bool


class _WordInContext(NamedTuple):
    """A word that is a `fact` if it is within `reach` words after and before certain others."""

    fact: Fact
    after: frozenset[str]
    before: frozenset[str]
    reach: int


class FactFinder:
    """Finds facts with one language's tables."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._is_drug = medicines(language).is_drug
        self._phrases = PhraseTable(_listed_phrases(language), language, exact=True)
        self._in_context = _words_in_context(language)
        self._name_fact = remembered(self._find_name_fact)

    def find(self, keys: list[str]) -> list[Fact]:
        """The facts among the keys of a sentence's pieces, in order."""
        quantities = QuantityReader(keys, self._language)
        facts: list[Fact] = []
        index = 0
        while index < len(keys):
            found = (
                self._phrase(keys, index, quantities)
                or _quantity(quantities.read(index))
                or self._word_in_context(keys, index)
                or self._name(keys, index)
            )
            facts += (fact for fact in found if fact.axis != _IGNORED)
            index = found[0].stop if found else index + 1
        return facts

    def _phrase(self, keys: list[str], index: int, quantities: QuantityReader) -> list[Fact]:
        for _, stop, listed, _ in self._phrases.starting_at(keys, index):
            if listed.after_number and not quantities.follows_number(index):
                continue
            if not listed.before_number or quantities.starts_number(stop):
                return [listed.fact._replace(first=index, stop=stop)]
        return []

    def _word_in_context(self, keys: list[str], index: int) -> list[Fact]:
        """An everyday word that is a fact only in some places, as "hold" is in "hold aspirin"."""
        for fact, after, before, reach in self._in_context.get(keys[index], ()):
            earlier = keys[max(0, index - reach) : index]
            later = keys[index + 1 : index + 1 + reach] or [""]
            if self._has_one_of(after, earlier) and self._has_one_of(before, later):
                return [fact._replace(value=fact.value or keys[index], first=index, stop=index + 1)]
        return []

    def _has_one_of(self, wanted: frozenset[str], keys: list[str]) -> bool:
        return not wanted or any(
            key in wanted
            or ("<drug>" in wanted and self._is_drug(key))
            or ("<digits>" in wanted and key.isdigit())
            or ("<no-noun>" in wanted and not self._language.look_up(key).tag.startswith("NN"))
            for key in keys
        )

    def _name(self, keys: list[str], index: int) -> list[Fact]:
        """The name of a medicine, a weekday or a month."""
        key = keys[index]
        if key in self._language.word_class("meaning.named_by_a_letter"):
            letter = "".join(keys[index + 1 : index + 2])
            if len(letter.rstrip("0123456789")) == 1:
                return [Fact("drug", f"{key} {letter}", Firmness.FIRM, index, index + 2)]
        fact = self._name_fact(key)
        return [fact._replace(first=index, stop=index + 1)] if fact else []

    def _find_name_fact(self, key: str) -> Fact | None:
        language = self._language
        if self._is_drug(key):
            return Fact("drug", key, Firmness.FIRM)
        if key in language.word_class("meaning.supplements"):
            return Fact("drug", key, Firmness.KEPT)
        for day in language.word_class("words.weekdays").intersection(language.base_forms(key)):
            return Fact("day", day, Firmness.FIRM)
        if key in language.word_class("words.months") and key not in self._in_context:
            return Fact("day", key, Firmness.FIRM)
        if len(key) > 4 and key.isalpha() and language.look_up(key).zipf < _RAREST_WORD:
            # It may be a brand that we do not know, so it must not turn into another such word.
            return Fact("name", language.stem(key), Firmness.FLIP)
        return None


fact_finder = cache(FactFinder)


def _quantity(quantity: Quantity | None) -> list[Fact]:
    """One fact for each end of a range."""
    if not quantity:
        return []
    kind, measure, values, first, stop, *_ = quantity
    if kind is QuantityKind.CLOCK:
        return [Fact("clock", f"{values[0]} minutes", Firmness.FIRM, first, stop)]
    if kind is QuantityKind.RATE:
        axis = "period" if measure.is_duration else "per"
    elif measure is Measure.TIMES:
        axis = "times"
    else:
        axis = "duration" if measure.is_duration else "amount"
    firmness = Firmness.FLIP if quantity.is_vague else Firmness.FIRM
    amounts = (f"{value.normalize():f} {measure}" for value in values)
    return [Fact(axis, amount, firmness, first, stop, measure) for amount in amounts]


def _listed_phrases(language: Language) -> list[tuple[str, _Listed]]:
    """Those that need a number after them come first, and so win over the same words without."""
    phrases = []
    for axis, value, firmness, spellings in language.files.rows("meaning", "words.tsv"):
        fact = Fact(axis, value, Firmness[firmness.upper()])
        for each in spellings.split(";"):
            phrases.append((each.strip("# "), _Listed(fact, each[0] == "#", each[-1] == "#")))
    return sorted(phrases, key=lambda phrase: not phrase[1].before_number)


def _words_in_context(language: Language) -> dict[str, list[_WordInContext]]:
    """By word, in the order in which they are tried."""
    lists = {
        "<pill>": unit_words(language, lambda unit: unit.measure is Measure.COUNT),
        "<strength>": unit_words(language, lambda unit: unit.dose and not unit.is_dose_form),
        "<weekday>": language.word_class("words.weekdays"),
    }

    def words(names: str) -> frozenset[str]:
        return frozenset(key for name in names.split() for key in lists.get(name, [name]))

    rules: dict[str, list[_WordInContext]] = {}
    for rule in language.files.entry("meaning.words_in_context"):
        axis, value, firmness = rule["fact"]
        fact = Fact(axis, value, Firmness[firmness.upper()])
        after, before = words(rule.get("after", "")), words(rule.get("before", ""))
        found = _WordInContext(fact, after, before, rule.get("reach", 1))
        for key in words(rule["words"]):
            rules.setdefault(key, []).append(found)
    return rules
