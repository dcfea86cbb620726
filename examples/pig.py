"""Pig, a whole game in one file. docs/adding-a-game.md walks through it.

Roll as often as you dare, adding each roll to the pot. Hold, and the pot is yours. Roll a 1, and it is lost.
Either ends your turn. The first whose score and pot together reach 100 wins.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from muppetnb import Die, IllegalMove
from muppetnb.engine import (
    Board,
    Circle,
    Controls,
    Game,
    GameArt,
    GameDefinition,
    GameWords,
    Marks,
    Picture,
    Polygon,
    Rect,
    Shape,
    Text,
    ThrowingPicker,
    Transition,
    View,
    die_face,
    placed,
    register_game,
)
from muppetnb.strategy import Odds, chance_odds

GOAL = 100
DIE = Die(range(1, 7), name="die")


class PigBoard(Board):
    game = "pig"
    title = "Pig"


@dataclass(frozen=True)
class PigState:
    board: PigBoard
    players: tuple[str, ...]
    scores: tuple[int, ...]
    turn: str
    pot: int = 0
    rolling: bool = True

    def score(self, player: str) -> int:
        return self.scores[self.players.index(player)]

    @property
    def winner(self) -> str | None:
        return self.turn if self.score(self.turn) + self.pot >= GOAL else None

    @property
    def phase(self) -> str:
        return "over" if self.winner else "roll" if self.rolling else "choose"

    @property
    def chance(self) -> Die[int] | None:
        return DIE if self.phase == "roll" else None

    @property
    def options(self) -> tuple[str, ...]:
        return ("roll", "hold") if self.phase == "choose" else ()

    def after(self, outcome: object) -> Self:
        match self.phase, outcome:
            case "roll", 1:
                return self.passed_on(banking=0)
            case "roll", int(face) if face in DIE.faces:
                return replace(self, pot=self.pot + face, rolling=False)
            case "choose", "roll":
                return replace(self, rolling=True)
            case "choose", "hold":
                return self.passed_on(banking=self.pot)
        raise IllegalMove(f"{outcome!r} is not possible now.")

    def passed_on(self, banking: int) -> Self:
        scores = tuple(self.score(player) + banking * (player == self.turn) for player in self.players)
        following = self.players[(self.players.index(self.turn) + 1) % len(self.players)]
        return replace(self, scores=scores, turn=following, pot=0, rolling=True)

    def seen_by(self, player: str) -> Self:
        return self  # nothing is hidden


class Pig(Game[PigState]):
    board_kind = PigBoard
    seats = ("pink", "blue", "gold", "mint")

    @classmethod
    def start(cls, board: PigBoard, players: tuple[str, ...], first: str) -> PigState:
        return PigState(board, players, scores=(0,) * len(players), turn=first)


class PigWords(GameWords[PigState]):
    def task(self, state: PigState) -> str:
        return f"roll again, or hold {state.pot}" if state.options else ""

    def standing(self, state: PigState) -> list[str]:
        return [f"{self.player(player)} has banked {state.score(player)}." for player in state.players]

    def tell(self, transition: Transition[PigState]) -> str:
        before, outcome, after = transition
        name = self.player(before.turn)
        match outcome:
            case "roll":
                return f"{name} risked {before.pot}."
            case "hold":
                return f"{name} held {before.pot}, and has {after.score(before.turn)}."
            case 1:
                return f"{name} rolled 1, and {f'lost {before.pot}' if before.pot else 'scored nothing'}."
        return f"{name} rolled {outcome}, and the pot is {after.pot}.{self.and_wins(after)}"


INK, CREAM, GRASS, MUD, RED = "#231433", "#fff4d9", "#256b45", "#4a2f22", "#c92432"
START, FINISH = 130, 660


class PigArt(GameArt[PigState]):
    colours: ClassVar = {"pink": "#ff9ec4", "blue": "#7db8ff", "gold": "#ffcb3d", "mint": "#7fe6c0"}
    controls: ClassVar = {
        "roll": Rect(190, 280, 160, 144, INK, radius=16),
        "hold": Rect(370, 280, 160, 144, INK, radius=16),
    }

    def picture(self, state: PigState, transitions: Sequence[Transition[PigState]], marks: Marks) -> Picture:
        rolls = [outcome for before, outcome, _ in transitions if before.chance]
        return self.scene(state, rolls[-1] if rolls else None)

    def frames(self, transitions: Sequence[Transition[PigState]], marks: Marks) -> Iterator[Picture]:
        before = transitions[-1].before
        for left in range(10, 0, -1) if before.chance else ():
            yield self.scene(before, face=2 + left % 5, spin=left**2 / 100)

    def scene(self, state: PigState, face: int | None, spin: float = 0) -> Picture:
        field = (Rect(0, 0, 720, 440, GRASS), *self.controls.values(), *self.posts())
        tray = (
            *placed(die_face(face, RED if face == 1 else "#6a4bc4"), 270, 336, 40, spin),
            Circle(450, 338, 44, self.colours[state.turn], CREAM, 3),
            Text(450, 340, str(state.pot), 40, INK, bold=True),
            Text(270, 404, "Roll", 18, CREAM, bold=True),
            Text(450, 404, "Hold the pot" if state.options else "The pot", 18, CREAM, bold=True),
        )
        lanes = tuple(shape for player in state.players for shape in self.lane(state, player))
        return Picture(720, 440, (field, tray, lanes))

    def posts(self) -> Iterator[Shape]:
        for score in range(0, GOAL + 1, 20):
            yield Rect(along(score) - 1, 38, 2, 226, "#ffffff40")
            yield Text(along(score), 24, str(score), 16, CREAM, bold=True)

    def lane(self, state: PigState, player: str) -> Iterator[Shape]:
        colour, score, on_turn = self.colours[player], state.score(player), player == state.turn
        y = 40 + 224 * (state.players.index(player) + 0.5) / len(state.players)
        reach = along(score + state.pot * on_turn)
        yield Text(14, y, f"{player.title()} {score}", 19, colour, bold=on_turn, align="left", max_width=84)
        yield Rect(START - 14, y - 14, FINISH - START + 28, 28, MUD, CREAM if on_turn else None, 2, 14)
        yield Rect(START - 10, y - 10, reach - START + 10, 20, f"{colour}66", radius=10)
        yield Rect(START - 10, y - 10, along(score) - START + 10, 20, colour, radius=10)
        yield from placed(snout_and_all(colour), reach, y, 22)


def along(score: int) -> float:
    return START + (FINISH - START) * min(score, GOAL) / GOAL


def snout_and_all(colour: str) -> Iterator[Shape]:
    yield from (Polygon(((x * 0.2, -0.9), (x, -1.15), (x * 0.9, -0.3)), colour, INK, 0.08) for x in (-1, 1))
    yield Circle(0, 0, 1, colour, INK, 0.08)
    yield Rect(-0.45, 0, 0.9, 0.6, "#ffffff80", INK, 0.07, 0.3)
    for side in (-1, 1):
        yield Circle(side * 0.38, -0.3, 0.12, INK)
        yield Circle(side * 0.17, 0.3, 0.09, INK)


def hold_at_20(view: View[PigState], rng: Random) -> str:
    """A roll gains 4 five times in six and loses the pot once, so it pays while the pot is under 20."""
    return "hold" if view.state.pot >= 20 else "roll"


def pig_odds(state: PigState) -> Odds:
    return chance_odds(
        state.after("roll") if state.options else state,
        "The next roll",
        {
            "lose": ("Ends the turn", "the turn ends with nothing", lambda _, after: after.pot == 0),
            "twenty": ("A pot of 20 or more", "the pot is then 20 or more", lambda _, after: after.pot >= 20),
            "win": ("Wins", "this roll wins the game", lambda _, after: after.winner is not None),
        },
    )


register_game(
    GameDefinition(
        game=Pig,
        words=PigWords(),
        art=PigArt(),
        controls=Controls(picker=ThrowingPicker),
        policies={"hold at 20": hold_at_20},
        odds=pig_odds,
    )
)
