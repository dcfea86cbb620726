"""The teacher's view of a markbook: results go in at the top, and the class's pictures appear underneath."""

import threading
from collections.abc import Sequence

import ipywidgets

from muppetnb.classes.changes import TOPIC, Cause, GroupCount, Tallied
from muppetnb.classes.live_work import LiveWork
from muppetnb.classes.results.incoming import Note, Report
from muppetnb.errors import Refusal
from muppetnb.lessons.widgets.looks import lesson_title, offer, single_clicks
from muppetnb.pages.markbook import tally_report
from muppetnb.pages.markbook.class_choice import ClassChoice
from muppetnb.pages.markbook.tally_inbox import TallyInbox
from muppetnb.reports.ledger import LessonId
from muppetnb.reports.markbook import Markbook
from muppetnb.reports.tally import Tally
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible, styled
from muppetnb.widgets.transfer import DownloadButton

LOOK_AGAIN_SECONDS = 3  # for what other kernels have added
_TWICE = "Some groups were typed in, and some came as codes. Are the same goes counted twice?"


class TallyPanel(Panel):
    """What `mnb.tally` returns. It is made for a projector, so answers stay hidden until asked for."""

    def __init__(self, book: Markbook, lesson: LessonId, other_classes: bool = True) -> None:
        first = book.plan(lesson)
        super().__init__(lock := threading.RLock())
        self.book, self._followed = book, set[Markbook]()
        self._drawn: object = None
        self._listing = False  # while it is, the choice of lesson changes by itself
        self.inbox = TallyInbox(book, first, lock)
        self._classes = ClassChoice(self, self._turn_to)
        self.classes = self._classes.dropdown
        set_visible(self._classes.box, other_classes)
        self.lesson = styled(ipywidgets.Dropdown(description="Lesson"), "wide")
        offer(self.lesson, _lessons_of(book), first.id)
        self.reveal = ipywidgets.Checkbox(description="Show the exact answer", indent=False)
        self.marking = ipywidgets.Checkbox(description="Show the pupils' answers", indent=False)
        self.chosen = ipywidgets.Dropdown(description="Take out")
        self.taken_out = styled(ipywidgets.Dropdown(description="Taken out"), "wide")
        self._counting, self._unsaved = Words(), Words("", "callout")
        self._headline = Words("", "heading", "live")
        self.charts, self.answers, self._groups = (ipywidgets.HTML() for _ in range(3))
        self._lay_out()
        self._turn_to(book)
        self.watch(self.lesson, "value", self._change_lesson)
        for tick in (self.reveal, self.marking):
            self.watch(tick, "value", self._refresh)
        self.later(LOOK_AGAIN_SECONDS, self._look_again)

    @property
    def tally(self) -> Tally:
        return self.book.tally(self.lesson.value)

    def _lay_out(self) -> None:
        self._mixed = row(
            Words(_TWICE, "callout"), self.button("Remove the typed groups", self._remove_typed)
        )
        self._tools = single_clicks(
            self.chosen,
            self.button("Remove this group", self._remove_chosen, "small"),
            self.button("Clear this tally", lambda: self._remove(self.tally.results, "clear"), "small"),
            DownloadButton(self, "Download the table", self._table_file, "small"),
            DownloadButton(self, "Download the marks", self._marks_file, "small"),
        )
        self._recovery = single_clicks(self.taken_out, self.button("Bring back", self._bring_back, "small"))
        results = [self._headline, self._mixed, row(self.reveal, self.marking), self.charts, self.answers]
        self.show(
            column(
                self._classes.box,
                self.lesson,
                self._counting,
                self.inbox,
                self._unsaved,
                classes=["card", "desk"],
            ),
            column(*results, self._groups, self._tools, self._recovery, classes=["card", "station"]),
        )

    def _turn_to(self, book: Markbook) -> None:
        if self.lesson.value not in book.plans:  # the teacher's own lesson goes with her to the next class
            book.learn(self.book.plan(self.lesson.value))
        self.book = book
        if book not in self._followed:
            self._followed.add(book)
            self.follow(book, "changes", self._refresh)
        self.inbox.turn_to(book, book.plan(self.lesson.value))
        self.reveal.value = self.marking.value = False
        self._classes.show(book)
        self._listing = True
        offer(self.lesson, _lessons_of(book), self.lesson.value)
        self._listing = False
        self._refresh()

    def _change_lesson(self) -> None:
        if not self._listing:
            self._turn_to(self.book)

    def _remove_chosen(self) -> None:
        if not (group := next((each for each in self.tally.groups if each.id == self.chosen.value), None)):
            raise Refusal('Choose a group beside "Take out" first.')
        self._remove(group.results)

    def _remove_typed(self) -> None:
        self._remove([each for each in self.tally.results if isinstance(each, GroupCount)])

    def _remove(self, results: Sequence[Tallied], cause: Cause = "remove") -> None:
        if not (results := [each for each in results if not isinstance(each, LiveWork)]):
            raise Refusal("This work came live. To take it out, remove its pupil on the teacher's page.")
        what = tally_report.in_brief(Tally(self.tally.plan, results))
        self.book.remove([each.id for each in results], cause)
        self.inbox.tell(
            Report([Note(f'Taken out: {what}. "Bring back", at the bottom, returns it at any time.')])
        )

    def _bring_back(self) -> None:
        earlier = {change.id: results for change, results in self.book.contents.taken_out(self.lesson.value)}
        if results := earlier.get(self.taken_out.value):
            self.book.restore(each.id for each in results)
            what = tally_report.in_brief(Tally(self.tally.plan, results))
            self.inbox.tell(Report([Note(f"Brought back: {what}.")]))

    def _table_file(self) -> tuple[str, bytes]:
        return f"{self.book.name} lesson {self.lesson.value} results.csv", self.tally.csv

    def _marks_file(self) -> tuple[str, bytes]:
        if not (rows := self.book.rows()):
            raise Refusal("Marks come with the pupils' codes.")
        return f"{self.book.name} marks.csv", to_csv(rows)

    def _look_again(self) -> None:
        self._refresh()
        self.later(LOOK_AGAIN_SECONDS, self._look_again)

    def _refresh(self) -> None:
        book, tally, contents = self.book, self.tally, self.book.contents
        if (drawn := (tally, contents, self.reveal.value, self.marking.value)) == self._drawn:
            return
        if book.journal.entries:
            book.store.note_open(TOPIC, book.journal.id)
        self._drawn, trouble = drawn, book.journal.trouble
        self._counting.say(tally_report.what_counts(tally.plan))
        advice = f"{trouble} Download the table to keep these results." * bool(trouble)
        self._unsaved.say(f"{book.remark} {advice}".strip())
        self._headline.say(tally_report.headline(tally))
        self.charts.value = tally_report.charts(tally, self.reveal.value)
        self.answers.value = tally_report.answers(tally) if self.marking.value else ""
        self._groups.value = tally_report.groups(tally) if tally.groups else ""
        groups = [(group.name, group.id) for group in tally.groups]
        offer(self.chosen, [("Choose a group", ""), *groups], self.chosen.value)
        earlier = contents.taken_out(tally.plan.id)
        options = [(tally_report.taken_out(tally.plan, each), each.change.id) for each in earlier]
        offer(
            self.taken_out,
            options,
            self.taken_out.value if len(options) == len(self.taken_out.options) else "",
        )
        set_visible(self._tools, tally.groups)
        set_visible(self._recovery, earlier)
        set_visible(self._mixed, len({group.work is None for group in tally.groups}) > 1)

    def __repr__(self) -> str:
        return f"<The class's tally for lesson {self.lesson.value}>"


def _lessons_of(book: Markbook) -> list[tuple[str, str]]:
    return [(lesson_title(plan), id) for id, plan in book.plans.items()]
