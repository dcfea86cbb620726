"""The live board and its controls."""

from collections.abc import Mapping
from typing import Any

from muppetnb.engine.game import Game
from muppetnb.strategy.bots import AnyBot
from muppetnb.widgets.play.table import GameTable
from muppetnb.widgets.play.tools import FullTable
from muppetnb.widgets.reruns import close_on_rerun

__all__ = ["GameTable", "play"]


def play(
    game: Game[Any],
    bots: Mapping[str, AnyBot] | None = None,
    *,
    animate: bool = True,
    open_hands: bool = False,
    tools: bool = True,
    page: str | None = None,
    keep: bool = True,
    carry_on: bool = False,
    call_it: bool = False,
) -> GameTable:
    """Show a game on a board that can be clicked. Code in other cells moves the same pieces.

    bots: who the computer plays, as in {"yellow": "expert"}; a bot is a name or your own function.
        A game that was loaded brings its bots with it, unless others are given here.
    open_hands: show everybody's cards, for a lesson.
    tools: False leaves only Undo and Start again, for trying out one position.
    page: the tool to open at once, such as "Odds".
    keep: save after every action beside the notebook, and offer to resume after a restart.
    carry_on: resume the last game without asking. `game` is played only if there is none.
    call_it: before a roll or spin, ask the player how likely something is.
    """
    if not isinstance(game, Game):
        raise TypeError("play needs a game, as in mnb.play(mnb.FraggleRock()). Mind the inner brackets.")
    table = (
        FullTable(game, bots, animate, open_hands, page, keep, carry_on, bool(call_it))
        if tools
        else GameTable(game, bots, animate, open_hands).for_one_position(bool(call_it))
    )
    close_on_rerun(table)
    return table
