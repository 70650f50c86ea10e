from healthread.vocabulary.keywords.word_facts import stem_of as stem_of  # moved

__all__ = ["stem_of"]
