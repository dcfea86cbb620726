"""Reading a lesson's file: what it means, and what is said of its faults."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muppetnb as mnb
from muppetnb.course import FILES
from muppetnb.lessons.file import reader as reading
from muppetnb.lessons.file.faults import FaultyLesson
from muppetnb.lessons.file.reader import plan_from, read_lesson
from muppetnb.lessons.plan import LessonSource
from muppetnb.lessons.step import CodeCell, Learned, Passage, TeachersNote
from tests.lessons.lesson_files import HEAD, SOCKS, block, line_of, saved


def test_socks_opens_as_it_stands_and_works_from_code(tmp_path):
    lesson = mnb.lesson(saved(tmp_path, SOCKS))
    plan = lesson.book.plan
    assert [(page.title, len(page.steps)) for page in plan.pages] == [
        ("Guess", 1),
        ("Try it", 2),
        ("Work it out", 5),
    ]
    assert lesson.answer("match", "17/32") == (
        False,
        "You put the first sock back. How many are left for the second?",
    )
    assert lesson.answer("match", "3/28").reply.startswith("That is two reds")
    assert lesson.answer("match", "13/28").right
    assert lesson.answer("bet", "-0.071").right
    assert [lesson.answer("sure", words).right for words in ("2", "6", 3)] == [False, False, True]
    lesson.record("drawer", [("red", "red"), ["blue", "red"], "Blue, blue"])
    lesson.record("drawer", {("red", "blue"): 2})
    assert plan.board.score(lesson.book.work) == (2, 5)
    assert plan.measure.exact == Fraction(13, 28)
    with pytest.raises(mnb.Refusal, match="can't end in"):
        lesson.record("drawer", [("red", "red"), ("red", "green")])
    assert plan.board.score(lesson.book.work) == (2, 5)


def meaning(plan):
    texts = [block.html for page in plan.pages for block in page.blocks if isinstance(block, Passage)]
    questions = [(each.key, each.prompt, getattr(each, "solution", "")) for each in plan.questions]
    return plan.id, [page.title for page in plan.pages], texts, questions, plan.measure.exact


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n", "  \t\n"),
        lambda text: text.replace("\n", "\n  ").rstrip(),
        lambda text: text.replace(" = ", "\xa0=\xa0"),
        lambda text: text.replace("```c", "``` C").replace("## ", "##"),
        lambda text: (
            text.replace('"13/28"', '" 13 / 28 "').replace('"socks"', '"socks "').replace('"red"', '" red"')
        ),
    ],
)
def test_line_ends_and_stray_spaces_change_nothing(tmp_path, change):
    clean, other = read_lesson(saved(tmp_path, SOCKS)), read_lesson(saved(tmp_path, change(SOCKS), "b.md"))
    assert meaning(other) == meaning(clean)


FAULTS = [
    ('answer = "13/28"', 'anser = "13/28"', "Did you mean 'answer'?"),
    ('hints = ["Two', 'hint = ["Two', "Did you mean 'hints'?"),
    ("goes = 20", "colour = 20", "The keys here are"),
    ("goes = 20", 'goes = "many"', "expected a whole number, got text"),
    ('title = "Socks in the dark"', 'titel = "Socks"', "Did you mean 'title'?"),
    ('id = "socks"', 'id = "My Socks"', "small letters"),
    ('id = "socks"', 'id = "2"', "kept for the course"),
    ('answer = "13/28"', "answer = 13/28", "fractions go in quotes"),
    ('answer = "13/28"', "answer = “13/28”", "straight quotes"),
    ('answer = "13/28"', 'answer = "13/0"', "divides by 0"),
    ('answer = "13/28"', 'answer = "28/13"', "from 0 to 1"),
    ('answer = "13/28"', "answer = nan", "not a number"),
    ('answer = "13/28"', 'answer = "@MATCH"', "needs a Python file"),
    ('kind = "number"', 'kind = "sum"', "can't be 'sum'"),
    ('ask = "What is $P(\\\\text{match})$?"', 'ask = "What is $P(\\text{match})$?"', "write each \\ twice"),
    ('ask = "What is $P(\\\\text{match})$?"', "ask = 'Is it $\\frac{1}{2$?'", "braces"),
    ("A drawer holds", "$\\frak{1}{2} \\fraction$ holds", "not a command"),
    ('id = "bet"', 'id =  "match"', "is used on line"),
    ('"17/32" = "You', '"26/56" = "You', "listed as wrong, but is right"),
    ('"17/32" = "You', '"0.46" = "You', "listed as wrong, but is right"),
    ('"17/32" = "You', '"46%" = "You', "listed as wrong, but is right"),
    ('"3/28" = ', '"34/64" = ', "listed twice"),
    ('[wrong]\n"2" =', '[wrong] \n"3." =', "could be marked right"),
    ("take = 2", "take = 9", "holds only 8"),
    ("take = 2", "repeat = 60", "too big to work out"),
    ("bag = { red = 3, blue = 5 }", "bag = { red = -3, blue = 5 }", ">= 0"),
    ("bag = { red = 3, blue = 5 }", 'game = "well_jmp"', "Did you mean 'well_jump'?"),
    ('experiment = "two-socks"\nevent', 'experiment = "two-sock"\nevent', "Did you mean 'two-socks'?"),
    ('event = [["red", "red"], ', 'event = [["red", "green"], ', "can't give"),
    ('event = [["red", "red"], ["blue", "blue"]]', 'event = "red"', "can't give"),
    ('event = [["red", "red"], ["blue", "blue"]]', "event = { at_least = 2 }", "gives numbers"),
    ("goes = 20", 'needs = ["gues"]', "can never open. There is no step with the id 'gues'. Did you mean"),
    ("goes = 20", 'needs = ["drawer"]', "each needs the next: 'drawer' → 'drawer'"),
    ("goes = 20", 'skill = "tree"', "Did you mean 'trees'?"),
    ("```explain", "```explian", "Did you mean 'explain'?"),
    ("```explain", "```essay", "The kinds are"),
    ("+++\nid", "---\nid", "two lines of +++"),
]


@pytest.mark.parametrize(("old", "new", "cause"), FAULTS)
def test_a_fault_gets_its_line_and_its_cause(tmp_path, old, new, cause):
    text = SOCKS.replace(old, new, 1)
    with pytest.raises(FaultyLesson) as refusal:
        mnb.lesson(saved(tmp_path, text))
    [fault] = refusal.value.faults
    assert cause in str(fault)
    assert str(refusal.value).startswith(f"socks.md, line {line_of(SOCKS, old)}: ")


def test_all_faults_are_listed_and_none_twice(tmp_path):
    text = SOCKS.replace("take = 2", "take = ").replace("model =", "modle =")
    with pytest.raises(FaultyLesson) as refusal:
        read_lesson(saved(tmp_path, text))
    assert [fault.line for fault in refusal.value.faults] == [line_of(text, "take ="), line_of(text, "modle")]


def ask(id, *lines):
    return block("predict", f'id = "{id}"', 'ask = "Well?"', *lines)


COIN = block("experiment", 'id = "coin"', 'die = ["h", "t"]')


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (ask("a", 'needs = "b"') + ask("b", 'needs = "c"') + ask("c", 'needs = "a"'), "can never open"),
        (
            COIN
            + ask("a", 'needs = "p"')
            + block("picture", 'id="p"', 'title="P"', 'experiment="coin"', 'show="plot"'),
            "only to look at",
        ),
        (
            block("check", 'id="a"', 'ask="?"', "answer=0.5", "within=0.1", "wrong={'0.55'='No'}"),
            "but is right",
        ),
        (block("check", 'id="a"', 'ask="?"', "[wrong]", "'1/3'='No'", "answer=0.5"), "Move answer up"),
        (
            block("choice", 'id="a"', 'ask="?"', "option=[{id='x',text='X'},{id='y',text='Y'}]"),
            "give a reply to all but",
        ),
        ("```predict\n" + ask("b"), "never closed"),
        ("", "nothing after its head"),
        ("## Page\nWords\n" * (reading.MAX_PAGES + 1), "60 pages at most"),
        ("".join(ask(f"q{n}") for n in range(reading.MAX_STEPS + 1)), "200 steps at most"),
        (COIN * (reading.MAX_EXPERIMENTS + 1), "40 experiments at most"),
        ("x" * reading.MAX_FILE_BYTES, "too big"),
        (block("predict", 'id="a"', f'ask="{"x" * 2001}"'), "limit is 2,000"),
        (
            block("check", 'id="a"', 'ask="?"', "answer=0", "[wrong]", *(f"{n}='No'" for n in range(101))),
            "<= 100",
        ),
        ("$" + "x" * 1001 + "$", "1,000 characters at most"),
        ("$" + "{" * 400 + "x" + "}" * 400 + "$", "can't be read"),
        (block("predict", "id=" + "[" * 5000), "not TOML"),
        (block("experiment", 'id="e"', "die=101"), "<= 100"),
        (block("experiment", 'id="e"', "die=6", "total=101"), "<= 100"),
        (block("experiment", 'id="e"', 'game="deck"', "hand=5"), "too big to work out"),
        (
            block("experiment", 'id="e"', "die=[1,1000,1000000,10000000000]", "total=100"),
            "too big to work out",
        ),
        (block("experiment", 'id="e"', "die=6", "until=6", "repeat=2"), "no last outcome"),
    ],
    ids=lambda text: text[:24],
)
def test_what_can_not_work_or_is_too_big_is_refused(tmp_path, body, cause):
    with pytest.raises(mnb.Refusal) as refusal:
        read_lesson(saved(tmp_path, HEAD + body))
    assert cause in str(refusal.value)


ODD_VALUES = [
    "0",
    "-1",
    "1e400",
    '""',
    '" "',
    "[]",
    "[[]]",
    "{}",
    "true",
    "1979-05-27",
    '"@X"',
    "[1, 'a']",
    "{a=1}",
]


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from([line for line in SOCKS.split("\n") if " = " in line]), st.sampled_from(ODD_VALUES))
def test_no_value_of_any_key_is_a_crash(tmp_path_factory, line, value):
    text = SOCKS.replace(line, f"{line.split(' = ')[0]} = {value}", 1)
    try:
        plan = plan_from(LessonSource(tmp_path_factory.getbasetemp() / "odd.md", text))
    except FaultyLesson as refusal:
        plan = refusal.faults
    assert plan


BAG = "bag = { red = 3, blue = 5 }"


@pytest.mark.parametrize(
    ("lines", "event", "chance"),
    [
        ([BAG], '"red"', "3/8"),
        ([BAG], '["red", "blue"]', "1"),
        ([BAG, "take = 2"], '["red", "blue"]', "15/56"),
        ([BAG, "hand = 2"], '["red", "blue"]', "15/28"),
        ([BAG, "repeat = 2"], "{ same = true }", "17/32"),
        ([BAG, "take = 2"], '{ has = "red" }', "9/14"),
        ([BAG, "take = 2"], '{ first = "red", second = { not = "red" } }', "15/56"),
        ([BAG, "take = 2", 'given = { first = "red" }'], '{ second = "red" }', "2/7"),
        ([BAG, "take = 3", 'count = "red"'], "3", "1/56"),
        (["die = 6", "total = 2"], "{ at_least = 10 }", "1/6"),
        (["die = 6", "repeat = 2", "total = true"], "{ any = [2, { at_least = 12 }] }", "1/18"),
        (["die = 6", "again_on = 1"], "[2, 3]", "2/5"),
        (["die = 6", "count = 6", "times = 2"], "{ not = 0 }", "11/36"),
        (["die = 6", "until = 6"], "{ at_most = 2 }", "11/36"),
        (["die = 6", "until = 6"], "{ not = [1, 2] }", "25/36"),
        (["die = 6", "until = 6"], "{ any = [1, { at_least = 3 }] }", "31/36"),
        (["die = 6", "until = 6"], "2", "5/36"),
        (["die = 6", "rename = { even = [2, 4, 6] }", "repeat = 2"], '["even", "even"]', "1/4"),
        (["die = 6", "repeat = 4"], "{ has = 6 }", "671/1296"),
        (['spinner = { 1 = "1/3", 2 = "2/3" }', "total = 2"], "4", "4/9"),
        (['together = ["coin", "coin"]'], '["h", "t"]', "1/4"),
        (['game = "well_jump"'], '"pool"', "2/5"),
        (['game = "target_cards"', "hand = 2"], "{ has = 3 }", "1/6"),
        (['game = "deck"'], '["A♠", "K♠"]', "1/26"),
    ],
)
def test_experiments_and_events_need_no_python(tmp_path, lines, event, chance):
    use = ['experiment = "e"', f"event = {event}"]
    steps = block("play", 'id = "p"', *use) + block("simulate", 'id = "s"', *use)
    plan = read_lesson(saved(tmp_path, HEAD + COIN + block("experiment", 'id = "e"', *lines) + steps))
    simulation = plan.step("s")
    assert plan.measure.exact == Fraction(chance) == pytest.approx(simulation.experiment.p(simulation.event))


def test_pages_hold_their_blocks_in_order(tmp_path):
    body = "Hello\n## One\n```text\n## no page\n```\n" + block("notes", "Secret") + block("learned", "It")
    opening, one = read_lesson(saved(tmp_path, HEAD + body + block("python", "1 / 0"))).pages
    assert opening == ("", (Passage("Hello"),))
    assert one.blocks == (
        Passage("```text\n## no page\n```"),
        TeachersNote("Secret"),
        Learned("It"),
        CodeCell("1 / 0"),
    )


WITH_VALUES = (
    HEAD + "It is @P, $@P$, @{FACES}s, @@P or a@b.\n" + block("check", 'id="a"', 'ask="?"', 'answer="@P"')
)


def test_a_python_file_runs_only_when_the_teacher_says_so(tmp_path):
    ran = tmp_path / "ran"
    code = "import muppetnb as mnb\nP = mnb.well_jump().p('pool')\nFACES = [2, 3]\n"
    code += f"open({str(ran)!r}, 'w').close()"
    saved(tmp_path, code, "socks.py")
    assert mnb.lesson(saved(tmp_path, SOCKS)).answer("match", "13/28").right
    for opener in (mnb.lesson, mnb.tally, lambda file: mnb.markbook("8B", [file])):
        with pytest.raises(mnb.Refusal, match="trust=True"):
            opener(saved(tmp_path, WITH_VALUES))
    assert not ran.exists()
    lesson = mnb.lesson(tmp_path / "socks.md", trust=True)
    assert lesson.answer("a", "0.4").right
    assert lesson.book.plan.pages[0].blocks[0].text == r"It is 2/5, $\frac{2}{5}$, 2 and 3s, @P or a@b."


@pytest.mark.parametrize(
    ("code", "cause"),
    [("P = 1\nQ = 1 / 0", "socks.py, line 2: ZeroDivision"), ("P = 1", "line 5: .* has no FACES")],
)
def test_a_fault_of_the_python_file_gets_its_line(tmp_path, code, cause):
    saved(tmp_path, code, "socks.py")
    with pytest.raises(mnb.Refusal, match=cause):
        mnb.lesson(saved(tmp_path, WITH_VALUES), trust=True)


def test_the_course_is_found_by_number_or_file():
    for number, file in FILES.items():
        assert mnb.lesson(file) is mnb.lesson(number)
    with pytest.raises(mnb.Refusal, match=r"nowhere\.md can't be opened"):
        mnb.lesson("nowhere.md")


@pytest.mark.parametrize("answer", ['"3/28" =', '"6" ='])
def test_a_key_that_has_slipped_under_wrong_is_not_an_answer(tmp_path, answer):
    text = SOCKS.replace(answer, f'skill = "trees"\n{answer}')
    with pytest.raises(FaultyLesson, match=f"line {line_of(text, 'skill =')}: Move skill up"):
        read_lesson(saved(tmp_path, text))


def test_a_keys_name_can_be_an_option(tmp_path):
    text = SOCKS.replace('"6" =', '"skill" =').replace('id = "sure"', 'id = "sure"\nskill = "trees"')
    assert "skill" in [option.text for option in read_lesson(saved(tmp_path, text)).step("sure").options]


@pytest.mark.parametrize(
    ("game", "event", "look"), [("script", '"own 3"', "spinner"), ("green_die", "2", "die")]
)
def test_a_games_experiment_looks_like_its_equipment(tmp_path, game, event, look):
    text = HEAD + block("experiment", 'id = "e"', f'game = "{game}"')
    text += block("play", 'id = "go"', 'experiment = "e"', f"event = {event}")
    assert read_lesson(saved(tmp_path, text)).step("go").look == look
