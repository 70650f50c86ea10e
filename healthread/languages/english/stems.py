"""Stems and stop words. Every function takes a word's key: case folded, accents off."""

import threading

import Stemmer

from healthread.languages.english.files import word_class

PERSONAL_PRONOUNS = word_class("words.personal_pronouns")
STOP_WORDS = PERSONAL_PRONOUNS | word_class("words.function_words")

# A PyStemmer object keeps the word that it is working on, so threads must take turns.
_PORTER = Stemmer.Stemmer("porter", 0)
_PORTER_TURN = threading.Lock()


def porter(key: str) -> str:
    """The stem by Porter's original algorithm (1980)."""
    with _PORTER_TURN:
        return str(_PORTER.stemWord(key))
