"""A teacher's own lesson: changed after pupils have begun, and in her markbook."""

import pytest

import muppetnb as mnb
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.lessons.lesson_files import HEAD, SOCKS, block, saved
from tests.pages.teaching import seen
from tests.widgets.driving import fill, find, on_show, words

QUIZ = HEAD + block("check", 'id = "a"', 'ask = "Half?"', 'answer = "1/2"')


@pytest.fixture
def restart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def restart():
        Store.use(Store(Folder(tmp_path), notebook="a.ipynb"))

    restart()
    return restart


def code_of(file, name="Ann", **options):
    here = Store.here()
    Store.use(Store(None))
    lesson = mnb.lesson(file, **options)
    lesson.sign(name)
    if lesson.book.plan.pools:
        lesson.record("drawer", [("red", "red"), ("blue", "blue"), ("red", "blue")])
    lesson.answer(*(("match", "13/28") if lesson.book.plan.pools else ("a", "1/2")))
    Store.use(here)
    return lesson.code


def test_rewording_and_reordering_lose_no_answers(tmp_path, restart):
    lesson = mnb.lesson(saved(tmp_path, SOCKS))
    lesson.answer("match", "13/28")
    for answer in ("2", "6", "3"):
        lesson.answer("sure", answer)
    lesson.record("drawer", [("red", "red")])
    head, guess, play, work = SOCKS.split("## ")
    text = "## ".join([head, work, play, guess]).replace("red = 3, blue = 5", "blue = 5, red = 3")
    text = text.replace('answer = "3"', 'answer = "Three socks"').replace('"6" =', '"Half a dozen" =')
    text = text.replace('id = "match"', 'id = "match"\nneeds = ["why"]').replace(
        "goes = 20", 'needs = ["why"]'
    )
    restart()
    lesson = mnb.lesson(saved(tmp_path, text))
    plan, work = lesson.book.plan, lesson.book.work
    sure = plan.step("sure")
    assert [(each.words, each.right) for each in sure.attempt(work).tries] == [
        ("2", False),
        ("Half a dozen", False),
        ("Three socks", True),
    ]
    assert plan.board.score(work) == (1, 1)
    assert "Right!" in words(lesson.ask("match"))
    assert lesson.book.waiting_for(plan.board) == []


def test_a_corrected_answer_marks_the_old_tries_afresh(tmp_path, restart):
    lesson = mnb.lesson(saved(tmp_path, SOCKS))
    lesson.answer("sure", "3")
    saved(tmp_path, SOCKS.replace('answer = "3"', 'answer = "2"').replace('"2" =', '"3" ='))
    assert "Not yet" in words(lesson.ask("sure"))
    saved(tmp_path, SOCKS.replace('answer = "3"', 'answer = "4"'))
    assert "Not yet" in words(lesson.ask("sure"))  # another number is no rewording
    with pytest.raises(mnb.Refusal, match="Pick one"):
        lesson.answer("sure", "anything\n+")


def test_the_right_option_is_not_always_first(tmp_path):
    choices = [
        block("choice", f'id="q{n}"', 'ask="?"', 'answer="Yes"', 'wrong={No="", Maybe=""}') for n in range(20)
    ]
    plan = read_lesson(saved(tmp_path, HEAD + "".join(choices)))
    assert {[option.text for option in each.options].index("Yes") for each in plan.questions} == {0, 1, 2}


def test_an_edit_shows_when_the_cell_is_run_again(tmp_path, restart):
    lesson = mnb.lesson(saved(tmp_path, QUIZ))
    lesson.answer("a", "1/2")
    first, pages = lesson.ask("a"), lesson.pages()
    assert lesson.ask("a") is first
    box = find(first, "Your answer")
    saved(tmp_path, QUIZ.replace("Half?", "Evens?"))
    assert "Evens?" in words(lesson.ask("a"))
    assert find(lesson.ask("a"), "Your answer") is box  # so the cursor stays in it
    assert mnb.lesson("socks.md") is lesson
    assert lesson.pages() is pages
    assert ("Evens?" in words(pages), "Right!" in words(pages)) == (True, True)
    (tmp_path / "socks.md").unlink()
    assert lesson.answer("a", "0.5").right


def test_a_markbook_remembers_its_own_lessons_even_without_their_files(tmp_path, restart):
    code = code_of(file := saved(tmp_path, SOCKS))
    book = mnb.markbook("8B", lessons=["socks.md"])
    book.add(code)
    book.add("Group,Successes,Tries\nBo,4,10", lesson="socks")
    book.add('Group,"(red, red)","(blue, blue)",Tries\nCy,1,2,7', lesson="socks")
    for _ in ("with its file", "without"):
        restart()
        book = mnb.markbook("8B")
        assert book.pooled("socks") == (9, 20)
        assert [(row["lesson"], row["question"]) for row in book.rows() if row["right"]] == [
            ("socks", "match")
        ]
        file.unlink(missing_ok=True)


def test_a_markbook_follows_a_corrected_file(tmp_path, restart):
    mnb.markbook("8B", saved(tmp_path, QUIZ)).add(code_of("socks.md"))
    saved(tmp_path, QUIZ.replace("1/2", "1/3"))
    assert [row["right"] for row in mnb.markbook("8B").rows()] == [False]


def test_a_code_of_an_unknown_lesson_waits_for_its_file(tmp_path, restart):
    assert "is kept" in repr(mnb.markbook("8B").add(code_of(saved(tmp_path, SOCKS))))
    restart()
    assert "lessons=['FILE.md']" in mnb.markbook("8B").remark
    with pytest.raises(mnb.Refusal, match="is kept"):
        mnb.markbook("8B").pooled("socks")
    assert "1 group: 2 in 3" in words(mnb.tally("socks.md", "8B"))
    assert mnb.markbook("8B").remark == ""


def test_a_markbook_never_remembers_trust(tmp_path, restart):
    saved(tmp_path, "HALF = 0.5", "socks.py")
    code = code_of(saved(tmp_path, QUIZ.replace("1/2", "@HALF")), trust=True)
    mnb.markbook("8B", ["socks.md"], trust=True).add(code)
    assert len(mnb.markbook("8B").rows()) == 1
    restart()
    assert mnb.markbook("8B").rows() == []
    assert "trust=True" in mnb.markbook("8B").remark
    assert len(mnb.markbook("8B", ["socks.md"], trust=True).rows()) == 1


def test_two_lessons_can_not_share_an_id_but_a_file_can_be_renamed(tmp_path, restart):
    mnb.markbook("8B", [saved(tmp_path, SOCKS)])
    hats = saved(tmp_path, SOCKS.replace("Socks", "Hats"), "hats.md")
    with pytest.raises(mnb.Refusal, match="an id of its own"):
        mnb.markbook("8B", [hats])
    (tmp_path / "socks.md").unlink()
    assert mnb.markbook("8B", [hats]).plan("socks").title == "Hats in the dark"


def test_a_lesson_needs_nothing_to_pool(tmp_path, restart):
    tally = mnb.tally(saved(tmp_path, QUIZ), "8B")
    assert "1 of 1 question done" in repr(tally.book.add(code_of("socks.md")))
    fill(tally, **{"Show the exact answer": True, "Show the pupils' answers": True})
    assert "Half?" in seen(tally)
    assert "Successes" not in [getattr(each, "description", "") for each in on_show(tally)]
    assert tally.book.pooled("mine") == (0, 0)
    with pytest.raises(mnb.Refusal, match="no goes to pool"):
        tally.book.add("Bo,4,10", lesson="mine")
    fill(tally, New_class="9C")
    find(tally, "Start this class").click()
    assert (tally.book.name, tally.view.plan.id) == ("9C", "mine")
