"""Moved."""

from healthread.vocabulary.word_list import export_word_list as export_word_list  # moved
from healthread.vocabulary.word_list import import_word_list as import_word_list  # moved
