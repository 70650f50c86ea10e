"""Changes of meaning that keep every fact, but put one in another's place."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from healthread.rewriting.meaning.facts import (
    AFTER,
    BEFORE,
    IF,
    NOT,
    UNLESS,
    Fact,
    Firmness,
)
from healthread.rewriting.meaning.meaning_change import ChangeKind
from healthread.rewriting.meaning.mentions import Difference, Mention, Version
from healthread.text.units import Measure
from healthread.vocabulary.drugs import medicines

_WINDOW = 8


def rearrangements(before: Version, after: Version) -> list[Difference]:
    searches = (_swapped, _to_became_by, _order_reversed, _negation_moved, _alternatives_dropped)
    return [each for search in searches for each in search(before, after)]


def _swapped(before: Version, after: Version) -> Iterator[Difference]:
    """Two values that are both still there, each among the other's words."""
    shared: dict[tuple[str, Measure | None], list[tuple[Mention, Mention]]] = defaultdict(list)
    for meaning, olds in before.by_meaning.items():
        news, fact = after.by_meaning.get(meaning, []), olds[0].fact
        if len(olds) == len(news) == 1 and fact.axis not in ("join", "duty"):
            shared[fact.axis, fact.measure].append((olds[0], news[0]))
    told: set[tuple[int, int]] = set()
    for _, pairs in sorted(shared.items(), key=lambda item: not item[0][1]):
        for place, (old, new) in enumerate(pairs):
            for other_old, other_new in pairs[place + 1 : place + _WINDOW]:
                parts = {_part_of(old), _part_of(other_old)}
                if told.isdisjoint(parts) and _have_traded(old, other_old, new, other_new):
                    told |= parts
                    yield Difference(ChangeKind.SWAPPED, (old, other_old), (other_new, new))


def _part_of(mention: Mention) -> tuple[int, int]:
    return mention.passage.index, mention.passage.parsed.parts[mention.fact.first]


def _have_traded(old: Mention, other_old: Mention, new: Mention, other_new: Mention) -> bool:
    if old.role != other_old.role and (old.role, other_old.role) == (other_new.role, new.role):
        return True
    if _part_of(old) == _part_of(other_old) or _part_of(new) == _part_of(other_new):
        return False
    values = {old.fact.value, other_old.fact.value, *_own_stems(old), *_own_stems(other_old)}
    ours, theirs = (
        old.words_in_part - other_old.words_in_part,
        other_old.words_in_part - old.words_in_part,
    )
    ours, theirs = ours - values, theirs - values
    crossed = (len(ours & other_new.words_in_part), len(theirs & new.words_in_part))
    is_drug = medicines(old.passage.parsed.language).is_drug
    if any(map(is_drug, ours & other_new.words_in_part - new.words_in_part)) and all(crossed):
        return True
    return all(crossed) and sum(crossed) > len(ours & new.words_in_part) + len(
        theirs & other_new.words_in_part
    )


def _own_stems(mention: Mention) -> list[str]:
    return mention.passage.parsed.stems[mention.fact.first : mention.fact.stop]


def _to_became_by(before: Version, after: Version) -> Iterator[Difference]:
    """Raising a dose to 20 mg is not raising it by 20 mg."""
    to_and_by = before.language.word_class("meaning.to_and_by")
    for meaning, olds in before.by_meaning.items():
        news = after.by_meaning.get(meaning, [])
        is_one_amount = meaning[0] == "amount" and len(olds) == len(news) == 1
        if is_one_amount and {olds[0].role, news[0].role} == to_and_by:
            yield Difference(ChangeKind.CHANGED, (_with_role(olds[0]),), (_with_role(news[0]),))


def _with_role(mention: Mention) -> Mention:
    return mention._replace(fact=mention.fact._replace(first=mention.fact.first - 1))


def _order_reversed(before: Version, after: Version) -> Iterator[Difference]:
    """As when "Wash before you eat" turned into "Eat before you wash"."""
    for meaning in (BEFORE, AFTER):
        olds, news = before.by_meaning.get(meaning, []), after.by_meaning.get(meaning, [])
        if len(olds) == len(news) == 1:
            (old, old_rest), (new, new_rest) = _governed(olds[0]), _governed(news[0])
            if old & new_rest and old_rest & new and not old & new:
                yield Difference(
                    ChangeKind.CHANGED, (_with_scope(olds[0]),), (_with_scope(news[0]),)
                )


def _with_scope(mention: Mention) -> Mention:
    """The mention and the rest of its part of the sentence."""
    parts, fact = mention.passage.parsed.parts, mention.fact
    stop = bisect_right(parts, parts[fact.first])
    return mention._replace(fact=fact._replace(stop=max(stop, fact.stop)))


def _governed(mention: Mention) -> tuple[set[str], set[str]]:
    """The stems that a word such as "before" governs, and the sentence's others."""
    parsed = mention.passage.parsed
    scope = set(parsed.stems[mention.fact.stop : _with_scope(mention).fact.stop]) - {""}
    return scope, set(parsed.stem_set) - scope - set(_own_stems(mention))


def _negation_moved(before: Version, after: Version) -> Iterator[Difference]:
    """Both versions say "not", but one no longer says it of the same thing."""
    for version, other, kind in (
        (before, after, ChangeKind.LOST),
        (after, before, ChangeKind.ADDED),
    ):
        plain = other.stems - other.negated_stems
        for mention in version.by_meaning.get(NOT, []) if other.says(NOT) else []:
            firm = mention.fact.firmness is Firmness.FIRM
            if (
                firm
                and not other.glosses(mention)
                and not plain.isdisjoint(_negated_heads(mention))
            ):
                found = (mention,)
                yield Difference(kind, found) if version is before else Difference(kind, (), found)


def _negated_heads(mention: Mention) -> Iterator[str]:
    """The first word after a negation, and any drug or "or" alternative soon after."""
    parsed, fact = mention.passage.parsed, mention.fact
    is_drug, wanted = medicines(parsed.language).is_drug, True
    for index in range(fact.stop, min(len(parsed.keys), fact.stop + 3 * _WINDOW)):
        if parsed.clauses[index] != parsed.clauses[fact.first]:
            return
        key, stem = parsed.keys[index], parsed.stems[index]
        if stem and (wanted or is_drug(key)):
            yield stem
        wanted = key in parsed.language.word_class("meaning.or") or (wanted and not stem)


def _count_parts(version: Version, unlike: Version | None = None) -> int:
    """How many parts its sentences have, or how many share no word with `unlike`."""
    parts = (stems for each in version.passages for stems in each.parsed.part_stems.values())
    return sum(unlike is None or stems.isdisjoint(unlike.stems) for stems in parts)


def _alternatives_dropped(before: Version, after: Version) -> Iterator[Difference]:
    """As when "if you have a fever, chills or a rash" is cut to "if you have a fever or chills"."""
    if _count_parts(after) >= _count_parts(before) or _count_parts(after, unlike=before):
        return
    for passage in before.passages:
        parsed = passage.parsed
        opens = [each.first for each in parsed.facts if each.meaning in (IF, UNLESS, NOT)]
        if not opens or parsed.key_set.isdisjoint(before.language.word_class("meaning.or")):
            continue
        dropped = {part for part, stems in parsed.part_stems.items() if not stems & after.stems}
        places = defaultdict(list)
        for index in range(opens[0], len(parsed.keys)):
            if parsed.stems[index] and parsed.parts[index] in dropped:
                places[parsed.parts[index]].append(index)
        for found in places.values():
            fact = Fact("condition", "", Firmness.FIRM, found[0], found[-1] + 1)
            yield Difference(ChangeKind.LOST, (Mention(fact, passage),))
