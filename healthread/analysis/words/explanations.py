"""Step 2: the one rule for whether a text explains a term, a hard word or an abbreviation.

It has to do so at the first use, or by the end of the next sentence. A heading may come before.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence, Set
from functools import cache
from string import Template

from healthread.analysis.words.abbreviations import short_form_in, short_forms
from healthread.analysis.words.matching import TERMS, Match, MatchType
from healthread.text.blocks import BlockKind
from healthread.text.language import Language, WordKind
from healthread.text.shortcuts import can_skip
from healthread.text.tokens import TokenizedText, Tokens
from healthread.vocabulary.drugs import medicines

EXPLAINABLE = TERMS | {MatchType.HARD_WORD, MatchType.ABBREVIATION}

_LOOK_BACK, _LOOK_AHEAD = 90, 160
_USES_AHEAD = 24
_LONG_FORM_WITHIN = 15
_LEAST_PLAIN_ZIPF = 2.5
_BRACKET = re.compile(r"[(\[]")
_GLOSS_END = re.compile(r"[.;:!?()\[\]—]|\Z")


class BlockUses:
    """A block's matches that an explanation would mend, in order. It is looked for on demand."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self.uses = [each for each in matches if each.type in EXPLAINABLE]
        self._keys = [each.key for each in self.uses]
        self.keys = frozenset(self._keys)
        self.short_forms = [each.key for each in matches if each.type is MatchType.ABBREVIATION]
        self._hard: set[int] | None = None
        self._explains: dict[int, bool] = {}

    def hard(self) -> Set[int]:
        """The place of every word of a term."""
        if self._hard is None:
            terms = (each for each in self.uses if each.type in TERMS)
            self._hard = {index for each in terms for index in range(each.first, each.stop)}
        return self._hard

    def explains(self, tokens: Tokens, number: int) -> bool:
        """Whether a use is explained, or a further one in its sentence or the next."""
        if number not in self._explains:
            use = self.uses[number]
            explains = _is_explained(tokens, use, self)
            if not explains and use.key in self._keys[number + 1 : number + _USES_AHEAD]:
                sentence = tokens.sentence_number(use.first)
                stop = tokens.sentences[sentence : sentence + 2][-1].stop
                explains = any(
                    _is_explained(tokens, each, self)
                    for each in self.uses[number + 1 : number + _USES_AHEAD]
                    if each.key == use.key and each.first < stop
                )
            self._explains[number] = explains
        return self._explains[number]


def explained_keys(text: TokenizedText, blocks: Sequence[BlockUses]) -> set[str]:
    """The key of everything that the text explains in time."""
    settled: set[str] = set()
    explained: set[str] = set()
    for index, (tokens, block) in enumerate(zip(text.blocks, blocks, strict=True)):
        if settled >= block.keys:
            continue
        is_heading = tokens.block.kind is BlockKind.HEADING
        for number, use in enumerate(block.uses):
            if use.key in settled:
                continue
            if block.explains(tokens, number) or _heads_a_definition(text, blocks, index, use):
                explained.add(use.key)
            if not is_heading or use.key in explained:
                settled.add(use.key)
    return explained


def _is_explained(tokens: Tokens, use: Match, block: BlockUses) -> bool:
    if use.is_short_form and _is_written_out(tokens, use.first):
        return True
    if use.type is MatchType.HARD_WORD and not tokens.gap(use.stop).lstrip().startswith("("):
        return False  # Beside a general word, a comma or a dash seldom brings its meaning.
    language, text = tokens.language, tokens.text
    clues = language.word_class("explanations.clues_before")
    skips_after = can_skip(
        not _patterns(language)["clue_after"].match(text, tokens.ends[use.stop - 1])
    )
    skips_before = can_skip(
        clues.isdisjoint(tokens.keys[max(0, use.first - 10) : use.first])
        and not _BRACKET.search(text, max(0, use.start - _LOOK_BACK), use.start)
    )
    if skips_before and skips_after:
        return False
    around = _Surroundings(tokens, use, block.hard())
    return (not skips_before and around.explain_before()) or (
        not skips_after and around.explain_after()
    )


@cache
def _patterns(language: Language) -> dict[str, re.Pattern[str]]:
    parts = language.files.entry("explanations.parts")
    written = language.files.entry("explanations.patterns").items()
    return {name: re.compile(Template(pattern).substitute(parts)) for name, pattern in written}


class _Surroundings:
    """The text on each side of one use. `hard` holds the places of words that explain nothing."""

    def __init__(self, tokens: Tokens, use: Match, hard: Set[int]) -> None:
        self._tokens, self._first = tokens, use.first
        # The words behind a short form will do, however hard they are.
        self._hard = frozenset() if use.is_short_form else hard
        self._least_zipf = 0.0 if use.is_short_form else _LEAST_PLAIN_ZIPF
        self._sentence = tokens.sentence_of(use.first)
        self._end = tokens.ends[use.stop - 1]
        self._before = tokens.text[max(self._sentence.start, use.start - _LOOK_BACK) : use.start]
        self._before = self._before.lower()
        self._after = tokens.text[self._end : self._end + _LOOK_AHEAD]
        self._patterns = _patterns(tokens.language)
        self._word_class = tokens.language.word_class

    def explain_before(self) -> bool:
        """As in "a tube called a stent", "swelling (edema)" and "swelling, or edema, is common"."""
        patterns, before, after, first = self._patterns, self._before, self._after, self._first
        if patterns["named_before"].search(before[-60:]):
            return True
        opened = _BRACKET.search(before) and patterns["opened_before"].search(before)
        if opened and patterns["closed_after"].match(after):
            first -= len(opened[0].split(" ")) - 1
            lead = range(max(self._sentence.first, first - 4), first)
            is_example = self._tokens.keys[first] in self._word_class(
                "explanations.opens_an_example"
            )
            return not is_example and first - 1 not in self._hard and self._says_enough(lead)
        if (lead_in := patterns["or_before"].search(before)) and after[:1] in (",", ".", ""):
            first -= len(lead_in[0].split(" ")) - 2
            in_list = "," in before[max(0, lead_in.start() - 25) : lead_in.start()]
            lead = range(max(self._sentence.first, first - 3), first)
            return not in_list and self._says_enough(lead)
        return False

    def explain_after(self) -> bool:
        """As in "edema means swelling", "edema (swelling)" and "Edema: swelling"."""
        patterns, before, after = self._patterns, self._before, self._after
        if match := patterns["says_after"].match(after) or patterns["next_sentence_says"].match(
            after
        ):
            return self._says_enough(self._gloss(match))
        if match := patterns["is_after"].match(after):
            is_subject = match["clause"] or patterns["subject_before"].search(before)
            return bool(is_subject) and self._defines(self._gloss(match))
        if match := patterns["brackets_after"].match(after):
            return self._describes(self._gloss(match))
        if self._first == 0 and (match := patterns["label_after"].match(after)):
            return self._describes(self._gloss(match))
        if match := patterns["appositive_after"].match(after):
            in_list = "," in before[-20:] or patterns["list_goes_on"].match(after, match.end())
            return not in_list and self._describes(self._gloss(match))
        return False

    def _gloss(self, lead_in: re.Match[str]) -> range:
        """The words after `lead_in`, up to the end of their clause."""
        end = next(_GLOSS_END.finditer(self._after, lead_in.end())).start()
        starts = self._tokens.starts
        return range(*(bisect_left(starts, self._end + each) for each in (lead_in.end(), end)))

    def _says_enough(self, words: range) -> bool:
        return _is_plain_gloss(self._tokens, words, self._hard, self._least_zipf)

    def _describes(self, words: range) -> bool:
        """Not a dose, a cross-reference, a brand name, an example or an instruction."""
        if not words:
            return False
        opening = self._tokens.words[words[0]]
        if opening.kind is not WordKind.WORD or opening.initialism:
            return False
        is_long = len(words) > 2 and opening.key in self._word_class(
            "explanations.opens_a_long_gloss"
        )
        is_aside = opening.key in self._word_class("explanations.not_a_gloss") and not is_long
        return not is_aside and self._says_enough(words)

    def _defines(self, words: range) -> bool:
        """What follows "is": "a sac of fluid", but not "a common problem" or "easy to treat"."""
        tokens, word_class = self._tokens, self._word_class
        if not words or tokens.tags[words[0]] in ("RB", "VBN", "IN", "TO", "CD"):
            return False
        tags = tokens.tags
        noun = next((index for index in words[:6] if tags[index].startswith("NN")), None)
        if noun is None or any(tags[index] in ("IN", "TO") for index in range(words[0], noun)):
            return False
        while noun + 1 in words and tokens.joined[noun + 1] and tags[noun + 1][:2] == "NN":
            noun += 1
        forms = tokens.language.base_forms(tokens.keys[noun])
        if word_class("explanations.empty_words").isdisjoint(forms):
            return self._says_enough(words)
        rest, following = range(noun + 1, words.stop), tokens.keys[noun + 1 : noun + 6]
        says_more = not word_class("explanations.defining_words").isdisjoint(following)
        names_kind = tokens.keys[noun] in word_class("explanations.kinds") and len(rest) > 1
        return (says_more or names_kind) and self._says_enough(rest)


def _is_plain_gloss(
    tokens: Tokens, words: Sequence[int], hard: Set[int], least_zipf: float = _LEAST_PLAIN_ZIPF
) -> bool:
    """Whether these words say something, and mostly in everyday words."""
    empty = tokens.language.word_class("explanations.empty_words")
    content = [
        index
        for index in words
        if tokens.words[index].kind is WordKind.WORD
        and tokens.keys[index] not in tokens.language.stop_words
        and tokens.keys[index] not in empty
    ]
    plain = [i for i in content if i not in hard and tokens.words[i].zipf >= least_zipf]
    return len(plain) * 2 > len(content)


def _is_written_out(tokens: Tokens, index: int) -> bool:
    """Whether the sentence has the words that a short form stands for."""
    short, language = short_form_in(tokens.words[index]), tokens.language
    if not short:
        return False
    sentence = tokens.sentence_of(index)
    first = max(sentence.first, index - _LONG_FORM_WITHIN)
    near = " ".join(tokens.keys[first : min(sentence.stop, index + _LONG_FORM_WITHIN)])
    known = short_forms(language).get(short)
    if known and any(meaning.lower() in near for meaning in known.meanings):
        return True
    links = language.word_class("explanations.left_out_of_initials")
    initials = "".join([part[0] for part in near.replace("-", " ").split() if part not in links])
    return (len(short) > 2 and short.lower() in initials) or _follows_its_words(
        tokens, index, short
    )


def _follows_its_words(tokens: Tokens, index: int, short: str) -> bool:
    """Whether the words just before hold its letters: "antisocial personality or ASP"."""
    linked = index > 0 and tokens.keys[index - 1] in tokens.language.word_class(
        "words.conjunctions"
    )
    if not linked and not _BRACKET.search(tokens.gap(index)):
        return False
    words = tokens.keys[max(0, index - linked - len(short)) : index - linked]
    letters = re.compile(r"\w*? ?".join(map(re.escape, short.lower())) + r"\w*$")
    return any(letters.match(" ".join(words[first:])) for first in range(len(words) - linked))


def _heads_a_definition(
    text: TokenizedText, blocks: Sequence[BlockUses], index: int, use: Match
) -> bool:
    """A term alone in a table's first column or in a heading, with its meaning straight after."""
    tokens = text.blocks[index]
    if use.stop - use.first < len(tokens.words) or index + 1 == len(blocks):
        return False
    following = text.blocks[index + 1]
    cell = tokens.block.cell
    if not following.words:
        return False
    if cell:
        in_row = cell.column == 0 and following.block.cell == cell._replace(column=1)
        is_drug = any(map(medicines(tokens.language).is_drug, tokens.keys))
        says_what = in_row and not is_drug and following.words[0].tag != "CD"
    else:
        is_paragraph = following.block.kind is BlockKind.PARAGRAPH
        says_what = is_paragraph and tokens.block.kind is not BlockKind.ITEM and _is_noun(following)
    opening = range(following.sentences[0].stop)
    return says_what and _is_plain_gloss(following, opening, blocks[index + 1].hard())


def _is_noun(tokens: Tokens) -> bool:
    """Whether a block opens as a dictionary's entry does, with no verb of its own."""
    word_class = tokens.language.word_class
    if " ".join(tokens.keys[:2]) in word_class("explanations.defining_openings"):
        return True
    if tokens.tags[0] not in ("DT", "NN", "NNS", "JJ", "VBG"):
        return False
    for tag, key in zip(tokens.tags[: tokens.sentences[0].stop], tokens.keys, strict=False):
        if key in word_class("explanations.opens_a_clause") or tag in ("WDT", "WP", "WRB", "TO"):
            break
        if tag in ("MD", "VB", "VBZ", "VBP", "VBD"):
            return False
    return True
