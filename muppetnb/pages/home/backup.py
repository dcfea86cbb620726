"""Downloading a backup of everything, and restoring one."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import date, datetime
from functools import partial

from muppetnb.classes.backups import ENDING, MAX_FILE, Backup, make_backup, read_backup, restore
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.language.dates import date_text
from muppetnb.markup import html
from muppetnb.pages.home.section import Section
from muppetnb.storage.journal import save_all
from muppetnb.text import listed
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import html_list, row, styled
from muppetnb.widgets.transfer import DownloadButton, UploadButton

_ABOUT = """<h2>{{ tr("Backup") }}</h2>
<p>{{ tr("One file holds all your classes and lessons, with pupils' names and marks.") }}
{{ tr("Keep it somewhere safe, off this computer.") }}
{% if last %}{{ tr("The last was downloaded on {day}.", day=last) }}
{%- else %}<b>{{ tr("You have none yet.") }}</b>{% endif %}</p>
{% if missing %}
<p><b>{{ tr("It will leave out what can't be found: {classes}.", classes=missing) }}</b></p>
{% endif %}"""


class BackupSection(Section):
    def lay_out(self) -> None:
        self._about, self._report = BareHTML(), styled(BareHTML(), "live", "report")
        download = DownloadButton(
            self, tr("Download a backup"), self._file, done=self.view.directory.note_backup
        )
        upload = UploadButton(self, tr("Restore one"), self._take, accept=ENDING, max_bytes=MAX_FILE)
        self.show(self._about, row(download, upload), self.notice, self._report)

    def draw(self) -> None:
        last = self.view.directory.backed_up_at
        missing = [each.name for each in self.view.classes if not each.is_there]
        self._about.value = html(_ABOUT, last=last and _day(last / 1000), missing=missing and listed(missing))

    def _file(self) -> tuple[str, Callable[[], bytes]]:
        if not (self.view.classes or self.view.library.files()):
            raise Refusal(tr("There is nothing to back up yet."))
        save_all()  # here, since another process makes the file
        return f"muppetnb {date.today()}{ENDING}", partial(make_backup, self.view.directory)

    def _take(self, name: str, content: bytes) -> None:
        """A year's work takes seconds to check and to restore, so both are done in the background."""
        self._report.value, directory = "", self.view.directory

        def ask(question: str) -> None:
            self.view.ask(question, tr("Restore it"), begin)

        def begin() -> None:
            self._report.value = tr("Restoring…")
            job = self.in_background(lambda: restore(directory, read_backup(name, content)), lambda _: None)
            job.add_done_callback(self.guard(self._tell))

        self.in_background(lambda: _question_about(read_backup(name, content)), ask)

    def _tell(self, job: Future[list[str]]) -> None:
        self._report.value = ""
        self._report.value = html_list(job.result(), tr("What was restored"))


def _question_about(backup: Backup) -> str:
    held = listed([*(each.known.name for each in backup.classes), *backup.lessons])
    return tr(
        "This backup of {day} holds {contents}. Bring back whatever is missing here? All newer work stays.",
        day=_day(backup.made_at),
        contents=held,
    )


def _day(seconds: float) -> str:
    day = datetime.fromtimestamp(seconds)
    return date_text(day, english=f"{day.day} {day:%B %Y}", skeleton="yMMMMd")
