"""The terms that a clinic has chosen to keep."""

from dataclasses import replace

from healthread.text.blocks import Span
from healthread.text.tokens import TokenizedText, Tokens
from healthread.vocabulary.word_list import WordList


def kept_spans(tokens: Tokens, words: WordList) -> list[Span]:
    def find(tokens: Tokens) -> list[Span]:
        return [Span(tokens.starts[a], tokens.ends[b - 1]) for a, b, _ in words.kept.find(tokens)]

    return tokens.cached((kept_spans, words), find)


def without_kept(text: TokenizedText, words: WordList) -> TokenizedText:
    """The text with one short word in place of each kept term. All offsets stay as they are."""

    def masked(tokens: Tokens) -> Tokens | None:
        pieces: list[str] = []
        done = 0
        for start, end in kept_spans(tokens, words):
            filler = "It" if tokens.text[start].isupper() else "it"
            pieces += (tokens.text[done:start], filler[: end - start].rjust(end - start))
            done = end
        changed = "".join(pieces) + tokens.text[done:]
        return Tokens(replace(tokens.block, text=changed), tokens.language) if pieces else None

    blocks = tuple(tokens.cached((without_kept, words), masked) or tokens for tokens in text.blocks)
    return replace(text, blocks=blocks, word_count=sum(len(tokens.words) for tokens in blocks))
