"""python -m tests.benchmarks.methods DATA [r8] [ohsumed] [levels]

The six learners with their default settings. The costs need Linux or macOS.
"""

import json
import sys
from pathlib import Path

from healthread.training.pipeline_options import LEARNERS, LabelKind, choose_options
from healthread.training.rebuild.build_level import LevelCorpus, mean_of_means, source_accuracies
from tests.benchmarks.cost import cost_of


def run(*arguments):
    """The command's JSON, and what it cost."""
    cost = cost_of("-m", "healthread", *arguments, "--json")
    return json.loads(cost.output), f"{cost.processor_seconds:.0f} s of CPU"


def split(data, name):
    folder = data / "categories"
    return folder / f"{name}-train.jsonl", "--test", folder / f"{name}-test.jsonl"


def r8(data):
    for learner in LEARNERS:
        result, cost = run("evaluate", *split(data, "r8"), "--learner", learner)
        print(f"R8 {learner}: accuracy {result['accuracy']:.3f}; {cost}", flush=True)


def ohsumed(data):
    result, _ = run("evaluate", *split(data, "ohsumed"), "--try-all")
    for each in result["ranking"]:
        print("Ohsumed {learner}: micro-F1 {micro_f1:.3f}, macro-F1 {macro_f1:.3f}".format(**each))


def levels(data):
    corpus = LevelCorpus.read(data)
    for learner in LEARNERS:
        found = source_accuracies(corpus, choose_options(LabelKind.LEVELS, {"learner": learner}))
        print(f"Levels {learner}: {mean_of_means(found):.3f} by source", flush=True)


if __name__ == "__main__":
    for part in (r8, ohsumed, levels):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(Path(sys.argv[1]))
