"""Figures for each of many words, kept in an archive's arrays."""

from array import array
from collections.abc import Mapping, Sequence

import numpy as np

from healthread.storage.archive import Arrays

_STEPS = 16
_LIMIT = 127


class WordTable:
    """Figures run from -8 to 8, in steps of 1/16."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        keys, figures = _keys(arrays, name), arrays[f"{name}_figures"]
        self._width: int = figures.shape[1]
        self._starts = dict(zip(keys, range(0, figures.size, self._width), strict=True))
        self._figures = array("f", (figures.astype(np.float32) / _STEPS).tobytes())
        self._missing = (0.0,) * self._width

    def __getitem__(self, key: str) -> Sequence[float]:
        """The word's figures, which are all 0 if it is not listed."""
        start = self._starts.get(key)
        return self._missing if start is None else self._figures[start : start + self._width]

    def __contains__(self, key: str) -> bool:
        return key in self._starts


def greatest_figures(arrays: Arrays, name: str) -> dict[str, float]:
    """Each listed word's greatest figure. Where one is enough, a dict is quicker than a table."""
    figures = arrays[f"{name}_figures"].max(axis=1) / _STEPS
    return dict(zip(_keys(arrays, name), figures.tolist(), strict=True))


def _keys(arrays: Arrays, name: str) -> list[str]:
    return arrays[f"{name}_keys"].tobytes().decode().split("\n")


def table_arrays(name: str, rows: Mapping[str, Sequence[float]]) -> Arrays:
    """The arrays that `WordTable` reads."""
    keys = sorted(rows)
    steps = np.rint(np.array([rows[key] for key in keys]) * _STEPS)
    return {
        f"{name}_keys": np.frombuffer("\n".join(keys).encode(), np.uint8),
        f"{name}_figures": steps.clip(-_LIMIT, _LIMIT).astype(np.int8),
    }
