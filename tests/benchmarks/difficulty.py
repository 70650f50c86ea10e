"""python -m tests.benchmarks.difficulty DATA

Difficulty beside Flesch-Kincaid, each fold scored by a model that was fitted without it.
"""

import re
import sys
from pathlib import Path

import numpy as np

from healthread.analysis.difficulty import DifficultyModel, rate_difficulty
from healthread.languages.tokenizing import tokenize_plain
from healthread.training.rebuild.build_difficulty import (
    ABSTRACT_PAIRS,
    fit_difficulty,
    read_pairs,
    read_rated,
)
from healthread.training.rebuild.datasets import level_documents

FOLDS = 5
NEIGHBOURS = 25  # Sentences of one article are next to each other, and go in one fold.
SERIES = re.compile(r"([^.\n]{15,}? )((?:[a-z]+(?: [a-z]+)?, ){2,})(?:and|or) ([a-z ]{3,25})\. ?")


def flesch_kincaid(text):
    sentences = sum(len(tokens.sentences) for tokens in text.blocks)
    syllables = sum(word.syllables for tokens in text.blocks for word in tokens.words)
    return 0.39 * text.word_count / sentences + 11.8 * syllables / text.word_count - 15.59


def difficulty(text, model=None):
    return rate_difficulty(text, model).score


def held_out(rated, pairs):
    """Each sentence's score, and each pair's gap, by a model that has not seen it."""
    scores = np.zeros(len(rated))
    gaps = {name: np.zeros(len(each)) for name, each in pairs.items()}
    folds = np.arange(len(rated)) // NEIGHBOURS % FOLDS
    for fold in range(FOLDS):
        model = DifficultyModel(
            fit_difficulty(
                [each for each, own in zip(rated, folds, strict=True) if own != fold],
                [p for n in ABSTRACT_PAIRS for i, p in enumerate(pairs[n]) if i % FOLDS != fold],
            )
        )
        for index in np.flatnonzero(folds == fold):
            scores[index] = difficulty(rated[index].text, model)
        for name, each in pairs.items():
            gaps[name][fold::FOLDS] = [
                difficulty(technical, model) - difficulty(plain, model)
                for technical, plain in each[fold::FOLDS]
            ]
    return scores, gaps


def correlations(rated, scores):
    groups = np.array([each.group for each in rated])
    ratings = np.array([each.rating for each in rated])
    return {
        group: np.corrcoef(scores[groups == group], ratings[groups == group])[0, 1]
        for group in sorted(set(groups))
    }


def with_full_stops(text):
    return re.sub(r"; (\w)", lambda match: f". {match[1].upper()}", text)


def with_lists(text):
    def as_list(match):
        items = [*match[2].split(", ")[:-1], match[3]]
        return f"{match[1].rstrip()}:\n" + "".join(f"- {item}\n" for item in items) + "\n"

    return SERIES.sub(as_list, text)


def report_swap(title, texts, swap):
    changed = [(tokenize_plain(t), tokenize_plain(swap(t))) for t in texts if swap(t) != t]
    for name, score in (("difficulty", difficulty), ("Flesch-Kincaid", flesch_kincaid)):
        before, after = np.array([[score(text) for text in each] for each in changed]).T
        moves = abs(after - before)
        print(
            f"{title}, {len(changed)} documents: {name} moves {moves.mean():.3f} on average, "
            f"{moves.max():.2f} at most ({moves.mean() / before.std():.1%} of its spread)"
        )


def main(data):
    rated = read_rated(data)
    pairs = {path.stem: read_pairs(data, path.stem) for path in sorted(data.glob("pairs/*"))}
    scores, gaps = held_out(rated, pairs)
    baseline = np.array([flesch_kincaid(each.text) for each in rated])
    for name, values in (("difficulty", scores), ("Flesch-Kincaid", baseline)):
        by_group = correlations(rated, values)
        groups = ", ".join(f"{group} {r:.2f}" for group, r in by_group.items())
        print(f"Pearson r, {name}: {np.mean(list(by_group.values())):.3f} ({groups})")
    for name, each in pairs.items():
        formula = np.mean([flesch_kincaid(hard) > flesch_kincaid(plain) for hard, plain in each])
        print(f"Plain is easier, {name}: {np.mean(gaps[name] > 0):.1%} (formula {formula:.1%})")
    texts = [row["text"] for row in level_documents(data)[::8]]
    report_swap("Semicolons to full stops", texts, with_full_stops)
    report_swap("Commas to a list", texts, with_lists)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
