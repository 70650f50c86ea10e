from healthread.rewriting.meaning.meaning_change import Excerpt as Excerpt  # moved
from healthread.rewriting.meaning.meaning_change import MeaningChange as MeaningChange  # moved
