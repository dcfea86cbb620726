"""`muppetnb lesson`: start a lesson of your own, check it, and write its notebook, guide and worksheet."""

import argparse
from pathlib import Path

_TRUST = "run the Python file beside it"


def add_lesson_options(command: argparse.ArgumentParser) -> None:
    actions = command.add_subparsers(dest="action", required=True)
    new = actions.add_parser("new", help="start a lesson file from a short example")
    copy = actions.add_parser("copy", help="start one from a lesson of the course")
    check = actions.add_parser("check", help="list a lesson file's faults")
    build = actions.add_parser("build", help="write its notebook, guide and worksheet beside it")
    copy.add_argument("number", type=int, metavar="NUMBER")
    for action in (new, copy):
        action.add_argument("file", type=Path, metavar="NAME")
    for action in (check, build):
        action.add_argument("file", type=Path, metavar="FILE")
        action.add_argument("--trust", action="store_true", help=_TRUST)
    build.add_argument("--replace", action="store_true", help="replace files that you have changed, too")


def run_lesson_command(options: argparse.Namespace) -> None:
    from muppetnb.reports.pack import authoring  # so that the other commands start quickly

    file = options.file.expanduser()
    match options.action:
        case "new":
            print(authoring.start_lesson(file))
        case "copy":
            print(authoring.copy_lesson(options.number, file))
        case "check":
            print(authoring.summary(authoring.checked(file, options.trust)))
        case "build":
            print(authoring.build(authoring.checked(file, options.trust), options.replace))
