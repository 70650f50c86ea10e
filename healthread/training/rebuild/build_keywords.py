"""Builds the three trained keyword rankers.

The default one also learns from leaflets, whose title stands in for a keyphrase.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from healthread.languages.english.language import ENGLISH
from healthread.training.keyword_examples import Example, stemmed
from healthread.training.keyword_training import FITTERS
from healthread.training.rebuild.datasets import level_documents, read_jsonl
from healthread.vocabulary.keywords.rankers import Habits, Learned, learned_features, save_ranker
from healthread.vocabulary.keywords.ranking import built_in_path

# Examples by where they come from. What is known of a word is never learned from its own group.
Groups = Mapping[str, Sequence[Example]]

_TITLED_SOURCES = ("ada", "adam", "hesperian", "nhs", "nih", "who")
_PAGES_A_SOURCE = 300
_TITLE_FRAME = re.compile(r"^(?:overview - |what (?:is|are) (?:an? |the )?)|\?$", re.IGNORECASE)
_ABSTRACT_GROUPS = 4
_LEAST_DOCUMENTS = 4
_LEAST_GROUPS = 2
_SMOOTHING = 2.0
_HIDDEN_UNITS = 32
_NETWORKS = 2


def build_keywords(data: Path) -> None:
    abstracts = abstract_groups(data, with_dev=True)
    for name, fit in FITTERS.items():
        save_ranker(
            fit([e for group in abstracts.values() for e in group]), built_in_path(name, ENGLISH)
        )
    save_ranker(
        fit_learned({**abstracts, **page_groups(data)}), built_in_path(Learned.method, ENGLISH)
    )


def abstract_groups(data: Path, *, with_dev: bool) -> dict[str, list[Example]]:
    groups: dict[str, list[Example]] = defaultdict(list)
    for name in ("inspec", "pubmed"):
        for number, row in enumerate(read_jsonl(data / "keyphrases" / f"{name}.jsonl")):
            if with_dev or row.get("split", "train") == "train":
                group = groups[f"{name} {number % _ABSTRACT_GROUPS}"]
                group.append(Example(row["text"], row["keyphrases"]))
    return groups


def page_groups(data: Path) -> dict[str, list[Example]]:
    """Leaflets by publisher, without their titles. Only a title that the text uses is a topic."""
    rows = defaultdict(list)
    for row in level_documents(data):
        if row["source"] in _TITLED_SOURCES:
            rows[row["source"]].append(row)
    random = np.random.default_rng(0)
    groups = {}
    for source, listed in rows.items():
        shuffled = (listed[index] for index in random.permutation(len(listed)))
        pages = (page for row in shuffled for page in _page(row["title"], row["text"]))
        groups[source] = [page for page, _ in zip(pages, range(_PAGES_A_SOURCE), strict=False)]
    return groups


def _page(title: str, text: str) -> Iterator[Example]:
    first_line, _, rest = text.partition("\n")
    body = rest if stemmed(first_line) == stemmed(title) else text
    title = _TITLE_FRAME.sub("", title)
    names = [re.sub(r"\(.*?\)", "", title), *re.findall(r"\((.*?)\)", title)]
    stems = f" {stemmed(body)} "
    if any(stemmed(name) and f" {stemmed(name)} " in stems for name in names):
        yield Example(body, names)


def fit_learned(groups: Groups) -> Learned:
    tallies = {name: _tally(examples) for name, examples in groups.items()}
    tables, hits, weights = [], [], []
    for name, examples in groups.items():
        habits = _habits([tally for other, tally in tallies.items() if other != name])
        for each in examples:
            if each.candidates and each.hits.any():
                tables.append(learned_features(each.candidates, habits).astype(np.float32))
                hits.append(each.hits)
                weights.append(_weights(each.hits))
    table = np.concatenate(tables)
    scaler = StandardScaler(copy=False).fit(table)
    table = scaler.transform(table)
    layers = [
        _fit_network(table, np.concatenate(hits), np.concatenate(weights), seed)
        for seed in range(_NETWORKS)
    ]
    # Side by side, the networks make one that gives the mean of their log odds.
    inner = np.hstack([each.coefs_[0] for each in layers]) / scaler.scale_[:, None]
    bias = np.hstack([each.intercepts_[0] for each in layers]) - scaler.mean_ @ inner
    outer = np.vstack([each.coefs_[1] for each in layers]).ravel()
    output = np.append(outer, sum(each.intercepts_[1] for each in layers)) / _NETWORKS
    return Learned(_habits(list(tallies.values())), np.vstack((inner, bias)), output)


def _weights(hits: np.ndarray) -> np.ndarray:
    """A leaflet has one keyphrase among hundreds of candidates, which must not drown it."""
    return np.where(hits, max(1.0, 4 / hits.sum()), 1.0)


def _fit_network(
    table: np.ndarray, hits: np.ndarray, weights: np.ndarray, seed: int
) -> MLPClassifier:
    network = MLPClassifier((_HIDDEN_UNITS,), alpha=0.05, batch_size=512, max_iter=8)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return network.set_params(random_state=seed).fit(table, hits, sample_weight=weights)


Tally = dict[int, np.ndarray]


def _tally(examples: Sequence[Example]) -> Tally:
    """For each stem, as a phrase, a first word and a last: documents, hits, and hits by chance."""
    tally: Tally = defaultdict(lambda: np.zeros((3, 3)))
    for each in examples:
        if not (found := each.candidates) or not each.hits.any():
            continue
        ends = found.words.stems[found.firsts], found.words.stems[found.members[:, -1]]
        chance = each.hits.mean()
        for column, ids in enumerate((found.ids, *ends)):
            distinct, places = np.unique(ids, return_inverse=True)
            figures = np.column_stack(
                (
                    np.ones(len(distinct)),
                    np.bincount(places, each.hits),
                    np.bincount(places) * chance,
                )
            )
            for stem, row in zip(distinct.tolist(), figures, strict=True):
                tally[stem][column] += row
    return tally


def _habits(tallies: Sequence[Tally]) -> Habits:
    by_stem = defaultdict(list)
    for tally in tallies:
        for stem, figures in tally.items():
            by_stem[stem].append(figures)
    totals = {stem: sum(seen) for stem, seen in by_stem.items() if len(seen) >= _LEAST_GROUPS}
    ids = sorted(s for s, total in totals.items() if np.max(total, axis=0)[0] >= _LEAST_DOCUMENTS)
    _, hits, by_chance = np.array([totals[stem] for stem in ids]).transpose(2, 0, 1)
    odds = np.log((hits + 0.3 * _SMOOTHING) / (by_chance + 0.3 * _SMOOTHING))
    return Habits(np.array(ids, np.uint64), odds.round(1).astype(np.float32))
