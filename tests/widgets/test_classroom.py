"""The lessons' widgets and the tally, worked by their buttons."""

import html
import re

import pytest

import muppetnb as mnb
from muppetnb.lessons.course import plan, plans
from muppetnb.lessons.questions import Explanation, Prediction, Question, SelfCheck
from muppetnb.lessons.stations import Arena, Exhibit, Simulation, Trial
from muppetnb.lessons.work import Work
from muppetnb.widgets.classroom import Lesson, TallyPanel
from tests.lessons.pupils import jumper, right_answer
from tests.widgets.driving import choices, click_at, fill, on_show, open_widgets, press
from tests.widgets.driving import words as all_html


def words(panel):
    """Without the pictures' data, in which any short text can turn up."""
    return re.sub(r'base64,[^"]*', "", all_html(panel))


def answer(panel, text):
    panel.input.value = text
    press(panel, {Prediction: "Lock it in", Explanation: "Save my answer"}.get(type(panel.step), "Check"))
    return html.unescape(panel.feedback.value)


def predicted(number, folder=None):
    lesson = Lesson(plan(number), folder)
    answer(lesson.ask("guess"), "30%")
    return lesson


def goes(lesson, key="board"):
    return sum(lesson.book.work.counts.get(key, {}).values())


@pytest.mark.parametrize("course", plans(), ids=lambda course: course.stem)
def test_a_whole_lesson_by_clicking(course, tmp_path):
    lesson = Lesson(course, tmp_path)
    panels = [lesson.show(step.key) for step in course.steps]
    hand_in, stills = lesson.hand_in(), [repr(panel) for panel in panels]
    fresh = html.unescape(" ".join(map(words, panels)))
    assert "<img" not in fresh
    assert not any(
        q.worked in fresh or q.hints[0] in fresh for q in course.questions if isinstance(q, SelfCheck)
    )

    for panel, step in zip(panels, course.steps, strict=True):
        assert "This opens after" not in words(panel)
        if isinstance(step, Question):
            assert "✓" in answer(panel, right_answer(step))
        elif isinstance(step, Trial):
            while goes(lesson, step.key) < 2:
                press(panel, "Let bots finish this game" if step.by_hand == 0 else choices(panel)[0])
        else:
            labels = {
                Simulation: ["Run 100"],
                Arena: ["Play 20"],
                Exhibit: list(getattr(step, "settings", ()))[-1:],
            }
            press(panel, *labels.get(type(step), []))
            assert "<img" in words(panel)
    assert [panel.error.text + panel.notice.text for panel in panels] == [""] * len(panels)
    assert "All done" in words(hand_in)
    assert [repr(panel) for panel in panels] == stills

    tally = TallyPanel(course, tmp_path)
    fill(tally, Codes_or_a_table=lesson.book.work.code)
    press(tally, "Add what I pasted")
    tally.reveal.value = tally.marking.value = True
    assert "Each dot is a prediction" in tally.charts.value
    assert "no memory" in tally.answers.value
    assert tally.error.text == ""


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
    board = lesson.show("board")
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


def test_running_cells_again_keeps_the_answers_and_leaks_no_widgets(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "mine.ipynb"))
    answer(mnb.lesson(2).ask("guess"), "1/2")
    counts = []
    for _ in range(3):
        lesson = mnb.lesson(2)
        assert "Locked in: 1/2" in words(lesson.ask("guess"))
        lesson.start(), lesson.show("board"), lesson.show("simulation"), lesson.hand_in()
        counts.append(open_widgets())
    assert len(set(counts)) == 1
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "yours.ipynb"))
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
    assert lesson.book.work.answers["explain"].tries == [panel.input.value]


def test_picking_a_piece_ends_the_animation(monkeypatch):
    board = predicted(1).show("board")
    monkeypatch.setattr(board, "later", lambda *_: True)
    board.guard(lambda: board.game.spin(act=1, scene=1))()
    assert board.view.moving
    press(board, choices(board)[0])
    assert not board.view.moving


def test_codes_stay_in_the_box_if_one_is_refused(tmp_path):
    tally, pasted = TallyPanel(plan(2), tmp_path), f"{jumper().work.code}\nSam: {Work(3).code}"
    fill(tally, Codes_or_a_table=pasted)
    press(tally, "Add what I pasted", "Add what I pasted")
    assert (tally.pasted.value, tally.tally.pooled) == (pasted, (8, 20))


def test_with_no_notebook_nothing_is_written_and_the_code_is_offered(tmp_path, monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    monkeypatch.chdir(tmp_path)
    lesson = mnb.lesson(4)
    start = lesson.start()
    answer(lesson.ask("two"), "1/12")
    assert "Nothing can be saved" in words(start)
    assert lesson.book.work.code in words(start)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_save_is_shown_where_the_pupil_is_working(tmp_path):
    (tmp_path / "file").touch()
    panel = Lesson(plan(2), tmp_path / "file" / "folder").ask("exact")
    assert "Right!" in answer(panel, "2/5")
    assert "Copy your code" in words(panel)


def test_going_on_from_a_code_and_starting_afresh(tmp_path):
    lesson = predicted(2, tmp_path)
    start, guess, tree = lesson.start(), lesson.ask("guess"), lesson.show("tree")
    press(start, "Go on from a code")
    for code, why in [("MNBWORK:abc", "damaged"), (Work(3).code, "from lesson 3")]:
        fill(start, Your_code=code)
        press(start, "Open the code")
        assert why in start.notice.text
    assert guess.input.value == "30%"
    fill(start, Your_code=jumper().work.code)
    press(start, "Open the code", "Yes")
    assert (guess.input.value, "<img" in words(tree)) == ("1/3", True)
    press(start, "Start afresh", "Yes")
    assert (guess.input.value, guess.input.disabled, "<img" in words(tree)) == ("", False, False)


def test_each_design_has_its_own_games_and_the_last_is_kept(tmp_path):
    design = predicted(9, tmp_path).show("design")
    press(design, "Play 20", "Play 20")
    fill(design, green=False)
    assert "green can't start" in design.notice.text
    fill(design, Who_starts="red", any_Set="always one step")
    press(design, "Play 200", "Play it yourself")
    assert "200 games." in words(design)
    [table] = [widget for widget in on_show(design) if hasattr(widget, "game")]
    assert {line.steps for line in table.game.board.script.values() if line.kind == "set"} == {1}
    again = Lesson(plan(9), tmp_path).show("design")
    assert again.form.match() == design.form.match()
    assert "Your last test: red and blue; red starts; any Set: always one step. 200 games." in words(again)
    fill(design, green=True, Who_starts="green", any_Set="as printed")
    assert "40 games." in words(design)


def test_a_design_can_change_fraggle_rocks_dice_cards_and_players(tmp_path):
    design = predicted(9, tmp_path).show("design")
    fill(design, Game="Fraggle Rock", Target_cards_each="1", The_jump_works_on="2", Green_face_6=1)
    fill(design, **{"Players (Gobo starts)": "3"})
    press(design, "Remove a red face", "Play 20", "Play it yourself")
    [table] = [widget for widget in on_show(design) if hasattr(widget, "game")]
    game, board = table.game, table.game.board
    assert (len(game.players), game.targets, game.turn, board.succeeds) == (3, 1, "gobo", {2})
    assert (board.green.faces[-1], len(board.red.faces)) == (1, 5)
    assert "wembley: " in words(design)
    again = Lesson(plan(9), tmp_path).show("design")
    assert again.form.match() == design.form.match()
    assert "green die turn 2 3 4 5 1" in words(again)
    fill(design, **{f"Green face {place}": "turn" for place in range(2, 7)})
    assert "needs a number" in design.notice.text


def test_the_tally_keeps_names_as_text_and_answers_hidden(tmp_path):
    tally = TallyPanel(plan(2), tmp_path)
    fill(tally, Group="<i>$x$", Successes="7", Tries="20", Codes_or_a_table=jumper(name="<script>").work.code)
    press(tally, "Add this group", "Add what I pasted")
    assert "2 groups: 15 in 40" in words(tally)
    assert "2/5" not in words(tally)
    tally.reveal.value = tally.marking.value = True
    assert "The exact chance is 2/5" in tally.charts.value
    assert "1/3 ≈ 33.3% (from 1)" in tally.answers.value
    assert "<i>" not in words(tally)
    assert "<script>" not in words(tally)

    fill(tally, Codes_or_a_table="Sam,30,20")
    press(tally, "Add what I pasted")
    assert "Row 1" in tally.notice.text
    assert tally.pasted.value == "Sam,30,20"
    press(tally, "Remove the typed groups")
    assert "1 group: 8 in 20" in words(tally)
    assert "counted twice" not in words(tally)
    press(tally, "Undo", "Remove this group")
    assert "1 group: 7 in 20" in words(tally)
    fill(tally, Lesson=3)
    assert "No results yet" in words(tally)
    fill(tally, Lesson=2)
    press(tally, "Clear for another class", "Undo", "Undo")
    assert "2 groups: 15 in 40" in words(tally)
