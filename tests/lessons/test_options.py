"""Stored answers to the plain questions, after their lesson is reworded, and across a class."""

from fractions import Fraction
from pathlib import Path

import pytest

from muppetnb.lessons.file.reader import plan_from
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.plan import LessonSource
from muppetnb.work.attempts import AttemptState, common_mistakes
from muppetnb.work.entries import Tried
from muppetnb.work.work import Work
from tests.lessons.lesson_files import HEAD, block


def lesson(kind, *lines):
    return plan_from(LessonSource(Path("q.md"), HEAD + block(kind, 'id = "q"', 'ask = "?"', *lines)))


def choice(right, **wrong):
    return lesson(
        "choice", f'answer = "{right}"', "[wrong]", *(f'"{a}" = "{b}"' for a, b in wrong.items())
    ).step("q")


def with_ids(*options):
    tables = (f'[[option]]\nid = "{id}"\ntext = "{text}"\nreply = "{reply}"' for id, text, reply in options)
    return lesson("choice", *tables).step("q")


def work_with(*texts, who="ann"):
    return Work("mine", tuple(Tried("q", text, id=f"{who}{at}", at=at) for at, text in enumerate(texts)))


def read_by(question, *texts):
    return [(each.words, each.right) for each in question.attempt(work_with(*texts)).tries]


FIRST = choice("Red", Blue="Count them.", Green="Look again.")
STORED = [FIRST.stored(words) for words in ("Blue", "Green", "Red")]


@pytest.mark.parametrize(
    ("edited", "meant"),
    [
        (choice("Red", Green="New.", Blue="Newer."), ["Blue", "Green", "Red"]),
        (choice("Rouge", Vert="Look again.", Bleu="Count them."), ["Bleu", "Vert", "Rouge"]),
        (choice("Red", Navy="All new.", Green="Look again."), ["Navy", "Green", "Red"]),
        (choice("Rouge", Bleu="Compte.", Vert="Regarde."), ["Blue", "Green", "Rouge"]),
        (choice("Red", Greens="Other.", Blues="Another."), ["Blue", "Green", "Red"]),
        (choice("Red", Green="Look again."), ["Blue", "Green", "Red"]),
        (with_ids(("a", "Red", ""), ("b", "Green", "No."), ("c", "Blue", "No.")), ["Blue", "Green", "Red"]),
    ],
    ids=[
        "reordered",
        "by reply",
        "by elimination",
        "translated",
        "never by likeness",
        "deleted",
        "given ids",
    ],
)
def test_an_option_with_no_id_is_followed_by_rule_and_no_mark_moves(edited, meant):
    assert read_by(edited, *STORED) == list(zip(meant, [False, False, True], strict=True))


def test_a_right_option_that_gives_way_to_a_wrong_one_is_no_rewording():
    assert read_by(choice("Blue", Green="No."), *STORED) == [("Blue", True), ("Green", False), ("Red", False)]


def test_a_number_is_followed_by_its_size():
    before = choice("0.5", **{"0.25": "Too few.", "0.75": "Too many."})
    tries = [before.stored(words) for words in ("0.25", "0.5")]
    assert read_by(choice("1/2", **{"1/4": "A.", "3/4": "B."}), *tries) == [("1/4", False), ("1/2", True)]
    corrected = choice("0.6", **{"0.3": "Too few.", "0.75": "Too many."})
    assert read_by(corrected, *tries) == [("0.25", False), ("0.5", False)]


def test_tries_that_were_stored_with_no_digests_keep_their_marks():
    tries = ["Blue\n-", "Red\n+"]
    assert read_by(FIRST, *tries) == [("Blue", False), ("Red", True)]
    assert read_by(choice("Rouge", Bleu="Non."), *tries) == [("Blue", False), ("Rouge", True)]
    assert read_by(choice("Blue", Red="No."), *tries) == [("Blue", True), ("Red", False)]


def test_a_deleted_option_is_neither_a_letter_nor_a_free_first_try():
    edited = with_ids(("b", "Red", ""), ("c", "Green", "No."))
    attempt = edited.attempt(work_with("a", "b"))
    assert ([each.right for each in attempt.tries], attempt.state) == ([False, True], AttemptState.IN_THE_END)
    assert edited.was_picked("a") is None


def test_a_misconception_keeps_its_id_through_rewording_and_reordering():
    one = lesson("check", 'answer = "1/2"', "[wrong]", '"1/3" = "No."', '"1/4" = "No."').step("q")
    other = lesson("check", 'answer = "1/2"', "[wrong]", '"25%" = "Non."', '"2/6" = "Faux."').step("q")
    for check in (one, other):
        assert [check.mark(typed).mistake for typed in ("0.33", "1/4", "0.9", "1/2")] == [
            "1/3",
            "1/4",
            "",
            "",
        ]
    options = with_ids(("a", "Red", ""), ("b", "Green", "No."), ("c", "Blue", "No."))
    assert [options.mark(words).mistake for words in ("Red", "Green", "Blue")] == ["", "b", "c"]


def test_a_class_s_equal_answers_are_marked_once(monkeypatch):
    check, marked, mark = (
        lesson("check", 'answer = "1/5"', 'wrong = { "1/3" = "No." }').step("q"),
        [],
        Check.mark_stored,
    )
    monkeypatch.setattr(
        Check, "mark_stored", lambda self, text, work: marked.append(text) or mark(self, text, work)
    )
    attempts = [check.attempt(work_with("1/3", "what", "0.2", who=who)) for who in "abcdef"]
    assert marked == ["1/3", "what", "0.2"]
    assert [(each.pupils, each.reply) for each in common_mistakes(attempts)] == [(6, "No.")]


def test_a_pair_s_prediction_counts_once_on_the_chart_and_in_the_median():
    plan = lesson("predict")
    prediction, shared = plan.step("q"), work_with("10%", who="pair")
    works = {"Ann": shared, "Bo": shared, "Cy": work_with("50%", who="cy"), "Di": work_with("90%", who="di")}
    assert prediction.guesses(works.values()) == [Fraction(1, 10), Fraction(1, 2), Fraction(9, 10)]
    assert "From 10% to 90%, with a median of 50%." in prediction.summary(plan, works)
    everybody = list(works.values())
    assert (
        prediction.class_chart(plan, everybody, False)
        == prediction.class_chart(plan, everybody[1:], False)
        != ""
    )
    assert prediction.summary(plan, {}) == prediction.class_chart(plan, [], True) == ""
