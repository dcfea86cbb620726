"""One way to ask any bot for its choice, whether it is built in or a pupil's own function."""

import inspect
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from muppetnb.engine import seeding
from muppetnb.engine.board import Board
from muppetnb.engine.definition import registered_games
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.game import Game
from muppetnb.engine.state import State
from muppetnb.engine.view import View
from muppetnb.errors import Refusal
from muppetnb.strategy.bots.policies import Policy, bot_names, policies_of
from muppetnb.text import listed, quoted, suggestion

OPTIONS_LISTED = 6
EXAMPLE = "def my_bot(view): return view.options[0]"
BOTS = ("random", "greedy", "expert")
"""The bots of the games that come with muppetnb. `bot_names` gives those of any game."""


class BotError(Refusal):
    """A bot failed, or chose something that it may not."""

    def _render_traceback_(self) -> list[str]:
        """If the bot's own code failed, its author needs to see where."""
        from IPython.core.interactiveshell import InteractiveShell

        cause, words = self.__cause__, super()._render_traceback_()
        if not cause:
            return words
        frames = cause.__traceback__ and cause.__traceback__.tb_next  # the first is our call of the bot
        formatter: Any = InteractiveShell.instance().InteractiveTB
        return [*formatter.structured_traceback(type(cause), cause, frames, tb_offset=0), "", *words]


@dataclass(frozen=True)
class Bot:
    """A bot that `check_bot` has passed."""

    name: str
    policy: Policy

    def choose(self, state: State, rng: Random) -> Any:
        """One of `state.options`, chosen from what the player on turn may see."""
        return self.policy(View.of(state, state.turn), rng)


AnyBot = str | Callable[[View[Any]], Any] | Bot


def bot_move(game: Game[Any], bot: AnyBot | None = None) -> Any:
    """What a bot would choose now: one of `game.state.options`, for `game.choose`. The game stays as it is.

    `bot` is a name such as "greedy", or a function that takes a view and returns one of its options.
    By default it is the game's strongest bot.

    >>> from muppetnb import MuppetShow
    >>> show = MuppetShow(first="red")
    >>> show.arrange({"red-1": "b3"})
    >>> show.spin(act=1, scene=10)
    >>> bot_move(show, "expert")
    <red-1 b3 to b1>
    """
    if not isinstance(game, Game):
        raise Refusal(f"bot_move needs a game, such as MuppetShow(), not {quoted(game)}.")
    checked = check_bot(bot_names(game.board_kind)[-1] if bot is None else bot, game.board_kind)
    with game.lock:
        state, rng = game.state, seeding.stream(game.seed, game.actions_done + 1, "bot")
    if not state.options:
        raise IllegalMove(f"There is nothing to choose. {game.words.not_now(state)}")
    return checked.choose(state, rng)


def check_bot(bot: object, board: Board | type[Board] | None = None) -> Bot:
    """The bot, with its `.name`, or a BotError that says why this is not one. The bot is not run.

    With a `board`, a name must be one of that game's bots. Without, any game's will do.
    """
    if isinstance(bot, Bot):
        return bot
    if not callable(bot):
        if board is not None:
            name = _find_name(bot, bot_names(board))
            return Bot(name, policies_of(board)[name])
        boards = [definition.game.board_kind for definition in registered_games().values()]
        name = _find_name(bot, [name for board in boards for name in bot_names(board)])
        return Bot(name, partial(_ask_by_name, name))
    name = str(getattr(bot, "__name__", "<lambda>")).replace("<lambda>", "your bot")
    if not _takes_one_argument(bot):
        raise BotError(f"The bot {name!r} must take one argument, the view, as in: {EXAMPLE}")
    return Bot(name, partial(_ask, name, bot))


def _find_name(typed: object, names: Iterable[str]) -> str:
    known = {name.lower(): name for name in names}
    if isinstance(typed, str) and (name := known.get(typed.strip().lower())):
        return name
    close = suggestion(typed.lower(), known) if isinstance(typed, str) else ""
    raise BotError(
        f"{quoted(typed)} is not a bot.{close} Use {listed(map(repr, known.values()), 'or')}, "
        "or the name of your own function, with no quotes and no brackets."
    )


def _ask_by_name(name: str, view: View[Any], rng: Random) -> Any:
    policy = policies_of(view.board).get(name) or check_bot(name, view.board).policy
    return policy(view, rng)


def _takes_one_argument(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind("view")
    except TypeError:
        return False
    except ValueError:  # Python can't tell for some of its own functions
        pass
    return True


def _ask(name: str, function: Callable[[View[Any]], Any], view: View[Any], rng: Random) -> Any:
    try:
        choice = function(view)
    except (Exception, SystemExit) as error:
        inside = error.__traceback__ and error.__traceback__.tb_next
        where = f" on line {inside.tb_lineno}" if inside else ""
        raise BotError(f"The bot {name!r} stopped{where} with {error!r}. {_allowed(view)}") from error
    try:
        return view.options[view.options.index(choice)]
    except ValueError:
        did = "returned nothing. Is `return` missing?" if choice is None else f"returned {_shown(choice)}."
        raise BotError(f"The bot {name!r} {did} {_allowed(view)}") from None


def _allowed(view: View[Any]) -> str:
    options = [repr(option) for option in view.options]
    if len(options) > OPTIONS_LISTED + 1:
        options[OPTIONS_LISTED:] = [f"{len(options) - OPTIONS_LISTED} more"]
    return f"Playing {view.player}, it had to return one of view.options: {listed(options, 'or')}."


def _shown(choice: object) -> str:
    short = reprlib.Repr()
    short.maxother = 80  # room for any move
    return short.repr(choice)
