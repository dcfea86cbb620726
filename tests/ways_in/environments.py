"""What the ways in run on. Each is fetched once and then kept under build/."""

import hashlib
import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from filelock import FileLock
from packaging.requirements import Requirement

from tools.site import FROM_PYODIDE, PROJECT

# As in the image that repo2docker 2026.4.0 makes for binder/runtime.txt.
BINDER = (
    "ipykernel==7.0.1",
    "ipython==9.6.0",
    "ipywidgets==8.1.7",
    "jupyter_client==8.6.3",
    "jupyter_server==2.17.0",
    "jupyterlab==4.4.9",
    "jupyterlab_widgets==3.0.15",
    "traitlets==5.14.3",
)
STOOD_IN_FOR = {"matplotlib": "matplotlib", "pillow": "PIL"}
WORKS_UNCOMPILED = "markupsafe"  # PyPI has no WebAssembly wheel of it, though Pyodide's release has
THE_KERNEL_NEEDS = ("ipython", "jedi", "micropip")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def program(venv, name):
    return venv / ("Scripts" if sys.platform == "win32" else "bin") / name


def binder_python():
    """As on Binder, the project is installed into the image, and replaces any library that it can't use."""
    return _python_with("binder-venv", image=BINDER)


def lowest_python():
    return _python_with("lowest-venv", [f"{name}=={version}" for name, version in minimums().items()])


def minimums():
    """The lowest version that pyproject.toml allows of each library that users install."""
    lowest = {}
    for library in map(Requirement, _users_libraries()):
        bounds = {bound.operator: bound.version for bound in library.specifier}
        assert ">=" in bounds, f"pyproject.toml gives no minimum for {library.name}"
        lowest[library.name] = bounds[">="]
    return lowest


def hub_proxy():
    """The program that JupyterHub stands behind."""
    package = "configurable-http-proxy@4"  # 5 asks for a newer Node.js than Debian has
    folder = kept("hub-proxy", lambda folder: _npm_install(folder, package), package)
    return folder / "node_modules/.bin/configurable-http-proxy"


def pyodide():
    """A release of Pyodide put together from npm and PyPI. All is real but the two in no_drawing.py."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    stand_in = Path(__file__).with_name("no_drawing.py").read_text()

    def make(folder):
        _npm_install(folder, f"pyodide@{PYODIDE_VERSION}")
        _add_packages(folder / "node_modules/pyodide", stand_in)
        shutil.make_archive(folder / "pyodide", "bztar", folder / "node_modules", "pyodide")

    return kept("pyodide", make, f"{PYODIDE_VERSION}{FROM_PYODIDE}{stand_in}") / "pyodide.tar.bz2"


def _users_libraries():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    return project["dependencies"] + project["optional-dependencies"]["app"]


def _python_with(name, pins=(), image=()):
    def make(folder):
        run(sys.executable, "-m", "venv", "--without-pip", folder)
        install = [sys.executable, "-m", "uv", "pip", "install", "--python", program(folder, "python")]
        if image:
            run(*install, *image)
        run(*install, *pins, "--editable", PROJECT)

    return program(kept(name, make, _users_libraries()), "python")


def _npm_install(folder, package):
    if not (npm := shutil.which("npm")):
        pytest.skip(f"npm was not found. Install Node.js, so that {package} can be fetched.")
    run(npm, "install", "--prefix", folder, "--no-save", package)


def kept(name, make, recipe):
    folder = PROJECT / "build" / name
    digest = hashlib.sha256(f"{folder}{recipe}{Path(__file__).read_text()}".encode()).hexdigest()
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):  # two of pytest's workers may want it at once
        if not (stamp := folder / f"made-{digest}").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            stamp.touch()
    return folder


def _add_packages(folder, stand_in):
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    listed, packages = lock["packages"], {}
    for name, module in STOOD_IN_FOR.items():
        listed[name]["depends"] = []
        _write_wheel(folder, name, listed[name]["version"], {f"{module}/__init__.py": stand_in})
    installed = distribution(WORKS_UNCOMPILED)
    sources = {str(file): file.read_text() for file in installed.files if file.suffix == ".py"}
    _write_wheel(folder, WORKS_UNCOMPILED, installed.version, sources)
    wanted = [*FROM_PYODIDE, *THE_KERNEL_NEEDS]
    while wanted:
        name = wanted.pop().replace("_", "-").lower()
        if name not in packages:
            packages[name] = listed[name]
            wanted += listed[name]["depends"]

    pins = [  # PyPI has a WebAssembly build of only the newest of these
        name if name in ("msgspec", "numpy") else f"{name}=={package['version']}"
        for name, package in packages.items()
        if name not in (*STOOD_IN_FOR, WORKS_UNCOMPILED)
    ]
    info = lock["info"]
    target = [f"--python-version={info['python']}", f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    run(sys.executable, "-m", "pip", "download", "--no-deps", f"--dest={folder}", *target, *pins)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = wheel.name.split("-")
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name.replace("_", "-").lower()].update(file_name=wheel.name, version=version, sha256=digest)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))


def _write_wheel(folder, name, version, sources):
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, code in sources.items():
            wheel.writestr(path, code)
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        wheel.writestr(f"{name}-{version}.dist-info/METADATA", metadata)
