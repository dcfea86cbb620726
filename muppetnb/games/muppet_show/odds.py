"""The odds of a turn in The Muppet Show Game."""

from collections.abc import Iterator

from muppetnb.games.muppet_show.rules import KINDS, Instruction, ShowState
from muppetnb.games.muppet_show.words import WORDS
from muppetnb.strategy.turn_odds.lines import ALREADY, Column, OddsCase, OddsLine, Prospects
from muppetnb.strategy.turn_odds.table import Odds


def show_odds(state: ShowState) -> Odds:
    name, board = WORDS.player(state.turn), state.board
    topic = f"{board.game}/{state.phase}"
    if state.phase == "move":
        now = Prospects(topic, {"now": Column("the spin", f"{name} has spun.")}, {"now": [(ALREADY, state)]})
        return Odds(f"The rest of {name}'s turn", now.columns, _by_moving(name, now))
    spinners = {"Act": board.acts.faces, "Scene": board.scenes.faces}
    clapboard = Column("clapboard", f"{name} spins the clapboard.", spinners, verb="spin")
    spins = Prospects(topic, {"spin": clapboard}, {"spin": _spins(state)})

    def of_kind(kind: str) -> OddsLine:
        says = f"the Script says exactly “{KINDS[kind].label}”, for any number of steps"
        return spins.line(kind, KINDS[kind].heading, says, lambda spin, _: board.script[spin].kind == kind)

    no_move = spins.line("no move", "No move", f"{name} has no move", lambda _, spun: not spun.options)
    lines = (*map(of_kind, KINDS), no_move, *_by_moving(name, spins))
    return Odds(f"{name}'s coming turn", spins.columns, lines)


def _spins(state: ShowState) -> list[tuple[OddsCase, ShowState]]:
    after: dict[Instruction, ShowState] = {}
    spins = []
    for (act, scene), chance in state.board.clapboard.exact().items():
        instruction = state.board.script[act, scene]
        if instruction not in after:
            after[instruction] = state.after((act, scene))
        case = OddsCase((act, scene), chance, f"Act {act}, Scene {scene}", group=str(instruction))
        spins.append((case, after[instruction]))
    return spins


def _by_moving(name: str, spins: Prospects[ShowState]) -> tuple[OddsLine, ...]:
    home, win = f"{name} can bring a piece home", f"{name} can win this turn"
    return (
        spins.line("home", "Can bring a piece home", home, lambda _, spun: any(_homecomings(spun))),
        spins.line("win", "Can win", win, lambda _, spun: any(after.winner for after in _homecomings(spun))),
    )


def _homecomings(state: ShowState) -> Iterator[ShowState]:
    """The state after each move that takes one of the player's own pieces to its final position."""
    board = state.board
    finals = {board.pieces[index]: board.finals[index] for index in board.teams[state.turn]}
    return (state.after(move) for move in state.options if finals.get(move.piece) == move.to)
