"""While cards are face down, two games that differ only in the hands must look the same."""

import asyncio
import copy
import random
import re
from itertools import combinations

import ipywidgets
import pytest

import muppetnb as mnb
from muppetnb.engine import seeding
from muppetnb.engine.grid import distances
from muppetnb.games.fraggle_rock.rules.face_down import FaceDown
from muppetnb.games.fraggle_rock.rules.moves import legal_moves
from muppetnb.widgets.play.pages import odds, pages_of
from tests.boards import rock_board
from tests.widgets.driving import choices, click, fill, find, on_show, peek_at_cards, press, words


def sent(widget):
    """All the state that the browser has of a widget and its family, on show or not."""
    if isinstance(widget, list | tuple):
        return [sent(each) for each in widget]
    if isinstance(widget, str):
        return re.sub(r"mnb-id-\w+", "", widget)
    if not isinstance(widget, ipywidgets.Widget):
        return widget
    if hasattr(widget, "picture"):
        return widget.picture
    return {key: sent(getattr(widget, key)) for key in widget.keys}


def all_of(table):
    return sent([table, *((page.box, page.foot) for page in table._pages.values())]), repr(table)


def positions(count, seed):
    """Pairs of games before a roll. The hands differ in their targets, and in nothing else."""
    rng = random.Random(seed)
    board = mnb.FraggleRock().board
    spaces = [space for space in board.neighbours if space not in (board.well, board.pool)]
    away = {space: distances(space, board.neighbours.__getitem__) for space in spaces}
    near_targets = [space for space in spaces if min(map(away[space].get, board.targets.values())) < 3]
    for number in range(count):
        pair = [mnb.FraggleRock(3, first="gobo", seed=1) for _ in range(2)]
        at = {player: rng.choice(spaces) for player in pair[0].players}
        if number % 4:
            at["gobo"] = rng.choice(near_targets)
        left, radish, cave = rng.choice([1, 2]), ["radish"] * rng.randrange(2), rng.randrange(5)
        nearest = sorted(board.targets, key=lambda card: away[at["gobo"]][board.targets[card]])
        for game in pair:
            todo = {player: [*rng.sample(list(board.targets), left), *radish] for player in game.players}
            if game is pair[0]:
                todo["gobo"] = [*nearest[:left], *radish]
            game.arrange(todo=dict.fromkeys(game.players, (1, 2, 3)))  # so that every hand is new below
            game.arrange(at, todo=todo, cave=cave)
        yield pair, rng


def seed_45(**options):
    table = mnb.play(mnb.FraggleRock(3, seed=45, first="gobo"), {"wembley": "expert"}, **options)
    press(table, "Roll both")
    return table


def test_the_buttons_and_stars_name_no_target_until_the_cards_are_shown():
    table = seed_45()
    assert not [label for label in choices(table) if "target" in label]
    assert not [move for move in table.marks().moves if move.collects]
    press(table, "Show my cards and all my moves")
    assert all(any(f"collecting target {card}" in label for label in choices(table)) for card in (4, 9))
    assert table.marks().moves == table.game.moves


@pytest.mark.slow
@pytest.mark.parametrize("bots", [{"wembley": "expert"}, {"gobo": "greedy"}], ids=["person", "bot"])
def test_nothing_on_any_page_depends_on_a_hand(monkeypatch, bots):
    monkeypatch.setattr(seeding.secrets, "randbelow", lambda _: 7)
    monkeypatch.setattr(odds, "_tried", lambda line, column: str(line.experiment(column).exact()))
    tables = [mnb.play(mnb.FraggleRock(3, seed=1), bots, keep=False) for _ in range(2)]
    hands_mattered = 0
    for pair, rng in positions(7, seed=len(*bots)):
        for table, game in zip(tables, pair, strict=True):
            table.game.replace_with(game)
        for roll in [None, {"green": rng.randint(2, 6), "red": rng.randint(1, 3)}]:
            for table in tables if roll else ():
                table.game.roll(**roll)
            for page in pages_of(tables[0].game):
                for table in tables:
                    table.open_page(page)
                assert all_of(tables[0]) == all_of(tables[1])
            for table in tables:
                table.open_page(odds.OddsPage)
            for line in mnb.odds(tables[0].game).public:
                for table in tables:
                    press(table, line.label)
                assert sent(tables[0].foot) == sent(tables[1].foot)
        hands_mattered += tables[0].game.moves != tables[1].game.moves
    assert hands_mattered >= 3
    assert tables[0].still() == tables[1].still()


@pytest.mark.slow
def test_the_buttons_and_every_refusal_are_the_same_for_any_hand():
    tables = [mnb.play(mnb.FraggleRock(3), tools=False) for _ in range(2)]
    for pair, rng in positions(25, seed=3):
        roll = {"green": rng.randint(2, 6), "red": rng.randint(1, 3)}
        for table, game in zip(tables, pair, strict=True):
            game.roll(**roll)
            table.game.replace_with(game)
        assert sent(tables[0]) == sent(tables[1])
        marked = {move.to for move in tables[0].marks().moves}
        for space in sorted(game.board.neighbours.keys() - marked):
            for table in tables:
                click(table, space)
            assert tables[0].notice.text == tables[1].notice.text != ""


def test_the_odds_of_a_jump_and_who_will_win_are_the_same_for_any_hand(monkeypatch):
    monkeypatch.setattr(seeding.secrets, "randbelow", lambda _: 7)
    seen = []
    for target in (1, 12):
        rock = mnb.FraggleRock(seed=1, first="gobo")
        rock.arrange({"gobo": "p4"}, todo={"gobo": [target]})
        table = mnb.play(rock, page="Odds", keep=False)
        press(table, "Who is ahead?")
        seen.append(all_of(table))
    assert seen[0] == seen[1]
    assert "in every seat: 10." in words(table)


@pytest.mark.slow
@pytest.mark.parametrize("board", [None, rock_board("1 . P . 2 . R\n. # . # 3 # W\n4 . . # . # #")])
def test_a_move_offered_face_down_can_be_made_with_every_hand(board):
    rng, game = random.Random(1), mnb.FraggleRock(board=board, first="gobo", seed=1)
    board, offered = game.board, 0
    for start in sorted(board.neighbours.keys() - {board.well}):
        size, radish = rng.choice([1, 2]), frozenset(["radish"] * rng.randrange(2))
        game.arrange({"gobo": start}, turn="gobo", todo={"gobo": [*range(1, size + 1), *radish]})
        for points in (3, 6, 9):
            rolled = game.state._replace(stage="move", points=points, cave=rng.randrange(len(board.cave)))
            moves = FaceDown(rolled).moves
            offered += len(moves)
            for hand in map(radish.union, combinations(board.targets, size)):
                options = legal_moves(board, "gobo", start, points, rolled.closed, hand)
                state = rolled._replace(hands=(hand, rolled.hands[1]), options=options)
                face_down = FaceDown(state) if rng.random() < 0.2 else None
                for move in moves if face_down else ():
                    after = state.after(face_down.meant_by(move))
                    assert after.positions["gobo"] == move.to or after.winner
    assert offered > 2 * len(board.neighbours)


def test_a_turn_takes_two_clicks_and_collects_on_the_way_without_showing_the_other_card():
    rock = mnb.FraggleRock(first="gobo")
    rock.arrange({"gobo": "a4"}, todo={"gobo": [9, 3, "radish"]})
    rock.roll(green=4)
    table = mnb.play(rock)
    [move] = [move for move in table.marks().moves if "a2" in move.path]
    click(table, move.to)
    assert (rock.todo["gobo"], rock.turn, table.marks().hands) == ({3, "radish"}, "mokey", set())


@pytest.mark.slow
def test_turning_the_cards_down_again_leaves_no_trace():
    tables = []
    for targets in ([4, 9], [1, 2]):
        rock = mnb.FraggleRock(seed=45, first="gobo")
        rock.arrange(todo={"gobo": [*targets, "radish"]})
        rock.roll(green=5)
        table = mnb.play(rock, page="Coach", keep=False)
        press(table, "Hint", "Odds", "History")
        click(table, "k11")
        peek_at_cards(table, False)
        tables.append(table)
    assert all_of(tables[0]) == all_of(tables[1])


def test_turning_the_cards_down_stops_a_film_that_shows_them():
    async def play():
        table = mnb.play(mnb.FraggleRock(seed=45, first="gobo"))
        peek_at_cards(table)
        press(table, "Roll both")
        assert table.view.moving
        peek_at_cards(table, False)
        assert (table.view.moving, table.view.canvas.picture) == (False, table.view.picture())

    asyncio.run(play())


def test_a_lone_person_among_bots_needs_no_hiding():
    table = mnb.play(mnb.FraggleRock(3, seed=45, first="gobo"), {"mokey": "greedy", "wembley": "expert"})
    press(table, "Roll both")
    assert (table.marks().hands, table.marks().moves) == ({"gobo"}, table.game.moves)
    assert table.hand.peek not in on_show(table)


@pytest.mark.parametrize("how", ["New game", "code"])
def test_open_hands_ends_with_its_game(how):
    table, painted = seed_45(open_hands=True), []
    press(table, "Undo", "Redo")
    assert table.marks().hands == set(table.game.players)
    paint = table.view.canvas.paint
    table.view.canvas.paint = lambda picture: (painted.append(table.marks().hands), paint(picture))
    if how == "code":
        table.game.replace_with(mnb.FraggleRock(3))
    else:
        table.switch_to(mnb.FraggleRock(3), ask=False)
    assert (set(painted), find(table, "Open hands").value) == ({frozenset()}, False)


@pytest.mark.slow
def test_a_broken_bots_message_keeps_its_cards_hidden():
    table = mnb.play(copy.copy(seed_45().game), {"gobo": lambda view: None})
    press(table, "Let the bot play Gobo now")
    assert ("Open hands" in table.notice.text, "target" in table.notice.text) == (True, False)
    fill(table, Open_hands=True)
    press(table, "Let the bot play Gobo now")
    assert "returned nothing" in table.notice.text
