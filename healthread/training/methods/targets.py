"""Labels as arrays, each document's weight, and the folds that fitting uses for itself."""

from collections.abc import Sequence

import numpy as np

from healthread.models.stored import Floats, Integers
from healthread.storage.errors import HealthreadError

# The labels of each document.
Labels = Sequence[Sequence[str]]
# A label's number for each document or, with several labels, a row of 0s and 1s for each.
Targets = Integers

_FOLDS = 4
_PLENTY_HELD_OUT = 1000


def label_names(labels: Labels, levels: Sequence[str] = ()) -> tuple[str, ...]:
    """The labels that occur, in the order of `levels` or else of the alphabet."""
    found = {label for own in labels for label in own}
    if levels and (strays := sorted(found.difference(levels))):
        raise HealthreadError(
            f"The label {strays[0]!r} is not one of the levels ({', '.join(levels)}). "
            "Add it to the levels, or relabel its documents."
        )
    if len(found) < 2:
        raise HealthreadError(
            "A model needs documents with two or more different labels. Add another label, "
            "or add these documents to the built-in model."
        )
    return tuple(each for each in dict.fromkeys(levels or sorted(found)) if each in found)


def to_targets(labels: Labels, names: Sequence[str], multi_label: bool) -> Targets:
    if multi_label:
        return np.array([[name in own for name in names] for own in labels], int)
    numbers = {name: number for number, name in enumerate(names)}
    return np.array([numbers[own[0]] for own in labels], int)


def memberships(y: Targets) -> Floats:
    """Documents by labels: 1 where the document has the label."""
    return (y if y.ndim == 2 else y[:, None] == np.arange(y.max() + 1)).astype(np.float64)


def source_groups(y: Targets, sources: Sequence[str]) -> Integers:
    """A number for each document, shared by those with the same label and source."""
    numbers: dict[tuple[int, str], int] = {}
    pairs = zip(y.tolist(), sources, strict=True)
    return np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])


def balanced_weights(y: Targets, sources: Sequence[str]) -> Floats:
    """Weights with a mean of 1 that give labels equal shares, and sources equal shares of those."""
    groups = source_groups(y, sources)
    sources_in_label = np.bincount(y[np.unique(groups, return_index=True)[1]])
    weights = 1 / (np.bincount(groups)[groups] * sources_in_label[y])
    return np.asarray(weights / weights.mean())


def inner_folds(y: Targets, sources: Sequence[str], seed: int) -> list[tuple[Integers, Integers]]:
    """Documents to fit and to hold out: whole sources if every label has two or more.

    A fold that would leave a label with no document to fit is left out, so there may be none.
    """
    random = np.random.default_rng(seed)
    by_source = _source_folds(y, sources, random) if len(sources) and y.ndim == 1 else None
    folds = _document_folds(y, random) if by_source is None else by_source
    enough = by_source is None and len(y) >= _FOLDS * _PLENTY_HELD_OUT
    splits = [(np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in range(_FOLDS)]
    labelled = memberships(y)
    return [
        (fit, held)
        for fit, held in splits[: 1 if enough else _FOLDS]
        if len(held) and len(fit) and (y.ndim == 2 or labelled[fit].any(axis=0).all())
    ]


def _document_folds(y: Targets, random: np.random.Generator) -> Integers:
    order = np.lexsort((random.random(len(y)), memberships(y).argmax(axis=1)))
    return np.argsort(order) % _FOLDS


def _source_folds(
    y: Targets, sources: Sequence[str], random: np.random.Generator
) -> Integers | None:
    names = np.array(sources)
    fold_of: dict[str, int] = {}
    for label in np.unique(y):
        own = np.unique(names[y == label])
        if len(own) < 2:
            return None
        for name in random.permutation(own).tolist():
            fold_of.setdefault(name, len(fold_of) % _FOLDS)
    return np.array([fold_of[name] for name in sources])
