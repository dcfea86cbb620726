"""One game between bots. Its seed and its number settle everything, wherever it is played."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from muppetnb.chance.limits import whole_number
from muppetnb.chance.rows import Row
from muppetnb.engine import seeding
from muppetnb.engine.definition import definition_of
from muppetnb.engine.state import State
from muppetnb.strategy.bots import Bot, BotError

TURN_LIMIT = 5_000
ACTIONS_IN_A_TURN = 100  # far above any average, so it only stops a turn that would never end


class Result(NamedTuple):
    players: tuple[str, ...]
    """In their order of play."""
    bots: tuple[str, ...]
    """Who played each of them."""
    winner: str | None
    """None if the game reached the turn limit."""
    turns: int
    """All the players' turns together."""

    def row(self) -> Row:
        """A player's number is their place in the order of play."""
        place = self.players.index(self.winner) if self.winner else None
        cells: Row = {
            "winner": self.winner,
            "winning_bot": None if place is None else self.bots[place],
            "winning_seat": None if place is None else place + 1,
            "turns": self.turns,
        }
        for seat, (player, bot) in enumerate(zip(self.players, self.bots, strict=True), 1):
            cells |= {f"player_{seat}": player, f"bot_{seat}": bot}
        return cells


class Schedule(ABC):
    """An endless list of games, counted from 0. It is all that a worker needs."""

    def __init__(self, seed: int | None, turn_limit: int) -> None:
        self.seed = seeding.choose_seed(seed)
        self.turn_limit = whole_number(turn_limit, "The turn limit", 1)

    @abstractmethod
    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        """Where this game starts, and each player's bot."""

    def play(self, number: int) -> Result:
        dice, bots_rng = seeding.stream(self.seed, number, "dice"), seeding.stream(self.seed, number, "bots")
        start, bots = self.set_up(number, dice)
        try:
            winner, turns = _play_out(start, bots, dice, bots_rng, self.turn_limit)
        except BotError as error:
            raise BotError(f"Game {number + 1:,}: {error}") from error.__cause__
        first = start.players.index(start.turn)
        players = start.players[first:] + start.players[:first]
        return Result(players, tuple(bots[player].name for player in players), winner, turns)


def _play_out(
    state: State, bots: dict[str, Bot], dice: Random, bots_rng: Random, turn_limit: int
) -> tuple[str | None, int]:
    begins_turn = definition_of(state.board).words.begins_turn
    before, turns = None, 0
    for _ in range(ACTIONS_IN_A_TURN * (turn_limit + 100)):
        if not state.winner and begins_turn(before, state):
            if turns == turn_limit:
                break
            turns += 1
        before = state
        if state.options:
            state = state.after(bots[state.turn].choose(state, bots_rng))
        elif (chance := state.chance) is not None:
            state = state.after(chance.draw(dice))
        else:
            break
    return state.winner, turns
