"""Compares a rewrite with the text that it came from, and lists what the author must confirm."""

from collections.abc import Iterator, Sequence

from healthread.analysis.checks.orders import gives_an_order
from healthread.languages.tokenizing import tokenize
from healthread.rewriting.meaning.alignment import Group, align
from healthread.rewriting.meaning.changes import ChangeKind, Excerpt, MeaningChange
from healthread.rewriting.meaning.differences import differences
from healthread.rewriting.meaning.fact import Firmness
from healthread.rewriting.meaning.passages import Passage, passages_of
from healthread.rewriting.meaning.side import Difference, Mention, Side
from healthread.text.blocks import Block, Span
from healthread.text.tokens import TokenizedText

_AROUND_A_MARK = 200
_LONGEST_QUOTE = 80
_RISKIEST_FIRST = ("amount", "drug", "time", "negation", "condition", "opposite")


def meaning_changes(before: Sequence[Block], after: Sequence[Block]) -> list[MeaningChange]:
    """What `after` lost, changed, added, swapped or moved, in reading order."""
    old = tokenize(before)
    new = tokenize(after, reuse=old)
    return changes_in(align(passages_of(old), passages_of(new)), old, new)


def changes_in(
    groups: list[Group], before: TokenizedText, after: TokenizedText
) -> list[MeaningChange]:
    found = [
        [] if group.unchanged else differences(Side(group.before), Side(group.after))
        for group in groups
    ]
    _cancel_between_neighbours(groups, found)
    writer = _Writer(before.text, after.text)
    group_of = {passage: group for group in groups for passage in (*group.before, *group.after)}
    changes: list[MeaningChange] = []
    for group, in_group in zip(groups, found, strict=True):
        if in_group and not (group.before and group.after):
            changes.append(writer.whole_passage(group, in_group))
        elif in_group:
            changes += (writer.difference(group, each) for each in in_group)
        else:
            changes += _changes_of_place(group, group_of, writer)
    # Both ends of a range, or two facts in one piece of shorthand, can give the same report.
    return list(dict.fromkeys(changes))


def _cancel_between_neighbours(groups: list[Group], found: list[list[Difference]]) -> None:
    """A fact that went into a new sentence next door, or came from one, is still there."""
    for place, group in enumerate(groups):
        if group.before and group.after:
            continue
        for near in (place - 1, place + 1, place - 2, place + 2):
            if 0 <= near < len(groups) and found[place]:
                opposite = ChangeKind.ADDED if group.before else ChangeKind.LOST
                theirs = {_meaning(each) for each in found[near] if each.kind is opposite}
                both = theirs & set(map(_meaning, found[place]))
                found[place] = [each for each in found[place] if _meaning(each) not in both]
                found[near] = [
                    each
                    for each in found[near]
                    if each.kind is not opposite or _meaning(each) not in both
                ]


def _meaning(difference: Difference) -> tuple[str, str]:
    return (difference.before or difference.after)[0].fact.meaning


def _changes_of_place(
    group: Group, group_of: dict[Passage, Group], writer: "_Writer"
) -> Iterator[MeaningChange]:
    """An order or a warning sign that was cut, or an item moved from "Stop" to "Keep taking"."""
    if not group.before:
        return
    old = group.before[0]
    if not group.after:
        lead = old.introduced_by
        if lead and _terms_set_by(lead) and group_of[lead].after:
            yield writer.dropped_item(old, lead)
        elif gives_an_order(old.tokens, old.sentence):
            yield writer.dropped_order(old)
        return
    new = group.after[0]
    if not old.lead or not new.lead or group_of[old.lead] is group_of[new.lead]:
        return
    both_remain = group_of[old.lead].after and group_of[new.lead].before
    if both_remain and _terms_set_by(old.lead) != _terms_set_by(new.lead):
        yield writer.moved(old, new, old.lead, new.lead)


def _terms_set_by(lead: Passage) -> set[tuple[str, str]]:
    return {fact.meaning for fact in lead.reading.facts if fact.firmness is not Firmness.FLIP}


class _Writer:
    """Puts differences into words, beside the passages that they are in."""

    def __init__(self, before: str, after: str) -> None:
        self._before = before
        self._after = after

    def difference(self, group: Group, difference: Difference) -> MeaningChange:
        kind, olds, news = difference
        old = " and ".join(_quote(self._before, each.span) for each in olds)
        new = " and ".join(_quote(self._after, each.span) for each in news)
        first = (olds or news)[0]
        if first.fact.topic == "negation" and not (olds and news):
            where = _quote(self._before if olds else self._after, first.with_its_words)
            message = f"{old} is gone from {where}." if olds else f"{new} is new in {where}."
            return self._change(kind, "negation", message, group, olds, news)
        message = {
            ChangeKind.CHANGED: f"{old} became {new}.",
            ChangeKind.LOST: f"{old} is gone.",
            ChangeKind.ADDED: f"{new} is new.",
            ChangeKind.SWAPPED: f"{old} have traded places.",
        }[kind]
        return self._change(kind, first.fact.topic, message, group, olds, news)

    def whole_passage(self, group: Group, found: list[Difference]) -> MeaningChange:
        olds = [mention for each in found for mention in each.before]
        news = [mention for each in found for mention in each.after]
        text = self._before if olds else self._after
        quotes = list(dict.fromkeys(_quote(text, each.span) for each in olds or news))
        listed = ", ".join(quotes[:5]) + (" and more" if quotes[5:] else "")
        message = f"A passage with {listed} is {'gone' if olds else 'new'}."
        topic = min((each.fact.topic for each in olds or news), key=_RISKIEST_FIRST.index)
        return self._change(found[0].kind, topic, message, group, olds, news)

    def dropped_item(self, item: Passage, lead: Passage) -> MeaningChange:
        message = (
            f"{_quote(self._before, item.span)} is gone from the list under "
            f"{_quote(self._before, lead.span)}"
        )
        excerpt = _excerpt(self._before, [item], [item.span])
        return MeaningChange(ChangeKind.LOST, "condition", message, excerpt, None)

    def dropped_order(self, order: Passage) -> MeaningChange:
        message = f"An instruction is gone: {_quote(self._before, order.span)}"
        excerpt = _excerpt(self._before, [order], [order.span])
        return MeaningChange(ChangeKind.LOST, "condition", message, excerpt, None)

    def moved(
        self, old: Passage, new: Passage, old_lead: Passage, new_lead: Passage
    ) -> MeaningChange:
        message = (
            f"{_quote(self._after, new.span)} moved from under "
            f"{_quote(self._before, old_lead.span)} to {_quote(self._after, new_lead.span)}."
        )
        before, after = _excerpt(self._before, [old], []), _excerpt(self._after, [new], [])
        return MeaningChange(ChangeKind.MOVED, "condition", message, before, after)

    def _change(
        self,
        kind: ChangeKind,
        topic: str,
        message: str,
        group: Group,
        olds: Sequence[Mention],
        news: Sequence[Mention],
    ) -> MeaningChange:
        before = _excerpt(self._before, group.before, [each.span for each in olds])
        after = _excerpt(self._after, group.after, [each.span for each in news])
        return MeaningChange(kind, topic, message, before, after)


def _quote(text: str, span: Span) -> str:
    cut = "…" if span.end - span.start > _LONGEST_QUOTE else ""
    return f"“{text[span.start : min(span.end, span.start + _LONGEST_QUOTE)]}{cut}”"


def _excerpt(text: str, passages: list[Passage], marks: list[Span]) -> Excerpt | None:
    """The passages, cut down to what is near the marks if they are long or far apart."""
    if not passages:
        return None
    marks = sorted(set(marks))
    start, end = passages[0].span.start, passages[-1].span.end
    low, high = (marks[0].start, marks[-1].end) if marks else (start, start + _AROUND_A_MARK)
    if low - _AROUND_A_MARK > start:
        start = text.find(" ", low - _AROUND_A_MARK, low) + 1 or low
    if high + _AROUND_A_MARK < end:
        end = max(high, text.rfind(" ", high, high + _AROUND_A_MARK))
    return Excerpt(start, text[start:end], tuple(mark.shifted(-start) for mark in marks))
