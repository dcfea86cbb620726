"""A lesson on paper, for the pupils. Whatever would give an answer away is on a last sheet of its own."""

from collections.abc import Iterator

from markupsafe import Markup

from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import blanks, printed_page
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import Question
from muppetnb.lessons.screens import is_for_the_notebook
from muppetnb.lessons.step import Learned, LessonBlock, LessonStep, Passage
from muppetnb.markup import html
from muppetnb.text import listed

VERSIONS, MAX_VERSIONS = 4, 200

_SHEET = """<section class="sheet"><h1>{{ title }}</h1>{{ name }}{{ parts | join }}</section>
{% if held_back %}<section class="sheet"><h1>{{ tr("For afterwards") }}</h1>
<p class="quiet">{{ title }}<br>
{{- tr("This sheet gives answers away. Look at each part only when told to.") }}</p>
{% for part in held_back %}<h2>{{ tr("Part {number}", number=loop.index) }}</h2>{{ part }}
{%- endfor %}</section>{% endif %}"""
_STEP = """<div class="question{{ " ticket" if step.exit }}"><h3>{{ heading }}
{%- if remark %} <span class="quiet">{{ remark }}</span>{% endif %}</h3>{{ body }}</div>"""
_LOOK = """<p><i>{% if after %}
{{ tr_html('After {steps}, look at part {number} of the sheet "For afterwards".',
  steps=after, number=number) }}
{%- else %}{{ tr_html('Now read part {number} of the sheet "For afterwards".', number=number) }}
{%- endif %}</i></p>"""
_LEARNED = '<div class="box"><h3>{{ tr("What you have learned") }}</h3>{{ box.html }}</div>'


def printed_step(plan: LessonPlan, step: LessonStep, body: Markup, remark: str = "") -> Markup:
    heading = plan.heading(step) if isinstance(step, Question) else plain(step.prompt)
    heading = tr("{heading} (exit ticket)", heading=heading) if step.exit else heading
    return html(_STEP, step=step, heading=heading, remark=remark, body=step.printed_question() + body)


def printed_box(box: Learned) -> Markup:
    return html(_LEARNED, box=box)


def worksheet_html(plan: LessonPlan, key: bool = False, versions: int | None = None) -> str:
    """The `key` has the answers in place of the room for them, and holds nothing back.

    A lesson that varies comes in several `versions`, each on sheets of its own.
    """
    if versions is not None and not 1 <= versions <= MAX_VERSIONS:
        raise Refusal(tr("There can be from 1 to {most} versions.", most=MAX_VERSIONS))
    title = tr("{lesson} (key)", lesson=plan.full_title) if key else plan.full_title
    if not plan.variants:
        return printed_page(title, plan.styles + worksheet_sheets(plan, title, key))
    numbered = enumerate(plan.variants.versions(versions or VERSIONS), 1)
    sheets = (
        worksheet_sheets(each, tr("{title}, version {number}", title=title, number=number), key)
        for number, each in numbered
    )
    return printed_page(title, plan.styles + Markup().join(sheets))


def worksheet_sheets(plan: LessonPlan, title: str, key: bool = False) -> Markup:
    """One pupil's sheets or their key, for a page that has the plan's `styles`."""
    sheet = _Worksheet(plan, key)
    parts, name = list(sheet.parts()), "" if key else blanks(tr("Name"), tr("Date"))
    return html(_SHEET, title=title, name=name, parts=parts, held_back=sheet.held_back)


class _Worksheet:
    def __init__(self, plan: LessonPlan, key: bool) -> None:
        self.plan, self.key = plan, key
        self.held_back: list[Markup] = []

    def parts(self) -> Iterator[Markup]:
        for page in self.plan.pages:
            parts = [] if is_for_the_notebook(page) else list(filter(None, map(self._block, page.blocks)))
            if parts and page.title:
                yield html("<h2>{{ title }}</h2>", title=page.title)
            yield from parts

    def _block(self, block: LessonBlock) -> Markup:
        plan = self.plan
        if isinstance(block, Learned):
            return self._hold_back(printed_box(block))
        if isinstance(block, Passage):
            return block.html
        if not isinstance(block, LessonStep):
            return Markup()
        step = printed_step(plan, block, (block.printed_solution if self.key else block.room_to_answer)(plan))
        told = block.needs if block.is_picture else block.gives_away
        if waits_for := [plan.name(key) for key in told if isinstance(plan.step(key), Question)]:
            return self._hold_back(step, listed(waits_for))
        return step

    def _hold_back(self, part: Markup, after: str = "") -> Markup:
        if self.key:
            return part
        if part not in self.held_back:  # a picture that several questions need is printed once
            self.held_back.append(part)
        number = self.held_back.index(part) + 1
        return html(_LOOK, after=after, number=number)
