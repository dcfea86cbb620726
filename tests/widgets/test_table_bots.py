import asyncio

import pytest

import muppetnb as mnb
from tests.widgets.driving import choices, click, fill, press, words


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


def against(bot, game):
    table = mnb.play(game, {game.players[1]: bot}, animate=False)
    table.pace = 0
    return table


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "greedy", "expert", lambda view: view.options[0]])
@pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])
def test_a_bot_takes_its_turn_and_undo_goes_back_to_the_persons_choice(kind, bot):
    async def play():
        game = kind(seed=1, first=kind().players[0])
        table, person = against(bot, game), game.turn
        press(table, choices(table)[0])
        before = game.state
        game.move(game.moves[0])
        await until(lambda: game.turn == person)
        after = game.state
        press(table, "Undo")
        await asyncio.sleep(0.02)
        assert game.state == before
        press(table, "Redo")
        assert game.state == after

    asyncio.run(play())


@pytest.mark.slow
def test_bots_can_play_a_whole_game_in_every_seat():
    async def play():
        rock = mnb.FraggleRock(3, seed=1)
        table = mnb.play(rock, dict.fromkeys(rock.players, "greedy"), animate=False)
        table.pace = 0
        await until(lambda: rock.winner or table.error.text)
        assert rock.todo[rock.winner] == set()

    asyncio.run(play())


def test_nobody_moves_for_a_bot_or_sees_its_cards():
    rock = mnb.FraggleRock(first="mokey", seed=1)
    rock.roll(green=2)
    table = against("greedy", rock)
    click(table, rock.moves[0].to)
    assert "the bot's turn" in table.notice.text
    assert (table.marks().hands, table.marks().moves) == ({"gobo"}, ())
    press(table, "Let the bot play Mokey now")
    assert table.marks().hands == {"gobo"}
    press(table, "Undo")
    assert "only the bots have played" in table.notice.text


@pytest.mark.parametrize(
    ("bot", "message"), [(lambda view: 1 / 0, "ZeroDivisionError"), (lambda view: "up", "'up'")]
)
def test_a_broken_bot_gets_a_message_and_stops(bot, message):
    async def play():
        rock = mnb.FraggleRock(first="gobo")
        table = against(bot, rock)
        rock.arrange(turn="mokey")
        await until(lambda: table.notice.text)
        assert message in table.notice.text
        assert len(rock.history) == 2

    asyncio.run(play())


def test_the_bots_of_an_earlier_board_do_not_play_on():
    async def play():
        rock = mnb.FraggleRock(first="gobo")
        earlier = against("greedy", rock)
        mnb.play(rock)
        rock.arrange(turn="mokey")
        await asyncio.sleep(0.05)
        assert (len(rock.history), earlier.seats.bots) == (2, {})

    asyncio.run(play())


@pytest.mark.slow
def test_a_loaded_game_brings_its_bots_unless_others_are_given():
    rock = mnb.FraggleRock(3)
    mnb.play(rock, {"Mokey": " Expert", "wembley": lambda view: view.options[0]})
    loaded = mnb.from_code(rock.code)
    assert mnb.play(loaded).seats.bots == {"mokey": "expert"}
    assert mnb.play(loaded, {}).seats.bots == {}
    assert mnb.play(loaded, {"gobo": "random"}).seats.bots == {"gobo": "random"}
    assert mnb.play(loaded).seats.bots == {"mokey": "expert"}


def test_bots_chosen_on_the_board_stay_when_its_cell_is_run_again():
    table = mnb.play(mnb.FraggleRock(), page="New game")
    fill(table, Mokey="greedy bot")
    press(table, "Only change the bots")
    assert mnb.play(table.game).seats.bots == mnb.from_code(table.game.code).bots == {"mokey": "greedy"}


def test_a_name_in_a_save_that_is_no_bots_leaves_the_seat_to_a_person():
    rock = mnb.FraggleRock(first="mokey")
    rock.seat({"mokey": "os.getcwd"})
    table = mnb.play(mnb.from_code(rock.code), page="Load")
    assert table.seats.bots == {}
    fill(table, Code=rock.code)
    press(table, "Open the code")
    assert (table.seats.bots, "Mokey to roll" in words(table)) == ({}, True)


@pytest.mark.parametrize(
    ("bots", "message"),
    [({"blue": "expert"}, "not one of the players"), ({"red": "best"}, "expert"), ("expert", "as in")],
)
def test_a_wrong_seat_or_bot_is_refused_at_once(bots, message):
    with pytest.raises(ValueError, match=message):
        mnb.play(mnb.MuppetShow(), bots)
