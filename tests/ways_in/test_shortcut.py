"""The desktop's icon. tests/windows/under_wine.py has Windows's."""

import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from PIL import Image

from muppetnb.launch.shortcut import ARGUMENTS, put_on_desktop
from tests.browser.jupyter import wait_until
from tests.ways_in.environments import run

pytestmark = pytest.mark.slow


@pytest.fixture
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "Mr O'Neill").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    for name in ("DATA_HOME", "CONFIG_HOME", "STATE_HOME", "DESKTOP_DIR"):
        monkeypatch.delenv(f"XDG_{name}", raising=False)
    return folder


def recorder(program):
    """Makes a program, and returns a function that waits for the arguments that it is started with."""
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$0.part" && mv "$0.part" "$0.heard"\n')
    program.chmod(0o755)
    heard = Path(f"{program}.heard")
    return lambda: wait_until(heard.exists, "the program", 20) and tuple(heard.read_text().splitlines())


@pytest.fixture
def started_with(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(home / 'Zoë\'s "own" $HOME \\ `python`'))
    return recorder(Path(sys.executable))


def test_on_linux_it_is_on_the_desktop_and_in_the_menu_and_starts_this_python(home, started_with):
    gio = shutil.which("gio") or pytest.skip("gio was not found. Install it: apt install libglib2.0-bin")
    (home / "Escritorio").mkdir()
    (home / ".config").mkdir()
    (home / ".config/user-dirs.dirs").write_text('XDG_DESKTOP_DIR="$HOME/Escritorio"\n')
    assert put_on_desktop("linux") == put_on_desktop("linux") == home / "Escritorio/muppetnb.desktop"
    entry = (home / "Escritorio/muppetnb.desktop").read_text()
    assert entry == (home / ".local/share/applications/muppetnb.desktop").read_text()
    assert Image.open(entry.partition("Icon=")[2].splitlines()[0]).format == "PNG"
    run(gio, "launch", home / "Escritorio/muppetnb.desktop")
    assert started_with() == ARGUMENTS


def test_with_no_desktop_it_is_only_in_the_menu(home):
    said = run(sys.executable, "-m", "muppetnb", "shortcut")
    assert str(home / ".local/share/applications/muppetnb.desktop") in said
    assert not (home / "Desktop").exists()


def test_on_a_mac_it_is_an_app_that_starts_this_python(home, started_with):
    app = put_on_desktop("darwin")
    assert app == home / "Desktop/muppetnb.app"
    about = plistlib.loads((app / "Contents/Info.plist").read_bytes())
    assert Image.open(app / "Contents/Resources" / about["CFBundleIconFile"]).format == "ICNS"
    run(app / "Contents/MacOS" / about["CFBundleExecutable"])
    assert started_with() == ARGUMENTS


def test_a_start_that_fails_says_why_in_the_browser(home, tmp_path, monkeypatch):
    opened = recorder(tmp_path / "browser")
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser"))
    done = subprocess.run([sys.executable, *ARGUMENTS, "--certificate=<none>.pem"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"")
    logs = platformdirs.user_log_path("muppetnb")
    assert opened() == ((logs / "stopped.html").as_uri(),)
    assert "&lt;none&gt;.pem or its key can" in (logs / "stopped.html").read_text()
    assert "<none>.pem" in (logs / "muppetnb.log").read_text()
    assert (logs / "muppetnb.log").stat().st_mode & 0o077 == 0
