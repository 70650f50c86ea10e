import json

import pytest

from healthread.cli.main import main
from healthread.languages.tokenizing import tokenize_plain
from healthread.training.keyword_examples import Example, f1_at_ten, read_examples
from healthread.vocabulary.keywords.rankers import TfIdf
from healthread.vocabulary.keywords.ranking import rank_keywords
from tests.training.tagged import tagged_table, tagged_texts


@pytest.mark.parametrize("method", ["kea", "c45"])
def test_a_trained_model_picks_keywords_as_its_documents_did(method, tmp_path, capsys):
    table, model = tagged_table(tmp_path / "tagged.csv"), tmp_path / "ours.hrkeys"
    assert main(["train-keywords", str(table), "-o", str(model), "--method", method, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["documents"] == 20
    assert result["f1"] > result["built_in_f1"]
    text, wanted = list(tagged_texts(21))[-1]
    assert {k.phrase for k in rank_keywords(tokenize_plain(text), str(model))[:2]} == set(wanted)


def test_too_few_documents_are_refused(tmp_path, capsys):
    table, model = tagged_table(tmp_path / "tagged.csv", 4), tmp_path / "ours.hrkeys"
    assert main(["train-keywords", str(table), "-o", str(model)]) == 1
    assert "at least 10" in capsys.readouterr().err
    assert not model.exists()


def test_a_folder_has_a_key_file_beside_each_document(tmp_path):
    (tmp_path / "a.txt").write_text("Kidney stones hurt.")
    (tmp_path / "a.key").write_bytes("Kidney stones\r\npain\r\n".encode("utf-16"))
    (tmp_path / "b.txt").write_text("No keywords.")
    [example], [problem] = read_examples([tmp_path])
    assert example.wanted == {"kidnei stone", "pain"}
    assert "b.key" in problem


def test_keywords_may_be_a_list_or_parted_by_commas(tmp_path):
    rows = [{"text": "x", "keyphrases": ["ear, nose", "flu"]}, {"text": "y", "keyphrases": "a, b"}]
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, [*rows, {"text": "z"}])))
    examples, [problem] = read_examples([path])
    assert [each.wanted for each in examples] == [{"ear nose", "flu"}, {"a", "b"}]
    assert "row 3 has no keywords" in problem


def test_a_table_without_the_columns_says_which_it_needs(tmp_path):
    (tmp_path / "t.csv").write_text("text,label\nSome text,novice\n")
    assert "“keywords”" in read_examples([tmp_path / "t.csv"])[1][0]


def test_f1_counts_a_keyphrase_that_the_text_lacks_as_missed():
    example = Example("The liver and the kidneys.", ["kidney", "heart", "lung"])
    assert f1_at_ten(TfIdf(), [example]) == pytest.approx(2 * 1 / (2 + 3))
