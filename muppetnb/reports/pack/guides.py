"""A lesson's guide: all that the pupils see, with the answers, the usual mistakes and the notes."""

from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from muppetnb.course import plans
from muppetnb.language import tr, trc
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import printed_page
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.screens import screens
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.standards import STANDARDS
from muppetnb.lessons.step import CodeCell, Learned, LessonBlock, Passage, TeachersNote
from muppetnb.markup import html, html_table
from muppetnb.reports.pack import simulated
from muppetnb.reports.pack.curriculum import UNTRIED, practised_in
from muppetnb.reports.pack.worksheets import printed_box, printed_step

_GUIDE = Path(__file__).with_name("guide.html")


def guide_html(plan: LessonPlan, front_page: str = "") -> str:
    """`front_page` is the address of the pack's, if the guide is in one."""
    minutes = plan.notes.minutes
    body = html(
        _GUIDE.read_text(encoding="utf-8"),
        plan=plan,
        notes=plan.notes,
        front_page=front_page,
        numbers=values_in_words(tuple(plan.values.items())) if plan.varies else "",
        phrase=phrase,
        untried=tr(UNTRIED) if plan in plans() else "",
        minutes=sum(minutes),
        pages=list(zip(plan.pages, _minutes_by_page(plan), _screens_by_page(plan), strict=True)),
        printed=lambda block: _printed(plan, block),
        standards=[(code, tr(STANDARDS.get(code, "")), where) for code, where in practised_in(plan).items()],
        tournaments=html_table(
            [
                trc("of a board, by bots", "Test"),
                trc("of a match", "Settings"),
                tr("Share of wins (95% interval)"),
            ],
            _tournaments(plan),
        ),
        simulated=simulated,
    )
    return printed_page(tr("{lesson} (guide)", lesson=plan.full_title), body)


def _minutes_by_page(plan: LessonPlan) -> list[int]:
    """All 0, unless the lesson has a figure for each page."""
    minutes = list(plan.notes.minutes)
    return minutes if len(minutes) == len(plan.pages) else [0] * len(plan.pages)


def _screens_by_page(plan: LessonPlan) -> Iterator[str]:
    cut = screens(plan)
    for page in range(len(plan.pages)):
        numbers = [str(number) for number, screen in enumerate(cut, 1) if screen.page == page]
        yield tr("{first} to {last}", first=numbers[0], last=numbers[-1]) if numbers[1:] else "".join(numbers)


def _printed(plan: LessonPlan, block: LessonBlock) -> Markup:
    if isinstance(block, Learned):
        return printed_box(block)
    if isinstance(block, Passage):
        return block.html
    if isinstance(block, TeachersNote):
        return html('<aside class="note"><b>{{ tr("For you") }}</b>{{ note.html }}</aside>', note=block)
    if isinstance(block, CodeCell):
        return html("<pre>{{ code }}</pre>", code=block.text.strip("\n"))
    remark = " · ".join(filter(None, [tr(SKILLS.get(block.skill, "")), *block.standards]))
    return printed_step(plan, block, block.printed_solution(plan) + block.printed_help(), remark)


def _tournaments(plan: LessonPlan) -> Iterator[list[object]]:
    for name, match in plan.notes.matches.items():
        player = match.game().words.player
        shares = [
            "{0} {2} ({3})".format(player(id), *rate.cells()) for id, rate in simulated.rates(match).items()
        ]
        yield [name, match, "; ".join(shares)]
