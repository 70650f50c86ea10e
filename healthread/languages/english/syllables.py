"""Syllables in a run of letters: from the pronouncing dictionary, or else by rule.

The rules are for the words that the dictionary lacks, which in health text are mostly Greek,
Latin and drug names. They count vowel groups, add the pairs that are said as two beats, and take
away silent endings.
"""

import re
from collections.abc import Mapping

from healthread.languages.english.files import FILES, look_up
from healthread.text.shortcuts import can_skip


def by_syllables(groups: Mapping[str, str]) -> dict[str, int]:
    return {word: int(beats) for beats, words in groups.items() for word in words.split()}


_EXCEPTIONS = by_syllables(FILES.entry("syllables.exceptions"))
_VOWEL_GROUP = re.compile("[aeiouy]+")
_CONSONANT_VOWELS = re.compile(
    "(?<=q)u|(?<=g)u(?=[aeio])|(?<=[aeiou])y(?=[aeiou])(?!ed?$|es$)|^y(?=[aeiou])"
)
_PREFIXES = "anti|semi|multi|peri|hemi|poly|intra|extra|ultra|supra|contra|infra|para|meta|tele"
_SECOND_BEAT = re.compile(
    "|".join(
        (
            f"(?:{_PREFIXES}|^pre|^bi|^tri|^di)(?=[aeiou])(?!e[sd]?$)(?<!para)(?<!meta)",
            "(?:^re|^de)(?=a(?:ct|ss|bs|dm|dj|pp|tt|rr|nas|lig|cc)|e[vnxsmd][a-z]{3}|i[nmr][a-z]{3}|u)",
            "i(?=a(?:t|s[it]|z|c|b|m|p|g|d))",
            "(?<![cts])(?<!alg)i(?=a)",
            "(?:(?<=[^aeiouys]s)|(?<=st)|(?<=[^a]c)(?=ias?$))i(?=a)",
            "(?<![ctsxg])(?<!sh)i(?=o)",
            "i(?=o(?!ns?$|n[aei]|us))",
            "i(?=[iu])",
            "(?<![ct])i(?=en(?!d))",
            "i(?=e(?:t|r(?!c)|ct|m|st$|s[it][a-z]))",
            "(?<![gc])e(?=o(?!ple|pard))",
            "(?<=[gc])e(?=o(?!n|us))",
            "(?<=[^aeiou][a-z])(?<=...)e(?=as?$)",
            "(?<=[a-z]{3}[gnhrtcsldmvb])e(?=a(?:l|lly|r|n|e)$)",
            "(?:(?<=cr)|(?<=ucl)|(?<=ur)|(?<=aus)|(?<=rot))e(?=a[ts][eioa])",
            "(?<=[ti]r)e(?=atit)|(?<=[ml])e(?=ab[il])|(?<=[^aeiouy][^aeiouy])l(?=ing$)(?<![lr]l)",
            "e(?=i(?:c|tis|ty|sm|form|n[ae]m|ng$)|u[ms]$)",
            "(?<=[a-z]{3})o(?=a(?!d|t$|ch|rd))",
            "(?<=[a-z]{2})(?<!rrh)(?<!pn)o(?=e(?![sd]?$|dem))",
            "(?<=[a-z]{2})o(?=i(?:n(?!t$|ts$|tm|ted)|m|li|c|t[ia]|s[cm]|o)|u[rl][eitac]|o(?:rg|cc|ph|x)[a-z]{2})",
            "^o(?=o[pcg])|^co(?=a[gr]|e[nx]|i[nt]|o[pr])",
            "a(?=o|ic|ism)",
            "u(?=[ao]|e[nlt]|i(?!t$|ts$|s|c|l))",
            "(?<=[^aeiou])y(?=[aiou]|e(?![sd]?$))",
            "[aeiouy](?=(?:s|th)ms?$)",
        )
    )
)
_MAY_HAVE_SECOND_BEAT = re.compile("[aeiouy]{2}|ms?$|ling$")  # Far quicker to look for.
_SILENT = re.compile(
    "|".join(
        (
            "(?<=[^aeiouy])(?<![^aeiouyl]l)(?<![^aeiouyr]r)e$",
            "(?<=[^aeiouysxzcgh])(?<![^aeiouyl]l)(?<![^aeiouyr]r)(?<!cit)es$",
            "(?<=th)es$",
            "(?<=[^aeiouytd])(?<![^aeiouyl]l)(?<![^aeiouyr]r)ed$",
            "(?<=[^aeiouy])(?<![^aeiouy]l)e(?=(?:ly|ments?|less|lessness|ful|ness|like|wise)$)",
        )
    )
)
_INNER_E = re.compile("(?<=..[^aeiou])e(?=[^aeiou]...)")
_LONGEST_WORD = 60


def syllables_in(letters: str) -> int:
    """Syllables in lower-case letters that are said as a word."""
    known = _EXCEPTIONS.get(letters) or look_up(letters).syllables
    return known or syllables_by_rule(letters)


def syllables_by_rule(letters: str) -> int:
    if len(letters) > _LONGEST_WORD:
        return max(1, len(_VOWEL_GROUP.findall(letters)))
    if halves := _compound(letters):
        return sum(map(syllables_in, halves))
    sounds = _CONSONANT_VOWELS.sub("w", letters)
    beats = len(_VOWEL_GROUP.findall(sounds))
    if not beats:  # "mg" and "bpm" are spelled out.
        return len(letters) if letters.isascii() and len(letters) <= 4 else 1
    if not can_skip(not _MAY_HAVE_SECOND_BEAT.search(sounds)):
        beats += len({match.end() for match in _SECOND_BEAT.finditer(sounds)})
    return max(1, beats - len(_SILENT.findall(sounds)))


def _compound(letters: str) -> tuple[str, str] | None:
    """Two common words, of which the first ends in a silent e that the rules would count."""
    for match in _INNER_E.finditer(letters):
        halves = letters[: match.end()], letters[match.end() :]
        if all(entry.syllables and entry.zipf >= 3.5 for entry in map(look_up, halves)):
            return halves
    return None
