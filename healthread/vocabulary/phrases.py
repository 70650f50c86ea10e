"""`PhraseTable`: the one way to find listed words and phrases, in a text or by themselves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import Generic, NamedTuple, TypeVar

from healthread.text.grammar import Form
from healthread.text.language import Language, Word
from healthread.text.memo import remembered
from healthread.text.shortcuts import can_skip
from healthread.text.tokens import Tokens
from healthread.text.words import fold
from healthread.vocabulary.term_keys import WordKeys, spellings_in, word_keys

T = TypeVar("T")

_LONGEST_SHORTENED = 2
_END = ""  # Among the words that may follow, it says that a phrase can end here.
_NOTHING = frozenset[str]()


class Found(NamedTuple, Generic[T]):
    """Words `first` up to `stop` are a listed phrase in some `form`, and this is its `value`."""

    first: int
    stop: int
    value: T
    form: Form


class PhraseTable(Generic[T]):
    """Phrases, each with a value. A phrase may be listed more than once.

    A phrase is found wherever words have its `term_key`, and with its first or last word in another
    tense. An `exact` table has its phrases as the keys of words, and finds them only so.
    """

    def __init__(
        self, phrases: Iterable[tuple[str, T]], language: Language, *, exact: bool = False
    ) -> None:
        self._exact = exact
        self._word_keys = word_keys(language)
        self._stop_words = language.stop_words
        self._listed: dict[str, list[tuple[Sequence[WordKeys], T]]] = {}
        for phrase, value in phrases:
            words = [] if exact else list(map(self._word_keys, spellings_in(phrase)))
            for key in (phrase,) if exact else _listed_keys(words):
                self._listed.setdefault(key, []).append((words, value))
        # The words that can follow each opening of a phrase.
        self._next: dict[str, set[str]] = {}
        for key in self._listed:
            while " " in key:
                key, _, following = key.rpartition(" ")
                self._next.setdefault(key, set()).add(following)
        self._after_first = remembered(self._words_after)

    def look_up(self, term: str) -> list[Found[T]]:
        """What is listed for the whole of a term, closest spelling first."""
        spellings = spellings_in(term)
        found = self.starting_at(spellings, 0) if spellings else []
        return found and [each for each in found if each.stop == len(spellings)]

    def starting_at(self, spellings: Sequence[str], first: int) -> list[Found[T]]:
        """Each phrase that starts at a word, longest first, whatever stands between the words."""
        found: list[Found[T]] = []
        if self._exact:
            key, stop = spellings[first], first + 1
            while True:
                if key in self._listed:
                    found[:0] = [
                        Found(first, stop, v, Form.AS_LISTED) for _, v in self._listed[key]
                    ]
                if stop == len(spellings) or key not in self._next:
                    return found
                key, stop = f"{key} {spellings[stop]}", stop + 1
        words = [self._word_keys(spellings[first])]
        keys: Sequence[str] = words[0].readings
        while True:
            if not self._listed.keys().isdisjoint(keys):
                found[:0] = self._closest_first(keys, words, first)
            if first + len(words) == len(spellings) or self._next.keys().isdisjoint(keys):
                return found
            words.append(self._word_keys(spellings[first + len(words)]))
            keys = [f"{a} {b}" for a in keys if a in self._next for b in words[-1].readings]

    def find_all(self, tokens: Tokens, *, single_words: bool = True) -> list[Found[T]]:
        """Every phrase in a block, by its start and then longest first. They may overlap."""
        words = tokens.words
        followers = list(map(self._after_first, words))
        found: list[Found[T]] = []
        spellings: Sequence[str] = tokens.keys if self._exact else ()
        for first in compress(count(), followers):
            following = followers[first]
            if not (single_words and _END in following):
                if first + 1 == len(words):
                    break
                if not self._exact and can_skip(
                    following.isdisjoint(self._word_keys(words[first + 1].text).first_parts)
                ):
                    continue
            spellings = spellings or [each.text for each in words]
            for each in self.starting_at(spellings, first):
                if (single_words or each.stop > first + 1) and self._runs_on(tokens, each):
                    found.append(each)
        return found

    def _words_after(self, word: Word) -> frozenset[str]:
        """What can follow a word that starts a phrase. It is empty for any other word."""
        following = _NOTHING
        for key in (word.key,) if self._exact else self._word_keys(word.text).readings:
            if key in self._listed:
                following |= {_END}
            if key in self._next:
                following |= self._next[key]
        return following

    def _runs_on(self, tokens: Tokens, found: Found[T]) -> bool:
        inside = range(found.first + 1, found.stop)
        return all(tokens.joined[inside.start : inside.stop]) or (
            not self._exact and all(_is_linked(tokens, index) for index in inside)
        )

    def _closest_first(
        self, keys: Sequence[str], words: Sequence[WordKeys], first: int
    ) -> list[Found[T]]:
        rows = [row for key in keys for row in self._listed.get(key, ())]
        if len(rows) > 1:
            spelled = [each.spelled for each in words]
            rows = list({id(row[0]): row for row in rows}.values())
            rows.sort(key=lambda row: (_unlike(row[0], spelled), _differ(row[0], words)))
        return [
            Found(first, first + len(words), value, form)
            for listed, value in rows
            if (form := Form.AS_LISTED if words == listed else self._form(words, listed))
        ]

    def _form(self, words: Sequence[WordKeys], listed: Sequence[WordKeys]) -> Form | None:
        """How words differ from a listed phrase. None if they only look like it."""
        if len(words) == len(listed) == 1 and words[0].short_form != listed[0].short_form:
            return None
        if not _differ(words, listed):
            return Form.AS_LISTED
        if _letters([each.key for each in words]) == _letters([each.key for each in listed]):
            return self._number(words, listed)
        wanted = _letters([each.numbered for each in listed])
        for word in (words[0], words[-1]):
            for base, form in word.verb_bases.items():
                if _letters([base if each is word else each.numbered for each in words]) == wanted:
                    return form
        return None

    def _number(self, words: Sequence[WordKeys], listed: Sequence[WordKeys]) -> Form:
        """The last word counts, or the first in "passes away", but not in "Downs syndrome"."""
        is_led = len(words) > 1 and (words[1].key in self._stop_words or words[0].verb_bases)
        for index in (-1, 0) if is_led and not listed[0].is_possessive else (-1,):
            if words[index].is_plural != listed[index].is_plural:
                return Form.S if words[index].is_plural else Form.SINGULAR
        return Form.AS_LISTED


def phrase_key(phrase: str) -> str:
    """Until its callers use `term_keys.spelling_key`."""
    return " ".join(map(fold, spellings_in(phrase)))


def without_overlaps(found: Iterable[Found[T]]) -> Iterator[Found[T]]:
    """Of phrases in the order of `find_all`, the first at each place."""
    done = 0
    for each in found:
        if each.first >= done:
            done = each.stop
            yield each


def _listed_keys(words: Sequence[WordKeys]) -> Iterable[str]:
    if len(words) == 1:
        return set(words[0][:3])
    return set(map(" ".join, zip(*[each[:3] for each in words], strict=True)))


def _unlike(listed: Sequence[WordKeys], spelled: list[str]) -> bool:
    return [each.spelled for each in listed] != spelled


def _differ(one: Sequence[WordKeys], other: Sequence[WordKeys]) -> bool:
    """In number or tense."""
    return _letters([each.numbered for each in one]) != _letters([each.numbered for each in other])


def _letters(keys: list[str]) -> str:
    return "".join(keys).replace(" ", "")


def _is_linked(tokens: Tokens, index: int) -> bool:
    """Whether a word carries on a name, as in "St. John's wort" and "Graves' disease"."""
    gap = tokens.gap(index)
    if gap == ". " and len(tokens.keys[index - 1]) <= _LONGEST_SHORTENED:
        return tokens.sentence_of(index).first != index
    return tokens.joined[index] or gap in ("/", "' ", "’ ")
