"""The passive voice, which hides who has to act."""

from functools import cache

from healthread.analysis.checks.context import BE, places_of, word_after, word_before
from healthread.analysis.findings import Finding, FindingKind
from healthread.languages.english.files import FILES
from healthread.text.blocks import BlockKind
from healthread.text.memo import remembered
from healthread.text.tokens import Tokens

_MESSAGE = "This is in the passive voice. Say who does it, or tell the reader what to do."
_MOST_WORDS_BETWEEN = 3
# "It's given" is passive and "it's given me a rash" is not, so these need a sign of a passive.
_UNSURE = frozenset("it's that's get gets got".split())
_HELPERS = BE | _UNSURE
_CHANGED_BY_STAFF = frozenset("dose doses dosage medicine medication wound cut incision".split())
_PEOPLE = frozenset("i you we he she they i'm you're we're they're".split())
_ASKED_ABOUT = _PEOPLE | {"it", "this", "these"}
_ORDERS = frozenset("should must to not".split())
_SET_PHRASES = frozenset(
    {("made", "up"), ("made", "of"), ("meant", "to"), ("referred", "to"), ("run", "down")}
    | {("fed", "up"), ("known", "as"), ("left", "with"), ("bound", "to"), ("gone", "")}
)


def passives(tokens: Tokens, _grade: float) -> list[Finding]:
    if _HELPERS.isdisjoint(tokens.keys) or tokens.block.kind is BlockKind.HEADING:
        return []
    findings = []
    for helper in places_of(tokens, _HELPERS):
        follows_helper = word_before(tokens, helper) in BE  # The "being" of "is being treated".
        verb = None if follows_helper else _participle_after(tokens, helper)
        if verb and _is_action(tokens, helper, verb):
            # An order with no one to carry it out is the passive that does harm.
            weight = 0.35 if word_before(tokens, helper) in _ORDERS else 0.15
            start, end = tokens.starts[helper], tokens.ends[verb]
            key = " ".join(tokens.keys[helper : verb + 1])
            findings.append(
                Finding(start, end, FindingKind.PASSIVE, _MESSAGE, key=key, weight=weight)
            )
    return findings


@cache
def _classes() -> dict[str, frozenset[str]]:
    rows = FILES.rows("checks", "participles.tsv")
    return {name: frozenset(words.split()) for name, words in rows}


def _participle_after(tokens: Tokens, helper: int) -> int | None:
    for index in range(helper + 1, helper + 2 + _MOST_WORDS_BETWEEN):
        key = word_after(tokens, index - 1)
        if _is_participle(key):
            return index
        is_adverb = key in _classes()["adverb"] or key.endswith("ly") or key == "being"
        if not (is_adverb or (key in _ASKED_ABOUT and _asks(tokens, helper))):
            return None
    return None


def _asks(tokens: Tokens, index: int) -> bool:
    return tokens.text[tokens.sentence_of(index).end - 1] == "?"


@remembered
def _is_participle(key: str) -> bool:
    if key in _classes()["irregular"]:
        return True
    verb = key.removeprefix("re-")
    is_negated = verb.startswith("un") and not verb.startswith("under")
    return verb.endswith("ed") and verb.isalpha() and not verb.endswith("eed") and not is_negated


def _is_action(tokens: Tokens, helper: int, verb: int) -> bool:
    """Whether the participle is something done, rather than how someone or something is."""
    classes = _classes()
    key, after = tokens.keys[verb], word_after(tokens, verb)
    lead = set(tokens.keys[max(0, helper - 2) : verb])
    if key in classes["never"] or (key, after) in _SET_PHRASES:
        return False
    if "there" in lead or word_before(tokens, verb) in ("very", "too", "so", "quite"):
        return False
    has_agent = after == "by" or (after.endswith("ly") and word_after(tokens, verb + 1) == "by")
    if has_agent or "being" in lead:
        return True
    if tokens.keys[helper] in _UNSURE:
        is_contraction = "'" in tokens.keys[helper]
        return (
            is_contraction and key not in classes["state"] and after in ("as", "in", "to", "with")
        )
    if key in classes["state"]:
        if key in ("increased", "decreased", "reduced", "raised", "lowered", "closed"):
            subject = tokens.keys[max(0, helper - 4) : helper]
            if not _CHANGED_BY_STAFF.isdisjoint(subject) and tokens.keys[helper] != "is":
                return True
        is_order = tokens.keys[helper] == "be" and not lead.isdisjoint(("should", "must"))
        return is_order and lead.isdisjoint(_PEOPLE)
    if key == "done" or (key, after) == ("used", "to"):
        return lead.isdisjoint(_PEOPLE)
    describes_noun = after and after not in classes["time"] and _is_noun(tokens, verb + 1)
    return key in classes["takes-object"] or not describes_noun


def _is_noun(tokens: Tokens, index: int) -> bool:
    return tokens.words[index].tag.startswith("NN")
