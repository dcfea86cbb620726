"""A card for each class, and the ways to another: making one, or finding it in a folder."""

import os
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from muppetnb.classes.directory import KnownClass
from muppetnb.classes.languages import language_menu
from muppetnb.classes.lessons import end_lesson, lesson_ids, release_if_stale, start_lessons
from muppetnb.classes.results.counts import read_name
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import tr
from muppetnb.markup import html
from muppetnb.pages.home.section import HomeView, Section
from muppetnb.pages.home.trust import UntrustedLessons
from muppetnb.pages.markbook.tab import Chooser
from muppetnb.pages.markbook.table_check import ClassListInbox
from muppetnb.pages.teacher.page import ENDING
from muppetnb.pages.teacher.view import learn_trusted
from muppetnb.pages.whereabouts import self_storing
from muppetnb.reports.classes import remember_classes
from muppetnb.text import listed
from muppetnb.widgets.bare import BareDropdown, BareHTML
from muppetnb.widgets.parts import TextBox, column, row, set_class, set_visible, styled

_WELCOME = """<h2>{{ tr("Welcome") }}</h2>
<ol><li>{{ tr("Make a class, and give it a list of names if you like.") }}</li>
<li>{{ tr("Let the school's network in.") }}</li>
<li>{{ tr("Open a lesson, and show the pupils its link.") }}</li></ol>"""
_SUMMARY = """<h2><bdi>{{ name }}</bdi> <small>{{ trn("{n} pupil", "{n:,} pupils", pupils) }}</small></h2>
{% if folder %}<p class="mnb-quiet">{{ tr("Kept in {folder}", folder=folder) }}</p>{% endif %}
{% set anchor %}<a href="{{ link }}" target="_blank" dir="ltr">{{ link }}</a>{% endset %}
{% if lesson %}
<p>{{ tr_html("<b>{lesson}</b> is open. Pupils join at {link}", lesson=lesson, link=anchor) }}</p>
{% else %}<p>{{ tr("No lesson is open.") }}</p>{% endif %}"""
_LINKS = """\
<a class="mnb-button {{ 'mnb-primary' if is_open }}" href="{{ teacher }}">{{ tr("Go to the class") }}</a>
<a class="mnb-button" href="{{ projector }}" target="projector">{{ tr("Projector") }} ↗</a>"""
_MISSING = """<h2><bdi>{{ name }}</bdi></h2>
<p>{{ tr_html("This class is kept in <b>{folder}</b>, which can't be found.", folder=folder) }}
{{ tr("Plug its drive in. If the folder has moved, find it below. If it is lost, restore a backup.") }}</p>"""


class ClassCard(Section):
    def __init__(self, view: HomeView, known: KnownClass) -> None:
        self.known, self.book = known, view.host.book(known)
        self.live = self.book.school_class
        with suppress(SaveError):  # a folder that can't be written to says so when a lesson is opened
            self.live.found()  # it may have been only a markbook
            release_if_stale(self.live)
        learn_trusted(self.book)
        super().__init__(view)

    def lay_out(self) -> None:
        self._summary, self._links = BareHTML(), BareHTML()
        self._lesson = BareDropdown(description=tr("Today's lesson"))
        self._open = self.button(tr("Open it"), self._open_lesson)
        ending = tr(ENDING, name=self.known.name), tr("End it"), partial(end_lesson, self.live)
        self._end = self.button(tr("End the lesson"), lambda: self.view.ask(*ending))
        self._list, self._listing = self.button(tr("Class list"), self._show_list), column(classes=["card"])
        set_visible(self._listing, False)
        menu = {"": tr("As each browser asks"), **language_menu()}
        self._language = self_storing(Chooser(self, tr("The class's language"), self.live.set_language))
        self._languages = [(name, tag) for tag, name in menu.items()]
        choosing = row(self._lesson, self._open, classes=["once"])
        tools = row(self._links, self._list, styled(self._end, "far-end"), classes=["once"])
        self._untrusted = UntrustedLessons(self.view, self.book)
        self.show(
            self._summary, self._untrusted, choosing, row(self._language), tools, self.notice, self._listing
        )
        self.kept_as = self.known

    @property
    def whereabouts(self) -> tuple[bool]:
        return (bool(self._listing.children),)

    def return_to(self, shows_list: bool) -> None:
        if shows_list:
            self._show_list()

    def draw(self) -> None:
        view, pacing, invitation = self.view, self.live.pacing, self.view.host.invitation(self.known)
        plans = self.book.plans
        plans = {id: plans[id] for id in lesson_ids(self.live) if id in plans} | view.own_lessons
        in_hand = plans.get(pacing.lesson_in_hand)
        has_namesake = sum(each.name.casefold() == self.known.name.casefold() for each in view.classes) > 1
        self._summary.value = html(
            _SUMMARY,
            name=self.known.name,
            pupils=len(self.book.register.pupils),
            folder=self.known.folder if has_namesake or self.known.path != view.directory.path else "",
            lesson=in_hand and in_hand.full_title,
            link=invitation.link,
        )
        links = {page: invitation.link_to(page) for page in ("teacher", "projector")}
        self._links.value = html(_LINKS, is_open=in_hand, **links)
        self._offer([(plan.full_title, id) for id, plan in plans.items()])
        self._untrusted.draw()
        self._language.offer(self._languages, pacing.language)
        set_class(self._open, "mnb-primary", not in_hand)
        set_class(self, "mnb-in-lesson", in_hand)
        set_visible(self._end, pacing.open_lessons or any(self.live.roster.seats.values()))
        for inbox in self._listing.children:
            inbox.refresh()

    def _offer(self, options: list[tuple[str, str]]) -> None:
        """At first it offers the lesson that is open, or else the one after the last."""
        if list(self._lesson.options) != options:
            ids, pacing = [id for _, id in options], self.live.pacing
            after = dict(pairwise(ids)).get(pacing.last_opened)
            wanted = [self._lesson.value, pacing.lesson_in_hand, after, pacing.last_opened, ids[0]]
            self._lesson.options = options
            self._lesson.value = next(id for id in wanted if id in ids)

    def _open_lesson(self) -> None:
        lesson = self._lesson.value
        if plan := self.view.own_lessons.get(lesson):
            self.book.learn(plan)
            self.live.offer(plan.id, self.view.library.file_of(lesson))
        start_lessons(self.live, plan.id if plan else lesson)

    def _show_list(self) -> None:
        """Or hide it. What was half typed stays."""
        if not self._listing.children:
            self._listing.children = [ClassListInbox(self.book, self.book.lock)]
        is_wanted = "mod-active" not in self._list._dom_classes
        set_class(self._list, "mod-active", is_wanted)
        set_visible(self._listing, is_wanted)


class MissingCard(Section):
    def __init__(self, view: HomeView, known: KnownClass) -> None:
        super().__init__(view)
        question = tr("Take {name} off this page? Nothing in its folder is deleted.", name=known.name)
        forgetting = partial(view.ask, question, tr("Take it off"), partial(view.directory.forget, known.key))
        words = BareHTML(html(_MISSING, name=known.name, folder=known.folder))
        self.show(words, row(self.button(tr("Take it off this page"), forgetting), classes=["once"]))

    def lay_out(self) -> None:
        styled(self, "missing")


class ClassCards(Section):
    def lay_out(self) -> None:
        self._cards: dict[tuple[KnownClass, bool], Section] = {}
        self._welcome, self._shelf = styled(BareHTML(html(_WELCOME)), "note", "welcome"), column()
        self._name = TextBox(tr("New class"), placeholder="9C")
        self._folder = TextBox(tr("A class that is kept in a folder"), placeholder=tr("The folder's path"))
        making = row(self._name, self.button(tr("Make it"), self._make, "primary"), classes=["form", "once"])
        finding = row(
            self._folder, self.button(tr("Find it"), self._find), classes=["form", "once", "finding"]
        )
        adding = column(making, finding, self.notice, classes=["note", "adding"])
        self.show(self._welcome, styled(self._shelf, "shelf"), adding)

    def draw(self) -> None:
        earlier, self._cards = self._cards, {}
        for known in self.view.classes:
            key, kind = (known, known.is_there), ClassCard if known.is_there else MissingCard
            card = self._cards[key] = earlier.pop(key) if key in earlier else kind(self.view, known)
            try:
                styled(card, "note", "class-card").draw()
            except (
                Refusal
            ) as refusal:  # such as a folder that can't be written to: the others are still wanted
                card.notice.say(f"{known.name}: {refusal}")
        self._shelf.children = list(self._cards.values())
        set_visible(self._welcome, not self._cards)
        for card in earlier.values():
            card.close()

    def _make(self) -> None:
        if not (name := read_name(self._name.value)):
            raise Refusal(tr("Type the class's name first, such as 9C."))
        self.view.directory.make(name)
        self._name.value = ""

    def _find(self) -> None:
        if not (typed := self._folder.value.strip().strip('"')):
            raise Refusal(tr("Paste the path of the folder in which the class or its markbook was started."))
        if not (found := remember_classes(self.view.directory, Path(os.path.expanduser(typed)))):
            raise Refusal(tr("No class is kept in {folder}.", folder=typed))
        self._folder.value = ""
        self.notice.say(tr("Found: {names}.", names=listed(each.name for each in found)))
