"""The words of many handouts together: the costliest terms, and what sets a group apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import log
from typing import NamedTuple

from healthread.languages.english.stems import porter
from healthread.library.records import Entry, TermUse
from healthread.library.sheets import Sheet
from healthread.text.memo import remembered
from healthread.text.words import fold


class CostlyTerm(NamedTuple):
    term: str
    documents: frozenset[int]
    uses: int
    plain: str


def costliest_terms(terms: Iterable[tuple[int, Sequence[TermUse]]], count: int) -> list[CostlyTerm]:
    """The terms whose cost, summed over the handouts, is highest. Forms of one term are merged."""
    costs: dict[str, float] = defaultdict(float)
    users: dict[str, list[int]] = defaultdict(list)
    uses: Counter[str] = Counter()
    plain: dict[str, str] = {}
    for document, found in terms:
        for use in found:
            costs[use.term] += use.cost
            users[use.term].append(document)
            uses[use.term] += use.uses
            plain[use.term] = plain.get(use.term) or use.plain
    forms: dict[str, list[str]] = defaultdict(list)
    for term, _ in uses.most_common():
        forms[_without_plural(term)].append(term)
    return [
        CostlyTerm(
            same[0],
            frozenset(document for term in same for document in users[term]),
            sum(uses[term] for term in same),
            plain[same[0]],
        )
        for same in nlargest(count, forms.values(), lambda same: sum(costs[t] for t in same))
    ]


def terms_sheet(terms: Iterable[CostlyTerm]) -> Sheet:
    return Sheet(
        "Technical terms that cost most",
        "Terms left unexplained, ranked by how hard they are and how widely they are used.",
        ["Term", "Handouts", "Uses", "In plain words"],
        [[term.term, len(term.documents), term.uses, term.plain] for term in terms],
    )


class GroupKeyword(NamedTuple):
    """How many handouts in the group, and how many of the rest, have the phrase as a keyword."""

    phrase: str
    inside: int
    outside: int


class KeywordContrast:
    """Finds the keywords of any group of these handouts against the rest."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._keywords = {
            entry.id: {_stems(phrase): phrase for phrase in entry.score.keywords}
            for entry in entries
            if entry.score
        }
        self._holders = Counter(stems for each in self._keywords.values() for stems in each)

    def of(self, group: Iterable[Entry], count: int = 15) -> list[GroupKeyword]:
        """Ranked by log-likelihood ratio (Dunning, 1993), then by place in the keyword lists."""
        members = [self._keywords[entry.id] for entry in group if entry.id in self._keywords]
        inside: Counter[str] = Counter()
        prominence: dict[str, float] = defaultdict(float)
        phrases: dict[str, str] = {}
        for keywords in members:
            for place, (stems, phrase) in enumerate(keywords.items(), 1):
                inside[stems] += 1
                prominence[stems] += 1 / place
                phrases.setdefault(stems, phrase)
        size, rest = len(members), len(self._keywords) - len(members)
        outside = {stems: self._holders[stems] - holders for stems, holders in inside.items()}
        typical = (s for s in inside if not rest or inside[s] * rest > outside[s] * size)

        def rank(stems: str) -> tuple[float, int, float]:
            evidence = _likelihood_ratio(inside[stems], size, outside[stems], rest)
            return evidence, inside[stems], prominence[stems]

        return [
            GroupKeyword(phrases[s], inside[s], outside[s]) for s in nlargest(count, typical, rank)
        ]


def keyword_sheet(keywords: Iterable[GroupKeyword]) -> Sheet:
    return Sheet(
        "Keywords of a group against the rest",
        "How many handouts have each phrase among their keywords.",
        ["Keyword", "In the group", "In the rest"],
        list(keywords),
    )


@remembered
def _stems(phrase: str) -> str:
    return " ".join(map(porter, fold(phrase).split()))


def _without_plural(term: str) -> str:
    key = term.lower()
    return key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s")


def _likelihood_ratio(inside: int, size: int, outside: int, rest: int) -> float:
    def likelihood(hits: int, trials: int) -> float:
        return sum(part * log(part / trials) for part in (hits, trials - hits) if part > 0)

    apart = likelihood(inside, size) + likelihood(outside, rest)
    return round(2 * (apart - likelihood(inside + outside, size + rest)), 9)
