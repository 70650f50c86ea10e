import json
from dataclasses import replace

import pytest

from healthread.cli.main import main
from healthread.models.classifier import load_model
from healthread.training.corpus.corpus_file import CORPUS_STORE, starter_folder
from healthread.training.pipeline_options import OPTIONS
from tests.training.made_up import topic_corpus, topic_items, write_folders, write_table


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "corpus.csv", topic_items(sources=2))


def test_every_form_of_corpus_gives_the_same_result(run, tmp_path, table):
    items = topic_items(sources=2)
    folders = write_folders(tmp_path / "folders", items)
    (tmp_path / "tables").mkdir()
    for number in range(2):
        write_table(tmp_path / "tables" / f"{number}.csv", items[number::2])
    CORPUS_STORE.save(tmp_path / "saved.hrcorpus", topic_corpus(sources=2))
    for corpus in (table, folders, tmp_path / "tables", tmp_path / "saved.hrcorpus"):
        status, out, _ = run("evaluate", corpus, "--json")
        result = json.loads(out)
        assert (status, result["scheme"], result["labels"]) == (
            0,
            "source",
            ["diet", "heart", "skin"],
        )
        assert result["confusion"] == [[12, 0, 0], [0, 12, 0], [0, 0, 12]]
        assert (result["accuracy"], result["macro_f1"], result["micro_f1"]) == (1, 1, 1)


def test_a_model_of_own_levels_answers_in_score(run, tmp_path, table):
    model, text = tmp_path / "m.hrmodel", tmp_path / "text.txt"
    status, out, _ = run("train", table, "-o", model, "--levels", "skin,heart,diet")
    assert status == 0
    assert "no file names" in out
    text.write_text("The valve and the artery keep the pulse in rhythm.")
    level = json.loads(run("score", text, "--model", model, "--json")[1])["level"]
    assert (level["label"], list(level["probabilities"])) == ("heart", ["skin", "heart", "diet"])


def test_no_model_changes_difficulty_the_glossary_or_safety_findings(run, tmp_path, table):
    model, text = tmp_path / "m.hrmodel", tmp_path / "text.txt"
    run("train", table, "-o", model, "--levels", "skin,heart,diet")
    text.write_text("Take .5 mg for hypertension. Watch the incision for erythema.")
    usual, own = (json.loads(run("score", text, "--json", *x)[1]) for x in ([], ["--model", model]))
    assert {"dose", "technical-term"} <= {finding["kind"] for finding in usual["findings"]}
    assert own["difficulty"] == usual["difficulty"]
    assert [finding for finding in usual["findings"] if finding not in own["findings"]] == []


def test_extend_needs_only_one_label(run, tmp_path):
    model = tmp_path / "m.hrmodel"
    assert run("train", starter_folder() / "novice", "-o", model, "--extend")[0] == 0
    assert load_model(model).card.corpus == "The built-in model, plus 21 documents from 3 sources"


def test_the_starter_corpus_trains_a_model_to_trust(run):
    status, out, err = run("evaluate", starter_folder())
    assert (status, err) == (0, "")
    assert out.startswith("You can trust this model")


def test_options_reach_the_model_and_every_one_has_a_flag(run, tmp_path, table):
    flags = "--learner knn --neighbours 3 --weighting entropy --no-stop-words --phrases".split()
    result = json.loads(run("train", table, "-o", tmp_path / "m", "--json", *flags)[1])
    wanted = {"learner": "knn", "neighbours": 3, "weighting": "entropy", "stop_words": False}
    assert wanted.items() <= result["options"].items()
    assert "a vector for each" in result["contents"]
    usage = run("train", "--help")[1]
    assert [option.flag for option in OPTIONS.values() if option.flag not in usage] == []


def test_a_test_set_may_have_a_label_that_was_never_learned(run, tmp_path, table):
    items = topic_items(each=2, seed=1)
    test = write_table(tmp_path / "test.csv", [*items, replace(items[0], labels=("bones",))])
    result = json.loads(run("evaluate", table, "--test", test, "--json")[1])
    assert (result["tested"], result["accuracy"]) == (7, pytest.approx(6 / 7))


def test_a_bad_input_is_reported_and_the_rest_is_used(run, tmp_path, table):
    status, _, err = run("train", table, tmp_path / "gone.csv", "-o", tmp_path / "m")
    assert (status, load_model(tmp_path / "m").labels) == (1, ("diet", "heart", "skin"))
    assert "gone.csv was not found" in err


def test_an_unclear_column_names_the_flag_that_settles_it(run, tmp_path):
    table = write_table(tmp_path / "t.csv", topic_items(), ("text", "ward", "by"))
    status, _, err = run("evaluate", table)
    assert (status, "--label-column" in err) == (1, True)
    assert run("evaluate", table, "--label-column", "ward")[0] == 0


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--learner nb --select lsi", "needs counts"),
        ("--features 0", "whole number"),
        ("--levels heart,diet", "leaves out “skin”"),
        ("--extend --learner svm", "keeps the built-in model's settings"),
        ("--try-all --learner svm", "every learner"),
    ],
)
def test_wrong_usage_gives_the_reason_and_no_model(run, tmp_path, table, flags, reason):
    status, _, err = run("train", table, "-o", tmp_path / "m", *flags.split())
    assert (status, (tmp_path / "m").exists()) == (2, False)
    assert reason in err


def test_the_corpus_is_never_overwritten(run, tmp_path, table):
    folders = write_folders(tmp_path / "folders", topic_items())
    for corpus, output in ((table, table), (folders, folders / "diet" / "diet-0.txt")):
        before = output.read_bytes()
        assert (run("train", corpus, "-o", output)[0], output.read_bytes()) == (2, before)


def test_a_folder_with_another_name_is_told_to_name_its_level(run):
    flat = min((starter_folder() / "novice").iterdir())
    status, _, err = run("evaluate", flat, "--extend")
    assert (status, "--label novice" in err) == (1, True)
    status, out, _ = run("evaluate", flat, "--extend", "--label", "novice")
    assert (status, "Only one label was tested" in out) == (0, True)
    assert "Always guessing" not in out
