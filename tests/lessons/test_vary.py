"""Lessons whose numbers differ from pupil to pupil, with parts, marks and polls."""

import re
import shutil
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import muppetnb as mnb
from muppetnb.classes.pupil_store import PupilStore
from muppetnb.course import plans
from muppetnb.errors import Refusal
from muppetnb.lessons.file.faults import FaultyLesson
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.screens import screens
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.markbook.answers import tries_card
from muppetnb.pages.notebooks import Lesson
from muppetnb.reports.pack import authoring
from muppetnb.reports.pack.worksheets import worksheet_html
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.attempts import AttemptState, common_mistakes
from muppetnb.work.hand_in import from_code
from muppetnb.work.work import Work
from tests.widgets.driving import fill, on_show, press, words

CASES = Path(__file__).parents[1] / "cases"
BAG = '```experiment\nid = "two"\nbag = { red = 3, blue = 5 }\ntake = 2\n```\n'


@pytest.fixture
def sweets(tmp_path):
    shutil.copy(CASES / "sweets.png", tmp_path)
    return Path(shutil.copy(CASES / "sweets.md", tmp_path))


@pytest.fixture
def write(tmp_path):
    def write(body, head=""):
        (file := tmp_path / "mine.md").write_text(f'+++\nid = "mine"\ntitle = "Mine"\n{head}\n+++\n{body}')
        return file

    return write


def block(kind="check", id="q", keys=""):
    return f'```{kind}\nid = "{id}"\nask = "What is it?"\n{keys}\n```\n'


def edit(file, *changes):
    text = file.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    file.write_text(text)


def first(red, green):
    return Fraction(red, red + green)


def same(red, green):
    return Fraction(red * (red - 1) + green * (green - 1), (red + green) * (red + green - 1))


def with_numbers(plan, **values):
    return plan.variants.reading(tuple(values.items())).plan


def test_every_draw_of_the_sweets_has_its_own_text_answers_and_tree(sweets):
    plan = authoring.checked(sweets, trust=False)
    assert "2 questions" in authoring.summary(plan)
    assert len(plan.variants.tried) == 25
    for variant in plan.variants.versions(25):
        red, green = variant.values.values()
        assert f"holds {red} red sweets and {green} green" in variant.pages[0].blocks[0].html
        assert (variant.step("first").answer, variant.step("same").answer) == (
            first(red, green),
            same(red, green),
        )
        assert {slot.value for slot in variant.step("tree").slots.values()} > {
            Fraction(red - 1, red + green - 1)
        }
        assert "twice" in variant.step("same").mark(f"{red**2 + green**2}/{(red + green) ** 2}").reply
    assert [(plan.label(q), q.marks) for q in plan.questions] == [("1a", 1), ("1b", 2), ("1c", 3), ("2", 0)]


def test_parts_share_a_screen_with_their_text(sweets):
    lesson = Lesson(read_lesson(sweets))
    assert [[step.key for step in each.steps] for each in screens(lesson.book.plan)] == [
        ["first", "tree", "same"],
        ["fair"],
    ]
    shown = words(lesson.pages())
    for part in (
        "Question 1a (1 mark)",
        "Question 1c (3 marks)",
        f"holds {lesson.values['red']} red",
        "data:image/png",
    ):
        assert part in shown


def test_a_letter_that_comes_again_starts_a_new_question(write):
    parts = enumerate(["a", "b", "a", "b", "", "a"])
    plan = read_lesson(
        write("Text.\n".join(block(id=n, keys=f'answer = 1\npart = "{part}"') for n, part in parts))
    )
    assert [label for label, _ in plan.labelled] == ["1a", "1b", "2a", "2b", "3", "4a"]
    assert [len(each.steps) for each in screens(plan)] == [2, 2, 1, 1]


def test_her_numbers_outlast_a_restart_and_an_edit_before_she_has_answered(sweets):
    folder = Folder(sweets.parent)
    values = Lesson(read_lesson(sweets), Store(folder)).values
    edit(sweets, ("[3, 4, 5, 6, 7]", "[20, 21]"), ("[vary]", "[vary]\nblue = [1, 2]"))
    again = Lesson(read_lesson(sweets), Store(folder))
    assert again.values.items() > values.items()
    assert again.answer("first", first(**values)).right
    elsewhere = Lesson(read_lesson(sweets))
    assert elsewhere.values["red"] >= 20
    elsewhere.go_on_from(again.code)
    assert elsewhere.values == again.values
    assert f"holds {values['red']} red" in words(elsewhere.pages())


def test_the_page_follows_other_work_and_numbers_alone_are_not_work(sweets):
    lesson = Lesson(read_lesson(sweets), Store(Folder(sweets.parent)))
    pages, seen = lesson.pages(), set()
    for turn in range(12):
        lesson.start_afresh()
        seen.add(tuple(lesson.values.values()))
        assert "holds {red} red sweets and {green} green".format(**lesson.values) in words(pages)
        if not turn:
            lesson.answer("fair", "Yes")
    assert len(lesson.book.kept.works()) == 1
    assert len(seen) > 1


def test_the_markbook_marks_each_by_her_own_and_counts_one_mistake_together(sweets):
    book, plan = mnb.markbook("8B", lessons=[sweets]), read_lesson(sweets)
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        (lesson := Lesson(plan)).sign(name)
        lesson.answer("first", "{red}/{green}".format(**lesson.values))
        lesson.answer("same", same(**lesson.values))
        book.add(lesson.code)
    rows = list(book.tally("sweets").rows.values())
    assert [row.score[:3] for row in rows] == [(1, 1, 2)] * 5
    assert [each[:2] for each in common_mistakes(row.attempts["first"] for row in rows)] == [
        (5, "red / green")
    ]
    for row in rows:
        values = plan.variants.asked_in(row.work).values
        assert str(first(**values)) in tries_card(plan, plan.step("first"), row)


@pytest.mark.parametrize("seed", range(8))
def test_no_history_of_partners_merges_and_edits_changes_a_mark(sweets, seed):
    rng, folder, people = Random(seed), Folder(sweets.parent), ["ann", "bo", "cy"]
    edits = [
        [("[3, 4, 5, 6, 7]", "[13, 14]")],
        [("[vary]", "[vary]\nblue = [1, 2, 3]")],
        [("You eat two", "Eat two")],
        [("@green", "@lime"), ("\ngreen =", "\nlime =")],
    ]
    rng.shuffle(edits)
    model = {}
    for _ in range(25):
        if edits and rng.random() < 0.15:
            edit(sweets, *edits.pop())
        one, *partners = rng.sample(people, rng.choice([1, 2]))
        book = Workbook(read_lesson(sweets), PupilStore(folder, one, partners=partners))
        values, (key, answer) = book.plan.values, rng.choice([("first", first), ("same", same)])
        right, before = rng.random() < 0.5, book.work.ids
        typed = (
            answer(values["red"], values.get("green") or values["lime"])
            if right
            else f"1/{rng.randint(50, 99)}"
        )
        assert book.answer(book.plan.step(key), str(typed)).right == right
        model |= dict.fromkeys(book.work.ids - before, right)
    plan = read_lesson(sweets)
    works = [Workbook(plan, PupilStore(folder, each)).work for each in people]
    for work in [*works, Work.merged(works)]:
        for key in ("first", "same"):
            expected = [model[each.id] for each in work.entries if each.id in model and each.step == key]
            assert [each.right for each in plan.step(key).attempt(work).tries] == expected


def test_a_try_with_other_numbers_says_so(sweets):
    plan = read_lesson(sweets)
    lesson = Lesson(plan)
    lesson.answer("fair", "No")
    other = with_numbers(plan, red=20, green=30)
    assert lesson.book.answer(other.step("first"), "2/5").right
    assert lesson.values["red"] < 20
    assert "was for red = 20 and green = 30" in words(lesson.show("first"))


def test_a_corrected_answer_marks_afresh_by_her_numbers(sweets):
    edit(sweets, ('"@red / (@red + @green)"', '"@red / (@red + @green + 1)"'))
    lesson = Lesson(read_lesson(sweets))
    assert not lesson.answer("first", first(**lesson.values)).right
    edit(
        sweets, (" + 1)", ")"), ('"@red / @green"', f'"{first(**lesson.values)}"')
    )  # which she has for her answer
    assert read_lesson(sweets).step("first").attempt(from_code(lesson.code)).first_time


def test_check_names_the_draws_that_break_and_none_is_dealt(write):
    keys = 'answer = "@a / (@a + @b)"\n[wrong]\n"@b / (@a + @b)" = "The other one."'
    file = write(block(keys=keys), "[vary]\na = [2, 3]\nb = [2, 4]")
    with pytest.raises(FaultyLesson, match=r"(?s)line 13: .* 1 of the 4 .*With a = 2 and b = 2: .*is right"):
        authoring.checked(file, trust=False)
    assert {tuple(read_lesson(file).variant(seed).values.values()) for seed in range(40)} == {
        (2, 4),
        (3, 2),
        (3, 4),
    }
    edit(file, ("[vary]", '[vary]\nwhere = "@a != @b"'))
    assert "3 draws" in authoring.summary(authoring.checked(file, trust=False))


def test_decimals_words_and_formulas(write):
    head = '[vary]\np = { from = 0.1, to = 0.3, step = 0.1 }\nq = "1 - @p"\nwho = ["Ann"]\nn = [4]'
    bag = '```experiment\nid = "e"\nbag = { "@who" = "10 - @n", other = "@n" }\n```\n'
    events = block(id="e1", keys='answer = { experiment = "e", event = "@who" }')
    plan = with_numbers(
        read_lesson(write(f"@who has @p and @q.\n{bag}{events}" + block(keys='answer = "@p * @q"'), head)),
        p=0.3,
    )
    assert plan.pages[0].blocks[0].text == "Ann has 0.3 and 0.7."
    assert (plan.step("q").answer, plan.step("q").uses) == (Fraction(21, 100), {"p"})
    assert plan.step("e1").answer == Fraction(3, 5)


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("a = []", "line 5: a has to be a list"),
        ("a = 3", "line 5: a has to be a list"),
        ("a = { from = 5, to = 1 }", "goes upwards"),
        ("a = { from = 1, to = inf }", "line 5"),
        ("a = [nan]", "line"),
        ("a = { from = 1, too = 3 }", "too"),
        ('a = [1]\nwhere = "@a > 1"', "line 6: No draw"),
        ('a = [1]\nwhere = "@a + 1"', "not a condition"),
        ('a = [1]\nb = "@c"', "gives @c"),
        ("a = [1]\nb = [nan]", "line 6: b has to be a list"),
        ('a = [1]\naims = ["Trees"]', "line 6: Move aims up"),
        ("aa = [1]", "has no a. Did you mean 'aa'"),
    ],
)
def test_faults_under_vary(write, head, cause):
    with pytest.raises(FaultyLesson, match=cause):
        read_lesson(write(block(keys='answer = "1 / @a"'), f"[vary]\n{head}"))


def test_goes_of_different_experiments_are_not_pooled(sweets):
    sweets.write_text(
        sweets.read_text() + '```play\nid = "go"\nexperiment = "two"\nevent = { same = true }\n```\n'
    )
    plan, works = read_lesson(sweets), {}
    assert not plan.pools
    for name, red in [("Ann", 3), ("Bo", 3), ("Cy", 4)]:
        book = Workbook(plan, Store(None))
        book.count(with_numbers(plan, red=red, green=8).step("go"), [("red", "red"), ("red", "green")])
        works[name] = book.work
    table = " ".join(re.sub("<.*?>", " ", plan.step("go").summary(plan, works)).split())
    assert "red = 3 and green = 8 2 4" in table
    assert "red = 4 and green = 8 1 2" in table
    assert with_numbers(plan, red=4, green=8).step("go").score(Work.merged(list(works.values()))) == (1, 2)


def test_thirty_versions_match_their_keys(sweets):
    sheet, key = (worksheet_html(read_lesson(sweets), key, versions=30) for key in (False, True))
    bags = re.findall(r"holds (\d+) red sweets and (\d+) green", sheet)
    assert (len(bags), len(set(bags))) == (30, 25)
    assert "Answer:" not in sheet
    for (red, green), part in zip(bags, key.split(", version ")[1:], strict=True):
        assert f"Answer: {same(int(red), int(green))}" in part


def test_a_seed_fixes_her_numbers_and_her_order_of_options(write):
    keys = 'answer = "@a"\n[wrong]\n101 = "No."\n102 = "No."\n103 = "No."'
    plan = read_lesson(write(block("choice", keys=keys), "[vary]\na = { from = 1, to = 99 }"))
    books = [Workbook(plan, Store(None), seed) for seed in "aabcdefg"]
    asked = [[option.text for option in book.plan.step("q").options] for book in books]
    assert asked[0] == asked[1]
    assert len({each.index("101") for each in asked}) > 1
    for book, options in zip(books, asked, strict=True):
        book.answer(book.plan.step("q"), "ABCD"[options.index(str(book.plan.values["a"]))])
        assert plan.step("q").attempt(book.work).first_time


@pytest.mark.parametrize(
    ("event", "typed", "mistake"),
    [
        ("{ same = true }", "34/64", "put-back"),
        ("{ same = true }", "34/56", "only-total-shrunk"),
        ("{ same = true }", "26/64", "only-kind-shrunk"),
        ("{ same = true }", "15/28", "complement"),
        ("{ same = false }", "15/56", "one-path"),
        ('["red", "red"]', "37/56", "added"),
        ('{ second = "red" }, given = { first = "red" }', "3/28", "joint"),
    ],
)
def test_the_usual_mistakes_follow_from_the_experiment(write, event, typed, mistake):
    step = read_lesson(write(BAG + block(keys=f'answer = {{ experiment = "two", event = {event} }}'))).step(
        "q"
    )
    assert step.mark(typed).mistake == mistake


def test_the_working_follows_too_and_a_mistake_can_be_an_event(write):
    keys = """answer = { experiment = "two", event = { same = true } }
[[mistake]]
answer = { experiment = "two", event = ["red", "red"] }
reply = "Two blues match too."
"""
    step = read_lesson(write(BAG + block(keys=keys))).step("q")
    assert step.mark("13/28") == (True, "3/8 × 2/7 + 5/8 × 4/7 = 13/28.")
    assert step.mark("3/28").reply == "Two blues match too."


def test_the_answer_can_be_withheld_and_nobody_is_stuck_for_good(write):
    body = block(keys='answer = "1/2"') + block(
        id="next", keys='answer = 1\nneeds = ["q"]\nshow_answer = true'
    )
    lesson = Lesson(read_lesson(write(body, "show_answer = false")))
    panel, later = lesson.show("q"), lesson.show("next")
    for typed in ("1/3", "1/4", "1/5"):
        assert "This opens after" in words(later)
        lesson.answer("q", typed)
    assert "Show the answer" not in [getattr(each, "description", "") for each in on_show(panel)]
    with pytest.raises(Refusal, match="keeping this answer back"):
        lesson.book.help_with(panel.step)
    fill(later, Your_answer="1/2")
    press(later, "Check", "Show the answer")
    assert later.step.attempt(lesson.book.work).state is AttemptState.SHOWN


def test_a_question_that_gives_an_answer_away_waits_on_paper_too(write):
    plan = read_lesson(write(block(keys="answer = 1") + block(id="b", keys='answer = 1\ngives_away = ["q"]')))
    sheet, afterwards = worksheet_html(plan).split("<h1>For afterwards")
    assert ("Question 2" in sheet, "Question 2" in afterwards, plan.step("b").needs) == (False, True, ("q",))


def test_a_poll_counts_last_answers_and_follows_a_rewording(sweets):
    lessons = [Lesson(read_lesson(sweets)) for _ in range(3)]
    for lesson, answer in zip(lessons, ["Yes", "Yes", "Can't say"], strict=True):
        lesson.answer("fair", answer)
    (panel := lessons[0].show("fair")).input.value = "No"
    press(panel, "Save my answer")
    edit(sweets, ("Can't say", "Unsure"))
    votes = read_lesson(sweets).step("fair").votes(each.book.work for each in lessons)
    assert votes == {"Yes": 1, "No": 1, "Unsure": 1}


@pytest.mark.parametrize(("answer", "meant"), [("0.333", "1/3"), ('"16.7%"', "1/6"), ("0.66", "2/3")])
def test_check_asks_about_a_rounded_answer(write, answer, meant):
    with pytest.raises(FaultyLesson, match=f"line 9: Do you mean {meant}"):
        authoring.checked(write(block(keys=f"answer = {answer}")), trust=False)


@pytest.mark.parametrize("answer", ["0.36", "0.125", "0.343", '"333/1000"', "0.333\nwithin = 0.01", '"25%"'])
def test_it_does_not_ask_about_others(write, answer):
    assert authoring.checked(write(block(keys=f"answer = {answer}")), trust=False).doubts == []


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ('answer = "1.500"', 1.5),
        ("answer = 1.500", 1.5),
        ('answer = "1.500 * 2"', 3),
        ('wrong = { "1.500" = "No." }\nanswer = 3', 3),
    ],
)
def test_check_asks_about_a_point_that_may_mark_thousands_and_the_lesson_opens(write, keys, value):
    file = write(block(keys=f'{keys}\nkind = "number"'))
    assert read_lesson(file).questions[0].answer == value
    with pytest.raises(FaultyLesson, match=r'line 9: Do you mean 1500\?.* "3/2"'):
        authoring.checked(file, trust=False)


def test_it_asks_about_drawn_values_and_in_spanish_about_any_three_decimals(write):
    file = write(block(keys='answer = 1.296\nkind = "number"'))
    assert read_lesson(file).doubts == []
    edit(file, ("answer =", 'hints = "¿Cuántos?"\nanswer ='))
    assert "Do you mean 1296?" in str(*read_lesson(file).doubts)
    edit(file, ("1.296", "1.5"), ("\n+++", "\n[vary]\nn = [3, 2.000, 0.250]\n+++"))
    assert "Do you mean 2000?" in str(*read_lesson(file).doubts)


def test_the_course_has_no_doubts():
    assert [fault for plan in plans() for fault in plan.all_faults] == []


def test_a_key_in_capitals_is_named(write):
    with pytest.raises(FaultyLesson, match=r"line 7: There is no key 'ID' here. Did you mean 'id'\?$"):
        read_lesson(write(block(keys="answer = 1").replace("id =", "ID =")))


def test_the_whole_work_of_a_file_is_limited(write):
    nested = '```experiment\nid = "e0"\ndie = 1\n```\n' + "".join(
        f'```experiment\nid = "e{n + 1}"\ntogether = ["e{n}", "e{n}"]\ntotal = true\n```\n'
        f'```experiment\nid = "e{n + 2}"\ntogether = ["e{n + 1}", "e{n + 1}"]\n'
        f"count = {{ at_least = 1 }}\ntotal = 100\n```\n"
        for n in (0, 2, 4)
    )
    with pytest.raises(FaultyLesson, match="rolls or draws") as refused:
        read_lesson(write(nested))
    assert len(refused.value.faults) == 1
    events = ", ".join(["{ same = true }"] * 50)
    wide = '```experiment\nid = "e"\ndie = 100\nrepeat = 2\n```\n'
    with pytest.raises(FaultyLesson, match="too much to work out"):
        read_lesson(
            write(wide + block(keys=f'answer = {{ experiment = "e", event = {{ any = [{events}] }} }}'))
        )


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("@red/@all, P/@all", "4/12, P/12"),
        ("2@red, 2@{red}", "2(4), 24"),
        ("$@loss^2 + @p^2$ and 1/@p", "$(-3)^2 + (1/3)^2$ and 1/(1/3)"),
        ("me@school.org, example.org/@me", "me@school.org, example.org/@me"),
    ],
)
def test_a_value_is_written_wherever_it_stands_and_means_what_the_key_takes_it_to(write, written, shown):
    file = write(written, '[vary]\nred = [4]\nloss = [-3]\np = ["1/3"]\nall = "3 * @red"')
    assert read_lesson(file).pages[0].blocks[0].text == shown


def test_no_pupil_gets_a_wrong_option_that_equals_the_right_one(write):
    keys = 'answer = "@red/12"\n[wrong]\n"1/3" = "No."'
    file = write(block("choice", keys=keys), "[vary]\nred = [4, 5]")
    assert {read_lesson(file).variants.drawn(seed).step("q").solution for seed in range(8)} == {"5/12"}


@pytest.mark.parametrize(
    ("written", "value"), [("$10", 10), ("£1,250", 1250), ("5 out of 6", "5/6"), ("3 1/2", "7/2")]
)
def test_an_author_may_write_a_number_as_a_pupil_does(write, written, value):
    file = write(block(keys=f'kind = "number"\nanswer = "{written}"'))
    assert read_lesson(file).step("q").answer == Fraction(value)


@pytest.mark.parametrize("written", ["1,250", "0,333", "0.27 recurring", "0.33...", "2:3", "1 or 2", "25p"])
def test_an_authors_number_is_never_guessed(write, written):
    with pytest.raises(FaultyLesson, match="not a number"):
        read_lesson(write(block(keys=f'kind = "number"\nanswer = "{written}"')))
