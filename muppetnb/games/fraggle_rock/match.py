"""Fraggle Rock between greedy bots, by a pupil's own rules. Gobo always starts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

from muppetnb.engine.board_file import board_or_stock
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules import FRAGGLES, TURN, Face, RockBoard
from muppetnb.games.fraggle_rock.rules.dice import face_label
from muppetnb.language import tr, trn
from muppetnb.strategy.bots import Bot, check_bot
from muppetnb.strategy.match import Match, MatchForm
from muppetnb.text import listed

if TYPE_CHECKING:
    from muppetnb.widgets.panel import Panel

PLAYERS, CARDS = (2, 3, 4), (1, 2)
STOCK = board_or_stock(None, RockBoard)
NUMBERS = range(1, len(STOCK.arrow) + 1)  # a bigger number would send a Fraggle off the end of the arrow
FACES: dict[str, Face] = {TURN: TURN} | {str(number): number for number in NUMBERS}


@dataclass(frozen=True)
class RockMatch(Match):
    tag = "rock"

    players: int = 2
    cards: int = 2
    green: tuple[Face, ...] = tuple(STOCK.green.faces)
    red: tuple[Face, ...] = tuple(STOCK.red.faces)
    succeeds: tuple[int, ...] = tuple(sorted(STOCK.succeeds))

    def __post_init__(self) -> None:
        if not any(isinstance(face, int) for face in self.green):
            raise Refusal(tr("The green die needs a number, or a jump would never end."))

    def parts(self) -> list[Sequence[object]]:
        return [[self.players], [self.cards], self.green, self.red, self.succeeds]

    @classmethod
    def from_parts(cls, parts: list[list[str]]) -> Self | None:
        allowed = [set(map(str, each)) for each in (PLAYERS, CARDS, FACES, FACES, NUMBERS)]
        if len(parts) != len(allowed) or not all(parts) or not all(map(set.issuperset, allowed, parts)):
            return None
        players, cards, green, red, succeeds = parts
        dice = tuple(FACES[face] for face in green), tuple(FACES[face] for face in red)
        return cls(int(players[0]), int(cards[0]), *dice, tuple(map(int, succeeds)))

    @cached_property
    def board(self) -> RockBoard:
        return STOCK.with_rules(green=self.green, red=self.red, succeeds=self.succeeds)

    @property
    def seats(self) -> dict[str, Bot]:
        return dict.fromkeys(FRAGGLES[: self.players], check_bot("greedy", RockBoard))

    def game(self, seed: int | None = None) -> FraggleRock:
        return FraggleRock(self.players, targets=self.cards, first=FRAGGLES[0], seed=seed, board=self.board)

    def rules_form(self, panel: "Panel", on_change: Callable[[], object]) -> MatchForm:
        from muppetnb.games.fraggle_rock.widgets.forms import rules_form

        return rules_form(self, panel, on_change)

    def __str__(self) -> str:
        printed, cards = RockMatch(), trn("{n} card each", "{n} cards each", self.cards)
        rules = [tr("Fraggle Rock for {players}", players=self.players), tr("Gobo starts"), cards]
        if self.green != printed.green:
            rules.append(tr("green die {faces}", faces=" ".join(map(face_label, self.green))))
        if self.red != printed.red:
            rules.append(tr("red die {faces}", faces=" ".join(map(face_label, self.red))))
        if self.succeeds != printed.succeeds:
            rules.append(tr("the jump works on {numbers}", numbers=listed(self.succeeds, "or")))
        return "; ".join(rules)
