"""The teacher's tab for assignments and tests: who has done what, and all that she does about one."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets
from markupsafe import Markup

from muppetnb.classes.homework import Homework, needs_a_file, site_address
from muppetnb.classes.task_book import MINUTE
from muppetnb.classes.task_titles import title_of
from muppetnb.classes.tasks import SiteNamed, Task, TaskChanged
from muppetnb.errors import Refusal
from muppetnb.language import N_, local_numbers, tr, trc, trn
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html
from muppetnb.pages.markbook import answers
from muppetnb.pages.markbook.grids import GridCell, GridRow, grid
from muppetnb.pages.markbook.tab import Chooser, Tab, act, sheet_button
from muppetnb.pages.tasks.form import TaskForm
from muppetnb.pages.tasks.marking import TaskMarking
from muppetnb.pages.whereabouts import self_storing
from muppetnb.reports.papers import printed_test
from muppetnb.reports.set_work import WorkSetter, date_of, end_of
from muppetnb.reports.task_results import TaskRow, TaskState, day, shared_mistakes
from muppetnb.storage.spreadsheets import Verbatim, to_csv
from muppetnb.text import listed
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled
from muppetnb.widgets.transfer import CopyButton, DownloadButton

CLOCK_SECONDS = 5
NOTHING_SET = N_("Nothing has been set yet.")
_HINT = N_("Press a name for her work and your comment. Press a cell or a number to mark.")
_ABOUT_HOME = N_(
    "For pupils who can't reach the class from home. Paste the codes that they send you under Results. "
    "Without a site, they open theirs in a notebook with mnb.assignment()."
)
_PICTURES = N_("Pictures and translations don't fit in a link or a code, so send everybody this file too.")
_STATES = """<ul class="mnb-task-states">{% for state, names in states %}
<li><b>{{ state }}: {{ names | length }}</b>
{% if names | length <= 8 %}<bdi>{{ names | join(", ") }}</bdi>{% endif %}</li>{% endfor %}</ul>"""
_LOOKS = {
    TaskState.NOT_BEGUN: ("not-tried", N_("Not begun")),
    TaskState.BEGUN: ("begun", N_("Begun")),
    TaskState.FINISHED: ("in-the-end", N_("Finished")),
    TaskState.LATE: ("not-yet", N_("Late")),
    TaskState.SAYS_IN_TIME: ("not-yet", N_("Came late")),
    TaskState.SITTING: ("begun", N_("Sitting")),
    TaskState.HANDED_IN: ("in-the-end", N_("Handed in")),
    TaskState.TIME_UP: ("in-the-end", N_("Time up")),
    TaskState.ON_PAPER: ("in-the-end", N_("On paper")),
}


class TasksTab(Tab):
    outlasts_leaving = True

    def lay_out(self) -> None:
        self._pupil = self._label = ""
        self._form, self._sure = column(), Confirmation(self)
        self._chooser = styled(Chooser(self, tr("Task"), lambda _: self._choose()), "wide")
        new = (
            self.button(tr("New assignment"), partial(self._open_form, False)),
            self.button(tr("New test"), partial(self._open_form, True)),
        )
        self._nothing = Words(tr(NOTHING_SET), "quiet")
        self._top = row(self._chooser, *new, self._nothing)
        self._commands = self.sheet(
            open=self._open_test, close=self._ask_to_close, back=self._ask_to_hand_back,
            undo=self._take_back, withdraw=self._withdraw, restore=self._restore,
        )  # fmt: skip
        self._printing = row(
            DownloadButton(self, tr("Print a version for each"), partial(self._printed, False), "small"),
            DownloadButton(self, tr("Print the key"), partial(self._printed, True), "small"),
        )
        self._due = self_storing(ipywidgets.DatePicker(description=tr("Due"), tooltip=tr("Due")))
        self.watch(self._due, "value", self._move_due_date)
        self._grid, self._glance = self.sheet(choose=self._choose), self.sheet()
        self._marking, self._home = TaskMarking(self.view), self._home_card()
        self._whole_class = self.button(tr("Back to the whole class"), self._choose, "small")
        beside = column(self._whole_class, self._glance, self._marking, self._home, classes=["margin"])
        self._both = row(styled(self._grid, "roll"), beside, classes=["at-a-glance"])
        self._body = column(
            row(styled(self._commands, "once"), self._printing, self._due), self._sure.box, self._both
        )
        self.show(self._top, self._form, self.notice, self._body)
        styled(self, "tasks")
        self.every(CLOCK_SECONDS, self.refresh)

    def _home_card(self) -> ipywidgets.Box:
        self._site = TextBox(tr("Your site"), self._setter.tasks.list.site, "https://")
        self._for_all = CopyButton(self, tr("Copy one for the class"), self._class_link, "small")
        buttons = single_clicks(
            self._for_all, DownloadButton(self, tr("Download one for each"), self._links, "small")
        )
        about = Words(tr("From home"), "heading"), Words(tr(_ABOUT_HOME), "quiet")
        file = DownloadButton(self, tr("Download it as a file"), lambda: self._homework().file, "small")
        self._pictures = column(Words(tr(_PICTURES), "callout"), row(file))
        return column(*about, self._site, buttons, self._pictures, classes=["note"])

    @property
    def _setter(self) -> WorkSetter:
        return WorkSetter(self.view.book)

    @property
    def task(self) -> Task:
        known = self._setter.tasks.list
        if not (task := (known.tasks | known.withdrawn).get(self._chooser.value)):
            raise Refusal(tr(NOTHING_SET))
        return task

    def rows(self) -> list[TaskRow]:
        return self.view.book.tasks.rows(self.task)

    def refresh(self) -> None:
        """Rows are remembered and sheets send only what differs, so this need not know what has changed."""
        known = self._setter.tasks.list
        options = [(title_of(each), id) for id, each in reversed(known.tasks.items())]
        options += [
            (tr("Withdrawn: {title}", title=title_of(each)), id) for id, each in known.withdrawn.items()
        ]
        is_chosen = self._chooser.offer(options)
        set_visible(self._chooser, is_chosen)
        set_visible(self._nothing, not is_chosen)
        set_visible(self._top, not self._form.children)
        set_visible(self._body, is_chosen and not self._form.children)
        for form in self._form.children:
            form.refresh()
        if is_chosen and not self._form.children:
            self.draw()

    def draw(self) -> None:
        task = self.task
        try:
            rows = self.rows()
        except Refusal as refusal:
            rows = []
            self.notice.say(str(refusal))
        chosen = (
            [each for each in rows if self._pupil in ("", each.pupil.id)]
            if self._pupil or self._label
            else []
        )
        is_homework = task.was_set and not task.is_test
        self._commands.drawing = Markup(" ").join(self._command_buttons(task, rows))
        self._grid.drawing = self._grid_of(task, rows)
        self._glance.drawing = "" if chosen else self._at_a_glance(task, rows)
        self._marking.turn_to(chosen, self._label, is_one_pupil=bool(self._pupil))
        if self._due.value != date_of(task.due) and self._drawn != task:
            self._due.value = date_of(task.due)
        self._drawn = task
        plan = self.view.book.plans.get(task.lesson)
        set_visible(self._pictures, plan and needs_a_file(plan))
        set_visible(self._due, is_homework)
        set_visible(self._home, is_homework and not chosen)
        set_visible(self._for_all, not (task.is_personal or task.pupils))
        set_visible(self._printing, task.is_test)
        set_visible(self._whole_class, chosen)

    def _command_buttons(self, task: Task, rows: Sequence[TaskRow]) -> list[Markup]:
        known = self._setter.tasks.list
        if task.id in known.withdrawn:
            return [sheet_button(tr("Set it again"), "restore")]
        is_running = task.id in known.open_tests or any(each.state is TaskState.SITTING for each in rows)
        commands = {
            (tr("Open the test"), "open"): task.is_test and task.id not in known.open_tests,
            (tr("End the test"), "close"): is_running,
            (tr("Hand back"), "back"): any(each.can_go_back for each in rows),
            (tr("Take it back"), "undo"): any(each.sitting.back_at for each in rows),
            (tr("Withdraw"), "withdraw"): True,
        }
        return [sheet_button(*command) for command, is_wanted in commands.items() if is_wanted]

    def _grid_of(self, task: Task, rows: Sequence[TaskRow]) -> Markup:
        headings = list(map(GridCell, (tr("State"), trc("how many questions are done", "Done"), tr("Marks"))))
        headings += [
            GridCell(each, "", "", act("choose", "", each), tr("Question {label}", label=each))
            for each in (rows[0].worth if rows else task.worth)
        ]
        picked = act("choose", self._pupil, self._label)
        return grid(tr("Pupils in this task"), headings, list(map(self._grid_row, rows)), picked=picked)

    def _grid_row(self, result: TaskRow) -> GridRow:
        pupil, (look, state) = result.pupil, _LOOKS[result.state]
        words, parts = tr(state), {p.asked.label: p for p in result.parts}
        if result.state is TaskState.SITTING and (
            left := self._setter.tasks.time_left(result.task, result.sitting)
        ):
            words = tr("{minutes} min left", minutes=-(-left // MINUTE))
        marks = (
            GridCell()
            if result.marks is None
            else GridCell(local_numbers(f"{result.marks:g}"), score=(result.marks, result.out_of))
        )
        cells = [
            GridCell(
                f"{words} ↩" if result.sitting.back_at else words, f"mnb-is-{look}", tr(result.state.value)
            ),
            GridCell(f"{result.done}/{result.to_do}" if result.done else ""),
            marks,
        ]
        for label, worth in result.worth.items():
            text, look, score, part = "", "not-tried", (0.0, 0), parts.get(label)
            if part and part.earned is None and part.typed:
                text, look = "?", "answered"
            elif (
                part and part.earned is not None and (part.typed or result.state.is_finished or part.attempt)
            ):
                text, score = local_numbers(f"{part.earned:g}"), (part.earned, worth)
                look = "first-time" if part.earned == worth else "in-the-end" if part.earned else "not-yet"
            about = {"": tr("No answer"), "?": tr("To be marked")}.get(
                text, tr("{number} of {count}", number=text, count=worth)
            )
            name = tr("{pupil}, question {label}: {about}", pupil=pupil.name, label=label, about=about)
            cells.append(GridCell(text, f"mnb-is-{look}", about, act("choose", pupil.id, label), name, score))
        return GridCell(pupil.name, "", pupil.name, act("choose", pupil.id, ""), pupil.name), cells

    def _at_a_glance(self, task: Task, rows: Sequence[TaskRow]) -> Markup:
        groups = {tr(state.value): [each for each in rows if each.state is state] for state in TaskState}
        groups[tr("Has answers for you to mark")] = [each for each in rows if each.has_unmarked]
        groups[tr("Sat it under two names, and the fuller counts")] = [
            each for each in rows if each.sitting.has_twin
        ]
        groups[tr("Has it back ↩")] = [each for each in rows if each.sitting.back_at]
        states = [(name, [each.pupil.name for each in group]) for name, group in groups.items() if group]
        out_of = max((each.out_of for each in rows), default=0)
        facts = [tr("It is out of {marks}.", marks=out_of)] if rows else []
        facts += [trn("It lasts {n} minute.", "It lasts {n} minutes.", task.minutes)] if task.minutes else []
        facts += [tr("It is due {day}.", day=day(task.due))] if task.due else []
        about = html("<p>{{ words }}</p>", words=" ".join([*facts, tr(_HINT)]))
        mistakes = answers.mistake_list(shared_mistakes(rows)[: answers.COMMONEST])
        return answers.card(title_of(task), about, html(_STATES, states=states), mistakes)

    def _choose(self, pupil: str = "", label: str = "") -> None:
        self._pupil, self._label = (
            ("", "") if (pupil, label) == (self._pupil, self._label) else (pupil, label)
        )
        self._sure.withdraw()

    @property
    def whereabouts(self) -> tuple[object, ...]:
        return self._chooser.value, self._pupil, self._label, *(form.is_test for form in self._form.children)

    def return_to(self, task: str, pupil: str, label: str, *forms: bool) -> None:
        self._chooser.offer([("", task)] if task else [])
        self._pupil, self._label = pupil, label
        for is_test in forms:
            self._open_form(is_test)
        self.refresh()

    def _open_form(self, is_test: bool) -> None:
        self._form.children = self._form.children or [TaskForm(self.view, is_test, self._close_form)]

    def _close_form(self, task: Task | None) -> None:
        forms, self._form.children = self._form.children, []
        for form in forms:
            form.close()
        if task:
            self._chooser.offer([(title_of(task), task.id)])
            self._choose()

    def _open_test(self) -> None:
        self._setter.tasks.set_open(self.task, True)

    def _ask_to_close(self) -> None:
        close = partial(self._setter.tasks.set_open, self.task, False)
        if sitting := [each.pupil.name for each in self.rows() if each.state is TaskState.SITTING]:
            question = tr("End the test? It is handed in as it stands for {pupils}.", pupils=listed(sitting))
            self._sure.ask(question, tr("End it"), close)
        else:
            close()

    def _ask_to_hand_back(self) -> None:
        task, rows = self.task, self.rows()
        ready = [each for each in rows if each.can_go_back]
        said = [
            trn(
                "Show {n} pupil their marks, your comments and the solutions?",
                "Show {n} pupils their marks, your comments and the solutions?",
                len(ready),
            )
        ]
        if unmarked := [each.pupil.name for each in ready if each.has_unmarked]:
            said.append(tr("Some answers have no mark yet, for {pupils}.", pupils=listed(unmarked)))
        if waiting := sum(not (each.can_go_back or each.sitting.back_at) for each in rows):
            said.append(
                trn(
                    "Not yet ready to have it back, and able to go on: {n} pupil.",
                    "Not yet ready to have it back, and able to go on: {n} pupils.",
                    waiting,
                )
            )
        self._sure.ask(
            " ".join(said),
            tr("Hand it back"),
            lambda: self._setter.hand_back(self.view.book.tasks.rows(task)),
        )

    def _take_back(self) -> None:
        self._setter.hand_back(self.rows(), is_back=False)

    def _withdraw(self) -> None:
        question = tr(
            "Withdraw {title}? It leaves the pupils' pages and the marks, until you set it again.",
            title=title_of(self.task),
        )
        self._sure.ask(question, tr("Withdraw it"), partial(self._setter.withdraw, self.task))

    def _restore(self) -> None:
        self._setter.withdraw(self.task, is_withdrawn=False)

    def _move_due_date(self) -> None:
        """A date that is half typed has a year such as 0002."""
        if (chosen := self._due.value) != date_of(self.task.due) and (not chosen or chosen.year > 2000):
            self._setter.tasks.add(TaskChanged(self.task.id, due=end_of(chosen)))

    def _printed(self, key: bool) -> tuple[str, Callable[[], bytes]]:
        if not (rows := self.rows()):
            raise Refusal(tr("There is nobody to print it for. Add the class list first."))
        papers = [(each.pupil.name, self._setter.posed(each)) for each in rows]
        title = title_of(task := self.task).replace(":", "")
        name = tr("{title} (key)", title=title) if key else title
        return f"{name}.html", lambda: printed_test(task, papers, key).encode()

    def _homework(self, result: TaskRow | None = None) -> Homework:
        own = (result.sitting.skills, self._setter.settled(result)[0], result.pupil.name) if result else ()
        return Homework.of(
            self.task, self.view.book.plan(self.task.lesson) if self.task.lesson else None, *own
        )

    def _link_and_code(self, result: TaskRow | None = None) -> tuple[str, str]:
        """The link is empty if there can be none."""
        tasks, site, homework = self._setter.tasks, site_address(self._site.value), self._homework(result)
        if site != tasks.list.site:
            tasks.add(SiteNamed(site))
        return homework.link(site), homework.code

    def _class_link(self) -> str:
        link, code = self._link_and_code()
        return link or code

    def _links(self) -> tuple[str, bytes]:
        headings = [tr("Name"), tr("Email"), tr("Link"), tr("Code")]
        rows = [
            (Verbatim(each.pupil.name), each.pupil.email, *self._link_and_code(each)) for each in self.rows()
        ]
        name = tr("{title} from home", title=title_of(self.task).replace(":", ""))
        return f"{name}.csv", to_csv([dict(zip(headings, each, strict=True)) for each in rows], headings)
