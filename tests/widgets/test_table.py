"""Playing on the board: clicks, buttons, cards, animation and letting go."""

import asyncio

import pytest

import muppetnb as mnb
from muppetnb.engine import art as boards
from muppetnb.widgets.play.pages import PAGES
from tests.boards import rock_board
from tests.widgets.driving import choices, click, click_at, fill, find, on_show, peek_at_cards, press, words

both_games = pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])


def show_to_move():
    show = mnb.MuppetShow(first="red")
    show.arrange({"red-1": "g4", "yellow-1": "k1"})
    show.spin(1, 10)
    return mnb.play(show)


def test_a_muppet_moves_by_two_clicks():
    table = show_to_move()
    click(table, "g4")
    assert table.marks().selected == "red-1"
    assert "g6" in choices(table)
    click(table, "g6")
    assert table.game.positions["red-1"] == "g6"
    assert "Yellow to spin" in words(table)
    assert "Red moved Miss Piggy from g4 to g6" in words(table)


def test_a_muppet_moves_by_two_buttons():
    table = show_to_move()
    press(table, "Rowlf (i8)", "Another piece", "Miss Piggy (g4)", "e4")
    assert table.game.positions["red-1"] == "e4"


@pytest.mark.parametrize(
    ("spaces", "reason"),
    [
        (["g6"], "First click a piece"),
        (["k1"], "Statler is at the footlights"),
        (["g4", "g5"], "exactly 2 steps"),
    ],
)
def test_a_wrong_click_says_why(spaces, reason):
    table = show_to_move()
    before = table.game.steps
    click(table, *spaces)
    assert reason in table.notice.text
    assert table.game.steps == before


@both_games
def test_the_dice_and_the_clapboard_can_be_clicked(kind):
    table = mnb.play(kind(seed=1))
    click(table, "c6")
    assert "first" in table.notice.text
    spots = ((x, y) for x in range(0, 720, 10) for y in range(0, 480, 10))
    click_at(table, *next(spot for spot in spots if boards.control_at(table.game.board, *spot)))
    assert (len(table.game.history), table.notice.text) == (2, "")


def test_the_player_chooses_between_routes_that_collect_different_things():
    rock = mnb.FraggleRock(1, board=rock_board("P 1 # #\n2 . R W"))
    rock.roll(green=2)
    table = mnb.play(rock)
    click(table, "b1")
    assert rock.phase == "move"
    press(table, "b1, collecting target 2")
    assert rock.todo["gobo"] == {1, "radish"}


def test_the_jump_goes_roll_by_roll():
    rock = mnb.FraggleRock(1)
    rock.arrange({"gobo": "p4"})
    table = mnb.play(rock, page="Real dice")
    fill(table, Green=" T")
    press(table, "Use these")
    assert choices(table) == ["Jump!"]
    fill(table, Green="5", Red="1")
    press(table, "Use these")
    assert "only the green die" in table.notice.text
    fill(table, Red="")
    press(table, "Use these")
    assert rock.positions["gobo"] == "r1"


def test_the_first_button_stays_on_show_for_the_focus():
    table = show_to_move()
    first = find(table, choices(table)[0])
    press(table, "Miss Piggy (g4)")
    assert find(table, choices(table)[0]) is first
    press(table, choices(table)[-2])
    assert find(table, "Spin the clapboard") is first


def test_cards_show_on_request_and_hide_before_the_next_player():
    rock = mnb.FraggleRock(first="gobo")
    rock.arrange(todo={"gobo": [3, "radish"]}, cave=0)
    table = mnb.play(rock, page="Odds")
    assert (table.marks().hands, "target 3" in words(table)) == (set(), False)
    assert "hidden cards are left out" in words(table)
    peek_at_cards(table)
    assert (table.marks().hands, "target 3 at k11" in words(table)) == ({"gobo"}, True)
    assert "hidden cards are left out" not in words(table)
    rock.roll(green="turn")
    assert table.marks().hands == set()
    rock.roll(green="turn")
    assert table.marks().hands == set()
    fill(table, Open_hands=True)
    assert table.marks().hands == {"gobo", "mokey"}


def test_the_still_picture_of_a_board_keeps_cards_hidden():
    table = mnb.play(mnb.FraggleRock(seed=1))
    hidden = table._repr_mimebundle_()[0]
    peek_at_cards(table)
    assert table._repr_mimebundle_()[0] == hidden
    assert {"image/png", "text/plain", "application/vnd.jupyter.widget-view+json"} <= set(hidden)


def test_a_board_for_one_position_goes_back_no_further_than_it():
    show = mnb.MuppetShow(first="red")
    show.spin(2, 2)
    table, start = mnb.play(show, tools=False), show.state
    press(table, "Undo")
    assert show.state == start
    click(table, "h8", "h7")
    press(table, "Spin the clapboard", "Start again")
    assert show.state == start


def test_animation_never_blocks_a_click_and_ends_on_the_position():
    async def play():
        table = mnb.play(mnb.MuppetShow(seed=1))
        press(table, "Spin the clapboard")
        assert table.view.moving
        assert table.view.canvas.picture != table.view.picture()
        move = table.game.moves[0]
        click(table, move.path[0], move.to)
        assert table.game.positions[move.piece] == move.to
        while table.view.moving:
            await asyncio.sleep(0.02)
        assert table.view.canvas.picture == table.view.picture()
        fill(table, Animate=False)
        press(table, "Spin the clapboard")
        assert not table.view.moving
        assert table.view.canvas.picture == table.view.picture()

    asyncio.run(play())


def test_a_move_is_animated_while_the_cards_turn_face_down():
    async def play():
        table = mnb.play(mnb.FraggleRock(seed=1))
        table.game.roll(green=2)
        peek_at_cards(table)
        click(table, table.game.moves[0].to)
        assert (table.view.moving, table.marks().hands) == (True, set())

    asyncio.run(play())


def test_a_flood_of_moves_from_code_paints_less_and_ends_right():
    async def play():
        rock = mnb.FraggleRock(1)
        rock.arrange({"gobo": "p4"})
        table, painted = mnb.play(rock), []
        paint = table.view.canvas.paint
        table.view.canvas.paint = lambda picture: (painted.append(picture), paint(picture))
        for face in ["turn"] * 2000 + [6]:
            rock.jump(green=face)
        await asyncio.sleep(0.2)
        assert len(painted) < 1000
        assert painted[-1] == table.view.picture()
        assert "back 6 spaces" in words(table)

    asyncio.run(play())


def test_an_error_in_a_callback_shows_in_the_widget(panel_bugs):
    table = mnb.play(mnb.MuppetShow())
    table.game.observe(lambda _: {}["<oops>"], "state")
    find(table, "Spin the clapboard").click()
    assert "KeyError" in table.error.value
    assert "&lt;oops&gt;" in table.error.value
    panel_bugs.pop()


def test_a_boards_name_stays_text():
    board = mnb.FraggleRock().board.with_rules(name="<img src=x> $x^$")
    table = mnb.play(mnb.FraggleRock(board=board))
    for page in PAGES:
        press(table, page.title)
        assert "<img" not in words(table)
    assert table.still()[0]["image/png"]
    assert any(widget is table.view.canvas for widget in on_show(table))


def test_play_says_what_it_needs():
    with pytest.raises(TypeError, match="inner brackets"):
        mnb.play(mnb.FraggleRock)
    with pytest.raises(ValueError, match="no page 'odds'"):
        mnb.play(mnb.FraggleRock(), page="odds")
