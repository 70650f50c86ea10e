"""python -m tests.benchmarks.terms DATA

Word-level F1 on the JEBS abstracts beside textstat, and how densely each source is marked.
Each topic is scored by a model that was fitted without it.
"""

import sys
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import numpy as np

from healthread import analyze
from healthread.languages.tokenizing import tokenize_plain
from healthread.training.rebuild.build_terms import fit_terms, read_abstracts, read_vocabulary
from healthread.training.rebuild.datasets import level_documents
from healthread.vocabulary.term_model import TermModel
from healthread.vocabulary.terms import find_terms
from tests.benchmarks.textstat_setup import offline_textstat

FOLDS = 5
COUNTED = ("technical-term", "abbreviation")
GRADES = (4, 6, 8, 12)
DOCUMENTS_A_SOURCE = 30


def word_starts(text):
    blocks = zip(text.blocks, text.starts, strict=True)
    return [offset + start for tokens, offset in blocks for start in tokens.starts]


def marked_words(text):
    """For each word, whether the JSON at default settings has it in a term or an abbreviation."""
    result = analyze(text.text)
    assert result.text == text.text
    marked = np.zeros(len(text.text), bool)
    for finding in result.findings:
        marked[finding["start"] : finding["end"]] |= finding["kind"] in COUNTED
    return marked[word_starts(text)]


def held_out(abstracts, vocabulary):
    topics = sorted({each.topic for each in abstracts})
    found = {}
    for fold in range(FOLDS):
        unseen = topics[fold::FOLDS]
        model = TermModel(fit_terms([a for a in abstracts if a.topic not in unseen], vocabulary))
        with patch("healthread.vocabulary.terms.builtin_term_model", return_value=model):
            found |= {a.text: marked_words(a.text) for a in abstracts if a.topic in unseen}
    return [found[each.text] for each in abstracts]


def difficult_words(abstracts):
    with offline_textstat():
        import textstat

        return [
            [textstat.is_difficult_word(key) for tokens in each.text.blocks for key in tokens.keys]
            for each in abstracts
        ]


def report(name, abstracts, found):
    truth = np.concatenate([each.marked[word_starts(each.text)] for each in abstracts])
    guess = np.concatenate(found)
    right = np.sum(truth & guess)
    print(
        f"{name}: F1 {2 * right / (truth.sum() + guess.sum()):.3f}, "
        f"precision {right / guess.sum():.3f}, recall {right / truth.sum():.3f}"
    )


def report_density(data):
    by_source = defaultdict(list)
    for row in level_documents(data):
        by_source[row["label"], row["source"]].append(row["text"])
    print(f"Terms in 100 words, for readers of grades {GRADES}")
    for (level, source), texts in by_source.items():
        sample = [tokenize_plain(text) for text in texts[:: len(texts) // DOCUMENTS_A_SOURCE + 1]]
        words = sum(text.word_count for text in sample)
        counts = [
            sum(len(find_terms(b, grade)) for text in sample for b in text.blocks)
            for grade in GRADES
        ]
        print(f"  {level:13}{source:20}", *(f"{100 * count / words:5.1f}" for count in counts))


def main(data):
    abstracts = read_abstracts(data)
    report("Held out", abstracts, held_out(abstracts, read_vocabulary(data)))
    report("textstat's difficult words", abstracts, difficult_words(abstracts))
    report_density(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
