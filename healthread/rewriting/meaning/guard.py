from healthread.rewriting.meaning.check import changes_in as changes_in  # moved
from healthread.rewriting.meaning.check import meaning_changes as meaning_changes  # moved
