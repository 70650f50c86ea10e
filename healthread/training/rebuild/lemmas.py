"""Moved."""

from healthread.training.rebuild.build_lemmas import build_lemmas as build  # noqa: F401  # moved
from healthread.training.rebuild.build_lemmas import choose_lemma as choose_lemma  # moved
