"""A pupil who answers nothing is sent no answer: on all that her device received, in the whole course."""

import base64
import json
import re
from fractions import Fraction
from html import unescape

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

from muppetnb import course
from muppetnb.chance.formatting import as_fraction, percent
from muppetnb.exercises.record import latest_key, variant_of
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.compare.step import Comparison
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.prose import plain, prose
from muppetnb.lessons.questions import SelfCheck
from muppetnb.lessons.screens import screens
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.step import Learned, Passage, TeachersNote
from muppetnb.lessons.workbook import Workbook
from tests.live.serving import RunningClass
from tests.live.wire import WiredDevice
from tests.luck import SEEDED_COMMAND

pytestmark = pytest.mark.slow

CLASSMATE, HER_WORDS = "Wilhelmina", "Because the radishes told me so."


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    lessons = [f"--lesson={number}" for number in course.numbers()]
    with RunningClass(tmp_path_factory.mktemp("class"), *lessons, command=SEEDED_COMMAND) as running:
        yield running


@pytest.fixture(scope="module")
def classmates_store(run):
    return run.live.store_of(run.live.join("her-device", CLASSMATE)[0].id)


def strings(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)
    else:
        yield str(value)


def readable(traffic):
    """Pages, messages and their buffers as text, and with them whatever their data URIs hold."""
    texts = []
    for received in traffic:
        if b"\0" not in received[:8]:  # a message begins with a small count, in eight bytes
            texts.append(received.decode())
        else:
            _, (_, _, _, content, *buffers) = deserialize_msg_from_ws_v1(received)
            texts += [*strings(json.loads(content)), *(each.decode(errors="replace") for each in buffers)]
    inside = re.findall(r";base64,([\w+/=]+)", "\n".join(texts))
    return unescape(
        "\n".join([*texts, *(base64.b64decode(each).decode(errors="replace") for each in inside)])
    )


def letters(text):
    return re.sub(r"[\W_]", "", text).lower()


def found_in(text):
    """A test of whether some Markdown is in the text, as it was written or rendered, even in an attribute."""
    whole, bare = letters(text), letters(re.sub(r"<[^<>]*>", "", text))
    return lambda markdown: any(
        letters(form) in whole or letters(form) in bare
        for form in (markdown, plain(markdown), prose(markdown).striptags())
    )


def words_not_due(step):
    if isinstance(step, SelfCheck):
        yield from (*step.hints, step.worked)
    if isinstance(step, Check):
        yield from (each.reply for each in step.misconceptions)
    if isinstance(step, MultipleChoice):
        yield from (each.reply for each in step.options)
    if isinstance(step, Explanation):
        yield step.model


def exact_values(step):
    match step:
        case Check():
            yield step.answer
        case Simulation():
            yield step.experiment.p(step.event)
        case Comparison():
            yield step.exact


def spellings(value):
    """Those that would not be there by chance, as a small whole number would."""
    if isinstance(value, int | float | Fraction) and (exact := as_fraction(value)) and exact.denominator > 1:
        return [f"{exact.numerator}/{exact.denominator}", *[percent(exact)] * ("." in percent(exact))]
    return []


def has_number(text, number):
    return bool(re.search(rf"(?<![\w/.,]){re.escape(number)}(?![\w/])", text))


@pytest.mark.parametrize("number", course.numbers())
def test_walking_through_a_lesson(run, classmates_store, number):
    plan = course.plan(number)
    hers = Workbook(plan, classmates_store)
    for question in plan.questions:
        hers.answer(question, HER_WORDS) if isinstance(question, Explanation) else hers.draft(
            question, HER_WORDS
        )

    pupil = WiredDevice(run.pupils_link).load().join(f"Walker {number}")
    pupil.press("Lessons")
    told_too_soon = []
    for place, screen in enumerate(screens(plan)):
        before = len(pupil.traffic)
        pupil.press("Next" if place else plan.full_title)
        if "Run 100" in pupil.words():
            pupil.press("Run 100")
        pupil.wait_for_charts()
        sent = readable(pupil.traffic[before:])
        given = " ".join(
            plain(each.text if isinstance(each, Passage) else each.prompt) for each in screen.blocks
        )
        told_too_soon += [
            (step.key, spelling)
            for step in screen.steps
            for value in exact_values(step)
            for spelling in spellings(value)
            if "/" in spelling or isinstance(step, Check)  # a simulation's share may happen to be it
            if has_number(sent, spelling) and not has_number(given, spelling)
        ]
    assert pupil.widgets[pupil.find("Next")]["disabled"]
    pupil.load()
    pupil.hang_up()

    was_sent, blocks = (
        found_in(readable(pupil.traffic)),
        [each for page in plan.pages for each in page.blocks],
    )
    assert all(was_sent(each.prompt) for each in plan.questions if not each.needs)
    secrets = [
        *(CLASSMATE, HER_WORDS),
        *(each for step in plan.steps for each in words_not_due(step)),
        *(each.text for each in blocks if isinstance(each, TeachersNote | Learned)),
        *plan.notes.discussion,
    ]
    assert [each for each in secrets if each and was_sent(each)] == []
    assert told_too_soon == []


def told_of_her_question(run, pupil, her, since):
    """What was sent too soon of the practice question on show."""
    pupil.wait_for_charts()
    sent = readable(pupil.traffic[since:])
    pupil.press("Hint")  # which stores the question's key
    work = run.live.work(her, "practice")
    question = variant_of(work, latest_key(work))
    was_sent, asked = found_in(sent), repr(question) + question.table_html()
    assert was_sent(question.story)
    assert found_in(readable(pupil.traffic[since:]))(question.parts[0].question.hints[0])
    secrets = [question.key, *(each for part in question.parts for each in words_not_due(part.question))]
    fractions = [each for each in spellings(question.check.answer) if "/" in each]
    return [
        *(each for each in secrets if each and was_sent(each) and not found_in(asked)(each)),
        *(each for each in fractions if has_number(sent, each) and not has_number(asked, each)),
    ]


def test_practice(run):
    """One answer may happen to match other text. A leak would be in every question."""
    pupil = WiredDevice(run.pupils_link).load().join("Practiser")
    run.live.refresh()
    [her] = [each.id for each in run.live.roster.pupils.values() if each.name == "Practiser"]
    pupil.press("Practice")
    for place in range(len(SKILLS)):
        since = len(pupil.traffic) if place else 0
        pupil.set(pupil.find("Skill"), index=place)
        for _ in range(4):
            if not (told := told_of_her_question(run, pupil, her, since)):
                break
            since = len(pupil.traffic)
            pupil.press("Skip")
        assert told == []
