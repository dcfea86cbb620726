"""Fraggle Rock between greedy bots, by a pupil's own rules. Gobo always starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from muppetnb.engine.board_file import board_or_stock
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face
from muppetnb.games.fraggle_rock.rules.state import FRAGGLES, RockState
from muppetnb.text import counted, listed

STOCK = board_or_stock(None, RockBoard)
NUMBERS = range(1, len(STOCK.arrow) + 1)  # a bigger number would send a Fraggle off the end of the arrow
FACES: dict[str, Face] = {TURN: TURN} | {str(number): number for number in NUMBERS}


@dataclass(frozen=True)
class RockMatch:
    players: int = 2
    cards: int = 2
    green: tuple[Face, ...] = tuple(STOCK.green.faces)
    red: tuple[Face, ...] = tuple(STOCK.red.faces)
    succeeds: tuple[int, ...] = tuple(sorted(STOCK.succeeds))

    def __post_init__(self) -> None:
        if not any(isinstance(face, int) for face in self.green):
            raise Refusal("The green die needs a number, or a jump would never end.")

    @property
    def key(self) -> str:
        """What its games are stored under."""
        parts: list[Sequence[object]] = [
            ["rock"],
            [self.players],
            [self.cards],
            self.green,
            self.red,
            self.succeeds,
        ]
        return "/".join(" ".join(map(str, part)) for part in parts)

    @classmethod
    def from_key(cls, players: list[str], cards: list[str], *dice: list[str]) -> "RockMatch":
        green, red, succeeds = dice
        return cls(
            {"2": 2, "3": 3, "4": 4}["".join(players)],
            {"1": 1, "2": 2}["".join(cards)],
            tuple(FACES[face] for face in green),
            tuple(FACES[face] for face in red),
            tuple(map(int, succeeds)),
        )

    @cached_property
    def board(self) -> RockBoard:
        return STOCK.with_rules(green=self.green, red=self.red, succeeds=self.succeeds)

    @property
    def seats(self) -> dict[str, str]:
        return dict.fromkeys(FRAGGLES[: self.players], "greedy")

    def game(self, seed: int | None = None) -> FraggleRock:
        return FraggleRock(self.players, targets=self.cards, first=FRAGGLES[0], seed=seed, board=self.board)

    def opening(self, number: int, rng: Random) -> RockState:
        """Each game has its own deal, and its own turntable positions."""
        return self.game(rng.getrandbits(60)).state

    def __str__(self) -> str:
        printed = RockMatch()
        rules = [f"Fraggle Rock for {self.players}", "Gobo starts", f"{counted(self.cards, 'card')} each"]
        rules += [f"green die {' '.join(map(str, self.green))}"] * (self.green != printed.green)
        rules += [f"red die {' '.join(map(str, self.red))}"] * (self.red != printed.red)
        rules += [f"the jump works on {listed(self.succeeds, 'or')}"] * (self.succeeds != printed.succeeds)
        return "; ".join(rules)
