import errno
import json
import os
import tracemalloc
import zipfile

import numpy as np
import pytest

from healthread.storage import atomic
from healthread.storage.archive import MAX_HEADER_BYTES, load_archive, save_archive
from healthread.storage.errors import HealthreadError
from healthread.storage.formats import Format

FORMAT = Format("test-format", 2, "test", (dict,))


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    path = tmp_path / "note.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(HealthreadError, match="disk is full"):
        atomic.write_text(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": "test-format", "version": 3}', "newer healthread"),
        ('{"format": "other", "version": 1}', "not a healthread test file"),
        ('{"format": "test-format"', "damaged"),
    ],
)
def test_newer_foreign_and_damaged_files_are_refused(tmp_path, content, message):
    path = tmp_path / "file.json"
    path.write_text(content)
    with pytest.raises(HealthreadError, match=message):
        FORMAT.load_json(path)


def test_an_archive_keeps_its_header_and_arrays(tmp_path):
    save_archive(tmp_path / "a", FORMAT, {"name": "x"}, {"grid": np.arange(6).reshape(2, 3).T})
    header, arrays = load_archive(tmp_path / "a", FORMAT)
    assert header["name"] == "x"
    assert arrays["grid"].tolist() == [[0, 3], [1, 4], [2, 5]]


def test_an_archive_cannot_hold_objects(tmp_path):
    header = FORMAT.stamp({"arrays": {"x": {"type": "|O", "shape": [1]}}})
    with zipfile.ZipFile(tmp_path / "a", "w") as archive:
        archive.writestr("header.json", json.dumps(header))
        archive.writestr("x.bin", bytes(8))
    with pytest.raises(HealthreadError, match="damaged"):
        load_archive(tmp_path / "a", FORMAT)


def test_an_archive_with_a_huge_header_is_refused(tmp_path):
    path = tmp_path / "huge.zip"
    save_archive(path, FORMAT, {"padding": "a" * MAX_HEADER_BYTES}, {})
    with pytest.raises(HealthreadError, match="damaged"):
        load_archive(path, FORMAT)


def test_a_member_that_understates_its_size_is_not_unpacked(tmp_path):
    path = tmp_path / "lying.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.json", b" " * 20_000_000)
        archive.getinfo("header.json").file_size = 100
    tracemalloc.start()
    with pytest.raises(HealthreadError, match="damaged"):
        load_archive(path, FORMAT)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000
