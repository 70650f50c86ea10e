"""The languages, with a folder each. Other packages reach them only through a text's `Language`."""

from healthread.languages.english.language import ENGLISH
from healthread.text.language import Language

# For what has no text to ask: a file that is still being read, a word list, a dialog.
DEFAULT_LANGUAGE: Language = ENGLISH
