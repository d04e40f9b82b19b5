import os

import pytest

from mus_site.durable_files import put_in_place


def test_a_file_is_flushed_before_it_has_its_name_and_its_folder_afterwards(tmp_path, monkeypatch):
    draft, target, flushed = tmp_path / "draft", tmp_path / "target", []
    draft.write_text("new")
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append((os.fstat(file).st_ino, target.exists())))
    put_in_place(draft, target, replace=False)
    assert flushed == [(target.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_name_that_was_taken_meanwhile_is_left_alone(tmp_path):
    draft, target = tmp_path / "draft", tmp_path / "target"
    draft.write_text("new")
    target.write_text("old")
    with pytest.raises(FileExistsError):
        put_in_place(draft, target, replace=False)
    assert target.read_text() == "old"
