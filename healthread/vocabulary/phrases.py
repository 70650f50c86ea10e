"""`PhraseTable`: the one way to find listed words and phrases, in a text or by themselves."""

from collections.abc import Callable, Iterable, Sequence, Set
from itertools import compress, count
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

from healthread.text.grammar import Form
from healthread.text.language import Language, Word
from healthread.text.memo import remembered
from healthread.text.tokens import Tokens
from healthread.vocabulary.term_keys import WordKeys, only_as, spellings_in, word_keys

T = TypeVar("T")

_LONGEST_SHORTENED = 2
_OPENING = 3
_NO_WORDS: Set[str] = frozenset()


class Found(NamedTuple, Generic[T]):
    """Words `first` up to `stop` are a listed phrase in some `form`, and this is its `value`."""

    first: int
    stop: int
    value: T
    form: Form


class _Path(Generic[T]):
    """Some words that are a listed phrase, or that open one. Each step from it is taken once.

    `keys` are the ways to read them, `ends` what is listed for them, and `followers` the words that
    can come next.
    """

    __slots__ = ("ends", "followers", "keys", "steps", "words")

    def __init__(self, words: list[WordKeys], keys: Sequence[str]) -> None:
        self.words, self.keys = words, keys
        self.ends: Sequence[tuple[T, Form]] = ()
        self.followers = _NO_WORDS
        self.steps: dict[str, _Path[T]] = {}


class PhraseTable(Generic[T]):
    """Phrases, each with a value. A phrase may be listed more than once.

    A phrase is found wherever words have its `term_key`, and with its first or last word in another
    tense. An `exact` table has its phrases as the keys of words, and finds them only so.

    A `lazy` table reads a phrase when a word first starts like it, which spares start-up a long
    list. Each of its phrases must have the same first three letters as its key.
    """

    def __init__(
        self,
        phrases: Iterable[tuple[str, T]],
        language: Language,
        *,
        exact: bool = False,
        lazy: bool = False,
    ) -> None:
        self._exact = exact
        self._word_keys = only_as if exact else word_keys(language)
        self._stop_words = language.stop_words
        self._listed: dict[str, list[tuple[Sequence[WordKeys], T]]] = {}
        # What can follow each phrase, and each opening of one.
        self._next: dict[str, Set[str]] = {}
        self._unread: dict[str, list[tuple[str, T]]] = {}
        self._lock = Lock()  # The window and its analysis share the glossary.
        for row in phrases:
            if lazy and row[0][:_OPENING].isalpha():
                self._unread.setdefault(row[0][:_OPENING], []).append(row)
            else:
                self._add(*row)
        self._path_from = remembered(self._first_step)
        self._path_at: Callable[[Word], _Path[T] | None] = remembered(
            lambda word: self._first_step(word.key if exact else word.text)
        )

    def look_up(self, term: str) -> list[Found[T]]:
        """What is listed for the whole of a term, closest spelling first."""
        spellings = spellings_in(term)
        found = self.starting_at(spellings, 0) if spellings else []
        return found and [each for each in found if each.stop == len(spellings)]

    def starting_at(self, spellings: Sequence[str], first: int) -> list[Found[T]]:
        """Each phrase that starts at a word, longest first, whatever stands between the words."""
        found: list[Found[T]] = []
        path, stop = self._path_from(spellings[first]), first + 1
        while path:
            found[:0] = [Found(first, stop, *end) for end in path.ends]
            path = self._step(path, spellings[stop]) if stop < len(spellings) else None
            stop += 1
        return found

    def find_all(self, tokens: Tokens, *, single_words: bool = True) -> list[Found[T]]:
        """Every phrase in a block, by its start and then longest first. They may overlap."""
        words, exact = tokens.words, self._exact
        paths, length = list(map(self._path_at, words)), len(words)
        found: list[Found[T]] = []
        for first in compress(count(), paths):
            path, stop, place = paths[first], first + 1, len(found)
            while path:
                if path.ends and (single_words or stop > first + 1):
                    found[place:place] = [Found(first, stop, *end) for end in path.ends]
                if stop == length or not path.followers:
                    break
                spelling = words[stop].key if exact else words[stop].text
                parts = (spelling,) if exact else self._word_keys(spelling).first_parts
                if path.followers.isdisjoint(parts):
                    break
                if not tokens.joined[stop] and (exact or not _is_linked(tokens, stop)):
                    break
                path = self._step(path, spelling)
                stop += 1
        return found

    def _first_step(self, spelling: str) -> _Path[T] | None:
        keys = self._word_keys(spelling)
        for reading in keys.readings if self._unread else ():
            if reading[:_OPENING] in self._unread:
                self._read(reading[:_OPENING])
        if self._next.keys().isdisjoint(keys.readings):
            return None
        return self._path([keys], keys.readings)

    def _step(self, path: _Path[T], spelling: str) -> _Path[T] | None:
        if spelling not in path.steps:
            word = self._word_keys(spelling)
            if path.followers.isdisjoint(word.first_parts):
                return None
            keys = [f"{opening} {each}" for opening in path.keys for each in word.readings]
            path.steps[spelling] = self._path([*path.words, word], keys)
        return path.steps[spelling]

    def _path(self, words: list[WordKeys], keys: Sequence[str]) -> _Path[T]:
        path: _Path[T] = _Path(words, [key for key in keys if key in self._next])
        rows: list[tuple[Sequence[WordKeys], T]] = []
        for key in path.keys:
            followers = self._next[key]
            path.followers = followers | path.followers if path.followers else followers
            rows += self._listed.get(key, ())
        if self._exact:
            path.ends = [(value, Form.AS_LISTED) for _, value in rows]
            return path
        if len(rows) > 1:  # The closest spelling comes first.
            rows = list({id(row[0]): row for row in rows}.values())
            rows.sort(key=lambda row: _distance(row[0], words))
        path.ends = [(value, form) for listed, value in rows if (form := self._form(words, listed))]
        return path

    def _add(self, phrase: str, value: T) -> None:
        words = [] if self._exact else list(map(self._word_keys, spellings_in(phrase)))
        for key in (phrase,) if self._exact else _listed_keys(words):
            self._listed.setdefault(key, []).append((words, value))
            self._next.setdefault(key, _NO_WORDS)
            opening = key
            while " " in opening:
                opening, _, following = opening.rpartition(" ")
                self._next[opening] = self._next.get(opening) or set()
                self._next[opening] |= {following}  # In place: a long list has many after one word.

    def _read(self, opening: str) -> None:
        with self._lock:
            for row in self._unread.get(opening, ()):
                self._add(*row)
            self._unread.pop(opening, None)

    def _form(self, words: Sequence[WordKeys], listed: Sequence[WordKeys]) -> Form | None:
        """How words differ from a listed phrase. None if they only look like it."""
        if words == listed:
            return Form.AS_LISTED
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


def without_overlaps(found: list[Found[T]]) -> list[Found[T]]:
    """Of phrases in the order of `find_all`, the first at each place."""
    apart = found[:1]
    for each in found[1:]:
        if each.first >= apart[-1].stop:
            apart.append(each)
    return apart


def _listed_keys(words: Sequence[WordKeys]) -> Iterable[str]:
    ways = [(each.key, each.spaced, each.numbered) for each in words]
    return set(ways[0] if len(ways) == 1 else map(" ".join, zip(*ways, strict=True)))


def _distance(one: Sequence[WordKeys], other: Sequence[WordKeys]) -> tuple[bool, ...]:
    return (
        [each.spelled for each in one] != [each.spelled for each in other],
        _differ(one, other),
        [each.is_possessive for each in one] != [each.is_possessive for each in other],
    )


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
    return gap in ("/", "' ", "’ ")
