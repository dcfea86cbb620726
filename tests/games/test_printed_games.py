"""The games on paper. `rock_ends` and `show_ends` follow the printed words, not the code of the rules."""

import random
import re

import pytest

import muppetnb as mnb
from examples.pig import Pig
from muppetnb.engine.art import blank, centre
from muppetnb.engine.art.printables import board_pdf, printed_games
from muppetnb.engine.art.printed_page import MARGIN
from muppetnb.engine.art.shapes import Text
from muppetnb.engine.board_file import board_from_text
from muppetnb.engine.definition import definition_of
from muppetnb.errors import Refusal
from muppetnb.games.muppet_show.rules.cast import CAST
from tests.boards import TINY_SHOW, act, homeward_move, rock_board

ROCK, SHOW = mnb.FraggleRock().board, mnb.MuppetShow().board
STRAIGHT, DIAGONAL = [(0, 1), (0, -1), (1, 0), (-1, 0)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def texts(picture):
    return [shape for layer in picture.layers for shape in layer if isinstance(shape, Text) and shape.text]


def pages(board):
    return definition_of(board).art.printed(board)


def words(board):
    return " ".join(text.text for page in pages(board) for text in texts(page))


RULINGS = {
    "M1": "exactly that many steps, even to get home",
    "M2": "Never enter a space twice in one move, nor the one that you set off from",
    "M3": "may slip between two pieces that touch at a corner",
    "M4": "If there is any move you must make one",
    "M5": "each on its own HOME space",
    "M6": "on its own HOME space, whoever moved it",
    "M7": "move it just 1 step, never diagonally",
    "M8": "A team that nobody plays stays on the stage",
    "M9": "even if somebody else's move did it",
    "M11": "those tied for highest spin again",
    "M12": "put it back and shuffle every time",
    "F1": "Green die turn 2 3 4 5 6",
    "F2": "Red die 1 2 3 turn turn turn",
    "F3": "where your Fraggle stands before it walks (the garden starts at column m",
    "F4": "stops at the Trash Heap, go straight to n9",
    "F5": "never step straight back",
    "F6": "you may stop, or use the rest of your steps, and may even turn round",
    "F7": "Only if there is none, take the longest route",
    "F8": "On 2 or 3 you slide to the pool. On 4, 5 or 6 you land",
    "F9": "on foot or by the slide, with nothing left to collect",
    "F10": "if your roll opens it, walk at once",
    "F11": "deal 2 each (1 for a short game). Keep yours secret",
    "F12": "if that is the Trash Heap, spin again",
}


@pytest.mark.parametrize("ruling", RULINGS)
def test_the_paper_gives_each_ruling(ruling):
    assert RULINGS[ruling] in words(SHOW if ruling.startswith("M") else ROCK)


def test_every_card_and_piece_is_there_to_cut_out():
    cut_outs = " ".join(text.text for text in texts(pages(ROCK)[-1]))
    assert re.findall(r"Target (\d+) at (\w+)", cut_outs) == [(str(n), at) for n, at in ROCK.targets.items()]
    assert cut_outs.count("Radish at u7") == 5
    assert all(name in cut_outs for name in ("Gobo", "Mokey", "Wembley", "Boober", "Red", "Caves", "Garden"))
    assert "Red MP Red Ro Red Blue FB Blue Sc Blue Green DT Green An Green Yellow St" in words(SHOW)


def test_each_start_and_home_names_its_team_in_words():
    for piece, *spaces in zip(SHOW.pieces, SHOW.starts, SHOW.finals, strict=True):
        for space, word in zip(spaces, ("START", "HOME"), strict=True):
            x, y = centre(SHOW, space)
            there = {text.text for text in texts(blank(SHOW)) if text.x == x and abs(text.y - y) < 19}
            assert {word, CAST[piece].colour.title()} <= there


def test_house_rules_are_printed():
    rock = words(ROCK.with_rules(green=[1, 2, 5, 5], red=["turn", *range(1, 8)], succeeds=[5], name="Ours"))
    assert "On 5 you slide to the pool. On 1 or 2 you land" in rock
    assert "Green die 1 2 5 roll again 5 roll again These spinners" in rock
    assert "Red die turn 1 2 3 4 5 6 7" in rock
    assert ("Ours: how to play" in rock, "our guess" in rock, "roll again, and" in rock) == (
        True,
        False,
        False,
    )
    show = words(SHOW.with_rules(script=[["own 7", "set 2"]]))
    assert "Scene 1 your own Muppet 7 steps Scene 2 any Set 2 steps" in show
    assert "Diagonal" not in show
    assert "Trash Heap, go" not in words(rock_board("1 . P . R . W"))
    assert "nobody plays stays" not in words(board_from_text(TINY_SHOW))


@pytest.mark.parametrize(
    "board",
    [ROCK, SHOW, SHOW.with_rules(script=[["either 2"] * 20] * 7), rock_board("1 . P . R . W")],
    ids=["rock", "show", "long script", "tiny map"],
)
def test_no_words_run_off_a_page(board):
    for page in pages(board):
        for text in texts(page):
            assert MARGIN <= text.x <= page.width - MARGIN
            assert MARGIN <= text.y <= page.height - MARGIN


@pytest.mark.slow
def test_each_game_is_four_pages_on_each_paper():
    files, sizes = printed_games(), {"a4": (595, 842), "us-letter": (612, 792)}
    assert len(files) == 4
    for game in ("muppet-show", "fraggle-rock"):
        for paper, size in sizes.items():
            boxes = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", files[f"board-{game}-{paper}.pdf"])
            assert [tuple(round(float(side)) for side in box) for box in boxes] == [size[::-1], *[size] * 3]


def test_what_cannot_be_printed_is_refused():
    with pytest.raises(Refusal, match="Choose 'A4' or 'US Letter'"):
        board_pdf(ROCK, "A5")
    with pytest.raises(Refusal, match="no board to print"):
        board_pdf(Pig().board)


def beside(board, space, ways):
    steps = (f"{chr(ord(space[0]) + across)}{int(space[1:]) + up}" for across, up in ways)
    return [step for step in steps if step in board.neighbours]


def rock_ends(state, points):
    start, todo = state.positions[state.turn], state.todo[state.turn]
    will_do, blocked = set(), []

    def walk(here, left, got, steps):
        if steps == points:
            return will_do.add((here, got))
        blocked.append((steps, here, got))
        for space in set(beside(ROCK, here, STRAIGHT)) - {left} - state.closed:
            if ROCK.card_at.get(space) in todo - got:
                will_do.add((space, more := got | {ROCK.card_at[space]}))
                walk(space, None, more, steps + 1)
            elif space == "p4" or (space == "a6" and got == todo):
                will_do.add((space, got))
            else:
                walk(space, here, got, steps + 1)

    if not (start in state.closed and start in ROCK.traps):
        walk(start, None, frozenset(), 0)
    longest = max((steps for steps, *_ in blocked), default=0)
    return will_do or {(here, got) for steps, here, got in blocked if steps == longest > 0}


def show_ends(game, kind, steps):
    at, home = game.positions, dict(zip(SHOW.pieces, SHOW.finals, strict=True))
    away = [p for p in at if not CAST[p].is_set and at[p] != home[p] and CAST[p].colour in game.players]
    own = [(p, steps, DIAGONAL if kind == "diagonal" else STRAIGHT) for p in away if p.startswith(game.turn)]
    own = own or [(f"{game.turn}-set", 1, STRAIGHT)]
    sets = [(p, steps, STRAIGHT) for p in at if CAST[p].is_set]
    rivals = [(p, steps, STRAIGHT) for p in away if not p.startswith(game.turn)]
    for piece, count, ways in {"set": sets, "either": own + sets, "other": rivals}.get(kind, own):
        routes = [[at[piece]]]
        for _ in range(count):
            routes = [
                [*r, s] for r in routes for s in beside(SHOW, r[-1], ways) if s not in [*r, *at.values()]
            ]
        yield from ((piece, route[-1]) for route in routes)


@pytest.mark.parametrize("seed", range(6))
def test_a_table_that_follows_the_paper_has_the_same_moves(seed):
    rng, rock, show = (
        random.Random(seed),
        mnb.FraggleRock(3, seed=seed),
        mnb.MuppetShow(2 + seed % 3, seed=seed),
    )
    while not rock.winner:
        if rock.moves:
            assert {(move.to, move.collects) for move in rock.moves} == rock_ends(
                rock.state, rock.state.points
            )
        rock.move(homeward_move(rock)) if rock.moves else act(rock, rng)
    while not show.winner:
        spin = rng.randint(1, 4), rng.randint(1, 10)
        ends = set(show_ends(show, *SHOW.script[spin]))
        show.spin(*spin)
        assert {(move.piece, move.to) for move in show.moves} == ends
        if ends:
            show.move(homeward_move(show))
