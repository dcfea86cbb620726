"""The odds of a turn in The Muppet Show Game."""

from collections.abc import Iterator

from muppetnb.games.muppet_show.rules import KINDS, Instruction, ShowState
from muppetnb.games.muppet_show.words import WORDS
from muppetnb.language import NC_, tr, trc
from muppetnb.strategy.turn_odds.lines import ALREADY, Column, OddsCase, OddsLine, Prospects
from muppetnb.strategy.turn_odds.table import Odds


def show_odds(state: ShowState) -> Odds:
    name, board = WORDS.player(state.turn), state.board
    topic = f"{board.game}/{state.phase}"
    if state.phase == "move":
        spun = Column(tr("the spin"), tr("{name} has spun.", name=name))
        now = Prospects(topic, {"now": spun}, {"now": [(ALREADY, state)]})
        return Odds(tr("The rest of {name}'s turn", name=name), now.columns, _by_moving(name, now))
    spinners = {tr("Act"): board.acts.faces, tr("Scene"): board.scenes.faces}
    clapboard = Column(tr("clapboard"), tr("{name} spins the clapboard.", name=name), spinners, verb="spin")
    spins = Prospects(topic, {"spin": clapboard}, {"spin": _spins(state)})

    def of_kind(kind: str) -> OddsLine:
        exactly = NC_("the chance that", "the Script says exactly “{kind}”, for any number of steps")
        heading, says = tr(KINDS[kind].heading), tr(exactly, kind=tr(KINDS[kind].label))
        return spins.line(kind, heading, says, lambda spin, _: board.script[spin].kind == kind)

    stuck = trc("the chance that", "{name} has no move", name=name)
    no_move = spins.line("no move", tr("No move"), stuck, lambda _, spun: not spun.options)
    lines = (*map(of_kind, KINDS), no_move, *_by_moving(name, spins))
    return Odds(tr("{name}'s coming turn", name=name), spins.columns, lines)


def _spins(state: ShowState) -> list[tuple[OddsCase, ShowState]]:
    after: dict[Instruction, ShowState] = {}
    spins = []
    for (act, scene), chance in state.board.clapboard.exact().items():
        instruction = state.board.script[act, scene]
        if instruction not in after:
            after[instruction] = state.after((act, scene))
        words = tr("Act {act}, Scene {scene}", act=act, scene=scene)
        spins.append((OddsCase((act, scene), chance, words, group=str(instruction)), after[instruction]))
    return spins


def _by_moving(name: str, spins: Prospects[ShowState]) -> tuple[OddsLine, ...]:
    home = trc("the chance that", "{name} can bring a piece home", name=name)
    win = trc("the chance that", "{name} can win this turn", name=name)
    return (
        spins.line("home", tr("Can bring a piece home"), home, lambda _, spun: any(_homecomings(spun))),
        spins.line(
            "win", tr("Can win"), win, lambda _, spun: any(after.winner for after in _homecomings(spun))
        ),
    )


def _homecomings(state: ShowState) -> Iterator[ShowState]:
    """The state after each move that takes one of the player's own pieces to its final position."""
    board = state.board
    finals = {board.pieces[index]: board.finals[index] for index in board.teams[state.turn]}
    return (state.after(move) for move in state.options if finals.get(move.piece) == move.to)
