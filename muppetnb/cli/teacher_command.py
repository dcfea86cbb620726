"""`muppetnb teacher`: write the pack, and open its front page or its notebook of results."""

import argparse
import webbrowser
from pathlib import Path

from muppetnb.errors import Refusal
from muppetnb.launch.servers import open_lab
from muppetnb.text import counted

FOLDER = "muppetnb-teacher"


def add_pack_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=f"for the pack ({FOLDER})")
    command.add_argument(
        "--lesson", type=Path, nargs="+", action="extend", default=[], metavar="FILE", help="add own lessons"
    )
    command.add_argument("--trust", action="store_true", help="run the Python files beside own lessons")
    command.add_argument("--results", action="store_true", help="open the class's results in JupyterLab")
    command.add_argument("--open", action="store_true", help="open the front page, as is done with no DIR")
    command.add_argument("--no-browser", action="store_true", help="only print the link")


def open_pack(options: argparse.Namespace) -> None:
    from muppetnb.reports.pack.pack import FRONT_PAGE, RESULTS, write_pack

    folder = (options.folder or Path(FOLDER)).expanduser().resolve()
    if folder.is_file():
        advice = " To add a lesson, put --lesson before it." * (folder.suffix == ".md")
        raise Refusal(f"{folder} is a file. Name a folder.{advice}")
    if options.lesson or not (options.results and (folder / RESULTS).is_file()):
        print("Writing the teacher's pack...", flush=True)
        try:
            pack = write_pack(folder, options.lesson, options.trust)
        except OSError as error:
            cause = f"Can't write {error.filename or folder}: {error.strerror}."
            raise Refusal(f"{cause} Choose another folder.") from None
        print(f"It is in {folder}\nIt holds the answers, so keep it from the pupils.")
        print(f"{counted(len(pack.written), 'file')} written.")
        if pack.kept:
            print("Kept your own version of:", *pack.kept, sep="\n  ")
            print("For a fresh copy of one, rename yours and run this again.")
    if options.results:
        open_lab(folder, "127.0.0.1", ["--no-browser"] * options.no_browser, RESULTS)
        return
    print(f"Front page: {(folder / FRONT_PAGE).as_uri()}", flush=True)
    if (options.open or not options.folder) and not options.no_browser:
        webbrowser.open((folder / FRONT_PAGE).as_uri())
