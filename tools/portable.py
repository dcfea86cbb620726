"""Build a zip for 64-bit Windows that has Python and the live class inside. It can be built on any system.

Usage: python -m tools.portable ZIP
"""

import argparse
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

PROJECT = Path(__file__).parent.parent
PYTHON = "3.12"
START, MAKE_ICON = "Start muppetnb.cmd", "Put an icon on the desktop.cmd"
LONGEST_PATH = 130
"""Inside the zip. Windows's paths end at 260 characters, and the rest is for the folder that she chooses."""

FROM_CONDA = ("python*.exe", "python*.dll", "vcruntime140*.dll", "msvcp140.dll", "ucrtbase.dll", "zlib.dll")
CONDA_LIBRARIES = ("ffi-*.dll", "lib*.dll")
NOT_INSTALLED = (
    "ipykernel jedi jupyter-client jupyter-server jupyterlab jupyterlab-server "
    "nbclient nbconvert tzdata websockets"
)
"""The zip serves classes and runs no notebooks. Of Voilà it needs only the script for the browser."""
UNUSED = (
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "tkinter", "venv")),
    "Lib/sqlite3",
    "Lib/turtle*",
    "DLLs/_sqlite3.pyd",
    "DLLs/*test*",
    "DLLs/_tkinter.pyd",
    "DLLs/_wmi.pyd",  # optional, and it hangs where WMI is broken
    "**/__pycache__",
    "Lib/site-packages/bin",
    "Lib/site-packages/*/**/tests",
    "Lib/site-packages/*/labextension",
    "Lib/site-packages/*/nbextension",
    "Lib/site-packages/*.dist-info/direct_url.json",
    "Lib/site-packages/matplotlib/mpl-data/sample_data",
    "Lib/site-packages/numpy/f2py",
    "Lib/site-packages/PIL/_avif*",
    "Lib/site-packages/voila/*/",
    "Lib/site-packages/widgetsnbextension/static",
    "share/jupyter/nbextensions",
    "share/man",
    *(f"**/*.{ending}" for ending in ("c", "cpp", "eot", "h", "lib", "map", "orig", "pxd", "pyi", "pyx")),
)
_SCRIPT = """\
@echo off
if exist "%~dp0python\\python.exe" goto unpacked
echo Unpack the zip first: right-click it and choose Extract All. Then open the new folder.
pause
exit /b 1
:unpacked
{command}
"""
_COMMANDS = {
    START: 'start "" "%~dp0python\\pythonw.exe" -m muppetnb.cli.from_icon %*',
    MAKE_ICON: '"%~dp0python\\python.exe" -m muppetnb shortcut\npause',
}


def build(archive: Path) -> None:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        folder = scratch / "muppetnb"
        _add_python(folder / "python", scratch / "conda")
        _add_packages(folder / "python", scratch)
        for path in [path for pattern in UNUSED for path in (folder / "python").glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        for name, command in _COMMANDS.items():
            (folder / name).write_text(_SCRIPT.format(command=command), newline="\r\n")
        archive.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(_zipped(folder), archive)


def install_for_windows(target: Path, *requirements: str | Path) -> None:
    """With uv, because pip would choose the dependencies of the system that it runs on."""
    windows = ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}"]
    options = [f"--python={sys.executable}", f"--target={target}", "--link-mode=copy", "--only-binary=:all:"]
    _run(sys.executable, "-m", "uv", "pip", "install", *windows, *options, *requirements)


def _add_python(home: Path, conda: Path) -> None:
    """Its libraries go beside python.exe, where Windows finds them with no PATH."""
    if not (micromamba := shutil.which("micromamba")):
        raise FileNotFoundError("micromamba was not found. Install it: it fetches Python for Windows.")
    source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
    _run(micromamba, "create", "--yes", f"--prefix={conda}", *source, f"python={PYTHON}")
    for name in ("Lib", "DLLs"):
        shutil.copytree(conda / name, home / name, ignore=shutil.ignore_patterns("site-packages"))
    for pattern in [*FROM_CONDA, *(f"Library/bin/{each}" for each in CONDA_LIBRARIES)]:
        for file in conda.glob(pattern):
            shutil.copy(file, home)
    for record in conda.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        licences = Path(package["extracted_package_dir"], "info/licenses")
        if licences.is_dir() and package.get("noarch") != "python":
            shutil.copytree(licences, home / "licences" / package["name"])
    # With this file, Python heeds neither the registry nor the variables of any other Python.
    (home / f"python{PYTHON.replace('.', '')}._pth").write_text("Lib\nDLLs\nLib\\site-packages\n")


def _add_packages(home: Path, scratch: Path) -> None:
    _run(sys.executable, "-m", "uv", "build", "--wheel", f"--out-dir={scratch}", PROJECT)
    (excluded := scratch / "excluded.txt").write_text("\n".join(NOT_INSTALLED.split()))
    packages = home / "Lib/site-packages"
    install_for_windows(packages, f"{next(scratch.glob('*.whl'))}[app]", f"--excludes={excluded}")
    for name in ("etc", "share"):
        shutil.move(packages / name, home)


def _zipped(folder: Path) -> Path:
    """With no folder at the top, since Extract All makes one."""
    archive = folder.with_suffix(".zip")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False) as out:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            if len(name := file.relative_to(folder).as_posix()) > LONGEST_PATH:
                raise OSError(f"{name} is too long a path for Windows.")
            out.write(file, name)
    return archive


def _run(*command: str | Path) -> None:
    """These tools are chatty, so they are heard only if they fail."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ChildProcessError(f"{' '.join(map(str, command))} failed.\n{done.stdout}{done.stderr}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, metavar="ZIP")
    archive = parser.parse_args().archive
    try:
        build(archive)
    except OSError as error:
        sys.exit(str(error))
    print(f"{archive} ({archive.stat().st_size / 1e6:.0f} MB): unpack it, and double-click {START}")


if __name__ == "__main__":
    main()
