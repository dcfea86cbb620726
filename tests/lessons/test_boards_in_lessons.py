"""Boards and arenas that a teacher sets up with no Python, and their panels."""

import pytest

from muppetnb.course import plan
from muppetnb.errors import Refusal
from muppetnb.games.muppet_show.match import ShowMatch
from muppetnb.lessons.file.faults import FaultyLesson
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.pages.notebooks import Lesson
from muppetnb.widgets.play import GameTable
from tests.lessons.pupils import quick_goes
from tests.widgets.driving import choices, click_at, fill, find, on_show, press, words

AT_THE_WELL = """game = "fraggle-rock"
players = ["gobo"]
arrange = { positions = { gobo = "p4" }, todo = { gobo = [] } }
"""
TWO_OUTCOMES = 'outcomes = { yes = "Yes", no = "No" }\n'


@pytest.fixture
def step_from(tmp_path):
    def read(keys, kind="board"):
        file = tmp_path / "mine.md"
        file.write_text(
            f'+++\nid = "mine"\ntitle = "Mine"\n+++\n```{kind}\nid = "go"\ntitle = "Go"\n{keys}\n```'
        )
        return read_lesson(file).step("go")

    return read


def predicted(number):
    lesson = Lesson(plan(number))
    lesson.answer("guess", "1/2")
    return lesson


@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        ('read = "throw"\nwhen = { yes = [2, 3] }', 2 / 6),
        ('read = "throw"\nwhen = { yes = [2, 3], no = [4, 5, 6] }', 2 / 5),
        ('read = "space"\nwhen = { yes = ["A6"] }', 2 / 5),
        ('read = "turns"\nwhen = { yes = [1] }', 2 / 5),
    ],
)
def test_something_plain_is_counted_in_a_position(step_from, keys, chance):
    trial = step_from(AT_THE_WELL + TWO_OUTCOMES + keys)
    assert quick_goes(trial, 600).count("Yes") / 600 == pytest.approx(chance, abs=0.04)


def test_a_piece_is_watched_for_several_turns(step_from):
    keys = 'game = "muppet-show"\nread = "space"\npiece = "red-1"\nturns = 5\nwhen = { no = ["h8"] }\n'
    trial = step_from(keys + TWO_OUTCOMES)
    ended = trial.finish(game := trial.start(1), 1)
    assert sum(step.record[0] == "spin" for step in game.steps[1:]) == 5
    assert (ended == "No") == (game.positions["red-1"] == "h8")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('game = "fraggle"', "no game 'fraggle'"),
        ('game = "fraggle-rock"\nplayers = ["kermit"]', "kermit"),
        ('game = "fraggle-rock"\narrange = { position = {} }', "Did you mean 'positions'"),
        ('game = "fraggle-rock"\narrange = { positions = "p4" }', "line 10"),
        ('game = "fraggle-rock"\narrange = { positions = { gobo = "z99" } }', "z99"),
        (AT_THE_WELL + 'read = "throw"\nwhen = { yes = [1] }', "can't give '1'"),
        (AT_THE_WELL + 'read = "throw"\nwhen = { yes = [2], no = [2] }', "two outcomes"),
        (AT_THE_WELL + 'read = "throw"\nwhen = { yes = [2], maybe = [3] }', "no key 'maybe'"),
        (AT_THE_WELL + 'read = "throw"', "what yes and no stand for"),
        (AT_THE_WELL + 'read = "turns"\nwhen = { yes = [1], no = [2] }', "No outcome stands for '3'"),
        (AT_THE_WELL + 'read = "space"\npiece = "red"', "which `piece`"),
        (AT_THE_WELL + 'read = "throw"\nalways = "both"', "not an option"),
        (AT_THE_WELL + 'read = "turns"\nwhen.yes = [1]\nmeasure = { name = "N", hit = "Yse" }', "'Yes'"),
    ],
)
def test_a_faulty_board_is_refused_with_its_cause(step_from, keys, cause):
    with pytest.raises(FaultyLesson, match=cause):
        step_from(TWO_OUTCOMES + keys + '\nread = "winner"' * ("read" not in keys))


def test_a_game_that_ends_before_its_go_is_refused(step_from):
    trial = step_from(AT_THE_WELL + TWO_OUTCOMES + 'read = "throw"\nwhen = { yes = [4], no = [5] }')
    with pytest.raises(Refusal, match="never came to one of its outcomes"):
        quick_goes(trial, 20)


def test_an_arena_takes_a_games_settings(step_from):
    keys = 'game = "muppet-show"\nsettings = { colours = ["red", "blue"], changes = [["own", "one"]] }'
    assert step_from(keys, "arena").match == ShowMatch(("red", "blue"), changes=(("own", "one"),))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('settings = { colors = ["red", "blue"] }', "Did you mean 'colours'"),
        ('settings = { colours = ["red", "pink"] }', "pink"),
        ('settings = { starter = "green" }', "green can't start"),
        ("goal = 2", "2%"),
    ],
)
def test_a_faulty_arena_is_refused_with_its_cause(step_from, keys, cause):
    with pytest.raises(FaultyLesson, match=cause):
        step_from(f'game = "muppet-show"\n{keys}', "arena")


def test_a_refusal_is_printed_once():
    (lesson := Lesson(plan(2))).ask("guess")  # or the board would have nothing to wait for
    board, design = lesson.show("board"), predicted(9).show("design")
    click_at(board, 100, 100)
    fill(design, green=False)
    assert all([board.notice.text, design.notice.text])
    assert [list(on_show(panel)).count(panel.notice) for panel in (board, design)] == [1, 1]


def test_a_double_click_lets_the_bots_finish_one_game():
    lesson = predicted(8)
    press(board := lesson.show("board"), *["Let bots finish this game"] * 2)
    assert lesson.book.work.counts("board").total() == 1
    press(board, "Next game", "Let bots finish this game")
    assert lesson.book.work.counts("board").total() == 2


def test_each_trip_shows_its_turns():
    board, rolls = predicted(7).show("board"), []
    for _ in range(2):
        press(board, choices(board)[0])
        while not board.game.winner:
            press(board, choices(board)[0])
        rolls.append(sum(step.record[0] == "roll" for step in board.game.steps[1:]))
        assert f"Turn {rolls[-1]}: " in words(board)
    assert "Turns for each trip: {}, {}.".format(*rolls) in words(board)
    press(board, "10 quick trips")
    turns = words(board).split("Turns for each trip: ")[1].split(".")[0].split(", ")
    assert (len(turns), sum(int(n) <= 3 for n in turns)) == (12, board.book.work.counts("board")["to-3"])


def test_a_pair_plays_their_own_game_and_never_by_old_rules():
    def table():
        return next((widget for widget in on_show(design) if isinstance(widget, GameTable)), None)

    press(design := predicted(9).show("design"), "Play each other")
    first = table()
    assert (first.game.players, first.game.bots) == (("red", "blue", "green"), {})
    with pytest.raises(ValueError, match="not enough values"):
        find(design, "Who starts")
    press(design, "Back to the design")
    assert table() is None
    press(design, "Play the bots")
    assert (table(), list(first.game.bots)) == (first, ["blue", "green"])
    press(design, "Back to the design")
    fill(design, Who_starts="red", green=False)
    press(design, "Play each other")
    assert (first.closed, table().game.players, table().game.turn) == (True, ("red", "blue"), "red")
    assert "Your rules: red and blue; red starts." in words(design)


def test_a_measure_may_name_its_outcomes_by_their_ids(step_from):
    keys = 'read = "throw"\nwhen.yes = [2, 3]\nmeasure = { name = "N", hit = "yes", among = ["yes", "No"] }'
    assert step_from(AT_THE_WELL + TWO_OUTCOMES + keys).score_of({"yes": 2, "no": 3}) == (2, 5)


@pytest.mark.parametrize(
    ("kind", "keys", "cause"),
    [
        ("board", AT_THE_WELL + TWO_OUTCOMES + 'read = "dice"', "'throw', 'space', 'turns' or 'winner'"),
        ("board", AT_THE_WELL + TWO_OUTCOMES + 'read = "throw"\nturns = 2', "turns has no use"),
        ("board", TWO_OUTCOMES + 'read = "throw"', "'game' is missing"),
        ("picture", 'show = "tree"', "needs the keys 'experiment' and 'show'"),
        ("arena", 'game = "fraggle-rock"\nsettings = { players = "two" }', "settings: expected"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(step_from, kind, keys, cause):
    with pytest.raises(FaultyLesson, match=cause):
        step_from(keys, kind)
