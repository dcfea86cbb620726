"""The tabs that say who is in the class: its list, whose the unmatched work is, and deleting for good."""

from functools import partial

import ipywidgets

from muppetnb.classes import erasing
from muppetnb.classes.class_list import sheet_of_class
from muppetnb.classes.class_roll import ClassRoll
from muppetnb.classes.portfolios import Portfolio
from muppetnb.classes.results import incoming
from muppetnb.errors import Refusal
from muppetnb.exercises.record import PRACTICE
from muppetnb.lessons.widgets.looks import offer, single_clicks
from muppetnb.pages.markbook import grids
from muppetnb.pages.markbook.tab import RollTab
from muppetnb.text import counted, listed
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import TextArea, TextBox, Words, column, row, set_visible, styled
from muppetnb.widgets.transfer import UploadButton

_ABOUT_LIST = "Optional. Paste or upload names: one column, or first names and surnames, as CSV or .xlsx."
_ABOUT_DELETING = (
    "Deleting takes the name, the work and the marks off this computer, whether they came live or by code. "
    "Files that you have downloaded are not touched."
)


class ClassListTab(RollTab):
    def lay_out(self) -> None:
        self._listed: tuple[str, ...] = ()
        self.names, self._saved = TextArea("Names", rows=15), Words("", "live")
        upload = UploadButton(self, "Upload a list", self._take_file, max_bytes=incoming.MAX_UPLOAD_BYTES)
        saving = single_clicks(
            self.button("Save the list", lambda: self._save(self.names.value), "primary"), upload
        )
        self._heading, self._work = Words("", "heading", "live"), styled(ipywidgets.HTML(), "portfolio-box")
        self._owners = [ipywidgets.Dropdown(description=label) for label in ("Belongs to", "And partner")]
        self._newcomer = TextBox("Or a new name")
        self._placing = column(
            self.chooser("Work", "pupil", "wide"),
            row(*self._owners),
            single_clicks(self._newcomer, self.button("Place it", self._place, "primary")),
            self._work,
        )
        the_list = column(Words("Class list", "heading"), Words(_ABOUT_LIST), self.names, saving, self._saved)
        self.show(self.notice, row(the_list, column(self._heading, self._placing), classes=["class-list"]))

    def draw(self, roll: ClassRoll) -> None:
        if self._listed != roll.contents.class_list:
            self._show_list()
        waiting = len(roll.unplaced)
        self._heading.say(f"Work to place: {waiting}" if waiting else "No work is waiting to be placed.")
        set_visible(self._placing, waiting)
        if name := self.choose("pupil", [(_described(each), each.name) for each in roll.unplaced]):
            work = roll.row(name)
            likely = roll.index.fitting(work.parcels[0].signature)
            names = [
                (each, each) for each in dict.fromkeys([*likely, *(pupil.name for pupil in roll.pupils)])
            ]
            for box, nobody in zip(self._owners, ("Choose a pupil", "Nobody"), strict=True):
                offer(box, [(nobody, ""), *names], box.value)
            lessons = [id for id in roll.lessons if work.parcels_in(id)]
            self._work.value = (
                grids.pupil_s_lesson(roll, work, lessons[0]) if lessons else grids.pupil_s_skills(work)
            )
        else:
            self._work.value = ""

    def _show_list(self) -> None:
        self._listed = self.book.contents.class_list
        self.names.value = "\n".join(self._listed)

    def _save(self, text: str) -> None:
        names = self.book.set_class_list(f"{text}\n")  # which no file's name ends with
        self._show_list()
        self._saved.say(f"Saved: {counted(len(names), 'name')}.")
        self.refresh()

    def _take_file(self, name: str, content: bytes) -> None:
        if not (
            text := sheet_of_class(incoming.texts_in(content, name, only_results=False), self.book.name)
        ).strip():
            raise Refusal(f"{name} is empty.")
        self._save(text)

    def _place(self) -> None:
        boxes = [*self._owners, self._newcomer]
        self.book.place(self.in_view.pupil, *(box.value for box in boxes))
        for box in boxes:
            box.value = ""
        self.refresh()


class DeletingTab(RollTab):
    def lay_out(self) -> None:
        self.pupil, self._question = ipywidgets.Dropdown(description="Pupil"), Confirmation(self)
        self.watch(self.pupil, "value", self._question.withdraw)
        self.show(
            Words(_ABOUT_DELETING),
            row(self.pupil, self.button("Delete this pupil", self._ask_of_pupil)),
            row(self.button("Delete the whole class", self._ask_of_class)),
            self._question.box,
        )

    def draw(self, roll: ClassRoll) -> None:
        names = [(name, name) for name in erasing.names_held(self.book)]
        offer(self.pupil, [("Choose a pupil", ""), *names], self.pupil.value)

    def _ask_of_pupil(self) -> None:
        if not (name := self.pupil.value):
            raise Refusal("Choose a pupil first.")
        erasure = erasing.PupilErasure(self.book, name)
        self._question.ask(
            erasure.question, "Yes, delete this pupil", partial(self._delete_pupil, name, erasure.ids)
        )

    def _ask_of_class(self) -> None:
        self._question.ask(erasing.class_question(self.book), "Yes, delete the class", self._delete_class)

    def _delete_pupil(self, name: str, ids: set[str]) -> None:
        if erasing.PupilErasure(self.book, name).ids != ids:  # "Sam (2)" may be another Sam by now
            raise Refusal("The markbook changed after you were asked, so nothing was deleted. Look again.")
        self.book.delete_pupil(name, for_good=True)
        self.refresh()
        self.notice.say("The pupil has been deleted.")

    def _delete_class(self) -> None:
        self.book.delete(for_good=True)
        self.refresh()
        self.notice.say("The class has been deleted.")


def _described(work: Portfolio) -> str:
    lessons = dict.fromkeys(id for parcel in work.parcels for id in parcel.works)
    where = [id if id == PRACTICE.id else f"lesson {id}" for id in lessons]
    return f"{work.name}{', live' * work.parcels[0].is_live}: {listed(where)}"
