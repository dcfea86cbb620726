"""The lessons' widgets, worked by their buttons."""

import html
import re

import pytest

import muppetnb as mnb
from muppetnb.course import plan, plans
from muppetnb.lessons.kinds.arena.step import Arena
from muppetnb.lessons.kinds.board.step import BoardStep
from muppetnb.lessons.kinds.compare.step import Comparison
from muppetnb.lessons.kinds.diagrams.sketch import Sketch
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.picture.step import PictureStep
from muppetnb.lessons.kinds.play.step import PlayStep
from muppetnb.lessons.kinds.secret.spinner import SecretSpinner
from muppetnb.lessons.kinds.secret.verdicts import EvidenceCheck, Verdict
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.pages.notebooks import Lesson
from muppetnb.storage import Store
from muppetnb.work.hand_in import from_code, to_code
from muppetnb.work.work import Work
from tests.lessons.pupils import code_of, jumper, right_answer, store_in
from tests.widgets.driving import choices, click_at, copied, fill, on_show, open_widgets, press
from tests.widgets.driving import words as all_html


def words(panel):
    """Without the pictures' data, in which any short text can turn up."""
    return re.sub(r'base64,[^"]*', "", all_html(panel))


def answer(panel, text):
    panel.input.value = text
    usual = "Save my answer" if isinstance(panel.step, Explanation) else "Check"
    lock = "Give my verdict" if isinstance(panel.step, Verdict) else "Lock it in"
    press(panel, lock if panel.step.locks else usual)
    return html.unescape(panel.feedback.value)


def predicted(number, folder=None):
    lesson = Lesson(plan(number), store_in(folder))
    answer(lesson.ask("guess"), "30%")
    return lesson


def goes(lesson, key="board"):
    return lesson.book.work.counts(key).total()


@pytest.mark.slow
@pytest.mark.parametrize("course", plans(), ids=lambda course: course.stem)
def test_a_whole_lesson_by_clicking(course, tmp_path):
    lesson = Lesson(course, store_in(tmp_path))
    panels = [lesson.show(step.key) for step in course.steps]
    hand_in, stills = lesson.hand_in(), [repr(panel) for panel in panels]
    fresh = html.unescape(" ".join(map(words, panels)))
    assert "<img" not in fresh
    assert not any(
        q.worked in fresh or q.hints[0] in fresh for q in course.questions if isinstance(q, SelfCheck)
    )

    for panel, step in zip(panels, course.steps, strict=True):
        assert "This opens after" not in words(panel)
        if isinstance(step, Sketch) and not step.reveal_after:
            assert "overlap by" in answer(panel, right_answer(step))
        elif isinstance(step, Verdict):
            assert "Your spinner was" in answer(panel, "rigged")
        elif isinstance(step, EvidenceCheck):
            assert "✓" in answer(panel, right_answer(step.check_for(lesson.book.work)))
        elif isinstance(step, Question):
            assert "✓" in answer(panel, right_answer(step))
        elif isinstance(step, SecretSpinner):
            press(panel, *["5 spins"] * 4)
        elif isinstance(step, PlayStep):
            press(panel, "Draw", "Draw again")
        elif isinstance(step, BoardStep):
            while goes(lesson, step.key) < 2:
                bots_finish = step.by_hand is not False and step.by_hand == 0
                press(panel, choices(panel)[0], *["Let bots finish this game"] * bots_finish)
        else:
            labels = {
                Simulation: ["Run 100"],
                Arena: ["Play 20"],
                PictureStep: list(getattr(step, "settings", ()))[-1:],
            }
            if isinstance(step, Arena) and step.goal:
                fill(panel, Who_starts="red")
            press(panel, *labels.get(type(step), []))
            assert "<img" in words(panel)
    assert [panel.error.text + panel.notice.text for panel in panels] == [""] * len(panels)
    assert "All done" in words(hand_in)
    assert [repr(panel) for panel in panels] == stills

    tally = mnb.tally(course.number)
    fill(tally, Codes_or_a_table=lesson.code)
    press(tally, "Add what I pasted")
    fill(tally, **{"Show the exact answer": True, "Show the pupils' answers": True})
    compares = any(isinstance(step, Comparison) for step in course.steps)
    assert ("Each dot is a prediction" in tally.tab.charts.drawing) == compares
    assert "no memory" in tally.tab.answers.drawing

    again = Lesson(course, store_in(tmp_path))
    assert again.code == lesson.code == copied(hand_in, "Copy the code")
    assert from_code(lesson.code) == lesson.book.work.without_old_drafts()
    assert "All done" in words(again.hand_in())
    assert [again.show(step.key).error.text for step in course.steps] == [""] * len(panels)


def test_replies_hints_and_the_answer_come_in_order():
    panel = Lesson(plan(2)).ask("exact")
    assert "Not yet.</b> That is the first roll alone" in answer(panel, "2/6")
    assert "Not yet" not in answer(panel, "40")
    press(panel, "Hint", "Another hint")
    assert "2/5" not in words(panel)
    press(panel, "Show the answer")
    assert "Answer: 2/5 = 40%" in words(panel)


def test_the_board_waits_for_the_prediction_and_counts_each_jump_once():
    lesson = Lesson(plan(2))
    _, board = lesson.ask("guess"), lesson.show("board")
    click_at(board, 100, 100)
    assert "after your prediction" in board.notice.text
    assert goes(lesson) == 0
    answer(lesson.ask("guess"), "1/2")
    decided = 0
    for _ in range(30):
        click_at(board, 100, 100)
        decided += board.game.phase != "jump"
    press(board, "10 quick jumps")
    assert goes(lesson) == decided + 10


def test_the_simulation_shows_the_exact_answer_only_once_it_is_earned():
    lesson = predicted(2)
    simulation = lesson.show("simulation")
    press(simulation, "Run 100")
    assert "xact" not in words(simulation)
    answer(lesson.ask("exact"), "2/5")
    assert "Exact chance: 2/5" in words(simulation)


def test_running_cells_again_keeps_the_answers_and_leaks_no_widgets(tmp_path):
    Store.use(store_in(tmp_path))
    answer(mnb.lesson(2).ask("guess"), "1/2")
    counts = []
    for _ in range(3):
        lesson = mnb.lesson(2)
        assert "Locked in: 1/2" in words(lesson.ask("guess"))
        lesson.start(), lesson.show("board"), lesson.show("simulation"), lesson.hand_in()
        counts.append(open_widgets())
    assert len(set(counts)) == 1
    Store.use(Store(None))
    assert "Locked in" not in words(mnb.lesson(2).ask("guess"))


def test_running_a_cell_again_keeps_the_game_and_counts_each_go_once():
    lesson = predicted(1)
    press(lesson.show("board"), "Spin the clapboard")
    history = lesson.show("board").game.history
    assert "spun" in " ".join(history)
    assert goes(lesson) == 1


def test_an_improved_explanation_is_kept_without_saving_again():
    lesson = Lesson(plan(4))
    panel = lesson.ask("explain")
    answer(panel, "Always roll both dice.")
    panel.input.value = "Roll both, unless a turn symbol would hurt."
    kept = from_code(copied(lesson.hand_in(), "Copy the code")).answer("explain")
    assert (kept.tries, kept.latest) == (["Always roll both dice."], panel.input.value)
    assert "Your first try is handed in too:</b> <bdi>“Always roll both dice.”</bdi>" in words(panel)


def test_picking_a_piece_ends_the_animation(monkeypatch):
    board = predicted(1).show("board")
    monkeypatch.setattr(board, "later", lambda *_: True)
    board.guard(lambda: board.game.spin(act=1, scene=1))()
    assert board.view.moving
    press(board, choices(board)[0])
    assert not board.view.moving


def test_where_nothing_lasts_nothing_is_written_and_the_code_is_offered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = mnb.lesson(4)
    start = lesson.start()
    answer(lesson.ask("two"), "1/12")
    assert "Nothing is saved" in words(start)
    assert copied(start, "Copy the code") == lesson.code
    assert list(tmp_path.iterdir()) == []


def test_a_failed_save_is_shown_where_the_pupil_is_working(tmp_path):
    (tmp_path / ".muppetnb").touch()
    panel = Lesson(plan(2), store_in(tmp_path)).ask("exact")
    assert "Right!" in answer(panel, "2/5")
    assert "can&#39;t be saved here" in words(panel)


def test_going_on_from_a_code_and_starting_afresh(tmp_path):
    lesson = predicted(2, tmp_path)
    start, guess, tree = lesson.start(), lesson.ask("guess"), lesson.show("tree")
    lesson.ask("exact")
    press(start, "Go on from a code")
    for code, why in [("MNBWORK:abc", "damaged"), (to_code(Work("3")), "from lesson 3")]:
        fill(start, Your_code=code)
        press(start, "Open the code")
        assert why in start.notice.text
    assert guess.input.value == "30%"
    fill(start, Your_code=code_of(jumper()))
    press(start, "Open the code", "Yes")
    assert (guess.input.value, "<img" in words(tree)) == ("1/3", True)
    press(start, "Start afresh", "Yes")
    assert (guess.input.value, guess.input.disabled, "<img" in words(tree)) == ("", False, False)


@pytest.mark.slow
def test_each_design_has_its_own_games_and_the_last_is_kept(tmp_path):
    design = predicted(9, tmp_path).show("design")
    press(design, "Play 20", "Play 20")
    fill(design, green=False)
    assert "green can't start" in design.notice.text
    fill(design, Who_starts="red", any_Set="one")
    press(design, "Play 200")
    assert "200 games." in words(design)
    press(design, "Play the bots")
    [table] = [widget for widget in on_show(design) if hasattr(widget, "game")]
    assert {line.steps for line in table.game.board.script.values() if line.kind == "set"} == {1}
    again = Lesson(plan(9), store_in(tmp_path)).show("design")
    assert again.form.match() == design.form.match()
    assert "200 games." in words(again)
    press(design, "Back to the design")
    fill(design, green=True, Who_starts="green", any_Set="printed")
    assert "40 games." in words(design)


@pytest.mark.slow
def test_a_design_can_change_fraggle_rocks_dice_cards_and_players(tmp_path):
    design = predicted(9, tmp_path).show("design")
    fill(design, Game="rock", Target_cards_each=1, The_jump_works_on=(2,), Green_face_6=1)
    fill(design, **{"Players (Gobo starts)": 3})
    press(design, "Remove a red face", "Play 20", "Play the bots")
    [table] = [widget for widget in on_show(design) if hasattr(widget, "game")]
    game, board = table.game, table.game.board
    assert (len(game.players), game.targets, game.turn, board.succeeds) == (3, 1, "gobo", {2})
    assert (board.green.faces[-1], len(board.red.faces)) == (1, 5)
    press(design, "Back to the design")
    assert "wembley: " in words(design)
    again = Lesson(plan(9), store_in(tmp_path)).show("design")
    assert again.form.match() == design.form.match()
    assert "green die turn 2 3 4 5 1" in words(Lesson(plan(9), store_in(tmp_path)).hand_in())
    fill(design, **{f"Green face {place}": "turn" for place in range(2, 7)})
    assert "needs a number" in design.notice.text
