"""The odds of a turn in The Muppet Show Game."""

from collections.abc import Iterator

from muppetnb.rules import ShowState
from muppetnb.rules.muppet_show.script import Instruction
from muppetnb.strategy.turn_odds.lines import ALREADY, Case, Line, Trials, count
from muppetnb.strategy.turn_odds.table import Odds

KIND_LABELS = {
    "own": "Own Muppet",
    "diagonal": "Own Muppet, diagonally",
    "set": "Any Set",
    "either": "Own Muppet or any Set",
    "other": "A rival's Muppet",
}


def show_odds(state: ShowState) -> Odds:
    name = state.turn.title()
    if state.phase == "move":
        return Odds(f"The rest of {name}'s turn", ("now",), _by_moving({"now": [(ALREADY, state)]}))
    trials = {"spin": _spins(state)}

    def of_kind(kind: str) -> Line:
        return count(kind, KIND_LABELS[kind], trials, lambda spin, _: state.board.script[spin].kind == kind)

    no_move = count("no move", "No move", trials, lambda _, spun: not spun.options)
    return Odds(
        f"{name}'s coming turn", ("spin",), (*map(of_kind, KIND_LABELS), no_move, *_by_moving(trials))
    )


def _spins(state: ShowState) -> list[tuple[Case, ShowState]]:
    after: dict[Instruction, ShowState] = {}
    spins = []
    for (act, scene), chance in state.board.clapboard.exact().items():
        instruction = state.board.script[act, scene]
        if instruction not in after:
            after[instruction] = state.after((act, scene))
        case = Case((act, scene), chance, f"Act {act}, Scene {scene}", group=str(instruction))
        spins.append((case, after[instruction]))
    return spins


def _by_moving(trials: Trials[ShowState]) -> tuple[Line, ...]:
    return (
        count("home", "Can bring a piece home", trials, lambda _, spun: any(_homecomings(spun))),
        count("win", "Can win", trials, lambda _, spun: any(after.winner for after in _homecomings(spun))),
    )


def _homecomings(state: ShowState) -> Iterator[ShowState]:
    """The state after each move that takes one of the player's own pieces to its final position."""
    board = state.board
    finals = {board.pieces[index]: board.finals[index] for index in board.teams[state.turn]}
    return (state.after(move) for move in state.options if finals.get(move.piece) == move.to)
