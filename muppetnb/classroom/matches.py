"""The Muppet Show between bots, set up by clicking: who plays what, who starts, and by which Script."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from random import Random

from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.view import View
from muppetnb.errors import Refusal
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST, COLOURS
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.script import Instruction
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.strategy.bots import Bot, check_bot
from muppetnb.strategy.bots.simple import lowest, random_choice
from muppetnb.strategy.bots.walking import steps_to
from muppetnb.text import listed

IN_TURN = "take turns"
AS_PRINTED = "as printed"

CHANGES: dict[str, Callable[[Instruction], Instruction]] = {
    AS_PRINTED: lambda line: line,
    "one step more": lambda line: line._replace(steps=line.steps + 1),
    "always one step": lambda line: line._replace(steps=1),
    "your own Muppet instead": lambda line: line._replace(kind="own"),
    "any Set instead": lambda line: line._replace(kind="set"),
    "a rival's Muppet instead": lambda line: line._replace(kind="other"),
}
CHANGE_IDS = dict(zip(CHANGES, ["printed", "more", "one", "own", "set", "other"], strict=True))
KIND_NAMES = {
    "own": "own Muppet",
    "diagonal": "own Muppet, diagonally",
    "set": "any Set",
    "either": "Set or own Muppet",
    "other": "rival's Muppet",
}


def _weighing(muppet: int, stage_set: int, rival: int, view: View[ShowState], rng: Random) -> ShowMove:
    """The greedy bot's way of choosing, with other ideas of what a step is worth."""
    board, players = view.state.board, view.state.players

    def cost(move: ShowMove) -> int:
        role, steps = CAST[move.piece], steps_to(board, board.finals[board.index[move.piece]])
        own = stage_set if role.is_set else muppet
        worth = own if role.colour == view.player else -rival * (role.colour in players)
        return worth * (steps[move.to] - steps[move.path[0]])

    moves = view.state.options
    return lowest(moves, [cost(move) for move in moves], rng)


_HABITS = {
    "Muppets first": (30, 10, 9),
    "Set first": (10, 30, 9),
    "spoiler": (10, 10, 30),
    "ignores rivals": (10, 10, 0),
}
BOTS = {"greedy": check_bot("greedy")} | {
    name: Bot(name, partial(_weighing, *worths), random_choice) for name, worths in _HABITS.items()
}
BOT_IDS = dict(zip(BOTS, ["greedy", "muppets", "set", "spoiler", "selfish"], strict=True))


@dataclass(frozen=True)
class Match:
    colours: tuple[str, ...]
    starter: str
    """A colour, or IN_TURN."""
    bots: tuple[str, ...] = ()
    """One of BOTS for each colour. Empty for greedy bots all round."""
    changes: tuple[tuple[str, str], ...] = ()
    """(a kind of instruction, one of CHANGES)"""

    def __post_init__(self) -> None:
        if len(self.colours) < 2:
            raise Refusal("A game needs at least two players.")
        if len(set(self.colours)) < len(self.colours):
            raise Refusal("Two players can't have the same colour.")
        if self.starter not in (IN_TURN, *self.colours):
            raise Refusal(f"Nobody plays {self.starter}, so {self.starter} can't start.")

    @property
    def key(self) -> str:
        """What its games are stored under."""
        starter = [] if self.starter == IN_TURN else [self.starter]
        changes = [f"{kind}={CHANGE_IDS[change]}" for kind, change in self.changes]
        parts = [["show"], self.colours, starter, [BOT_IDS[bot] for bot in self.bots], changes]
        return "/".join(" ".join(part) for part in parts)

    @classmethod
    def from_key(cls, colours: list[str], starter: list[str], bots: list[str], changes: list[str]) -> "Match":
        bot_names = {id: name for name, id in BOT_IDS.items()}
        known = {f"{kind}={id}": (kind, name) for kind in KIND_NAMES for name, id in CHANGE_IDS.items()}
        if not set(colours) <= set(COLOURS) or len(bots) not in (0, len(colours)):
            raise Refusal("These are not the players of a game.")
        return cls(
            tuple(colours),
            "".join(starter) or IN_TURN,
            tuple(bot_names[bot] for bot in bots),
            tuple(known[change] for change in changes),
        )

    @property
    def board(self) -> ShowBoard:
        return _changed_board(self.changes)

    @property
    def seats(self) -> dict[str, str]:
        return dict(zip(self.colours, self.bots or ("greedy",) * len(self.colours), strict=True))

    def game(self, number: int = 0, seed: int | None = None) -> MuppetShow:
        first = self.colours[number % len(self.colours)] if self.starter == IN_TURN else self.starter
        return MuppetShow(self.colours, first=first, seed=seed, board=self.board)

    def opening(self, number: int, rng: Random) -> ShowState:
        return self._openings[number % len(self.colours)]

    @cached_property
    def _openings(self) -> list[ShowState]:
        return [self.game(number, seed=0).state for number in range(len(self.colours))]

    def __str__(self) -> str:
        players = [f"{colour} ({bot})" for colour, bot in self.seats.items()] if self.bots else self.colours
        start = "they take turns to start" if self.starter == IN_TURN else f"{self.starter} starts"
        script = [f"{KIND_NAMES[kind]}: {change}" for kind, change in self.changes]
        return "; ".join([listed(players), start, *script])


@lru_cache(maxsize=8)
def _changed_board(changes: tuple[tuple[str, str], ...]) -> ShowBoard:
    stock, chosen = board_or_stock(None, ShowBoard), dict(changes)

    def changed(line: Instruction) -> str:
        return CHANGES[chosen.get(line.kind, AS_PRINTED)](line).code

    acts = [[changed(stock.script[act, scene]) for scene in stock.scenes.faces] for act in stock.acts.faces]
    return stock.with_rules(script=acts) if changes else stock
