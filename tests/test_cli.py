import sys
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path
from unittest import mock

import psutil
import pytest

from muppetnb import cli
from muppetnb.launch.course import FIRST_NOTEBOOK, notebooks
from tests.browser.jupyter import wait_until
from tests.reports.light_pack import lighten_pack
from tests.ways_in.command import running

pytestmark = pytest.mark.slow


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_copy_gives_the_whole_course_and_nothing_else(tmp_path, capsys):
    folder = tmp_path / "class 7b" / "Zoë"
    assert cli.main(["copy", str(folder)]) == 0
    assert contents(folder) == {Path(file.name): file.read_bytes() for file in notebooks()}
    assert (folder / FIRST_NOTEBOOK).is_file()
    assert f"{folder}\nCopied: {len(notebooks())}. Already there: 0." in capsys.readouterr().out


def test_copying_again_keeps_a_pupils_work_and_says_so(tmp_path, capsys):
    cli.main(["copy", str(tmp_path)])
    worked_on, lost, linked, *_ = (tmp_path / file.name for file in notebooks())
    worked_on.write_text("my answers")
    lost.unlink()
    linked.unlink()
    linked.symlink_to(tmp_path / "on a memory stick")
    capsys.readouterr()

    assert cli.main(["copy", str(tmp_path)]) == 0
    assert worked_on.read_text() == "my answers"
    assert lost.read_bytes() == notebooks()[1].read_bytes()
    assert not linked.exists()
    said = capsys.readouterr().out
    assert "Copied: 1." in said
    assert f"Kept your own version of:\n  {worked_on.name}\n  {linked.name}\nFor a fresh" in said


def test_a_full_disk_leaves_no_half_notebook(tmp_path, capsys, monkeypatch):
    def fill_up(file, content):
        file.write_text("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert cli.main(["copy", str(tmp_path)]) == 1
    assert "No space left on device" in capsys.readouterr().err
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("command", ["lab", "app", "copy", "teacher", "class 8B", "worksheet bayes --to"])
def test_a_file_is_no_folder(tmp_path, capsys, command):
    (file := tmp_path / "homework.txt").write_text("mine")
    assert cli.main([*command.split(), str(file)]) == 1
    assert "is a file" in capsys.readouterr().err
    assert file.read_text() == "mine"


@pytest.mark.parametrize("words", ["copy", "copy a b", "copy a --port=1", "lab a b", "paly"])
def test_a_mistyped_command_does_nothing(tmp_path, capsys, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        cli.main(words.split())
    assert "usage: muppetnb" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_teachers_pack_keeps_the_teachers_own_files_and_says_so(tmp_path, capsys, monkeypatch):
    lighten_pack(monkeypatch, lessons=[2])
    (results := tmp_path / "class-results.ipynb").write_text("class 7b")
    assert cli.main(["teacher", str(tmp_path)]) == 0
    assert (tmp_path / "tally-sheets.pdf").read_bytes().startswith(b"%PDF")
    assert results.read_text() == "class 7b"
    assert "Kept your own version of:\n  class-results.ipynb\n" in capsys.readouterr().out

    with mock.patch("muppetnb.cli.writing_commands.open_lab") as open_lab:
        assert cli.main(["teacher", str(tmp_path), "--results"]) == 0
    open_lab.assert_called_once_with(tmp_path, "127.0.0.1", [], "class-results.ipynb")


def test_the_teachers_pack_opens_with_one_command(tmp_path, monkeypatch):
    lighten_pack(monkeypatch, lessons=[2])
    monkeypatch.chdir(tmp_path)
    with mock.patch("webbrowser.open") as browse:
        assert cli.main(["teacher"]) == 0
    browse.assert_called_once_with((front := tmp_path / "muppetnb-teacher/index.html").as_uri())
    assert "Lesson 2: Will the jump work?" in front.read_text("utf-8")


def test_the_app_says_how_to_get_voila(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "voila", None)
    assert cli.main(["app", str(tmp_path / "games")]) == 1
    assert f'"{sys.executable}" -m pip install voila' in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def fake_browser(tmp_path):
    """Notes which address it was asked to open."""
    script = tmp_path / "browser"
    script.write_text('#!/bin/sh\necho "$1" > "$0.tmp" && mv "$0.tmp" "$0.opened"\n')
    script.chmod(0o755)
    return script


def addresses_listened_on(port):
    [server] = [child for child in psutil.Process().children() if f"--port={port}" in child.cmdline()]
    return {each.laddr.ip for each in server.net_connections() if each.status == psutil.CONN_LISTEN}


@pytest.mark.parametrize(("words", "page"), [([], f"/lab/tree/{FIRST_NOTEBOOK}"), (["app"], "/")])
def test_a_server_is_private_and_lets_its_own_browser_in(tmp_path, fake_browser, words, page):
    with running(tmp_path, *words, BROWSER=str(fake_browser)) as link:
        address = urllib.parse.urlsplit(link)
        assert address.path == page
        assert addresses_listened_on(address.port) == {"127.0.0.1"}
        for token in ("", "?token=guess"):
            if words:
                with pytest.raises(urllib.error.HTTPError, match="403"):
                    urllib.request.urlopen(link.split("?")[0] + token)
            else:
                assert "/login" in urllib.request.urlopen(link.split("?")[0] + token).url
        with urllib.request.urlopen(link) as response:
            assert "/login" not in response.url
            assert b"jupyter-config-data" in response.read()

        wait_until((note := fake_browser.with_suffix(".opened")).exists, "the browser to be opened")
        opened = note.read_text().strip()
        assert "token" not in opened  # other users can read a command line
        assert f"{page}?{address.query}" in urllib.request.urlopen(opened).read().decode()


def test_the_app_listens_where_it_is_told_and_hands_out_no_files(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/class.png").write_bytes(b"a photo")
    with running(tmp_path, "app", "games", "--no-browser", "--ip=127.0.0.2") as link:
        assert addresses_listened_on(urllib.parse.urlsplit(link).port) == {"127.0.0.2"}
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(link.split("?")[0] + "voila/files/class.png")
