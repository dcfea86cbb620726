"""What a secret spinner guarantees, and how the questions about it are marked."""

import re
import shutil
from math import comb

import pytest

import muppetnb as mnb
from muppetnb.course import plan
from muppetnb.errors import Refusal
from muppetnb.lessons.file.faults import FaultyLesson
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.widgets.panels import panel_for
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.markbook.answers import answer_cards
from muppetnb.pages.markbook.tab import ClassView
from muppetnb.reports.pack.worksheets import worksheet_html
from muppetnb.work.entries import SecretSpins
from muppetnb.work.hand_in import from_code, to_code, to_json
from muppetnb.work.work import Work
from tests.lessons.lesson_files import HEAD, block, line_of, saved
from tests.lessons.pupils import code_of, store_in
from tests.widgets.driving import on_show, press

TRIAL = plan(13)
SECRET, P_VALUE, VERDICT = map(TRIAL.step, ["secret", "own-p-value", "verdict"])
FAIR_SEAL, RIGGED_SEAL = "000000000002", "000000000000"

OWN = HEAD + "".join(
    [
        block("experiment", 'id = "die"', "die = 6"),
        block("secret", 'id = "mine"', 'experiment = "die"', "event = 6", 'rigged = "1/30"', "goes = 30"),
        block("evidence", 'id = "share"', 'secret = "mine"', 'find = "relative-frequency"', 'ask = "Share?"'),
        block("evidence", 'id = "tail"', 'secret = "mine"', 'find = "p-value"', 'ask = "p-value?"'),
        block("verdict", 'id = "so"', 'secret = "mine"', 'ask = "Well?"'),
    ]
)


def pupil(folder=None):
    return Workbook(TRIAL, store_in(folder))


def spin(book, number=20):
    book.add(SECRET.next_spins(book.work, number))
    return SECRET.spins(book.work)


def with_hits(hits, seal=FAIR_SEAL, lesson=TRIAL, key="secret", goes=20):
    book = Workbook(lesson, store_in(None))
    book.add(SecretSpins(key, seal, goes, 0, [place < hits for place in range(goes)]))
    return book


def sent(book):
    """Everything in the widgets of the three steps, on show or not."""

    def state(widget):
        own = {name: value for name, value in widget.get_state().items() if "IPY_MODEL" not in str(value)}
        return [own, *map(state, getattr(widget, "children", ()))]

    states = [state(panel_for(book, step)) for step in (SECRET, P_VALUE, VERDICT)]
    return re.sub(r"mnb-id-\w+", "", str(states))


def test_about_half_are_rigged_and_each_kind_keeps_its_chance():
    dealt = [SECRET.next_spins(Work("13"), 20) for _ in range(1_000)]
    spinners = [SECRET.spins(Work("13", (entry,))) for entry in dealt]
    for is_rigged, chance in [(False, 0.25), (True, 0.5)]:  # each bound is over 6 standard errors wide
        hits = [spins.hits for spins in spinners if spins.is_rigged == is_rigged]
        assert 400 < len(hits) < 600
        assert sum(hits) / (20 * len(hits)) == pytest.approx(chance, abs=0.035)


def test_it_is_the_same_after_a_restart(tmp_path):
    before = spin(pupil(tmp_path), 7)
    after = spin(pupil(tmp_path))
    assert (after.seal, after.results[:7], after.left) == (before.seal, before.results, 0)


def test_going_back_to_a_code_gives_the_same_spinner_and_the_same_spins():
    book, elsewhere = pupil(), pupil()
    spin(book, 1)
    elsewhere.go_on_from(from_code(code_of(book)))
    spin(elsewhere, 5)
    assert spin(elsewhere) == spin(book) == SECRET.spins(Work.merged([book.work, elsewhere.work]))


def test_fifteen_copies_of_a_folder_get_fifteen_spinners(tmp_path):
    (tmp_path / "master").mkdir()
    teacher = pupil(tmp_path / "master")
    teacher.answer(TRIAL.step("hypotheses"), "innocent")
    panel_for(teacher, SECRET)
    copies = [shutil.copytree(tmp_path / "master", tmp_path / str(number)) for number in range(15)]
    assert len({spin(pupil(folder)).seal for folder in copies}) == 15


def test_there_are_no_spins_beyond_the_planned_ones():
    book = pupil()
    panel = panel_for(book, SECRET)
    press(panel, "Spin", "5 spins", "5 spins", "5 spins")
    assert not book.is_done("secret")
    assert book.waiting_for(P_VALUE)
    [five] = [widget for widget in on_show(panel) if getattr(widget, "description", "") == "5 spins"]
    five.click()
    five.click()
    assert len(SECRET.spins(book.work).results) == 20
    assert len(book.work.entries) == 5
    assert not book.waiting_for(P_VALUE)


def test_nothing_on_the_page_tells_rigged_from_fair_until_the_verdict():
    books = [with_hits(9, seal) for seal in (FAIR_SEAL, RIGGED_SEAL)]
    for book in books:
        book.answer(P_VALUE, "0.0409")
    assert sent(books[0]) == sent(books[1])
    assert "rigged" not in to_json(books[1].hand_in())
    for book in books:
        book.answer(VERDICT, "rigged")
    assert "<strong>fair</strong>" in sent(books[0])
    assert "<strong>rigged</strong>" in sent(books[1])


@pytest.mark.parametrize("hits", range(21))
def test_a_p_value_is_marked_from_her_own_spins(hits):
    book = with_hits(hits)
    tail = sum(comb(20, r) * 3 ** (20 - r) for r in range(hits, 21)) / 4**20
    check = P_VALUE.check_for(book.work)
    assert hits == 0 or f"| {1 - tail:.4f} |" in check.prompt
    for value, reply, *_ in check.misconceptions:
        assert book.answer(P_VALUE, f"{float(value):.4f}") == (False, reply)
    assert not book.is_done(P_VALUE.key)
    assert book.answer(P_VALUE, f"{tail:.4f}").right
    assert book.answer(P_VALUE, f"{tail:.3f}").right


@pytest.mark.parametrize(
    ("seal", "hits", "verdict", "words"),
    [
        (FAIR_SEAL, 9, "Rigged", ["Type I error", "unlucky"]),
        (FAIR_SEAL, 8, "Rigged", ["Type I error", "pointed the other way"]),
        (FAIR_SEAL, 8, "Not enough evidence", ["rightly cleared", "judged well"]),
        (RIGGED_SEAL, 8, "Not enough evidence", ["Type II error", "unlucky"]),
        (RIGGED_SEAL, 8, "Rigged", ["rightly caught", "You were lucky"]),
    ],
)
def test_a_verdict_is_told_the_truth_and_cannot_be_changed(seal, hits, verdict, words):
    book = with_hits(hits, seal)
    reply = book.answer(VERDICT, verdict).reply
    assert all(each in reply for each in words)
    with pytest.raises(Refusal, match="locked in"):
        book.answer(VERDICT, "unproven")


def test_no_verdict_is_taken_before_the_last_spin_even_if_the_teacher_opens_it():
    book = pupil()
    spin(book, 19)
    book.reveal(["secret", "own-p-value"])
    panel = panel_for(book, P_VALUE)
    for step, answer in [(VERDICT, "rigged"), (P_VALUE, "0.5")]:
        with pytest.raises(Unclear, match="Finish the spins"):
            book.answer(step, answer)
    hits = spin(book).hits
    assert f"<strong>{hits}</strong> of your 20" in str(
        [getattr(each, "value", "") for each in on_show(panel)]
    )


def test_the_tally_sets_verdicts_against_the_truth_and_counts_a_shared_spinner_once():
    books = []
    while len(books) < 10:
        wanted = [
            (False, "rigged"),
            *[(False, "unproven")] * 4,
            *[(True, "rigged")] * 3,
            *[(True, "unproven")] * 2,
        ]
        rigged, verdict = wanted[len(books)]
        if spin(book := pupil()).is_rigged == rigged:
            book.answer(VERDICT, verdict)
            books.append(book)
    partner, undecided = pupil(), with_hits(3)
    partner.go_on_from(books[0].work)
    for name, book in [("Ann", books[0]), ("Bo", partner)]:
        book.sign(name)
    markbook = mnb.markbook("8B")
    markbook.add("\n".join(to_code(book.hand_in()) for book in [*books, partner, undecided]))
    tally = markbook.tally(13)
    assert len(tally.groups) == 12
    assert list(VERDICT.findings(tally.works.values()).values()) == [1, 4, 3, 2]
    report = answer_cards(ClassView(markbook, "13"))
    assert "1 (a false alarm: a Type I error)" in report
    assert "2 (a miss: a Type II error)" in report


def test_a_teacher_needs_no_python_and_may_rig_it_downwards(tmp_path):
    own = read_lesson(saved(tmp_path, OWN))
    book = with_hits(1, lesson=own, key="mine", goes=30)
    assert "Use your own spins" in book.answer(own.step("share"), "1/6").reply
    assert book.answer(own.step("share"), "1/30").right
    assert book.answer(own.step("tail"), f"{(5 / 6) ** 30 + 5 * (5 / 6) ** 29:.4f}").right
    assert own.step("so").needs == ("mine",)


def test_editing_the_lesson_changes_no_spinner_that_is_dealt(tmp_path):
    work = with_hits(1, RIGGED_SEAL, read_lesson(saved(tmp_path, OWN)), "mine", 30).work
    edited = read_lesson(saved(tmp_path, OWN.replace("goes = 30", 'goes = 50\nshare = "1%"'))).step("mine")
    assert edited.is_done(work)
    assert edited.spins(work).is_rigged


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('rigged = "1/30"', 'rigged = "1/6"', "another chance"),
        ('rigged = "1/30"', "rigged = 30", "between 0 and 1"),
        ("event = 6", "event = [1, 2, 3, 4, 5, 6]", "not on others"),
        ("goes = 30", "goes = 101", "100"),
        ('secret = "mine"\nask = "Well?"', 'secret = "share"\nask = "Well?"', "of the kind secret"),
        ('secret = "mine"\nask = "Well?"', 'secret = "mien"\nask = "Well?"', "Did you mean 'mine'"),
    ],
)
def test_a_fault_gets_its_line_and_cause(tmp_path, old, new, cause):
    text = OWN.replace(old, new)
    with pytest.raises(FaultyLesson, match=f"line {line_of(text, new)}: .*{cause}"):
        read_lesson(saved(tmp_path, text))


def test_the_worksheet_has_the_whole_table_and_keeps_the_rigged_chance_for_the_key():
    sheet, key = worksheet_html(TRIAL), worksheet_html(TRIAL, key=True)
    assert all(f"<td>{figure}</td>" in sheet for figure in ("0.0032", "0.8982", "1.0000"))
    assert "has chance 1/2" in key
    assert "has chance 1/2" not in sheet
