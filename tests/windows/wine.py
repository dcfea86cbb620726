"""Debian's 64-bit Wine, unpacked under build/ with nothing installed. On Arm it runs under qemu."""

import os
import platform
import shlex
import shutil
import subprocess
from pathlib import Path

from tests.ways_in.environments import kept, run

PACKAGES = "wine64 libwine libc6 libgcc-s1 libunwind8 liblzma5 zlib1g libz-mingw-w64"


class Wine:
    """A Windows of its own, whose drive C is `drive`."""

    def __init__(self, folder):
        self._programs = kept("wine", _unpack, Path(__file__).read_text()) / "usr/lib/wine"
        self.drive = folder / "drive_c"
        self._environment = {
            "HOME": str(folder),  # or its desktop is a link to the real one
            "LANG": "C.UTF-8",
            "PATH": os.defpath,
            "USER": "teacher",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",  # Wine 8's lacks parts
            "WINELOADER": str(self._programs / "wine64"),
            "WINEPREFIX": str(folder),
            "WINESERVER": str(self._programs / "wineserver64"),
        }

    def __enter__(self):
        self._wineserver("--persistent")
        assert self.start("wineboot", "--init").wait() == 0
        self.run("winecfg", "/v", "win10")
        return self

    def __exit__(self, *_):
        self._wineserver("--kill")

    def run(self, *command, cwd=None):
        """Python wants pipes for its input and output."""
        return run(
            self._programs / "wine64", *command, env=self._environment, input="", cwd=cwd, errors="replace"
        )

    def start(self, *command):
        """With nowhere to print, as after a double click."""
        nowhere = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        return subprocess.Popen([self._programs / "wine64", *command], env=self._environment, **nowhere)

    def name_of(self, path):
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")

    def _wineserver(self, option):
        """The one of this prefix, and no other."""
        nowhere = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run(
            [self._programs / "wineserver64", option], env=self._environment, check=True, **nowhere
        )


def _unpack(root):
    emulator = [] if platform.machine() == "x86_64" else [shutil.which("qemu-x86_64-static"), "-L", root]
    assert all(emulator), "qemu was not found. Install it with: apt install qemu-user-static"
    (apt := root / "apt").mkdir()
    (apt / "partial").mkdir()
    settings = ["APT::Architecture=amd64", "APT::Architectures=amd64", "Dir::State::status=/dev/null"]
    options = [f"--option={each}" for each in [*settings, f"Dir::State::lists={apt}", f"Dir::Cache={apt}"]]
    run("apt-get", *options, "update")
    run("apt-get", *options, "download", *PACKAGES.split(), cwd=apt)
    for package in apt.glob("*.deb"):
        run("dpkg", "--extract", package, root)
    shutil.rmtree(apt)

    zlib = bytearray((root / "usr/x86_64-w64-mingw32/lib/zlib1.dll").read_bytes())
    zlib[64:96] = b"Wine builtin DLL".ljust(32, b"\0")  # as libwine's postinst does
    (root / "usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll").write_bytes(zlib)
    (loader := root / "lib64/ld-linux-x86-64.so.2").unlink()
    loader.symlink_to("../lib/x86_64-linux-gnu/ld-linux-x86-64.so.2")
    for program in (root / "usr/lib/wine" / name for name in ("wine64", "wineserver64")):
        if emulator:
            command = shlex.join(
                map(str, [*emulator, "-0", program, program.rename(program.with_suffix(".real"))])
            )
            program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            program.chmod(0o755)
