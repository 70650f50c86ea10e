"""python -m tests.benchmarks.tagger DATA

The tagger against model-labelled handout sentences, and against spaCy's tags as training aligns
them. The second part needs spaCy (see corpora/README.md).
"""

import sys
from pathlib import Path

import numpy as np

from healthread.languages import DEFAULT_LANGUAGE
from healthread.languages.tokenizing import tokenize_plain
from healthread.text.lexicon import Trait
from healthread.text.tagger import builtin_tagger
from healthread.training.rebuild.build_tagger import LEFT_OUT_SOURCES
from healthread.training.rebuild.tagged_sentences import label_sentences, sample_sentences

PARTS = {"noun": "NN", "verb": "VB"}
EITHER = Trait.NOUN | Trait.VERB


def nouns_and_verbs():
    lines = Path(__file__).with_name("nouns_and_verbs.tsv").read_text("utf-8").splitlines()
    cases = [line.split("\t") for line in lines if not line.startswith("#")]
    right = usual = 0
    for part, sentence in cases:
        [block] = tokenize_plain(sentence.replace("*", "")).blocks
        index = block.starts.index(sentence.index("*"))
        usual += block.words[index].tag.startswith(PARTS[part])
        if block.tags[index].startswith(PARTS[part]):
            right += 1
        else:
            print(f"  {block.tags[index]}, not a {part}: {sentence}")
    print(f"Noun or verb: {right} of {len(cases)} right (each word's commonest tag: {usual})")


def agreement(name, sentences, tagger):
    words = [word for each in sentences for word in each.words]
    joined = bytes(flag for each in sentences for flag in each.joined)
    opens = bytes(not index for each in sentences for index in range(len(each.words)))
    expected = np.array([tag for each in sentences for tag in each.tags])
    either = np.array([word.traits & EITHER == EITHER for word in words])
    figures = []
    for tags in (tagger.tag(words, joined, opens), [word.tag for word in words]):
        same_part = np.array(tags, "U2") == expected.astype("U2")
        figures += [np.mean(expected == tags), same_part.mean(), same_part[either].mean()]
    print(f"{name:18}{len(words):8,}", *(f"{each:8.1%}" for each in figures))


def main(data):
    nouns_and_verbs()
    sample = (each for each in sample_sentences(data) if each.source in LEFT_OUT_SOURCES)
    sentences, tagger = list(label_sentences(sample)), builtin_tagger(DEFAULT_LANGUAGE)
    print("Agreement with spaCy: on the tag, on its first two letters, and on those for words that")
    print("can be noun or verb. First the tagger, then each word's commonest tag.")
    for source in LEFT_OUT_SOURCES:
        agreement(source, [each for each in sentences if each.source == source], tagger)
    agreement("all left out", sentences, tagger)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
