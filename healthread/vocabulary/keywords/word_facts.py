from healthread.vocabulary.keywords.candidates import stem_of as stem_of  # moved

__all__ = ["stem_of"]
