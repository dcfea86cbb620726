"""What differs on Windows. There these tests hold real files open. Elsewhere its refusals are imitated."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

import muppetnb as mnb
from muppetnb.errors import SaveError
from muppetnb.storage import Entry, Store, files
from muppetnb.storage.place import Folder


@contextmanager
def held_open(file):
    """Yields a function that lets go early."""
    if sys.platform == "win32":
        with file.open("rb") as stream:
            yield stream.close
        return
    held = {file}

    def refusing(change):
        def changed(*paths, **options):
            if held.intersection(map(Path, paths)):
                error = PermissionError(errno.EACCES, "It is being used by another process", str(file))
                error.winerror = 32
                raise error
            return change(*paths, **options)

        return changed

    changes = {name: refusing(getattr(os, name)) for name in ("rename", "replace", "unlink")}
    with mock.patch.multiple(os, **changes):
        yield held.clear


@pytest.fixture(autouse=True)
def sleep():
    with mock.patch.object(files, "time") as time:
        yield time.sleep


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def tree(tmp_path):
    for name in ("one/a", "one/deep/b", "one/z", "two"):
        files.write_atomically(_made_room_for(tmp_path / name), name)
    return tmp_path


def _made_room_for(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


@pytest.mark.parametrize("name", ["one/a", "one/deep/b", "one/z", "two"])
def test_nothing_is_deleted_while_any_file_is_open(tree, name):
    before, paths = contents(tree), [tree / "one", tree / "two", tree / "never there"]
    with held_open(tree / name), pytest.raises(SaveError, match="open in another program") as refusal:
        files.delete(*paths)
    assert str(tree / name) in str(refusal.value)
    assert contents(tree) == before
    files.delete(*paths)
    assert list(tree.iterdir()) == []


def test_a_file_that_is_open_for_a_moment_is_waited_for(tree, sleep):
    for change in (lambda file: files.write_atomically(file, "new"), files.delete):
        with held_open(tree / "two") as let_go:
            sleep.side_effect = lambda _, let_go=let_go: let_go()
            change(tree / "two")
    assert sleep.call_count == 2
    assert list(tree.iterdir()) == [tree / "one"]


def test_saving_over_an_open_file_says_to_close_it(tree):
    before = contents(tree)
    with held_open(tree / "two"), pytest.raises(SaveError, match="Close it"):
        files.write_atomically(tree / "two", "new")
    assert contents(tree) == before


def test_a_read_only_file_is_deleted(tree):
    (tree / "one/a").chmod(0o444)
    files.delete(tree / "one")
    assert list(tree.iterdir()) == [tree / "two"]


def test_a_journal_is_rewritten_whole_or_not_at_all(tmp_path):
    for journal in [Store(Folder(tmp_path)).journal("notes", Entry, "one") for _ in range(3)]:
        journal.add(Entry())
    assert len(before := contents(tmp_path)) >= 3
    for file in list(tmp_path.rglob("*.jsonl")):
        with held_open(file), pytest.raises(SaveError, match="open in another program"):
            journal.erase()
        assert contents(tmp_path) == before


@pytest.mark.parametrize("deleted", ["Ann", "the class"])
def test_a_pupil_or_a_class_is_deleted_whole_or_not_at_all(tmp_path, monkeypatch, deleted):
    monkeypatch.setenv("MUPPETNB_HOME", str(tmp_path / "home"))
    (folder := tmp_path / "work").mkdir()
    book = mnb.markbook("8B", folder=folder)
    book.add("Group,Successes,Tries\nAnn,3,10", lesson=2)
    (live := book.school_class).found()
    (ann,) = live.join("tablet", "Ann")
    live.store_of(ann.id).journal("notes", Entry, "one").add(Entry())
    delete = partial(book.delete_pupil, "Ann") if deleted == "Ann" else book.delete

    before = contents(folder)
    for file in list(folder.rglob("*.jsonl")):
        with held_open(file), pytest.raises(SaveError, match="Nothing was changed"):
            delete(for_good=True)
        assert contents(folder) == before
    delete(for_good=True)
    assert not any(b"Ann" in content or ann.id in str(file) for file, content in contents(folder).items())


@pytest.mark.slow
def test_printing_to_a_pipe_that_lacks_the_signs():
    script = "import muppetnb as m; print(m.Die([1, 2, 2])); print('é −1 ≤ ♥ Ł')"
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=b"",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.decode("cp1252").splitlines() == [
        "<Die: 1: 1/3 ~ 33.3%; 2: 2/3 ~ 66.7%>",
        r"é -1 <= H \u0141",
    ]
