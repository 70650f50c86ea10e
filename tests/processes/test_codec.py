import json
import sys
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

from healthread.analysis.options import Options, Readers
from healthread.documents.document import Document, FileType
from healthread.languages import DEFAULT_LANGUAGE
from healthread.processes import codec
from healthread.processes.codec import decode, encode
from healthread.storage.errors import HealthreadError
from healthread.text.blocks import Block, BlockKind, Cell, Span
from healthread.vocabulary.word_list import ListedTerm, WordList

BLOCK = Block("Take 5 µg 💊", BlockKind.CELL, bold=(Span(0, 4),), cell=Cell(0, 1, 2))


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 2**70, 0.1, float("inf"), "caf\udce9", b"\0\xff"],
        {("a", 1): frozenset({1}), "tuple": [(), {2}]},
        Path("a b/c.txt"),
        Document((BLOCK,), FileType.PDF),
    ],
)
def test_a_value_comes_back_with_its_types(value):
    assert repr(decode(encode(value))) == repr(value)


def test_an_array_keeps_its_type_shape_and_order():
    array = np.arange(6, dtype=np.float32).reshape(2, 3).T
    back, number = decode(encode((array, np.int64(3))))
    assert (back.dtype, back.tolist(), number) == (array.dtype, array.tolist(), 3)


def test_a_child_gets_functions_and_the_clinics_options():
    options = Options(Readers(8, "smog"), word_list=WordList([ListedTerm("stent")]))
    work, back = decode(encode((partial(round, 1.26, ndigits=1), options)), from_parent=True)
    assert work() == 1.3
    assert back.fingerprint() == options.fingerprint() != Options(options.readers).fingerprint()


@pytest.mark.parametrize(
    "tagged",
    [
        {"function": ["os:getpid"]},
        {"collections:Counter": []},
        {"healthread.processes.codec:Path": []},
        {"healthread.processes.child:ChildProcess": []},
        {"healthread.processes.codec:encode": []},
        {"healthread.text.blocks:Span": [1]},
        {"array": ["|O", [1], {"bytes": ["AAAAAAAAAAA="]}]},
        {},
    ],
)
def test_the_parent_builds_nothing_but_data(tagged):
    with pytest.raises(ValueError):
        decode(json.dumps([tagged]).encode())


@pytest.mark.parametrize("value", [lambda: None, DEFAULT_LANGUAGE])
def test_what_cannot_be_passed_is_refused_by_name(value):
    with pytest.raises(TypeError, match="cannot be passed to another process"):
        encode(value)


def test_a_value_can_be_sent_while_another_thread_is_importing_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", ModuleType("numpy"))
    codec._packer.cache_clear()
    assert codec.decode(codec.encode(Path("a.html"))) == Path("a.html")
    assert codec.decode(codec.encode(HealthreadError("No."))).args == ("No.",)
