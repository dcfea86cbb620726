"""The page of all her classes: a card for each, and beside them what is for all of them."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from muppetnb.classes.directory import ClassDirectory
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.file.drafts import LessonDraft
from muppetnb.markup import html
from muppetnb.pages.editor.page import LessonEditor
from muppetnb.pages.home.backup import BackupSection
from muppetnb.pages.home.cards import ClassCards
from muppetnb.pages.home.host import Host
from muppetnb.pages.home.lessons import LessonsSection
from muppetnb.pages.home.network import NetworkSection
from muppetnb.pages.home.section import HomeView, Section
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import column, row, set_visible, styled

POLL_SECONDS = 2
STOPPING = N_("Stop muppetnb? All work is saved. Pupils' pages wait until you start it again.")

_LINKS = """{% for label, to in links.items() %}
<a class="mnb-button mnb-door" href="{{ to }}" target="_blank">{{ tr(label) }} ↗</a>
{% endfor %}"""
_SIGN_OUT = '<a class="mnb-up" href="sign-out">{{ tr("Sign out") }}</a>'
_STOPPED = """<h1>{{ tr("muppetnb has stopped") }}</h1>
<p>{{ tr("All work is saved.") }} {{ tr("You can close this page.") }}</p>"""


class HomePage(Section):
    links: ClassVar = {N_("Guides and worksheets"): "pack/index.html"}
    """Along the top."""
    sections: ClassVar[list[type[Section]]] = [NetworkSection, LessonsSection, BackupSection]
    """Down the side."""

    def __init__(self, directory: ClassDirectory, host: Host, is_on_server: bool = False) -> None:
        super().__init__(HomeView(directory, host))
        self.view.is_on_server = is_on_server
        self.view.catch_up, self.view.edit = self.catch_up, self._edit
        self.catch_up()
        self.every(POLL_SECONDS, self.catch_up)

    def lay_out(self) -> None:
        question = Confirmation(self)
        self.view.ask = question.ask
        self._parts = [ClassCards(self.view), *(kind(self.view) for kind in self.sections)]
        asking = partial(question.ask, tr(STOPPING), tr("Stop it"), self._stop)
        stop = self.button(trc("muppetnb itself", "Stop"), asking, "door", "command")
        set_visible(stop, self.view.host.can_switch_network)  # else a terminal or a service stops it
        links = BareHTML(html(_LINKS, links=self.links))
        commands = row(links, stop, BareHTML(html(_SIGN_OUT)), classes=["once"])
        side = column(*(styled(each, "note") for each in self._parts[1:]), classes=["for-all"])
        self.show(
            row(BareHTML(html('<h1>{{ tr("Your classes") }}</h1>')), commands, classes=["marquee"]),
            styled(question.box, "pop-up", "once"),
            self.notice,
            row(styled(self._parts[0], "classes"), side, classes=["home-floor"]),
        )
        styled(self, "app", "teaching", "home")

    def catch_up(self) -> None:
        if self.view.is_editing:
            return
        self.view.refresh()
        for part in self._parts:
            part.draw()

    @property
    def whereabouts(self) -> tuple[Path, ...]:
        """The file in the editor, which follows a choice of language that is made in another tab."""
        return tuple(each.draft.path for each in self.children if isinstance(each, LessonEditor))

    def return_to(self, *files: Path) -> None:
        for file in files:
            self._edit(file)

    def _edit(self, file: Path) -> None:
        """The editor takes the whole page, until she is done."""
        if self.view.is_editing:
            return
        page = [self.own(each) for each in self.children]

        def leave() -> None:
            self.children, self.view.is_editing = page, False
            editor.close()
            self.view.look_again()
            self.catch_up()

        editor = LessonEditor(LessonDraft(file), leave)
        self.children, self.view.is_editing = [editor], True

    def _stop(self) -> None:
        self.show(styled(BareHTML(html(_STOPPED)), "stopped"))
        self.view.host.stop()
