"""The teacher's widget: results go in at the top, and the class's pictures appear underneath."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import ipywidgets

from muppetnb.lessons.course import plan, plans
from muppetnb.lessons.plan import Plan
from muppetnb.lessons.tally import Tally
from muppetnb.widgets.classroom import tally_report
from muppetnb.widgets.classroom.looks import single_clicks, stylesheet, text_area, text_box
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, html_download, html_list, row, set_visible, styled, uploaded

_tally_in = cache(Tally)  # shared, so that two widgets for one lesson can't overwrite each other


def _is_refusal(line: str) -> bool:
    return "not added" in line


class TallyPanel(Panel):
    """What `mnb.tally` returns. It is made for a projector, so answers stay hidden until asked for."""

    def __init__(self, first: Plan, folder: Path | None) -> None:
        super().__init__()
        self._folder, self._watched = folder, set[int]()
        titles = {f"{each.number}. {each.title}": each.number for each in plans()}
        self.lesson = styled(
            ipywidgets.Dropdown(description="Lesson", options=titles, value=first.number), "wide"
        )
        self.typed = [styled(text_box(label), "short") for label in ("Group", "Successes", "Tries")]
        self.pasted = text_area("Codes or a table")
        self.upload = ipywidgets.FileUpload(description="Upload files", icon="", multiple=True)
        self.reveal = ipywidgets.Checkbox(description="Show the exact answer", indent=False)
        self.marking = ipywidgets.Checkbox(description="Show the pupils' answers", indent=False)
        self.chosen = ipywidgets.Dropdown(description="Take out")
        self._counting, self._headline = Words(), Words("", "heading", "live")
        self._unsaved = Words("", "callout")
        self._mixed = row(
            Words(
                "Some groups were typed in, and some came as codes. Are the same goes counted twice?",
                "callout",
            ),
            self.button("Remove the typed groups", lambda: self._remove(self.tally.typed_in)),
        )
        self.report = styled(ipywidgets.HTML(), "live", "report")
        self.charts, self.answers, self._groups, self._export = (ipywidgets.HTML() for _ in range(4))
        self._lay_out()
        self.watch(self.lesson, "value", self._change_lesson)
        self.watch(self.upload, "value", self._add_files)
        for tick in (self.reveal, self.marking):
            self.watch(tick, "value", self._refresh)
        self._change_lesson()

    @property
    def tally(self) -> Tally:
        return _tally_in(plan(self.lesson.value), self._folder)

    def _lay_out(self) -> None:
        self._tools = single_clicks(
            self.chosen,
            self.button("Remove this group", lambda: self._remove([self.chosen.index]), "small"),
            self.button(
                "Clear for another class", lambda: self._remove(range(len(self.tally.groups))), "small"
            ),
            self._export,
        )
        adding = column(
            self.lesson,
            self._counting,
            styled(
                single_clicks(*self.typed, self.button("Add this group", self._add_typed, "primary")), "form"
            ),
            self.pasted,
            single_clicks(
                self.button("Add what I pasted", self._add_pasted, "primary"),
                self.upload,
                self.button("Undo", self._undo),
            ),
            self.notice,
            self.report,
            self._unsaved,
            classes=["card", "desk"],
        )
        results = (
            self._headline,
            self._mixed,
            row(self.reveal, self.marking),
            self.charts,
            self.answers,
            self._groups,
            self._tools,
        )
        self.show(stylesheet(), adding, column(*results, classes=["card", "station"]))

    def _change_lesson(self) -> None:
        if self.lesson.value not in self._watched:
            self._watched.add(self.lesson.value)
            self.follow(self.tally, "changes", self._refresh)
        self.reveal.value = self.marking.value = False
        self._tell([])
        self._refresh()

    def _add_typed(self) -> None:
        self._tell([])
        self._tell(self.tally.add_typed(*(box.value for box in self.typed)))
        self.typed[0].value = self.typed[1].value = ""  # every group usually has the same number of tries

    def _add_pasted(self) -> None:
        self._tell([])
        self._tell(report := self.tally.add_text(self.pasted.value))
        if not any(map(_is_refusal, report)):  # or the teacher can't see whose code it was
            self.pasted.value = ""

    def _add_files(self) -> None:
        report = []
        for name, content in uploaded(self.upload):
            try:
                report += [f"{name}: {line}" for line in self.tally.add_file(name, content)]
            except ValueError as fault:
                report.append(f"{name} was not added. {fault}")
        if report:
            self._tell(report)

    def _remove(self, places: Sequence[int]) -> None:
        self.tally.remove(places)
        self._tell(["Removed. Undo brings it back, until the kernel restarts."])

    def _undo(self) -> None:
        self.tally.undo()
        self._tell(["The last change is undone."])

    def _tell(self, lines: Sequence[str]) -> None:
        refusals_first = sorted(lines, key=_is_refusal, reverse=True)
        self.report.value = html_list(refusals_first, "What was added") if lines else ""

    def _refresh(self) -> None:
        tally, file = self.tally, self.tally.file
        self._counting.say(f"Successes: {tally.plan.measure.in_a_sentence}. Pupils' codes bring their own.")
        advice = f"{file.trouble} Download the table to keep these results." * bool(file.trouble)
        self._unsaved.say(f"{file.remark} {advice}".strip())
        self._headline.say(tally_report.headline(tally))
        self.charts.value = tally_report.charts(tally, self.reveal.value)
        self.answers.value = tally_report.answers(tally) if self.marking.value else ""
        self._groups.value = tally_report.groups(tally) if tally.groups else ""
        self.chosen.options = [(group.name, place) for place, group in enumerate(tally.groups)]
        self.chosen.index = len(tally.groups) - 1 if tally.groups else None
        self._export.value = html_download(
            tally.csv, f"lesson-{tally.plan.number}-results.csv", "Download the table"
        )
        set_visible(self._tools, tally.groups)
        set_visible(self._mixed, 0 < len(tally.typed_in) < len(tally.groups))

    def __repr__(self) -> str:
        return f"<The class's tally for lesson {self.lesson.value}>"
