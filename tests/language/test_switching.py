"""Seeded histories in which pupils and their readers keep changing language."""

import re
from fractions import Fraction
from random import Random

import pytest

from muppetnb import course
from muppetnb.classes import papers
from muppetnb.classes.homework import Homework
from muppetnb.language import speaking
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.diagrams.fill_in import FillIn
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.app import App
from muppetnb.pages.lesson.lesson_cells import Lesson
from muppetnb.pages.lesson.page_view import PageView
from muppetnb.pages.whereabouts import bring_back, whereabouts_in
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.hand_in import from_code, to_code
from muppetnb.work.names import may_be_one_of, partners_in
from tests.tasks.conftest import school  # noqa: F401
from tests.tasks.school import boxes, put
from tests.widgets.driving import fill, find, on_show, press, words

LANGUAGES = "en", "es-ES", "es-MX"


def spelt(value, kind, language, way):
    """The same number to the same precision, as each language might type it."""
    top, bottom = Fraction(value).limit_denominator(10**12).as_integer_ratio()
    point, group = {"es-ES": ",."}.get(language, ".,")
    if kind == "count":
        return f"{'about' if language == 'en' else 'son'} {round(value):,}".replace(",", group)
    if way == 0 and top >= 0:
        return f"{top} {'in' if language == 'en' else 'de cada'} {bottom}"
    if way == 1 and kind == "chance":
        return f"{float(value) * 100:.1f} {'per cent' if language == 'en' else 'por ciento'}".replace(
            ".", point
        )
    return f"{float(value):.3f}".replace(".", "'" if way == 2 and language != "en" else point)


def an_answer(question, rng):
    """A function from a language to what she types."""
    way = rng.randrange(4)
    if isinstance(question, FillIn):
        values = {id: question.slots[id].value for id in question.places}
        slip = rng.choice([{}, *(trace.values for trace in question.traces)])
        values = {id: slip.get(id, value) for id, value in values.items()}
        return lambda tag: question.as_typed(
            {id: spelt(v, question.kind, tag, way) for id, v in values.items()}
        )
    if isinstance(question, Check):
        value = rng.choice([question.answer, 0.317, *(each.value for each in question.misconceptions)])
        return lambda tag: spelt(value, question.kind, tag, way)
    id = rng.choice(list(question.choices))
    return lambda tag: id


def can_be_typed(question):
    return isinstance(question, Check | FillIn) or bool(question and question.is_checked and question.choices)


def outcome(book, key, typed):
    try:
        mark = book.answer(book.plan.step(key), typed)
    except Unclear:
        return None
    return mark.right, mark.mistake


def results(plan, work):
    attempts = [each.attempt(work) for each in plan.questions]
    return [(each.state, [(tried.right, tried.mistake) for tried in each.tries]) for each in attempts]


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.slow] * (n > 3)) for n in range(1, 14)]
)
def test_a_try_gets_the_mark_of_its_english_twin_from_every_reader(number):
    rng, english = Random(number), course.plan(number)
    twin, book = Workbook(english, Store(None)), Workbook(english, Store(None))
    for question in filter(can_be_typed, english.questions):
        for typed in {each("en"): each for each in (an_answer(question, rng) for _ in range(5))}.values():
            wanted = outcome(twin, question.key, typed("en"))
            with speaking(tag := rng.choice(LANGUAGES)):
                book.plan = course.plan(number)
                assert outcome(book, question.key, typed(tag)) == wanted, (tag, question.key, typed(tag))
                assert "⟦" not in book.work.answer(question.key).latest
    work = from_code(to_code(book.hand_in()))
    assert any("⟦" in getattr(each, "text", "") for each in work.entries)
    for reader in LANGUAGES:
        with speaking(reader):
            plan = course.plan(number)
            assert results(plan, work) == results(english, twin.work)
            for question in plan.questions:
                for tried in question.attempt(work).tries:
                    assert "⟦" not in f"{tried.words} {tried.standard} {question.drawn(tried.typed)}"


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.slow] * (n > 1)) for n in range(1, 14)]
)
def test_a_lesson_comes_back_at_the_same_question_in_the_other_language(tmp_path, number):
    def opened(tag):
        with speaking(tag):
            return PageView(Workbook(course.plan(number), Store(Folder(tmp_path))), desk=False)

    for before, after in ("en", "es"), ("es", "en"):
        for at in range(len(opened(before).screens)):
            with speaking(before):
                (page := opened(before)).turn_to(at)
            again = opened(after)
            assert again.page == page.page
            assert {*[each.key for each in page.screen.steps if each.task][:1]} <= {
                each.key for each in again.screen.steps
            }
            page.close()
            again.close()


def at_step(number, key):
    """A pupil's page with every step open, and what makes the Spanish page that follows it."""

    def opened():
        (book := Workbook(course.plan(number), store)).do_without(each.key for each in book.plan.steps)
        return PageView(book, desk=False)

    def switched():
        kept = whereabouts_in(page)
        with speaking("es"):
            bring_back(new := opened(), kept)
            new.go_to(key)
        return new._panels[key]

    store = Store(None)
    (page := opened()).go_to(key)
    return page, page._panels[key], switched


@pytest.mark.parametrize("is_on_show", [True, False])
def test_a_game_in_a_step_goes_on_and_is_counted_once(is_on_show):
    page, old, switched = at_step(8, "board")
    for _ in range(3):
        old._choices()[0].action()
    if not is_on_show:
        page.turn_to(0)
    new = switched()
    assert new.game.steps == old.game.steps
    assert not new.step.score(new.book.work).tries
    new._let_bots_finish()
    assert new.game.steps[:3] == old.game.steps[:3]
    assert new.step.score(new.book.work).tries == 1


def test_a_go_that_is_half_drawn_and_a_pictures_setting_stay():
    _, old, switched = at_step(10, "deals")
    old._advance()
    old.real.type_in("3")
    new = switched()
    assert (new._go, new._is_over, new.real.value) == (old._go, False, "3")
    _, old, switched = at_step(12, "bell")
    old._pick(last := list(old.step.settings)[-1])
    assert "mod-active" in switched()._buttons[last]._dom_classes


def test_a_game_of_her_own_design_and_the_rows_of_her_test_stay():
    _, old, switched = at_step(9, "design")
    press(old, "Play 20", "Play each other")
    table = old._try_out._playing[1]
    table.choices()[0].action()
    new = switched()
    assert new._try_out._playing[1] in on_show(new)
    assert new._try_out._playing[1].game.steps == table.game.steps
    assert (len(new.run.rows()), new._totals().games) == (20, 20)


def test_the_app_keeps_its_jumps_and_a_new_game_that_is_being_set_up():
    press(old := App(Store(None)), "The well jump", "Roll the die", "Jump 100", "Fraggle Rock", "New game")
    fill(old, Seed="12")
    with speaking("es"):
        bring_back(new := App(Store(None)), whereabouts_in(old))
    assert find(new, "Semilla").value == "12"
    new.rooms["well-jump"].run(10)
    assert new.rooms["well-jump"].sample.trials == old.rooms["well-jump"].sample.trials + 10


@pytest.mark.parametrize("seed", range(4))
def test_a_paper_and_its_marks_are_the_same_in_every_language(school, seed):  # noqa: F811
    rng, book = Random(seed), school.setter.tasks
    with speaking(rng.choice(LANGUAGES)):
        if seed % 2:
            task = school.setter.test_on_lesson(course.plan(seed + 1))
        else:
            task = school.setter.test_on_skills(rng.sample(list(SKILLS), 5))
    book.set_open(task, True)
    ids = school.setter.settled(school.row(task, "Ann Lee"))
    with speaking("es-ES"):
        book.start(task, ids)
    paper, english, wanted = book.paper(task, ids), book.posed(task, ids), {}
    assert paper == papers.deal(task, course.plan(seed + 1) if seed % 2 else None, paper.seed)
    for at, dealt in enumerate(english):
        if can_be_typed(dealt.question):
            typed = an_answer(dealt.question, rng)
            book.answer(task, ids, dealt, typed("en"))
            wanted[dealt.asked.label] = book.sitting(task, ids).answers[dealt.asked.label]
            book.answer(task, ids, dealt, "")
            with speaking(tag := rng.choice(LANGUAGES)):
                part = book.posed(task, ids)[at]
                assert list(part.question.choices) == list(dealt.question.choices)
                book.answer(task, ids, part, typed(tag))
    school.restart()
    book = school.setter.tasks
    for reader in LANGUAGES:
        with speaking(reader):
            sitting = book.worded(task, book.sitting(task, ids))
        assert [(p.label, p.marks) for p in sitting.paper.parts] == [(p.label, p.marks) for p in paper.parts]
        for label, answer in sitting.answers.items():
            assert (answer.right, answer.mistake) == (wanted[label].right, wanted[label].mistake)
            assert "⟦" not in answer.words
            if reader == "en" and answer.mistake != "unclear":
                assert answer.reply == wanted[label].reply
        assert sitting.answers.keys() == wanted.keys()


def test_she_sits_in_spanish_and_her_words_outlast_a_release(school, monkeypatch):  # noqa: F811
    task = school.setter.test_on_skills(["sample-space"], 1, 1)
    school.setter.tasks.set_open(task, True)
    school.pupil("Ann Lee")
    with speaking("es"):
        press(ann := school.pupil("Ann Lee"), "Empezar el examen")
        [label, *_] = boxes(ann)
        asked = put(ann, label, "uno de cada 997").part.asked
        assert "no se puede leer" not in words(ann)
    row = school.row(task, "Ann Lee")
    assert asked.story != row.sitting.paper.parts[0].story
    assert row.parts[0].asked.story == row.sitting.paper.parts[0].story
    assert boxes(school.pupil("Ann Lee"))[label].input.value == "uno de cada 997"
    monkeypatch.setattr(papers, "remade", lambda *drawn: None)
    with speaking("es"):
        assert school.setter.tasks.posed(task, row.ids)[0].asked == asked


def test_an_answer_that_could_not_be_read_is_read_again_after_a_switch(school):  # noqa: F811
    task = school.setter.test_on_lesson(school.quiz())
    school.setter.tasks.set_open(task, True)
    press(ann := school.pupil("Ann Lee"), "Start the test")
    red = dict(school.row(task, "Ann Lee").sitting.paper.values)["red"]
    put(ann, "1", f"{red} de cada {red + 10}")
    assert school.row(task, "Ann Lee").parts[0].earned == 0
    for tag in "es", "en":
        with speaking(tag):
            assert not re.search(
                "be read|puede leer", words(put(school.pupil("Ann Lee"), "1", f"{red} de cada {red + 10}"))
            )
            assert school.row(task, "Ann Lee").parts[0].earned == 2


def test_a_notebooks_lesson_is_drawn_again_in_a_new_language():
    lesson = Lesson(course.plan(1))
    lesson.hand_in()
    with speaking("es"):
        assert "Dale a tu docente" in words(lesson.hand_in())


def test_an_assignments_code_is_the_same_in_every_language(school):  # noqa: F811
    with speaking("es"):
        task = school.setter.assign_lesson(course.plan(1))
        code = Homework.of(task, course.plan(1)).code
    assert task.title == f"Assignment: {course.plan(1).title}"
    assert code == Homework.of(task, course.plan(1)).code


def test_partners_who_sign_in_spanish_are_partners_to_an_english_teacher():
    assert partners_in("Ana y Luis e Inés") == ["Ana", "Luis", "Inés"]
    assert partners_in("Sam Y Lee") == ["Sam Y Lee"]
    assert [may_be_one_of("Ana", each) for each in ("Mesa 3", "Grupo rojo", "Eva Mesa")] == [
        True,
        True,
        False,
    ]
