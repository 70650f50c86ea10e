import errno
import os

import pytest

from healthread.storage.formats import Format
from healthread.storage.json_store import JsonStore
from healthread.storage.stored_value import StoredValue

STORE = JsonStore(
    Format("test-list", 1, "list"), lambda c: list(c["items"]), lambda v: {"items": v}, list
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "list.json"


def window(path):
    told = []
    return StoredValue(STORE, path, told.append, "you quit"), told


def add(stored, item):
    stored.change(lambda items: [*items, item])


def test_two_windows_keep_each_others_additions_and_removals(path):
    (one, _), (other, _) = window(path), window(path)
    add(one, "a")
    add(other, "b")
    assert STORE.read(path) == other.value == ["a", "b"]
    other.change(lambda _: [])
    add(one, "c")
    assert STORE.read(path) == ["c"]


def test_a_failed_save_is_told_once_and_saved_later_beside_another_windows(path, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space")

    (one, told), (other, _) = window(path), window(path)
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", refuse)
        add(one, "a")
        add(one, "b")
    assert one.value == ["a", "b"] and one.save_error
    (message,) = told
    assert "only until you quit" in message and "disk is full" in message
    add(other, "x")
    add(one, "c")
    assert STORE.read(path) == ["x", "a", "b", "c"] and not one.save_error


@pytest.mark.parametrize("content", ["{", '{"format": "test-list", "version": 2}'])
def test_a_file_that_turns_unreadable_is_kept_aside_and_the_value_is_not_lost(path, content):
    stored, told = window(path)
    add(stored, "a")
    path.write_text(content)
    add(stored, "b")
    (kept,) = path.parent.glob("*.damaged")
    assert kept.read_text() == content and str(kept) in told[0]
    assert STORE.read(path) == ["a", "b"]
