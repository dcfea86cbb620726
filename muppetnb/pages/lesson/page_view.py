"""A lesson one screen at a time, with no code. Only the screen on show is built."""

from typing import Any

import traitlets

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.screens import LessonScreen, screens
from muppetnb.lessons.step import LessonStep, Passage
from muppetnb.lessons.widgets.panels import panel_for
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.lessons.workbook import Workbook
from muppetnb.markup import html
from muppetnb.pages.lesson.desk import HandInPanel, StartPanel, warning, whose
from muppetnb.pages.lesson.screen_panel import ScreenPanel
from muppetnb.pages.whereabouts import Places, bring_back, whereabouts_in
from muppetnb.widgets.bare import BareDropdown, BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled
from muppetnb.work.entries import StepEntry

HAND_IN = "hand in"
HELD = N_("Your teacher is keeping the class on these pages for now.")

_TITLE = """<h2>{{ screen.title }} <small>
{{- tr("{number} of {count}", number=number, count=count) }}</small></h2>"""
_PROGRESS = """<div class="mnb-progress" role="img"
 aria-label="{{ tr('{done} of {count} tasks done', done=done, count=tasks) }}">
{%- for look in looks %}<i class="{{ look }}"></i>{% endfor %}</div>"""
_STILL = """<div style="border-inline-start:4px solid #8a70e0;padding:4px 12px">{{ opening | join }}
<p><b>{{ tr("The pages:") }}</b> {{ titles | join(" · ") }}</p></div>"""


class PageView(Panel):
    """A lesson's screens. With no `desk`, as in a live class, there is no hand-in and no other work."""

    page = traitlets.Int(-1, read_only=True)
    """Which of the plan's pages is on show. The hand-in comes after the last."""
    keeps_own_inputs = True  # another language's screens are cut otherwise, and a game may be off show

    def __init__(self, book: Workbook, desk: bool = True) -> None:
        super().__init__(book.lock)
        self.book, self._has_desk = book, desk
        self._plan, self.screens = book.plan, self._cut()
        self._held_to: tuple[int, int] | None = None
        self._detour: int | None = None  # a screen outside the hold, which the held pages wait for
        self._returns_to = 0
        self._panels: dict[str, StepPanel[Any]] = {}
        self._work_id, self._at = book.journal.id, self._left_off_at()
        self._desk_is_open = False
        self._built_for: int | None = -1
        self._lay_out()
        self.watch(book, "changes", self._follow_the_work)
        with book.lock:
            self._refresh()

    @property
    def screen(self) -> LessonScreen:
        return self.screens[self._at]

    def turn_to(self, number: int) -> None:
        """Show `screens[number]`."""
        with self._lock:
            if number in range(len(self.screens)):
                if number not in self._allowed:
                    self._refresh()
                    raise Refusal(tr(HELD))
                self._at, self._detour, self._desk_is_open = number, None, False
                self.book.catch_up()
                self._refresh()

    def go_to(self, key: str) -> None:
        """Show the screen that has this step."""
        self.turn_to(self._screen_with(self.book.plan.step(key).key) or 0)

    def _catch_up_on(self, key: str) -> None:
        """Go to a step that this screen waits for, even in a hold, or a latecomer could do nothing."""
        if self._at in self._allowed:
            self._returns_to = self._at
        self._at = self._detour = self._screen_with(key) or 0
        self._refresh()

    def _step(self, by: int) -> None:
        self.turn_to(self._at + by if self._at in self._allowed else self._nearest(self._returns_to))

    def _nearest(self, number: int) -> int:
        return min(max(number, self._allowed[0]), self._allowed[-1])

    def hold(self, first: int | None, last: int | None = None) -> None:
        """Keep the pupil to the plan's pages from `first` to `last`, both included. None lets her go."""
        with self._lock:
            held_to = None if first is None else (first, first if last is None else last)
            if held_to != self._held_to:
                self._held_to, self._detour = held_to, None
            self._refresh()

    @property
    def whereabouts(self) -> tuple[tuple[str, Places], ...]:
        return tuple((key, whereabouts_in(panel)) for key, panel in self._panels.items())

    def return_to(self, *panels: tuple[str, Places]) -> None:
        for key, kept in panels:
            if self._screen_with(key) is not None:
                bring_back(self._panel_of(self.book.plan.step(key)), kept)

    def close(self) -> None:
        for panel in getattr(self, "_panels", {}).values():
            panel.close()
        super().close()

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        opening = [block.html for block in self.screens[0].blocks if type(block) is Passage]
        page = html(_STILL, opening=opening, titles=self._titles)
        return {"text/plain": repr(self), "text/html": str(page)}, {}

    @property
    def _allowed(self) -> range:
        if not self._held_to:
            return range(len(self.screens))
        first, last = self._held_to
        start = min(sum(screen.page < first for screen in self.screens), len(self.screens) - 1)
        return range(start, max(sum(screen.page <= last for screen in self.screens), start + 1))

    def _cut(self) -> list[LessonScreen]:
        found = screens(self.book.plan)
        end = LessonScreen(
            HAND_IN, len(self.book.plan.pages), tr("Hand in") if self._has_desk else tr("The end")
        )
        return [*found, end] if self._has_desk or not found else found

    @property
    def _titles(self) -> list[str]:
        return list({screen.page: screen.title for screen in self.screens}.values())

    def _lay_out(self) -> None:
        self._title, self._progress = styled(BareHTML(), "screen-title"), BareHTML()
        self._whose, self._warning = Words("", "whose"), Words("", "callout", "live")
        self._held = Words("", "quiet", "live")
        self._desk = self.button("", self._toggle_desk, "small")
        self._back = self.button(trc("previous page", "Back"), lambda: self._step(-1), "turn")
        self._next = self.button(trc("next page", "Next"), lambda: self._step(1), "turn", "primary")
        self._menu = BareDropdown(description=tr("Go to"), options=self._menu_options(), value=self._at)
        self.watch(self._menu, "value", self._pick)
        self._body = column(classes=["leaf"])
        top = row(self._title, self._held, *[self._whose, self._desk] * self._has_desk, classes=["top"])
        bottom = row(self._back, styled(self._progress, "track"), self._menu, self._next, classes=["bottom"])
        self.own(self._whose)
        styled(self, "pages")
        self.show(top, self._warning, self._body, self.notice, bottom)

    def _menu_options(self) -> list[tuple[str, int]]:
        numbers = self.book.plan.numbers
        options = []
        for at, screen in enumerate(self.screens):
            here = dict.fromkeys(numbers[step.key] for step in screen.steps if step.key in numbers)
            asked = "".join(": " + trc("in a menu", "question {number}", number=number) for number in here)
            options.append((f"{at + 1}. {screen.title}{asked}", at))
        return options

    def _pick(self) -> None:
        if self._menu.value != self._at and self._plan is self.book.plan:
            self.notice.say("")
            self.turn_to(self._menu.value)

    def _toggle_desk(self) -> None:
        self._desk_is_open = not self._desk_is_open
        self._refresh()

    def _screen_with(self, key: str) -> int | None:
        return next((n for n, each in enumerate(self.screens) if key in [s.key for s in each.steps]), None)

    @property
    def _bookmarked_as(self) -> str:
        return self.book.journal.id if self.book.work.entries else ""

    def _left_off_at(self) -> int:
        """At the bookmark. Work that came as a code has none, and opens where it was last added to."""
        ids = [screen.id for screen in self.screens]
        if mark := self.book.bookmarks.latest(self._bookmarked_as):
            # Another language's words are cut into other screens.
            step, _, since = mark.screen.rpartition("/")
            before = [f"{step}/{n}" for n in range(int(since), -1, -1)] if since.isdecimal() else []
            places = [ids.index(id) for id in (mark.screen, *before) if id in ids]
            for place in (self._screen_with(mark.step), *places, self._screen_with(step)):
                if place is not None:
                    return place
        last = next((each for each in reversed(self.book.work.entries) if isinstance(each, StepEntry)), None)
        return (self._screen_with(last.step) if last else 0) or 0

    def _follow_the_file(self) -> None:
        """Cut a corrected lesson afresh. She stays with the step, or else the text, that was on show."""
        before, self.screens = self.screen, self._cut()
        ids = [screen.id for screen in self.screens]
        places = [self._screen_with(step.key) for step in reversed(before.steps)]
        places += [ids.index(before.id) if before.id in ids else min(self._at, len(ids) - 1)]
        self._at = next(place for place in places if place is not None)
        kinds = {step.key: type(step) for step in self.book.plan.steps}
        for key in [key for key, panel in self._panels.items() if type(panel.step) is not kinds.get(key)]:
            self._panels.pop(key).close()
        [shown] = self._body.children
        if isinstance(shown, ScreenPanel) and _outline(self.screen) == _outline(before):
            shown.screen, self._built_for = self.screen, self._at  # a new one would take the cursor away
        elif self._built_for is not None:
            self._built_for = self._at if before.id == self.screen.id == HAND_IN else -1
        self._menu.options = self._menu_options()
        self._plan = self.book.plan

    def _follow_the_work(self) -> None:
        if self._plan is not self.book.plan:
            self._follow_the_file()
        if self._work_id != self.book.journal.id:
            self._work_id = self.book.journal.id
            self._at = self._left_off_at() if self.book.work.entries else 0
        self._refresh()

    def _refresh(self) -> None:
        book, allowed = self.book, self._allowed
        if self._at != self._detour:
            self._at = self._nearest(self._at)
        at_the_desk = self._has_desk and (self._desk_is_open or book.undecided)
        if self._built_for != (wanted := None if at_the_desk else self._at):
            self._built_for = wanted
            self._build(at_the_desk)
        if not book.undecided:
            to_do = (step.key for step in self.screen.steps if step.task and not step.is_done(book.work))
            book.bookmarks.put(self._bookmarked_as, self.screen.id, next(to_do, ""))
        self._title.value = html(_TITLE, screen=self.screen, number=self._at + 1, count=len(self.screens))
        unsaved = "" if book.saves else book.journal.trouble
        self._whose.say("" if at_the_desk else f"{whose(book)} {unsaved}".strip())
        self._warning.say("" if at_the_desk or not (self._has_desk and book.saves) else warning(book))
        to_the_desk = tr("Not you?") if book.work.name else tr("Your name or code")
        self._desk.description = tr("Back to the lesson") if at_the_desk else to_the_desk
        set_visible(self._desk, not book.undecided)
        self._held.say(tr(HELD) if len(allowed) < len(self.screens) else "")
        self._back.disabled = book.undecided or self._at - 1 not in allowed
        self._next.disabled = book.undecided or self._at >= allowed[-1]
        self._menu.value, self._menu.disabled = self._at, book.undecided
        self._show_progress()
        self.set_trait("page", self.screen.page)

    def _build(self, at_the_desk: bool) -> None:
        earlier = self._body.children
        if at_the_desk:
            self._body.children = [StartPanel(self.book)]
        elif self.screen.id == HAND_IN and self._has_desk:
            self._body.children = [HandInPanel(self.book)]
        else:
            self._body.children = [ScreenPanel(self.book, self.screen, self._panel_of, self._catch_up_on)]
        for panel in earlier:
            panel.close()
        on_show = [] if at_the_desk else [step.key for step in self.screen.steps]
        for key, panel in list(self._panels.items()):
            if key not in on_show and not panel.holds_a_game:
                self._panels.pop(key).close()

    def _panel_of(self, step: LessonStep) -> StepPanel[Any]:
        if step.key not in self._panels:
            self._panels[step.key] = panel_for(self.book, step)
        return self._panels[step.key]

    def _show_progress(self) -> None:
        tasks = [[step.is_done(self.book.work) for step in each.steps if step.task] for each in self.screens]
        looks = ["mnb-reading" if not done else "mnb-done" if all(done) else "mnb-to-do" for done in tasks]
        done, count = looks.count("mnb-done"), sum(map(bool, tasks))
        looks[self._at] += " mnb-here"
        self._progress.value = html(_PROGRESS, looks=looks, done=done, tasks=count)
        set_class(self._next, "mnb-primary", all(tasks[self._at]))

    def __repr__(self) -> str:
        return self.book.plan.full_title + "\n" + tr("The pages:") + " " + "; ".join(self._titles)


def _outline(screen: LessonScreen) -> list[object]:
    """What a screen is built from, apart from its words."""
    return [
        None if isinstance(each, Passage) else (type(each), each.key, each.exit) for each in screen.blocks
    ] + [screen.has_parts]
