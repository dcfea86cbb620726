import errno
import os
import shutil

import pytest

from muppetnb.storage import Entry, Store
from muppetnb.storage.place import Folder, notebook_name

CAN_RENAME_WORKING_FOLDER = os.name != "nt"


class Note(Entry, frozen=True):
    text: str


def texts(journal):
    return [entry.text for entry in journal.entries]


def open_in(folder, **options):
    return Store(Folder(folder), **options).journal("notes", Note, "one")


def test_two_kernels_add_to_one_journal_and_lose_nothing(tmp_path):
    first, second = open_in(tmp_path), open_in(tmp_path)
    first.add(Note("a"), Note("b"))
    assert second.refresh()
    second.add(Note("c"))
    first.refresh()
    first.add(Note("d"))
    assert texts(open_in(tmp_path)) == ["a", "b", "c", "d"]


def test_two_copies_of_a_folder_merge_when_one_is_copied_over_the_other(tmp_path):
    (home := tmp_path / "home").mkdir()
    open_in(home).add(Note("shared"))
    shutil.copytree(home, school := tmp_path / "school")
    open_in(home).add(Note("at home"))
    open_in(school).add(Note("at school"))
    shutil.copytree(home, school, dirs_exist_ok=True)
    assert sorted(texts(open_in(school))) == ["at home", "at school", "shared"]


def test_a_new_entry_comes_last_even_after_one_from_a_fast_clock(tmp_path):
    journal = open_in(tmp_path)
    journal.merge([Note("from the future", at=10**13)])
    journal.add(Note("now"))
    assert texts(open_in(tmp_path)) == ["from the future", "now"]


def test_half_a_line_is_passed_over_and_a_damaged_one_is_told_of(tmp_path):
    open_in(tmp_path).add(Note("whole"))
    [file] = tmp_path.rglob("*.jsonl")
    file.write_bytes(file.read_bytes() + b'{"is":"no')
    assert (texts(journal := open_in(tmp_path)), journal.remark) == (["whole"], "")
    file.write_bytes(file.read_bytes() + b"\xff\n")
    assert texts(journal := open_in(tmp_path)) == ["whole"]
    assert "damaged" in journal.remark


def test_what_a_full_disk_refused_is_written_with_the_next_entry(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    journal = open_in(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.open", full)
        journal.add(Note("first"))
    assert "No space left" in journal.trouble
    journal.add(Note("second"))
    assert (texts(open_in(tmp_path)), journal.trouble) == (["first", "second"], "")


@pytest.mark.parametrize("working_in", ["elsewhere", *["before", "before/data"] * CAN_RENAME_WORKING_FOLDER])
def test_the_store_follows_a_folder_that_is_renamed_while_the_kernel_runs(tmp_path, monkeypatch, working_in):
    (before := tmp_path / "before").mkdir()
    (tmp_path / working_in).mkdir(exist_ok=True)
    monkeypatch.chdir(tmp_path / working_in)
    journal = open_in(before)
    journal.add(Note("a"))
    os.rename(before, after := tmp_path / "after")
    journal.add(Note("b"))
    assert texts(open_in(after)) == ["a", "b"]
    assert not before.exists()


def test_each_person_has_only_their_own_work(tmp_path):
    open_in(tmp_path, person="ann").add(Note("hers"))
    assert Store(Folder(tmp_path), "bo").journals("notes", Note) == []
    with pytest.raises(ValueError, match="can't name a folder"):
        Store(Folder(tmp_path), "../ann")


def test_each_notebook_remembers_what_it_last_had_open(tmp_path):
    Store(Folder(tmp_path), notebook="a.ipynb").note_open("notes", "one")
    Store(Folder(tmp_path), notebook="b.ipynb").note_open("notes", "two")
    assert Store(Folder(tmp_path), notebook="a.ipynb").last_open("notes") == "one"
    assert Store(Folder(tmp_path), notebook="c.ipynb").last_open("notes") is None


def test_the_label_that_vs_code_adds_is_no_part_of_a_notebooks_name(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "lesson-2-0b9e5c0e-3f0a-4f6e-9d55-1c2b3a4d5e6f.ipynb")
    assert notebook_name() == "lesson-2.ipynb"
