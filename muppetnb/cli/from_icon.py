"""What the desktop's icon runs: `muppetnb class`, for somebody who has no terminal to read."""

import locale
import os
import sys
import traceback
import webbrowser
from contextlib import suppress
from pathlib import Path

import platformdirs

from muppetnb.cli import run
from muppetnb.errors import Refusal
from muppetnb.language import set_language, tr
from muppetnb.markup import html
from muppetnb.server.languages import language_for
from muppetnb.storage.files import write_atomically

LONGEST_LOG = 1_000_000
_PAGE = """\
<!doctype html><html lang="{{ language().tag }}" dir="{{ language().direction }}"><meta charset="utf-8">
<title>{{ tr("muppetnb has stopped") }}</title>
<body style="font: 1.2em/1.5 system-ui; max-width: 40em; margin: 3em auto">
<h1>{{ tr("muppetnb has stopped") }}</h1>
<p>{{ cause }}</p>
<p>{{ tr("Whoever helps you will find the details in {log}", log=log) }}</p>"""


def _system_language() -> str:
    with suppress(ValueError):  # a locale that Python has no name for
        return language_for("", locale.normalize(locale.getlocale()[0] or "").replace("_", "-")[:5]).tag
    return "en"


def main() -> int:
    """What is printed goes to a log, and a failure is shown in the browser."""
    log = platformdirs.user_log_path("muppetnb", appauthor=False, ensure_exists=True) / "muppetnb.log"
    log.touch(mode=0o600)  # it holds the teacher's link
    mode = "w" if log.stat().st_size > LONGEST_LOG else "a"
    sys.stdout = sys.stderr = log.open(mode, buffering=1, encoding="utf-8", errors="backslashreplace")
    try:
        os.chdir(Path.home())  # Windows can't move or delete a program's working folder
        run(["class", *sys.argv[1:]])
    except Exception as error:
        traceback.print_exc()
        set_language(_system_language())
        cause = (
            str(error) if isinstance(error, Refusal) else tr("Something went wrong: {error!r}.", error=error)
        )
        write_atomically(page := log.with_name("stopped.html"), html(_PAGE, cause=cause, log=log))
        webbrowser.open(page.as_uri())
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
