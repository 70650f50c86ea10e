"""The pairing of two versions' passages, through splits, merges and moves, in near-linear time."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from healthread.rewriting.meaning.passages import Passage

_NEAREST_WITH_A_FEATURE = 12
_ENOUGH_SHARED = 0.3
_ENOUGH_SHARED_NEARBY = 0.12
_NEARBY = 3
_PULL_OF_PLACE = 0.25
_LARGEST_REWRITE = 6

Link = tuple[int, int]


class PassageGroup(NamedTuple):
    """Passages that say the same thing in the two versions. Either side may be empty."""

    before: list[Passage]
    after: list[Passage]

    @property
    def unchanged(self) -> bool:
        return [each.wording for each in self.before] == [each.wording for each in self.after]


def align(before: list[Passage], after: list[Passage]) -> list[PassageGroup]:
    """Every passage in exactly one group, in the order of the earlier version."""
    same = _same_wording(before, after)
    anchors = longest_in_order(same)
    old, new = _unlinked(before, after, same)
    weights = _weights(old + new, len(before) + len(after))
    forward = _best_matches(old, new, weights, _Places(anchors, len(before), len(after)))
    places = _Places([(b, a) for a, b in anchors], len(after), len(before))
    links = [*same, *forward, *((a, b) for b, a in _best_matches(new, old, weights, places))]
    links = _within_table_rows(before, after, links)
    links += _items_of_a_sentence(before, after, links)
    links += ((a, b) for b, a in _items_of_a_sentence(after, before, [(b, a) for a, b in links]))
    links += _rewritten_in_place(*_unlinked(before, after, links), longest_in_order(links))
    return _groups(before, after, links)


def longest_in_order(links: list[Link]) -> list[Link]:
    """The most links that do not cross each other."""
    ordered = sorted(set(links))
    tails: list[tuple[int, int]] = []
    previous = []
    for place, (_, target) in enumerate(ordered):
        length = bisect_left(tails, (target, place))
        previous.append(tails[length - 1][1] if length else -1)
        tails[length : length + 1] = [(target, place)]
    chain = []
    place = tails[-1][1] if tails else -1
    while place >= 0:
        chain.append(ordered[place])
        place = previous[place]
    return chain[::-1]


class _Places:
    """Where a passage would be in the other version, going by the unchanged ones around it."""

    def __init__(self, anchors: list[Link], own_count: int, other_count: int) -> None:
        self._anchors = [(-1, -1), *anchors, (own_count, other_count)]

    def expected(self, index: int) -> float:
        place = bisect_left(self._anchors, (index, 0))
        (low, other_low), (high, other_high) = self._anchors[place - 1 : place + 1]
        return other_low + (index - low) * (other_high - other_low) / (high - low)


def _same_wording(before: list[Passage], after: list[Passage]) -> list[Link]:
    """Repeated sentences pair up under the same lead first, and a cell stays in its place."""
    shortest = min(len(before), len(after))

    def same(old: Passage, new: Passage) -> bool:
        return _under_lead(old) == _under_lead(new)

    head = next((i for i in range(shortest) if not same(before[i], after[i])), shortest)
    rest = shortest - head
    tail = next((i for i in range(rest) if not same(before[-1 - i], after[-1 - i])), rest)
    links = [(i, i) for i in range(head)]
    links += [(len(before) - 1 - i, len(after) - 1 - i) for i in range(tail)]
    keys: tuple[Callable[[Passage], Hashable], ...] = (_under_lead, _anywhere)
    for key in keys:
        old, new = _unlinked(before, after, links)
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for passage in new:
            waiting[key(passage)].append(passage.index)
        links += [(each.index, waiting[key(each)].popleft()) for each in old if waiting[key(each)]]
    return links


def _anywhere(passage: Passage) -> Hashable:
    return passage.wording, passage.labels


def _under_lead(passage: Passage) -> Hashable:
    return passage.wording, passage.labels, passage.lead and passage.lead.wording


def _unlinked(
    before: list[Passage], after: list[Passage], links: list[Link]
) -> tuple[list[Passage], list[Passage]]:
    old, new = {a for a, _ in links}, {b for _, b in links}
    return [p for p in before if p.index not in old], [p for p in after if p.index not in new]


def _weights(passages: list[Passage], total: int) -> dict[str, float]:
    """Rare features count most. Numbers count little: they are what may have been swapped."""
    counts = Counter(feature for passage in passages for feature in passage.features)
    return {
        feature: math.log(2 + total / max(count, 2))
        * (0.4 if "=" in feature and not feature.startswith("drug=") else 1)
        for feature, count in counts.items()
    }


def _best_matches(
    sources: list[Passage], targets: list[Passage], weights: dict[str, float], places: _Places
) -> Iterator[Link]:
    holders = defaultdict(list)
    for target in targets:
        for feature in target.features:
            holders[feature].append(target.index)
    for source in sources:
        expected = places.expected(source.index)
        features = sorted(source.features)
        total = sum(weights[feature] for feature in features)
        shares: dict[int, float] = defaultdict(float)
        for feature in features:
            middle = bisect_left(holders[feature], expected)
            low = max(0, middle - _NEAREST_WITH_A_FEATURE)
            for index in holders[feature][low : middle + _NEAREST_WITH_A_FEATURE]:
                shares[index] += weights[feature] / total
        scored = [
            (share + _PULL_OF_PLACE / (1 + abs(index - expected)), index)
            for index, share in shares.items()
            if share >= _ENOUGH_SHARED
            or (share >= _ENOUGH_SHARED_NEARBY and abs(index - expected) <= _NEARBY)
        ]
        if scored:
            yield source.index, max(scored)[1]


def _within_table_rows(
    before: list[Passage], after: list[Passage], links: list[Link]
) -> list[Link]:
    """A row pairs with one row, or a new row would be drawn to old cells by the column titles."""

    def rows(link: Link) -> tuple[Hashable, Hashable] | None:
        old, new = before[link[0]].tokens.block.cell, after[link[1]].tokens.block.cell
        return (("old", *old[:2]), ("new", *new[:2])) if old and new else None

    votes: Counter[tuple[Hashable, Hashable]] = Counter()
    for link in links:
        if pair := rows(link):
            votes[pair] += 3 if before[link[0]].wording == after[link[1]].wording else 1
    paired: dict[Hashable, Hashable] = {}
    for (old, new), _ in votes.most_common():
        if old not in paired and new not in paired:
            paired[old], paired[new] = new, old
    return [link for link in links if not (pair := rows(link)) or paired.get(pair[0]) == pair[1]]


def _items_of_a_sentence(one: list[Passage], other: list[Passage], links: list[Link]) -> list[Link]:
    """A reworded item belongs with the sentence that its list was made from."""
    source = {b: a for a, b in links}
    return [
        (source[lead.index], item.index)
        for item in other
        if item.index not in source
        and (lead := item.introduced_by)
        and lead.index in source
        and not one[source[lead.index]].wording.endswith(":")
    ]


def _rewritten_in_place(old: list[Passage], new: list[Passage], chain: list[Link]) -> list[Link]:
    """Passages with no word in common still match if they stand between the same neighbours."""
    gaps: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, passages in enumerate((old, new)):
        ends = [link[side] for link in chain]
        for passage in passages:
            gaps[bisect_left(ends, passage.index)][side].append(passage.index)
    links: list[Link] = []
    for olds, news in gaps.values():
        most = max(len(olds), len(news))
        if olds and news and (most <= _LARGEST_REWRITE or len(olds) == len(news)):
            links += (
                (olds[i * len(olds) // most], news[i * len(news) // most]) for i in range(most)
            )
    return links


def _groups(before: list[Passage], after: list[Passage], links: list[Link]) -> list[PassageGroup]:
    parents = list(range(len(before) + len(after)))

    def root(node: int) -> int:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    for old, new in links:
        parents[root(len(before) + new)] = root(old)
    groups: dict[int, PassageGroup] = defaultdict(lambda: PassageGroup([], []))
    for passage in before:
        groups[root(passage.index)].before.append(passage)
    for passage in after:
        groups[root(len(before) + passage.index)].after.append(passage)
    places: dict[int, float] = {}
    place = -0.5  # New passages go behind whatever comes before them in the later version.
    for passage in after:
        key = root(len(before) + passage.index)
        place = groups[key].before[0].index + 0.5 if groups[key].before else place
        places[key] = place
    order = {key: g.before[0].index if g.before else places[key] for key, g in groups.items()}
    return [groups[key] for key in sorted(groups, key=order.__getitem__)]
