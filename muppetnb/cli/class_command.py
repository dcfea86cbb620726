"""The options of `muppetnb class`, and what is checked before its server starts."""

import argparse
import os
import ssl
import sys
from pathlib import Path

from muppetnb.classes import LiveClass
from muppetnb.errors import Refusal
from muppetnb.launch.servers import NOTEBOOKS_FOLDER, made_folder, require_voila, use_this_environment
from muppetnb.server.warm import start_fork_parent
from muppetnb.storage.place import Folder

MOST_DEVICES = 50


def _add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("name", metavar="NAME", help="the class's, which is also its markbook's, such as 8B")
    add("folder", nargs="?", type=Path, metavar="DIR", help=f"for its work (here, or in {NOTEBOOKS_FOLDER})")
    add("--ip", default="127.0.0.1", help="0.0.0.0 lets the class in (without it, this computer only)")
    add("--port", type=int, help="the same as last time, unless given")
    add("--no-browser", action="store_true", help="only print the links")
    add("--lesson", action="append", default=[], help="open a lesson: its number, or a file of your own")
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
    from muppetnb.course import plan
    from muppetnb.server.links import Reach

    if options.devices < 1 or options.port not in (None, *range(1, 2**16)):
        raise Refusal("--devices must be at least 1, and --port from 1 to 65535.")
    if options.key and not options.certificate:
        raise Refusal("--key goes with --certificate.")
    tls = options.certificate and _read_certificate(options.certificate, options.key)
    reach = Reach(options.ip, bool(tls), options.address, options.base_path)
    files = {each: Path(each).expanduser() for each in options.lesson if not each.isdecimal()}
    plans = {
        each: read_own_lesson(files[each], options.trust) if each in files else plan(int(each))
        for each in options.lesson
    }

    live = LiveClass(_folder(options.folder, options.name), options.name)
    os.umask(0o077)  # pupils' work and the teacher's link are not for the computer's other users
    live.found()
    for each, lesson in plans.items():
        if each in files:
            live.offer(lesson.id, files[each], options.trust)
        live.set_open(lesson.id)
    print(f"{live.name}'s work is kept in {live.path}. Ctrl+C stops the class.", file=sys.stderr)
    start_fork_parent()  # which warms up while the server is imported
    from muppetnb.server.class_server import serve_class

    serve_class(live, reach, options.port, tls, options.devices, options.new_links, not options.no_browser)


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


def _folder(named: Path | None, class_name: str) -> Folder:
    """By default, where the teacher's notebooks are, so that their markbook is the class's."""
    here = Folder(Path.cwd())
    if named is None:
        has_notebooks = Path(NOTEBOOKS_FOLDER).is_dir() and not LiveClass(here, class_name).exists
        return Folder(Path(NOTEBOOKS_FOLDER)) if has_notebooks else here
    with made_folder(named) as folder:
        return Folder(folder)


COMMAND = _add_options, _run, "start a live class, which pupils join by a link"
