"""An icon on the desktop that opens the teacher's classes, with no terminal."""

import ctypes
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import uuid
from pathlib import Path
from typing import Any

import platformdirs
from PIL import Image, ImageDraw

from muppetnb.errors import Refusal
from muppetnb.storage.files import write_atomically

NAME = "muppetnb"
PURPOSE = "Open your classes"
ARGUMENTS = ("-P", "-m", "muppetnb.cli.from_icon")  # -P: no file in the working folder is taken for a module


def put_on_desktop(system: str = sys.platform) -> Path:
    """Make the icon, or renew it. It runs this very Python."""
    make = {"win32": _windows_link, "darwin": _mac_app}.get(system, _linux_entry)
    try:
        return make(Path(sys.executable), platformdirs.user_desktop_path())
    except OSError as error:
        raise Refusal(f"The icon can't be made: {error}.") from None


def _linux_entry(python: Path, desktop: Path) -> Path:
    """It goes in the menu of applications too, since some desktops show no icons."""
    picture = _draw_die(platformdirs.user_data_path(NAME) / "icon.png")
    keys = {
        "Type": "Application",
        "Name": NAME,
        "Comment": PURPOSE,
        "Exec": " ".join([_quoted_for_exec(str(python)), *ARGUMENTS]),
        "Icon": str(picture),
        "Categories": "Education;Math;",
        "Terminal": "false",
    }
    lines = [f"{key}={value}".replace("\\", "\\\\") for key, value in keys.items()]
    places = [platformdirs.user_data_path("applications"), *[desktop] * desktop.is_dir()]
    for file in (place / f"{NAME}.desktop" for place in places):
        _write_program(file, "\n".join(["[Desktop Entry]", *lines, ""]))
    if gio := shutil.which("gio"):  # or GNOME wants "Allow Launching" first
        subprocess.run([gio, "set", file, "metadata::trusted", "true"], capture_output=True, check=False)
    return file


def _quoted_for_exec(word: str) -> str:
    """By the rules of the Desktop Entry Specification, which are not the shell's."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


def _mac_app(python: Path, desktop: Path) -> Path:
    contents = desktop / f"{NAME}.app" / "Contents"
    # The app itself ends at once, because macOS doesn't start a running one again.
    command = shlex.join([str(python), *ARGUMENTS])
    _write_program(contents / "MacOS" / NAME, f"#!/bin/sh\nnohup {command} >/dev/null 2>&1 &\n")
    about = {
        "CFBundleExecutable": NAME,
        "CFBundleIconFile": _draw_die(contents / "Resources/icon.icns").name,
        "CFBundleIdentifier": f"local.{NAME}",
        "CFBundleName": NAME,
        "CFBundlePackageType": "APPL",
        "LSArchitecturePriority": ["arm64", "x86_64"],  # or a script is run under Rosetta
        "LSUIElement": True,
    }
    write_atomically(contents / "Info.plist", plistlib.dumps(about))
    return contents.parent


def _windows_link(python: Path, desktop: Path) -> Path:
    """Through the shell's own IShellLinkW, since schools often block PowerShell."""
    file, without_console = desktop / f"{NAME}.lnk", python.with_name("pythonw.exe")
    picture = _draw_die(platformdirs.user_data_path(NAME, appauthor=False) / "icon.ico")
    desktop.mkdir(parents=True, exist_ok=True)
    windows: Any = ctypes  # these names exist only there
    link, saver = ctypes.c_void_p(), ctypes.c_void_p()

    def call(interface: ctypes.c_void_p, slot: int, *arguments: object) -> None:
        methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
        kinds = [ctypes.c_int if isinstance(each, int) else ctypes.c_void_p for each in arguments]
        windows.WINFUNCTYPE(windows.HRESULT, ctypes.c_void_p, *kinds)(methods[slot])(interface, *arguments)

    def guid(first_part: str) -> bytes:
        return uuid.UUID(f"{first_part}-0000-0000-c000-000000000046").bytes_le

    shell_link, i_shell_link, i_persist_file = map(guid, ["00021401", "000214f9", "0000010b"])
    windows.oledll.ole32.CoInitialize(None)
    windows.oledll.ole32.CoCreateInstance(shell_link, None, 1, i_shell_link, ctypes.byref(link))
    call(link, 20, str(without_console if without_console.exists() else python))  # SetPath
    call(link, 11, " ".join(ARGUMENTS))  # SetArguments
    call(link, 9, str(Path.home()))  # SetWorkingDirectory
    call(link, 7, PURPOSE)  # SetDescription
    call(link, 17, str(picture), 0)  # SetIconLocation
    call(link, 0, i_persist_file, ctypes.byref(saver))  # QueryInterface
    call(saver, 6, str(file), 1)  # Save
    return file


def _write_program(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, text)
    file.chmod(0o755)


def _draw_die(file: Path) -> Path:
    """In the format that the file's name asks for."""
    picture = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((64, 64, 960, 960), radius=190, fill="#2e7d32")
    for x, y in [(292, 292), (732, 292), (512, 512), (292, 732), (732, 732)]:
        pen.ellipse((x - 88, y - 88, x + 88, y + 88), fill="white")
    file.parent.mkdir(parents=True, exist_ok=True)
    picture.resize((512, 512)).save(file)
    return file
