"""The facts that a group of matched passages lost, changed or added."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial

from healthread.rewriting.meaning.facts import (
    AFTER,
    DAILY,
    EXCEPT,
    IF,
    NOT,
    ONLY,
    UNLESS,
    UNTIL,
    Firmness,
)
from healthread.rewriting.meaning.meaning_change import ChangeKind
from healthread.rewriting.meaning.mentions import Difference, Mention, Version
from healthread.rewriting.meaning.rearrangements import rearrangements

_WITHIN = ("limit", "within")
_AT_MOST = ("limit", "at most")

# Two ways to say one thing, as in "do not, unless" and "only if".
_SAME_IN_EFFECT = (
    ({UNLESS, NOT}, {ONLY, IF}),
    ({UNLESS, NOT}, {ONLY}),
    ({UNLESS}, {IF, NOT}),
    ({UNLESS}, {EXCEPT, IF}),
    ({UNLESS}, {EXCEPT}),
    ({UNTIL, NOT}, {ONLY, AFTER}),
    ({UNTIL, NOT}, {AFTER}),
    ({EXCEPT, NOT}, {ONLY}),
    ({EXCEPT}, {NOT}),
    ({("limit", "more")}, {AFTER}),
    ({ONLY}, {_AT_MOST}),
    ({_WITHIN}, {_AT_MOST}),
    ({_WITHIN}, {("limit", "less")}),
    ({("course", "stop")}, {NOT}),
)
# A fact with no partner on its own axis may have turned into one on this other axis.
_PAIRS_WITH = {
    "duration": "period",
    "period": "duration",
    "times": "period",
    "clock": "time of day",
    "limit": "order",
    "time of day": "order",
    "drug": "name",
    "name": "drug",
}
_WINDOW = 8


def differences(before: Version, after: Version) -> list[Difference]:
    lost, added = _surplus(before, after), _surplus(after, before)
    lost, added = _without_equivalents(lost, added)
    found = list(_changed(lost, added))
    paired = {mention for each in found for mention in (*each.before, *each.after)}
    found += (
        Difference(ChangeKind.LOST, before=(each,))
        for each in lost
        if each not in paired and each.fact.firmness is not Firmness.FLIP and _is_gone(each, after)
    )
    found += (
        Difference(ChangeKind.ADDED, after=(each,))
        for each in added
        if each not in paired
        and each.fact.firmness is Firmness.FIRM
        and _is_gone(each, before)
        and not before.glosses(each)
    )
    return found or rearrangements(before, after)


def _surplus(version: Version, other: Version) -> list[Mention]:
    """The mentions that outnumber the other version's, choosing those least like any of them."""
    extra: list[Mention] = []
    for meaning, mentions in version.by_meaning.items():
        theirs = other.by_meaning.get(meaning, [])
        if len(mentions) > len(theirs):
            places = {each.neighbours for each in theirs}
            near = {stem for place in places for stem in place if stem}
            alike = sorted(mentions, key=partial(_likeness, places, near))
            extra += alike[: len(mentions) - len(theirs)]
    return sorted(extra, key=lambda each: (each.passage.index, each.fact.first))


def _likeness(places: set[tuple[str, str]], near: set[str], mention: Mention) -> tuple[bool, ...]:
    left, right = mention.neighbours
    return (left, right) in places, right in near, left in near


def _without_equivalents(
    lost: list[Mention], added: list[Mention]
) -> tuple[list[Mention], list[Mention]]:
    gone, new = {each.fact.meaning for each in lost}, {each.fact.meaning for each in added}
    for one, other in _SAME_IN_EFFECT:
        for old_way, new_way in ((one, other), (other, one)):
            if old_way <= gone and new_way <= new:
                gone, new = gone - old_way, new - new_way
    return (
        [each for each in lost if each.fact.meaning in gone],
        [each for each in added if each.fact.meaning in new],
    )


def _changed(lost: list[Mention], added: list[Mention]) -> Iterator[Difference]:
    """Pair what went with what came: first in the same unit, then on the same axis."""
    waiting: dict[str, deque[Mention]] = defaultdict(deque)
    for mention in added:
        waiting[mention.fact.axis].append(mention)
    for old in lost:
        queue = waiting[old.fact.axis] or waiting[_PAIRS_WITH.get(old.fact.axis, "")]
        nearest = (queue[place] for place in range(min(len(queue), _WINDOW)))
        fitting = [new for new in nearest if _can_become(old, new)]
        if fitting:
            new = min(fitting, key=lambda each: each.fact.measure != old.fact.measure)
            queue.remove(new)
            yield Difference(ChangeKind.CHANGED, (old,), (new,))


def _can_become(old: Mention, new: Mention) -> bool:
    """Everyday words such as "and" or "high" count as turned only if they kept their place."""
    if Firmness.FLIP not in (old.fact.firmness, new.fact.firmness) or old.fact.axis == "route":
        return True
    pairs = list(zip(old.neighbours, new.neighbours, strict=True))
    kept = sum(bool(ours) and ours == theirs for ours, theirs in pairs)
    if all(ours == theirs for ours, theirs in pairs):
        return True
    return kept > 0 and old.fact.axis != "duty"


def _is_gone(mention: Mention, other: Version) -> bool:
    """Whether nothing in the other version does this mention's work."""
    meaning, clause = mention.fact.meaning, mention.clause
    clause_is_gone = bool(clause) and clause.isdisjoint(other.stems)
    if other.says(meaning):
        if meaning == NOT and other.runs_together(mention):
            return True
        own = mention.passage.parsed.stem_set
        was_cut = other.stems < own and not clause <= other.stems
        repeats = mention.fact.axis in ("negation", "condition")
        return repeats and (was_cut or (clause_is_gone and len(other.stems) < len(own)))
    if meaning == IF and clause_is_gone:
        return other.keys.isdisjoint(other.language.word_class("meaning.when"))
    return other.keys.isdisjoint(_stand_ins(mention))


def _stand_ins(mention: Mention) -> set[str]:
    """Words that can do a fact's work, less those that its own sentence had all along."""
    fact, parsed = mention.fact, mention.passage.parsed
    listed = parsed.language.files.entry("meaning.stand_ins").get(fact.axis, {})
    words = set(listed.get(fact.value, "").split())
    return words if fact.meaning == DAILY else words - parsed.key_set
