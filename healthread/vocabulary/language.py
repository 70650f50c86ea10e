from healthread.vocabulary.language_check import matches_language as is_english  # moved

__all__ = ["is_english"]
