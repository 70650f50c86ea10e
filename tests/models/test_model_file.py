import io
import json
import pickle
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

from healthread.languages.tokenizing import tokenize_plain
from healthread.models.classifier import (
    MODEL_FORMAT,
    builtin_model,
    builtin_path,
    load_model,
    read_card,
    save_model,
)
from healthread.models.inspection import describe_contents, phrases, telling_words, thesaurus
from healthread.storage.archive import load_archive, save_archive
from healthread.storage.errors import HealthreadError
from healthread.training.pipeline_options import LEARNERS
from healthread.vocabulary.level import vocabulary_level
from tests.training.methods.made_up import from_texts

SAMPLES = Path(__file__).parent / "samples"
TEXT = "Wheezes, a cough, airways, breathing, pleura: an inhaler, a peak flow chart and a cast."
FUZZ_ROUNDS = 100
WILD_VALUES = (None, True, -1, 0, 1e15, 10**400, float("nan"), "", "\ud800", [], [[]], {}, {"": 1})

each_learner = pytest.mark.parametrize("learner", LEARNERS)


def sample(learner):
    return SAMPLES / f"{learner}-1.hrmodel"


@pytest.mark.parametrize(
    ("learner", "probability"),
    [
        ("nb", 0.937),
        ("centroid", 0.869),
        ("knn", 0.925),
        ("svm", 0.94),
        ("c45", 0.967),
        ("mlp", 0.853),
    ],
)
def test_files_of_version_1_give_the_answers_that_they_always_gave(learner, probability):
    found = load_model(sample(learner)).predict(tokenize_plain(TEXT))
    assert found.probabilities["lungs"] == pytest.approx(probability, abs=0.001)
    assert read_card(sample(learner)).learner == learner


def test_the_fingerprint_follows_the_answers_and_not_the_name():
    model = load_model(sample("nb"))
    assert model.with_card(name="Other").fingerprint == model.fingerprint
    assert model.fingerprint != builtin_model().fingerprint


@each_learner
def test_a_file_holds_no_source_name_and_no_word_of_under_three_documents(learner, tmp_path):
    texts = [
        f"{topic} Okafor " * (n < 2) * 9 + topic for n, topic in enumerate(["cough", "cast"] * 6)
    ]
    documents = from_texts(texts, "ab" * 6, ["ward-seven", "ward-nine", "ward-ten"] * 4)
    save_model(documents.fit(learner=learner, phrases=True, thesaurus=True), tmp_path / "model")
    with zipfile.ZipFile(tmp_path / "model") as archive:
        content = b"".join(map(archive.read, archive.namelist())).lower()
    assert b"cough" in content
    assert b"okafor" not in content
    assert b"ward-" not in content


@each_learner
def test_only_nearest_neighbours_holds_a_vector_for_each_document(learner):
    description = describe_contents(load_model(sample(learner)))
    assert ("a vector for each of the 24 documents" in description) == (learner == "knn")


def zipped(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def header(**content):
    return zipped("header.json", json.dumps({"format": MODEL_FORMAT.name, **content}))


BAD_FILES = {
    "empty": (b"", "is damaged"),
    "cut short": (builtin_path().read_bytes()[:-100], "is damaged"),
    "a pickle": (pickle.dumps({"labels": []}), "not a healthread model"),
    "a Word file": (zipped("word/document.xml", "<w/>"), "not a healthread model"),
    "other data": (
        (Path(__file__).parents[1] / "training/samples/record-1.seen").read_bytes(),
        "not a healthread model",
    ),
    "hollow": (header(version=1, arrays={}), "is damaged"),
    "deeply nested": (zipped("header.json", "[" * 100_000), "is damaged"),
    "newer": (header(version=MODEL_FORMAT.version + 1), "newer healthread. Update"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
@pytest.mark.parametrize("read", [load_model, read_card])
def test_a_bad_file_is_refused_by_name(kind, read, tmp_path):
    content, message = BAD_FILES[kind]
    (tmp_path / "ward.hrmodel").write_bytes(content)
    with pytest.raises(HealthreadError, match=f"ward.hrmodel.*{message}"):
        read(tmp_path / "ward.hrmodel")


def test_a_tree_with_a_loop_is_refused(tmp_path):
    content, arrays = load_archive(sample("c45"), MODEL_FORMAT)
    arrays["tree0-left"] = np.zeros_like(arrays["tree0-left"])
    save_archive(tmp_path / "model", MODEL_FORMAT, content, arrays)
    with pytest.raises(HealthreadError, match="is damaged"):
        load_model(tmp_path / "model")


def is_refused_or_works(path):
    """True if refused. A model that loads must do all that the program asks of one."""
    try:
        model = load_model(path)
    except HealthreadError:
        return True
    text = tokenize_plain(TEXT)
    found = model.predict(text)
    assert all(0 <= each <= 1 for each in (*found.probabilities.values(), found.position or 0))
    shown = vocabulary_level(text, model), telling_words(model), thesaurus(model), phrases(model)
    json.dumps([shown, describe_contents(model), model.fingerprint], allow_nan=False)
    return False


def test_changed_bytes_never_crash_the_loader(tmp_path):
    rng, original, refused = random.Random(0), sample("knn").read_bytes(), 0
    for _ in range(200):
        content = bytearray(original)
        content[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
        (tmp_path / "model").write_bytes(content)
        refused += is_refused_or_works(tmp_path / "model")
    assert refused > 100


def wild_array(array, rng):
    spoiled = array.copy()
    extremes = (0, 1, 127) if array.dtype.kind != "f" else (0, -1, 1e14, 1e-40, np.inf, np.nan)
    spoiled.flat[rng.choice([slice(None), rng.randrange(array.size)])] = rng.choice(extremes)
    reshaped = array[1:], array[:0], array[..., :0], array.T, array[None], array[::-1]
    return rng.choice([spoiled] * 6 + [*reshaped, array.astype(bool), array.astype(np.float16)])


@each_learner
def test_wild_values_in_a_well_formed_file_never_crash_the_program(learner, tmp_path):
    rng, refused = random.Random(0), 0
    for _ in range(FUZZ_ROUNDS):
        content, arrays = load_archive(sample(learner), MODEL_FORMAT)
        if rng.random() < 0.5:
            name = rng.choice(list(arrays))
            arrays[name] = wild_array(arrays[name], rng)
        else:
            part = rng.choice([content, *(x for x in content.values() if isinstance(x, dict))])
            part[rng.choice(list(part))] = rng.choice(WILD_VALUES)
        save_archive(tmp_path / "model", MODEL_FORMAT, content, arrays)
        refused += is_refused_or_works(tmp_path / "model")
    assert 0 < refused < FUZZ_ROUNDS
