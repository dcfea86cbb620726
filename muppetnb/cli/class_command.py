"""The options of `muppetnb class`, and what is checked before its server starts."""

import argparse
import os
import ssl
import sys
import webbrowser
from pathlib import Path

from muppetnb.classes import LiveClass
from muppetnb.classes.directory import ClassDirectory, KnownClass, class_in
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.language.languages import find_language
from muppetnb.launch.servers import NOTEBOOKS_FOLDER, made_folder, require_voila, use_this_environment
from muppetnb.lessons.plan import LessonPlan
from muppetnb.storage.place import Folder
from muppetnb.text import listed
from muppetnb.work.names import class_id

MOST_DEVICES = 50
ALL = "all"
"""The name of the note that the server of all her classes keeps."""
RUNNING_ALONE = N_(
    "muppetnb is running already, for {classes} only. To open all your classes, "
    "stop it first, with Ctrl+C in its terminal."
)


def _add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("name", nargs="?", metavar="NAME", help="one class, such as 8B (without it, all your classes)")
    add("folder", nargs="?", type=Path, metavar="DIR", help="for its work (where it is, or else here)")
    add("--ip", default="127.0.0.1", help="0.0.0.0 lets the class in (without it, this computer only)")
    add("--port", type=int, help="the same as last time, unless given")
    add("--no-browser", action="store_true", help="only print the links")
    add("--lesson", action="append", default=[], help="open a lesson: its number, or a file of your own")
    add("--language", dest="default_language", metavar="TAG", help="the class's default, such as es")
    add("--trust", action="store_true", help="run the Python files beside those lessons")
    add("--certificate", type=Path, metavar="PEM", help="serve https with this")
    add("--key", type=Path, metavar="PEM", help="the certificate's key, if that is in a file of its own")
    add("--address", default="", metavar="URL", help="where browsers find the class, as behind a proxy")
    add("--base-path", default="", metavar="PATH", help="serve under a path (by default, the address's)")
    add("--devices", type=int, default=MOST_DEVICES, metavar="N", help=f"the most at once ({MOST_DEVICES})")
    add("--new-links", action="store_true", help="replace both links, so that the old ones stop working")


def _run(options: argparse.Namespace) -> None:
    """Nothing is written until all the options have been found good."""
    require_voila("class")
    use_this_environment()
    from muppetnb.classes.lessons import read_own_lesson
    from muppetnb.cli.running import RunningNote
    from muppetnb.course import plan
    from muppetnb.reports.classes import remember_classes
    from muppetnb.server.links import Reach

    if options.lesson and options.name is None:
        raise Refusal("--lesson needs the name of a class, as in `muppetnb class 8B --lesson 2`.")
    if options.default_language and options.name is None:
        raise Refusal("--language needs the name of a class. Your own page has a menu of languages.")
    find_language(options.default_language or "en")
    if options.devices < 1 or options.port not in (None, *range(1, 2**16)):
        raise Refusal("--devices must be at least 1, and --port from 1 to 65535.")
    if options.key and not options.certificate:
        raise Refusal("--key goes with --certificate.")
    tls = options.certificate and _read_certificate(options.certificate, options.key)
    reach = Reach(options.ip, bool(tls), options.address, options.base_path)
    plans = [
        plan(int(each)) if each.isdecimal() else read_own_lesson(Path(each).expanduser(), options.trust)
        for each in options.lesson
    ]
    directory = ClassDirectory()
    only = None if options.name is None else _find_class(directory, options.name, options.folder)

    os.umask(0o077)  # pupils' work and the teacher's link are not for the computer's other users
    notes = directory.made_folder("running")
    of_all, own = RunningNote(notes, ALL), RunningNote(notes, only.key if only else ALL)
    try:
        if only and (links := of_all.claim()):
            only = only if only.origin else _prepare(directory, only, plans, options)
            return _open_running(_links_of(only, links), options)
        links = own.claim()
        of_all.release()  # only now, so that the server of all her classes can't start in between
        if links:
            return _open_running(links, options)
        if not only and (keys := own.others()):
            names = listed(known.name if (known := directory.get(key)) else key for key in keys)
            raise Refusal(tr(RUNNING_ALONE, classes=names))
        remember_classes(directory, Path.cwd())
        if only:
            only = _prepare(directory, only, plans, options)
        kept = (
            f"{only.name}'s work is kept in {only.path}."
            if only
            else f"Your work is kept in {directory.path}."
        )
        print(f"{kept} Ctrl+C stops the class.", file=sys.stderr)
        from muppetnb.server import class_server

        choices = options.port, tls, options.devices, options.new_links, not options.no_browser
        class_server.serve_classes(directory, only, reach, *choices, own.publish)
    finally:
        of_all.release()
        own.release()


def _find_class(directory: ClassDirectory, name: str, named: Path | None) -> KnownClass:
    """Where it is kept. A new one, which has no origin yet, goes where her notebooks are, or else here."""
    class_id(name)  # which refuses a blank one
    if named:
        with made_folder(named) as folder:
            found = class_in(folder, name)
        for other in [] if found else directory.named(name):
            print(f"There is also a {other.name} in {other.folder}. This one is new.", file=sys.stderr)
    else:
        here, notebooks = Path.cwd().resolve(), Path(NOTEBOOKS_FOLDER).resolve()
        folder = notebooks if notebooks.is_dir() else here
        if found := directory.find(name, [here, notebooks]):
            found.reachable_path()  # which refuses one that is unplugged
    return found or KnownClass(name, str(folder), "")


def _prepare(
    directory: ClassDirectory, known: KnownClass, plans: list[LessonPlan], options: argparse.Namespace
) -> KnownClass:
    """Found the class if it is new, and open its lessons."""
    from muppetnb.classes.lessons import start_lessons

    live = LiveClass(Folder(known.path), known.name)
    live.found()
    if options.default_language:
        live.set_language(find_language(options.default_language).tag)
    for plan in plans:
        if plan.source and not plan.id.isdecimal():
            live.offer(plan.id, plan.source.path, options.trust)
    start_lessons(live, *(plan.id for plan in plans))
    directory.remember(known.path)
    return class_in(known.path, known.name) or known


def _links_of(known: KnownClass, of_all: dict[str, str]) -> dict[str, str]:
    """One class's, on the server of all her classes."""
    from muppetnb.server.served_class import ServedClass

    links = {"Teacher": of_all["Teacher"].replace("classes?", f"teacher?class={known.key}&")}
    if "base" not in of_all:  # an earlier release is running
        return links
    if not (keys := (served := ServedClass(known)).keys):
        served.keep(keys := served.keys_or_new(), int(of_all["port"]))
    return {"Pupils": of_all["base"] + keys.written_code, **links}


def _open_running(links: dict[str, str], options: argparse.Namespace) -> None:
    print(
        "muppetnb is running already, so this opens it. To change its options, stop it first.",
        file=sys.stderr,
    )
    print(
        "\n".join(f"{whose}: {links[whose]}" for whose in ("Pupils", "Teacher") if whose in links), flush=True
    )
    if not options.no_browser:
        webbrowser.open(links["Teacher"])


def _read_certificate(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate.expanduser(), key and key.expanduser())
    except ssl.SSLError:
        raise Refusal(
            f"{certificate} and its key must be a matching pair, in PEM. Give the key with --key."
        ) from None
    except OSError as error:
        raise Refusal(f"{certificate} or its key can't be opened: {error.strerror}.") from None
    return context


COMMAND = _add_options, _run, "open your classes, which pupils join by a link"
