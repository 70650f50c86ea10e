"""Weighs each word by how much more health writing uses it than general English does."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from healthread.languages.english.files import FILES, zipf
from healthread.languages.english.stems import STOP_WORDS
from healthread.languages.tokenizing import tokenize_plain
from healthread.storage.archive import Arrays, save_archive
from healthread.training.rebuild.datasets import level_documents
from healthread.training.rebuild.usage import FULL_WEIGHT_WORDS, shared_counts
from healthread.vocabulary.health import HEALTH_FILE, HEALTH_FORMAT
from healthread.vocabulary.term_lists import is_formal
from healthread.vocabulary.term_senses import sense_words
from healthread.vocabulary.word_table import table_arrays

# A weight rises from 0 to 1 between these leads in log10 of use: 4 times and 16 times.
_LEAST_LEAD, _FULL_LEAD = 0.6, 1.2
_RAREST_ZIPF = 2.0
_COMMON_ZIPF, _AMBIGUOUS_SHARE = 4.3, 0.4


class Source(NamedTuple):
    """A publisher of health writing."""

    name: str
    label: str
    texts: list[str]
    counts: Counter[str]


def build(data: Path) -> None:
    save_archive(FILES.path(HEALTH_FILE), HEALTH_FORMAT, {}, fit_health(read_sources(data)))


def read_sources(data: Path) -> list[Source]:
    texts = defaultdict(list)
    for row in level_documents(data):
        texts[row["source"], row["label"]].append(row["text"])
    return [Source(name, label, each, _count(each)) for (name, label), each in texts.items()]


def fit_health(sources: Sequence[Source]) -> Arrays:
    """The arrays of a `HealthModel`."""
    leaflets, professional = (
        _typical_rates([each.counts for each in sources if each.label == label])
        for label in ("novice", "professional")
    )
    weights = {}
    for key in shared_counts([each.counts for each in sources]):
        if len(key) < 3 or key in STOP_WORDS or not key.replace("-", "").isalpha():
            continue
        lead = _as_zipf(max(leaflets[key], professional[key])) - max(zipf(key), _RAREST_ZIPF)
        if lead > _LEAST_LEAD:
            weight = min(1, (lead - _LEAST_LEAD) / (_FULL_LEAD - _LEAST_LEAD))
            weights[key] = (weight * (_AMBIGUOUS_SHARE if _is_ambiguous(key) else 1),)
    return table_arrays("health", weights)


def _count(texts: Iterable[str]) -> Counter[str]:
    blocks = (tokens for text in texts for tokens in tokenize_plain(text).blocks)
    return Counter(key for tokens in blocks for key in tokens.keys)


def _typical_rates(publishers: list[Counter[str]]) -> dict[str, float]:
    """A mean of square roots, so that one publisher's pet word counts for little."""
    roots: dict[str, float] = defaultdict(float)
    weights = [min(1, counts.total() / FULL_WEIGHT_WORDS) for counts in publishers]
    for counts, weight in zip(publishers, weights, strict=True):
        share, size = weight / sum(weights), counts.total()
        for key, count in counts.items():
            roots[key] += share * math.sqrt(count / size)
    return defaultdict(float, {key: root * root for key, root in roots.items()})


def _as_zipf(rate: float) -> float:
    return math.log10(1 + 1e9 * rate)


def _is_ambiguous(key: str) -> bool:
    return zipf(key) >= _COMMON_ZIPF or is_formal(key) or key in sense_words()
