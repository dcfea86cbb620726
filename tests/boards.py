"""Boards and players for tests."""

import random

from muppetnb.engine.board_file import board_from_text
from muppetnb.engine.grid import distances
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.muppet_show.rules.board import ShowBoard

SHOW_TEXT = ShowBoard.stock.read_text()
ROCK_TEXT = RockBoard.stock.read_text()

TINY_SHOW = '''
format = 1
game = "muppet-show"
name = "Village hall"
map = """
r1 r2 rs bs b2 b1
.  .  .  .  .  .
R1 R2 RS BS B2 B1
"""
script = [["own 1", "set 1", "either 2"], ["own 2", "diagonal 1", "other 1"]]
'''


def rock_text(rows, *, cave="[[]]", garden="[[]]", garden_from="a", green='["turn", 1, 2, 3]', arrow="[]"):
    return f'''
format = 1
game = "fraggle-rock"
map = """
{rows}
"""
garden_from = "{garden_from}"
arrow = {arrow}
dice = {{ green = {green}, red = ["turn", 1] }}
well = {{ succeeds = {"[1, 2, 3, 4, 5, 6]" if arrow == "[]" else "[1]"} }}
turntables = {{ cave = {cave}, garden = {garden} }}
'''


def rock_board(rows, **options):
    return board_from_text(rock_text(rows, **options))


def act(game, rng):
    """One random action."""
    if game.state.options:
        game.choose(rng.choice(game.state.options))
    else:
        game.take_chance()


def homeward_move(game):
    """The move of a sensible beginner, so that games end soon."""
    board = game.board

    def away(start, end):
        return distances(end, board.neighbours.__getitem__)[start]

    def show_cost(move):
        final = board.finals[board.index[move.piece]]
        gain = away(move.path[0], final) - away(move.to, final)
        return -gain if move.piece.startswith(game.turn) else gain

    def rock_cost(move):
        left = game.todo[game.turn] - move.collects
        goals = [space for space, card in board.card_at.items() if card in left] or [board.pool]
        return len(left), min(away(move.to, goal) for goal in goals)

    return min(game.moves, key=show_cost if board.game == "muppet-show" else rock_cost)


def play_out(game):
    rng = random.Random(0)
    while not game.winner:
        if game.moves:
            game.move(homeward_move(game))
        else:
            act(game, rng)
    return game
