"""The `muppetnb` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from muppetnb.cli import class_command, translate_command, writing_commands
from muppetnb.errors import Refusal
from muppetnb.language import speaking
from muppetnb.launch.course import copy_course
from muppetnb.launch.servers import NOTEBOOKS_FOLDER, made_folder, open_lab, require_voila


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        run(sys.argv[1:] if arguments is None else arguments)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    return 0


def run(arguments: Sequence[str]) -> None:
    options = _parse(list(arguments))
    with speaking(getattr(options, "language", "en")):
        options.run(options)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="muppetnb", description="Learn probability by playing The Muppet Show Game and Fraggle Rock."
    )
    parser.add_argument("--version", action="version", version=f"muppetnb {version('muppetnb')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (add_options, run, purpose) in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(run=run)
        add_options(command)
        if name in ("lab", "copy", "teacher", "worksheet"):
            writing_commands.add_language(command)

    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "lab")
    options, unknown = parser.parse_known_args(arguments)
    if stray := [word for word in unknown if options.command != "lab" or word[:2] != "--"]:
        parser.error(f"unrecognized arguments: {' '.join(stray)}")
    options.for_jupyter = unknown
    return options


def _add_server_options(command: argparse.ArgumentParser) -> None:
    add, purpose = command.add_argument, f"for your work ({NOTEBOOKS_FOLDER})"
    add("folder", nargs="?", type=Path, default=NOTEBOOKS_FOLDER, metavar="DIR", help=purpose)
    add("--ip", default="127.0.0.1", help="the address to listen on (this computer only)")
    add("--port", type=int)
    add("--no-browser", action="store_true", help="only print the link")


def _add_lab_options(command: argparse.ArgumentParser) -> None:
    command.epilog = "Any other --option=value goes to the Jupyter server."
    _add_server_options(command)


def _add_folder(command: argparse.ArgumentParser) -> None:
    command.add_argument("folder", type=Path, metavar="DIR")


def _for_jupyter(options: argparse.Namespace) -> list[str]:
    port = [f"--port={options.port}"] if options.port else []
    return [*options.for_jupyter, *port, *["--no-browser"] * options.no_browser]


def _copy(options: argparse.Namespace) -> Path:
    with made_folder(options.folder) as folder:
        print(copy_course(folder), flush=True)
    return folder


def _lab(options: argparse.Namespace) -> None:
    open_lab(_copy(options), options.ip, _for_jupyter(options))


def _app(options: argparse.Namespace) -> None:
    require_voila("app")
    with made_folder(options.folder) as folder:
        print(f"Visitors' games and answers are kept in {folder}", flush=True)
    from muppetnb.server.app_server import AppServer

    AppServer(folder, options.ip, options.port).serve(not options.no_browser)


def _shortcut(_: argparse.Namespace) -> None:
    require_voila("shortcut")
    from muppetnb.launch.shortcut import put_on_desktop

    print(f"Double-click {put_on_desktop()} to open your classes.")


_COMMANDS = {
    "lab": (_add_lab_options, _lab, "copy the notebooks and open them in JupyterLab (the default)"),
    "class": class_command.COMMAND,
    "shortcut": (lambda _: None, _shortcut, "put an icon on the desktop that opens your classes"),
    "app": (_add_server_options, _app, "show the games and the well jump as a page with no code"),
    "copy": (_add_folder, _copy, "only copy the notebooks"),
    **writing_commands.COMMANDS,
    "translate": translate_command.COMMAND,
}
