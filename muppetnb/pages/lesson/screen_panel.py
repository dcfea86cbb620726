"""What stands on one screen of a lesson: its text, the box of what was learned, and its steps."""

from collections.abc import Callable
from itertools import groupby

import ipywidgets

from muppetnb.language import N_, tr
from muppetnb.lessons.screens import BESIDE_A_TALL_STEP, LessonScreen
from muppetnb.lessons.step import Learned, LessonStep, Passage
from muppetnb.lessons.widgets.step_panel import StepPanel, opens_after
from muppetnb.lessons.workbook import Workbook
from muppetnb.markup import html
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible, styled

_LEARNED = """<section class="mnb-learned">
{%- if headed %}<h3>{{ tr("What you have learned") }}</h3>{% endif %}
{%- if shut %}<p><i>{{ shut }}</i></p>{% else %}{{ box.html }}{% endif %}</section>"""


class ScreenPanel(Panel):
    """One screen. `panel_of` lends it the steps' panels, and `go_to` turns to the step with a key.

    Its `screen` may be replaced by one that differs only in its words.
    """

    def __init__(
        self,
        book: Workbook,
        screen: LessonScreen,
        panel_of: Callable[[LessonStep], StepPanel[LessonStep]],
        go_to: Callable[[str], None],
    ) -> None:
        super().__init__(book.lock)
        self.book, self.screen, self._worded_for = book, screen, screen
        self._texts: list[ipywidgets.HTML] = []
        self._steps: list[ipywidgets.Box] = []
        self._way_there = self.button(tr("Take me there"), lambda: go_to(self._missing()[0]), "turn")
        parts: list[ipywidgets.Widget] = []
        for is_text, blocks in groupby(screen.blocks, lambda block: isinstance(block, Passage)):
            if is_text:
                self._texts += (texts := [styled(BareHTML(), "passage") for _ in blocks])
                parts += [column(*texts, classes=["stem"])] if screen.has_parts and not parts else texts
            else:
                panels = [panel_of(step) for step in blocks if isinstance(step, LessonStep)]
                self._steps.append(column(*panels, classes=["parts" if screen.has_parts else "steps"]))
                parts.append(self._steps[-1])
        styled(self, "screen", f"lines-{min(screen.lines_of_text, BESIDE_A_TALL_STEP)}")
        self._way = row(self._way_there)
        self.show(*self._ticket(), *parts, self._way)
        for steps in self._steps:
            self.own(steps)
        self.watch(book, "changes", self._refresh)
        self._refresh()

    def close(self) -> None:
        for steps in () if self.closed else getattr(self, "_steps", ()):
            steps.children = []
        super().close()

    def _ticket(self) -> list[Words]:
        ticket = [step.key for step in self.book.plan.steps if step.exit]
        here = [ticket.index(step.key) + 1 for step in self.screen.steps if step.exit]
        if not here:
            return []
        styled(self, "ticket")
        message = N_("Exit ticket: {number} of {count}. Try this one on your own.")
        return [Words(tr(message, number=here[0], count=len(ticket)), "stub")]

    def _untried_before(self, box: Learned) -> list[str]:
        """The box may state the answers, so it waits for a try at the last marked question before it."""
        blocks = [block for page in self.book.plan.pages for block in page.blocks]
        earlier = {block.key for block in blocks[: blocks.index(box)] if isinstance(block, LessonStep)}
        before = [q for q in self.book.plan.questions if q.key in earlier and q.is_checked and not q.exit]
        untried = [step.key for step in before[-1:] if not step.is_begun(self.book.work)]
        return [key for key in untried if key not in self.book.revealed]

    def _names_the_page(self, box: Learned) -> bool:
        """On a page of its own, the page's title is its heading."""
        return any(page.title and not page.steps and box in page.blocks[:1] for page in self.book.plan.pages)

    def _missing(self) -> list[str]:
        """The keys of the steps on other screens that this one waits for."""
        keys = [
            key for step in self.screen.steps for key in self.book.needs_of(self.book.plan.step(step.key))
        ]
        keys += [
            key for box in self.screen.blocks if isinstance(box, Learned) for key in self._untried_before(box)
        ]
        return [key for key in keys if all(step.key != key for step in self.screen.steps)]

    def _refresh(self) -> None:
        passages = [block for block in self.screen.blocks if isinstance(block, Passage)]
        for text, widget in zip(passages, self._texts, strict=True):
            if isinstance(text, Learned):
                shut = opens_after([self.book.plan.name(key) for key in self._untried_before(text)])
                widget.value = html(_LEARNED, shut=shut, box=text, headed=not self._names_the_page(text))
            elif not widget.value or self._worded_for is not self.screen:
                widget.value = text.html
        self._worded_for = self.screen
        set_visible(self._way, self._missing())
