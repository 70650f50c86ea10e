"""Moved."""

from healthread.training.methods.encoded_text import (
    EncodedText,  # moved
    encode_texts,  # moved
)

__all__ = ["EncodedText", "encode_texts"]
