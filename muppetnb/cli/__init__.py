"""The `muppetnb` command."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from muppetnb.cli.class_command import add_class_options, run_class
from muppetnb.cli.lesson_command import add_lesson_options, run_lesson_command
from muppetnb.cli.teacher_command import add_pack_options, open_pack
from muppetnb.cli.worksheet_command import add_worksheet_options, write_worksheet
from muppetnb.errors import Refusal
from muppetnb.launch.course import copy_course
from muppetnb.launch.servers import NOTEBOOKS_FOLDER, open_app, open_lab

COMMANDS = {
    "lab": "copy the notebooks and open them in JupyterLab (what plain `muppetnb` does)",
    "class": "start a live class, which pupils join by a link",
    "app": "show the games and the well jump as a page with no code",
    "copy": "only copy the notebooks",
    "teacher": "write the teacher's pack, and open it",
    "lesson": "start a lesson of your own, check it, or write its notebook, guide and worksheet",
    "worksheet": "write a practice worksheet or an end test, in several versions, with its key",
}
SERVERS = ("lab", "app")
NO_VOILA = 'muppetnb {command} needs Voilà. Install it with:\n  "{python}" -m pip install voila'


class _Command(NamedTuple):
    add_options: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], None]


OWN_OPTIONS = {
    "class": _Command(add_class_options, run_class),
    "teacher": _Command(add_pack_options, open_pack),
    "lesson": _Command(add_lesson_options, run_lesson_command),
    "worksheet": _Command(add_worksheet_options, write_worksheet),
}


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's encoding may lack a letter
    options, for_jupyter = _parse(list(sys.argv[1:] if arguments is None else arguments))
    if options.command in ("app", "class") and not find_spec("voila"):
        return _fail(NO_VOILA.format(command=options.command, python=sys.executable))
    if options.command in OWN_OPTIONS:
        try:
            OWN_OPTIONS[options.command].run(options)
        except Refusal as refusal:
            return _fail(str(refusal))
        return 0
    folder = options.folder.expanduser().resolve()
    try:
        _prepare(options.command, folder)
    except OSError as error:
        return _fail(f"Can't write {error.filename or folder}: {error.strerror}. Choose another folder.")
    except ValueError as error:
        return _fail(str(error))
    if options.command in SERVERS:
        for_jupyter += [f"--port={options.port}"] if options.port else []
        for_jupyter += ["--no-browser"] if options.no_browser else []
        (open_lab if options.command == "lab" else open_app)(folder, options.ip, for_jupyter)
    return 0


def _prepare(command: str, folder: Path) -> None:
    if folder.is_file():
        raise Refusal(f"{folder} is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    if command == "app":
        print(f"Visitors' games and answers are kept in {folder}", flush=True)
    else:
        print(copy_course(folder), flush=True)


def _parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="muppetnb", description="Learn probability by playing The Muppet Show Game and Fraggle Rock."
    )
    parser.add_argument("--version", action="version", version=f"muppetnb {version('muppetnb')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name in SERVERS:
            _add_server_options(command)
        elif name in OWN_OPTIONS:
            OWN_OPTIONS[name].add_options(command)
        else:
            command.add_argument("folder", type=Path, metavar="DIR")

    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "lab")
    options, unknown = parser.parse_known_args(arguments)
    if stray := [word for word in unknown if options.command not in SERVERS or not word.startswith("--")]:
        parser.error(f"unrecognized arguments: {' '.join(stray)}")
    return options, unknown


def _add_server_options(command: argparse.ArgumentParser) -> None:
    command.epilog = "Any other --option=value goes to the Jupyter server."
    command.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=NOTEBOOKS_FOLDER,
        metavar="DIR",
        help=f"for your work ({NOTEBOOKS_FOLDER})",
    )
    command.add_argument("--ip", default="127.0.0.1", help="the address to listen on (this computer only)")
    command.add_argument("--port", type=int)
    command.add_argument("--no-browser", action="store_true", help="only print the link")


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1
