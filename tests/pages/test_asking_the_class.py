"""Polls, the game that the class calls, and practice on the Progress tab."""

import re
import time
from random import Random
from statistics import fmean

import pytest

import muppetnb as mnb
from muppetnb.classes import LiveClass
from muppetnb.classes.class_calls import ClassCalls
from muppetnb.classes.lessons import end_lesson, read_own_lesson
from muppetnb.classes.polls import ClassPolls
from muppetnb.errors import Refusal
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.asking.wall import CallsWall
from muppetnb.pages.markbook import tab
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.teacher.projector import ProjectorPage
from muppetnb.reports import presence
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.play.call_it import PERCENTS
from tests.pages.teaching import seen, tap
from tests.practice.pupil import finish, open_parts, say
from tests.widgets.driving import fill, find, on_show, press, words

INVITATION = Invitation("http://127.0.0.1:8412/abcd-efgh", True, 50)


class School:
    """One class's pages, as a server has them. Making another in the same folder is a restart."""

    def __init__(self, folder):
        LiveClass(Folder(folder), "8B").found()
        self.folder, self.book = folder, of_class(Store(Folder(folder)), "8B")
        self.live = self.book.school_class
        self.teacher, self.projector = (
            TeacherPage(self.book, INVITATION),
            ProjectorPage(self.book, INVITATION),
        )
        press(self.teacher, "Ask")

    def device(self, *names, again=False):
        if not again:
            self.live.join(names[0], *names)
        self.live.set_online(names[0], True)
        return PupilPage(self.live, names[0])

    def id(self, name):
        return self.book.register.find(name).id

    def ask(self, prompt, kind, **options):
        fill(self.teacher, Your_question=prompt, They_give=kind, **options)
        press(self.teacher, "Ask the class")

    def wall(self):
        self.projector.catch_up()
        for each in on_show(self.projector):
            if isinstance(each, CallsWall):
                for _ in range(5):
                    each.catch_up()
        return seen(self.projector)


@pytest.fixture
def school(tmp_path, monkeypatch):
    monkeypatch.setattr(tab, "CHART_SECONDS", 0)
    return School(tmp_path)


def shown(page):
    assert not any(each.error.text for each in on_show(page) if hasattr(each, "error"))
    return words(page) + " ".join(each.drawing for each in on_show(page) if isinstance(each, LiveSheet))


def answer(page, text, who=0):
    panel = [each for each in on_show(page) if isinstance(each, StepPanel)][who]
    panel.input.value = text
    press(panel, "Save my answer")


def call(page, percent, who=0):
    [sheet] = [each for each in on_show(page) if isinstance(each, LiveSheet)]
    sheet.receive({"act": re.findall(rf'data-act="(call \w+ \d+ {percent})"', sheet.drawing)[who]}, [])


def counts(wall):
    return dict(re.findall(r'<th scope="row">([^<]+)</th><td>(\d+)</td>', wall))


def test_a_choice_builds_up_with_no_names_and_her_work_waits(school):
    ann, pair = school.device("Ann"), school.device("Bo", "Cy")
    press(ann, "Practice")
    room = ann.room
    school.live.set_paused()
    school.ask("Is it <b>fair</b>?", "A choice")
    assert room not in on_show(ann)
    assert "&lt;b&gt;fair" in shown(ann)
    answer(ann, "No")
    answer(ann, "Yes")
    answer(pair, "No", who=1)
    assert counts(school.wall()) == {"Yes": "1", "No": "1"}
    assert not re.search(r"\b(Ann|Bo|Cy)\b", school.wall())
    assert "Still to answer: <bdi>Bo</bdi>" in seen(school.teacher)

    school = School(school.folder)
    answer(school.device("Bo", again=True), "No")
    answer(late := school.device("Di"), "No")
    tap(school.teacher, "Close it, and keep the answers up")
    assert "fair" not in shown(late)
    assert counts(school.wall()) == {"Yes": "1", "No": "3"}
    ann.live.refresh()
    assert room in on_show(ann)


def test_a_sentence_is_projected_only_as_the_teacher_read_it(school):
    ann = school.device("Ann")
    school.ask("Why?", "A sentence")
    answer(ann, "Dice have no memory")
    assert "memory" not in school.wall()
    tap(school.teacher, "Project", after="Ann: Dice")
    assert "Dice have no memory" in school.wall()
    answer(ann, "Something rude")
    assert "rude" not in school.wall()
    assert "1 pupil has answered" in school.wall()
    school.book.delete_pupil("Ann", for_good=True)
    assert "0 pupils have answered" in school.wall()
    assert not [file for file in school.folder.rglob("*.jsonl") if re.search("memory|rude", file.read_text())]


def test_a_lessons_sentences_wait_for_the_teacher_too(school):
    file = school.folder / "why.md"
    file.write_text(
        '+++\nid = "why"\ntitle = "Why"\n+++\n\n```poll\nid = "q"\nask = "Why?"\nkind = "sentence"\n```\n'
    )
    school.live.offer("why", file)
    school.live.set_open("why")
    plan, [ann] = read_own_lesson(file), school.live.join("laptop", "Ann")
    Workbook(plan, school.live.store_of(ann.id)).answer(plan.step("q"), "Dice have no memory")
    assert "1 pupil has answered" in school.wall()
    assert "memory" not in school.wall()
    press(school.teacher, "Answers")
    tap(school.teacher, "Project")
    assert "Dice have no memory" in school.wall()


def test_chances_and_numbers_are_read_and_one_wild_number_squashes_nothing(school):
    pages = [school.device(f"Pupil {letter}") for letter in "ABCDEFGHIJ"]
    school.ask("How likely?", "A chance")
    for page, text in zip(pages, ["1/4", "75%", "lots"], strict=False):
        answer(page, text)
    assert "from 25% to 75%" in school.wall()
    assert "2 pupils have answered" in school.wall()
    school.ask("How many rolls?", "A number")
    for page, text in zip(pages, [*"123456789", "1000000"], strict=True):
        answer(page, text)
    assert "(1 off the scale): from 1 to 9" in school.wall()
    end_lesson(school.live)
    assert "How many rolls?" not in school.wall()


@pytest.mark.parametrize(
    ("prompt", "options", "cause"),
    [(" ", "ab", "Type your question"), ("Well?", "a ", "from 2 to 8"), ("Well?", "aa", "words of its own")],
)
def test_a_faulty_question_is_not_asked(school, prompt, options, cause):
    with pytest.raises(Refusal, match=cause):
        ClassPolls(school.live).ask(prompt, "choice", list(options))
    assert not ClassPolls(school.live).steps


def test_no_page_has_the_answer_before_the_throw(school):
    ann, pair = school.device("Ann"), school.device("Bo", "Cy")
    calls = ClassCalls.begin(school.live, mnb.MuppetShow(seed=3))
    assert calls.round(0).question.chance == 3 / 40
    call(ann, 50)
    call(ann, 10)
    call(pair, 30, who=1)

    def everything():
        return [shown(ann), shown(pair), school.wall(), seen(school.teacher)]

    assert all("What is the chance that" in each for each in everything())
    assert "Each dot" not in school.wall()
    first = calls.now.id
    tap(school.teacher, "Show the dots")
    calls.go_on(first)  # a double click
    assert "from 10% to 30%" in school.wall()
    assert not any(re.search(r"3/40|7\.5%|spun Act", each) for each in everything())
    with pytest.raises(Refusal, match="too late"):
        calls.call(school.id("Bo"), 0, 10)
    tap(school.teacher, "Spin")
    assert all("3/40" in each for each in everything())
    assert "Ann called 10%: spot on!" in shown(ann)
    assert "Bo skipped" in shown(pair)
    assert "The class called 20%" in school.wall()
    assert not re.search(r"\b(Ann|Cy)\b", school.wall())
    tap(school.teacher, "Name the top five")
    assert re.findall(r"<bdi>(\w+)</bdi>", school.wall()) == ["Ann", "Cy"]
    press(school.teacher, "Stop asking")
    assert "chance" not in shown(ann)
    tap(school.teacher, "Go back to the last game")
    assert "spot on" in shown(ann)


@pytest.mark.parametrize("kind", [mnb.FraggleRock, mnb.MuppetShow])
def test_scores_over_a_game_with_latecomers_and_restarts(school, kind):
    rng, names, misses = Random(1), ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"], {}
    pages = {name: school.device(name) for name in names[:3]}
    calls = ClassCalls.begin(school.live, kind(seed=5))
    while calls.now.stage != "over":
        if rng.random() < 0.3:
            school = School(school.folder)
            calls = ClassCalls.latest(school.live)
            pages = {name: school.device(name, again=True) for name in pages}
        pages |= {name: school.device(name) for name in names[len(pages) :][:1]}
        _, line, throws = calls.round(calls.now.round)
        assert calls.game.step(calls.actions_shown + 1).transition is throws[0]
        for name in rng.sample(list(pages), len(pages) - 1):
            call(pages[name], percent := rng.choice(PERCENTS))
            misses.setdefault(name, []).append(abs(percent - 100 * line.chance))
        for _ in range(3):
            calls.go_on(calls.now.id)
    assert calls.rounds_thrown >= 4
    assert calls.game.last_step.sentence in school.wall().replace("&#39;", "'")
    for name, own in misses.items():
        assert re.search(
            rf"{round(fmean(own))} points? off on average in {len(own)} call", shown(pages[name])
        )
    regulars = [name for name in misses if 2 * len(misses[name]) >= calls.rounds_thrown]
    best = sorted(regulars, key=lambda name: fmean(misses[name]))[:5]
    assert list(calls.best()) == list(map(school.id, best))
    school.book.delete_pupil(best[0], for_good=True)
    assert len(calls.ranking()) == len(misses) - 1


def get_wrong(practice, number):
    say(practice, typed := f"0.0{number}" if open_parts(practice)[-1].step.kind == "chance" else str(number))
    return typed


def test_practice_shows_on_progress(school, monkeypatch):
    ann, teacher = school.device("Ann"), school.teacher
    press(teacher, "Progress")
    press(ann, "Practice")
    skill = find(ann, "Skill").label
    assert f"In practice: {skill}" in seen(teacher)
    get_wrong(ann.room, 975)
    assert "Nobody is stuck" in seen(teacher)
    with monkeypatch.context() as later:
        later.setattr(presence, "QUIET_SECONDS_TO_BE_STUCK", 0)
        time.sleep(0.01)
        assert "<bdi>Ann</bdi> in practice" in seen(teacher)
    press(ann, "Skip")
    get_wrong(ann.room, 976)
    typed = get_wrong(ann.room, 977)
    assert "<bdi>Ann</bdi> in practice" in seen(teacher)
    assert "<bdi>Ann</bdi> ✗✗✗" in seen(teacher)
    tap(teacher, "Ann")
    assert f"✗ {typed}" in seen(teacher)
    press(teacher, "Back to the whole class")
    finish(ann.room)
    assert "Nobody is stuck" in seen(teacher)
    press(ann, "Lessons")
    assert "In practice:" not in seen(teacher)
