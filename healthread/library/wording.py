from healthread.library.summary_table import capitalized as capital  # moved

__all__ = ["capital"]
