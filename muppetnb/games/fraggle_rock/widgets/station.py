"""The well jump as an experiment, with a Fraggle doing the jumping."""

from random import Random
from typing import Any

from muppetnb.chance import Sample
from muppetnb.chance.events import Event
from muppetnb.chance.limits import whole_number
from muppetnb.engine.art import Marks
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.experiments import well_jump
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules import TURN, Face, RockBoard
from muppetnb.games.fraggle_rock.words import outcome_names
from muppetnb.language import N_, naming, tr, trn
from muppetnb.text import listed
from muppetnb.widgets.board_view import BoardView
from muppetnb.widgets.lab import Explorer
from muppetnb.widgets.parts import Words, column, row


class JumpStation(Explorer):
    """What `mnb.jump_station` returns. The last jump of every run is played on the board, in `game`."""

    verb, noun = N_("Jump"), "jump"
    chart_size = (470, 236)

    def __init__(self, board: RockBoard, event: Event, seed: int | None, offer_exact: bool) -> None:
        with naming(outcome_names(board)):
            super().__init__(well_jump(board), event, seed, offer_exact)
        self.board = board
        self._dice = Random(self._rng.bytes(16))
        self._rolls: list[Face] = []  # of the jump under way
        self._at_the_well, self.game = _at_the_well(board), _at_the_well(board)
        self.view = BoardView(self, self.game)
        self.view.canvas.on_click(self.guard(lambda x, y: self.roll()))
        self._story = Words("", "callout", "live")

        roll = self.button(tr("Roll the die"), self.roll, "primary")
        controls = column(
            Words(tr("The well jump"), "heading"),
            Words(_rule(board)),
            row(*self._runs, self._long_run.stop_button, classes=["runs"]),
            row(roll, *self._tools, self._picker, classes=["runs"]),
            self._score,
            self._story,
            classes=["controls"],
        )
        top = row(column(self.view.canvas), controls, classes=["pair"])
        self.show(column(top, self._charts, classes=["lab", "station"]))

    def roll(self) -> None:
        """One roll of the green die. A turn symbol decides nothing, so it is not counted as a jump."""
        with self._lock:
            self._play([self.board.green.draw(self._dice)], Sample())

    def run(self, trials: int) -> None:
        trials = whole_number(trials, tr("The number of jumps"), 1)
        with self._lock:
            unseen = self._simulate(trials - 1) if trials > 1 else Sample()
            faces = [self.board.green.draw(self._dice)]
            while faces[-1] == TURN:
                faces.append(self.board.green.draw(self._dice))
            self._play(faces, unseen)

    def reset(self) -> None:
        with self._lock:
            super().reset()
            self._rolls = []
            self._story.say("")
            self.game.replace_with(self._at_the_well)

    @property
    def whereabouts(self) -> tuple[Sample[str], bool]:
        return self.sample, self.revealed

    def return_to(self, sample: Sample[str], revealed: bool) -> None:
        self.take_up(sample)
        self.revealed = revealed

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.view.still(Marks())

    def _play(self, faces: list[Face], unseen: Sample[str]) -> None:
        """Count first, because drawing the charts would make the animation stutter."""
        rolls = [*self._rolls, *faces]
        if rolls[-1] == TURN:
            self._rolls, result = rolls, tr("That decides nothing: roll again.")
        else:
            outcome = self.board.jump_result(rolls[-1])
            self.set_trait("sample", self.sample + unseen + Sample([outcome]))
            self._rolls = []
            result = (
                tr("Splash! Into the pool.")
                if outcome == "pool"
                else tr("Missed: back {spaces}.", spaces=rolls[-1])
            )
        story = N_("On the last jump, {name} rolled {face}") if unseen.trials else N_("{name} rolled {face}")
        self._story.say(
            f"{tr(story, name=self.game.words.player(self.game.turn), face=_told(rolls))}. {result}"
        )
        self.game.replace_with(self._at_the_well)
        self.game.jump(rolls[-1])


def jump_station(
    board: RockBoard | None = None,
    event: Event = "pool",
    *,
    seed: int | None = None,
    offer_exact: bool = True,
) -> JumpStation:
    """Like `explore`, for the well jump, with a Fraggle jumping on the board."""
    return JumpStation(board_or_stock(board, RockBoard), event, seed, offer_exact)


def _at_the_well(board: RockBoard) -> FraggleRock:
    game = FraggleRock(players=1, targets=1, seed=0, board=board)
    game.arrange({game.turn: board.well}, todo={game.turn: []})
    return game


def _rule(board: RockBoard) -> str:
    numbers = {face for face in board.green.faces if isinstance(face, int)}
    good = sorted(numbers & board.succeeds)
    parts = [
        tr("Roll {numbers} to slide into the pool.", numbers=listed(good, "or"))
        if good
        else tr("No number on this die reaches the pool.")
    ]
    if TURN in board.green.faces:
        parts.append(tr("A turn symbol means roll again."))
    if numbers - board.succeeds:
        parts.append(
            tr("Any other number sends you that many spaces back.")
            if good
            else tr("Every number sends you that many spaces back.")
        )
    return " ".join(parts)


def _told(rolls: list[Face]) -> str:
    if TURN not in rolls:
        return str(rolls[-1])
    symbols = trn("{n} turn symbol", "{n} turn symbols", rolls.count(TURN))
    return symbols if rolls[-1] == TURN else tr("{symbols}, then {number}", symbols=symbols, number=rolls[-1])
