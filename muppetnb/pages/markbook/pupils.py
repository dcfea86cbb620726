"""The panels about who is who: one pupil, the class list, renaming, merging, removing and deleting."""

from collections.abc import Iterable
from functools import partial

from markupsafe import Markup

from muppetnb.classes.pupils import Pupil
from muppetnb.errors import Refusal
from muppetnb.exercises.record import PRACTICE
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html, html_table
from muppetnb.pages.markbook.answers import cards, tries_card
from muppetnb.pages.markbook.tab import Chooser, Tab, sheet_button
from muppetnb.pages.markbook.table_check import ClassListInbox
from muppetnb.reports.markbook import Markbook
from muppetnb.reports.results import Results
from muppetnb.text import listed
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled

CHANGES_LISTED = 10
CHOOSE = N_("Choose a pupil")
NOTHING_YET = N_("Nothing yet. Work in a live class appears by itself, and codes go into the tally.")

_ABOUT_DELETING = N_(
    "Deleting takes the name, the work and the marks off this computer, whether they came live or by code. "
    "Files that you have downloaded are not touched."
)
_LINES = """{% if lines %}{% if heading %}<h2>{{ heading }}</h2>{% endif %}<ul class="mnb-writing">
{% for words, buttons in lines %}<li><span><bdi>{{ words }}</bdi></span>{{ buttons }}</li>{% endfor %}</ul>
{% endif %}"""


def lines_with_buttons(heading: str, lines: Iterable[tuple[str, Markup]]) -> Markup:
    return html(_LINES, heading=heading, lines=list(lines))


class PupilTools(Tab):
    """Renames, merges or removes the pupil that it is turned to, and then offers to undo that."""

    def lay_out(self) -> None:
        self.pupil: Pupil | None = None
        self._undoable_before = {id for id, _ in self.view.book.undoable()}
        self._name, self._other = TextBox(tr("Name")), Chooser(self, tr("Same as"))
        self.question, self._undo = Confirmation(self), self.sheet(undo=self.view.book.undo_change)
        self.form = column(
            row(self._name, self.button(tr("Rename"), self._rename, "small", "primary"), classes=["form"]),
            row(self._other, self.button(tr("Merge"), self._merge, "small", "primary")),
            row(self.button(tr("Remove from the class"), self._remove, "small")),
        )
        self.show(self.form, styled(self.question.box, "once"), self.notice, self._undo)
        styled(self, "pupil-tools")

    @property
    def kept_as(self) -> str | None:
        return self.pupil.id if self.pupil else None

    @property
    def chosen(self) -> Pupil:
        if not self.pupil:
            raise Refusal(tr("That pupil is no longer in the class."))
        return self.pupil

    def turn_to(self, pupil: Pupil | None) -> None:
        """What is half typed or chosen stays only as long as the pupil is the same."""
        register, before, self.pupil = self.view.register, self.pupil, pupil
        set_visible(self.form, pupil)
        if is_new := (before and before.id) != (pupil and pupil.id):
            self.question.withdraw()
            self.notice.say("")
        if pupil:
            if is_new or (before and before.name != pupil.name):
                self._name.value = pupil.name
            likely = [each for each in register.likely(pupil) if each is not pupil] if pupil.sources else []
            suggested = likely[0].id if len(likely) == 1 else ""
            others = _options(each for each in register.rows if each.id != pupil.id)
            self._other.offer(others, suggested if is_new else None, tr(CHOOSE))
        since = [each for each in self.view.book.undoable() if each[0] not in self._undoable_before]
        self._undo.drawing = _undo_list("", since[:1])

    def _rename(self) -> None:
        self.view.book.rename(self.chosen.id, self._name.value)

    def _merge(self) -> None:
        if not self._other.value:
            raise Refusal(tr('Choose a pupil beside "Same as" first.'))
        pupil, other = self.chosen, self.view.register.find(self._other.value)
        message = N_("Are {pupil} and {other} one person? {other} gets the work of both.")
        question = tr(message, pupil=pupil.name, other=other.name)
        self.question.ask(question, tr("Merge them"), partial(self.view.book.merge, pupil.id, other.id))

    def _remove(self) -> None:
        question = tr(
            "Remove {pupil} from the class? The work is kept, and can be brought back.",
            pupil=self.chosen.name,
        )
        self.question.ask(question, tr("Remove"), partial(self.view.book.remove_pupil, self.chosen.id))


class PastChanges(Tab):
    """The pupils who were removed, and the changes to who is who that can be undone."""

    def lay_out(self) -> None:
        book, question = self.view.book, Confirmation(self)
        delete = partial(_ask_to_delete, self, question)
        self._lists = self.sheet(restore=book.restore_pupil, delete=delete, undo=book.undo_change)
        self.show(self._lists, styled(question.box, "once"))

    def draw(self) -> None:
        removed = [
            (
                _described(each),
                sheet_button(tr("Bring back"), "restore", each.id)
                + sheet_button(tr("Delete for good"), "delete", each.id),
            )
            for each in self.view.register.removed
        ]
        changes = _undo_list(tr("Changes that can be undone"), self.view.book.undoable()[:CHANGES_LISTED])
        self._lists.drawing = lines_with_buttons(tr("Removed pupils"), removed) + changes


class PupilTab(Tab):
    """All of one pupil's tries in the lesson, and her skills."""

    def lay_out(self) -> None:
        self._pupil = Chooser(self, tr("Pupil"), partial(setattr, self.view, "pupil"))
        self._work, self._tools = self.sheet(), PupilTools(self.view)
        self._source = Chooser(self, trc("a pupil's", "Work"))
        self._owner = Chooser(self, tr("If not hers, it belongs to"))
        move = self.button(tr("Move it"), self._move, "small")
        self._moving = single_clicks(styled(self._source, "wide"), styled(self._owner, "wide"), move)
        self._top = row(self._pupil, self.button(tr("Next pupil"), self._next, "small"))
        self.show(self._top, self._work, self._moving, self.notice, self._tools)

    def facts(self) -> object:
        return super().facts(), self.view.book.results()

    def draw(self) -> None:
        view, results = self.view, self.view.book.results()
        view.pupil = self._pupil.offer(
            _options(view.register.rows), view.register.roster.leading_id(view.pupil)
        )
        pupil = view.register.find(view.pupil) if view.pupil else None
        self._work.drawing = _work(results, pupil, view.lesson) if pupil else tr(NOTHING_YET)
        begun = [(view.plan.full_title, view.lesson)] if view.pupil in view.tally.rows else []
        begun += [(tr(PRACTICE.title), PRACTICE.id)] if pupil and results.practice(pupil) else []
        others = _options(each for each in view.register.pupils if each is not pupil)
        self._source.offer(begun)
        self._owner.offer(others, nothing=tr(CHOOSE))
        self._tools.turn_to(pupil)
        set_visible(self._top, pupil)
        set_visible(self._moving, begun and others)

    def _next(self) -> None:
        ids = [id for _, id in self._pupil.options]
        self.view.pupil = ids[(ids.index(self.view.pupil) + 1) % len(ids)]

    def _move(self) -> None:
        if not (owner := self._owner.value):
            raise Refusal(tr("Choose whose it is first."))
        self.view.book.place(self.view.pupil, owner, lesson=self._source.value)
        self.view.pupil = owner


class ClassListTab(Tab):
    """The class list, and the work that waits for the teacher to say whose it is."""

    def lay_out(self) -> None:
        self._inbox, self._changes = ClassListInbox(self.view.book, self.view.lock), PastChanges(self.view)
        self._heading, self._work, self._details = Words("", "heading", "live"), self.sheet(), self.sheet()
        self._why = Words("", "callout")
        self._waiting, self._newcomer = Chooser(self, trc("a pupil's", "Work")), TextBox(tr("Or a new name"))
        self._owners = {
            tr(CHOOSE): Chooser(self, tr("Belongs to")),
            tr("Nobody"): Chooser(self, tr("And partner")),
        }
        self._placing = column(
            styled(self._waiting, "wide"),
            self._why,
            row(*self._owners.values()),
            single_clicks(self._newcomer, self.button(tr("Place it"), self._place, "primary")),
            self.notice,
            self._work,
        )
        the_list = column(Words(tr("Class list"), "heading"), self._inbox, self._details, classes=["note"])
        the_rest = column(self._heading, self._placing, self._changes, classes=["note"])
        self.show(row(the_list, the_rest, classes=["halves"]))

    def draw(self) -> None:
        register = self.view.register
        self._inbox.refresh()
        self._changes.refresh()
        known = [(each.name, each.school_id, each.email) for each in register.pupils]
        has_details = any(id or email for _, id, email in known)
        self._details.drawing = (
            html_table([tr("Pupil"), tr("School id"), tr("Email")], known) if has_details else ""
        )
        waiting = len(register.unplaced)
        self._heading.say(
            tr("Work to place: {count}", count=waiting) if waiting else tr("No work is waiting to be placed.")
        )
        set_visible(self._placing, waiting)
        self._work.drawing = ""
        if id := self._waiting.offer([(_described(each), each.id) for each in register.unplaced]):
            work, results = register.find(id), self.view.book.results()
            self._why.say(work.why_waiting)
            pupils = list(dict.fromkeys(_options([*register.likely(work), *register.pupils])))
            for nobody, box in self._owners.items():
                box.offer(pupils, nothing=nobody)
            lesson = next((each for each, tally in results.tallies.items() if id in tally.rows), "")
            self._work.drawing = _work(results, work, lesson)

    def _place(self) -> None:
        boxes: list[Chooser | TextBox] = [*self._owners.values(), self._newcomer]
        self.view.book.place(self._waiting.value, *(box.value for box in boxes))
        for box in boxes:
            box.value = ""


class DeletingTab(Tab):
    def lay_out(self) -> None:
        self._question = Confirmation(self)
        self._pupil = Chooser(self, tr("Pupil"), lambda _: self._question.withdraw())
        self.show(
            Words(tr(_ABOUT_DELETING)),
            row(self._pupil, self.button(tr("Delete this pupil"), self._ask_of_pupil)),
            row(self.button(tr("Delete the whole class"), self._ask_of_class)),
            styled(self._question.box, "once"),
        )

    def draw(self) -> None:
        self._pupil.offer([(name, name) for name in self.view.book.names_held()], nothing=tr(CHOOSE))

    def _ask_of_pupil(self) -> None:
        if not self._pupil.value:
            raise Refusal(tr("Choose a pupil first."))
        _ask_to_delete(self, self._question, self._pupil.value)

    def _ask_of_class(self) -> None:
        book = self.view.book
        self._question.ask(book.deletion_question(), tr("Yes, delete the class"), partial(self._delete, book))

    def _delete(self, book: Markbook) -> None:
        book.delete(for_good=True)
        self.notice.say(tr("The class has been deleted."))


def _ask_to_delete(tab: Tab, question: Confirmation, pupil: str) -> None:
    book, register = tab.view.book, tab.view.book.register

    def delete() -> None:
        if book.register is not register:  # "Sam (2)" may be another Sam by now
            raise Refusal(tr("The class changed after you were asked, so nothing was deleted. Look again."))
        book.delete_pupil(pupil, for_good=True)
        tab.notice.say(tr("The pupil has been deleted."))

    question.ask(book.deletion_question(pupil), tr("Yes, delete this pupil"), delete)


def _options(pupils: Iterable[Pupil]) -> list[tuple[str, str]]:
    return [(each.name, each.id) for each in pupils]


def _undo_list(heading: str, changes: Iterable[tuple[str, str]]) -> Markup:
    return lines_with_buttons(
        heading, ((words, sheet_button(tr("Undo"), "undo", id)) for id, words in changes)
    )


def _described(pupil: Pupil) -> str:
    """Her name, and where her work came from."""
    places = dict.fromkeys(
        tr("live")
        if each.is_live
        else tr("practice")
        if each.lesson == PRACTICE.id
        else tr("lesson {lesson}", lesson=each.lesson)
        for each in pupil.sources
    )
    return f"{pupil.name}: {listed(places)}" if places else pupil.name


def _work(results: Results, pupil: Pupil, lesson: str) -> Markup:
    """How her work in a lesson came, her tries in it, and then her skills."""
    drawn = Markup(html('<p>{{ tr("No work in this lesson yet.") }}</p>'))
    if (tally := results.tallies.get(lesson)) and (result := tally.rows.get(pupil.id)):
        came = dict.fromkeys(
            tr("live as {name}", name=each.signature)
            if each.is_live
            else tr("by code as {name}", name=each.signature or tr("nobody"))
            for each in pupil.sources
            if each.is_live or each.lesson == lesson
        )
        drawn = html('<p>{{ tr("This came {how}.", how=how) }}</p>', how=listed(came))
        drawn += cards(tries_card(tally.plan, each, result) for each in tally.plan.questions)
    skills = [
        (
            tr(SKILLS[id]),
            *(tr("{hits} of {tries}", hits=hits, tries=tries) if tries else "" for hits, tries in each[:2]),
            each.level or "",
        )
        for id, each in results.skills(pupil).items()
    ]
    headings = [tr("Right first time"), tr("In lessons"), tr("In practice"), tr("Level passed")]
    return drawn + html_table(headings, skills) if skills else drawn
