"""One way to ask any bot for its choice, whether it is built in or a pupil's own function."""

import inspect
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from muppetnb.engine import seeding
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.game import Game
from muppetnb.engine.state import State
from muppetnb.engine.view import View
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.bots import expert_fraggle
from muppetnb.games.muppet_show.bots.expert import expert_muppet
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.strategy.bots.simple import greedy_fraggle, greedy_muppet, random_choice
from muppetnb.text import listed, quoted, suggestion

OPTIONS_LISTED = 6
EXAMPLE = "def my_bot(view): return view.options[0]"

Decide = Callable[[View[Any], Random], Any]

_BUILT_IN: dict[str, tuple[Decide, Decide]] = {
    "random": (random_choice, random_choice),
    "greedy": (greedy_muppet, greedy_fraggle),
    "expert": (expert_muppet, expert_fraggle),
}
BOTS = tuple(_BUILT_IN)


class BotError(Refusal):
    """A bot failed, or chose something that it may not."""


@dataclass(frozen=True)
class Bot:
    """A bot that `check_bot` has passed."""

    name: str
    in_show: Decide
    in_rock: Decide

    def choose(self, state: State, rng: Random) -> Any:
        """One of `state.options`, chosen from what the player on turn may see."""
        decide = self.in_show if isinstance(state, ShowState) else self.in_rock
        return decide(View.of(state, state.turn), rng)


AnyBot = str | Callable[[View[Any]], Any] | Bot


def bot_move(game: Game[Any], bot: AnyBot = "expert") -> Any:
    """What a bot would choose now: one of `game.state.options`, for `game.choose`. The game stays as it is.

    `bot` is "random", "greedy", "expert", or a function that takes a view and returns one of its options.

    >>> from muppetnb import MuppetShow
    >>> show = MuppetShow(first="red")
    >>> show.arrange({"red-1": "b3"})
    >>> show.spin(act=1, scene=10)
    >>> bot_move(show, "expert")
    <red-1 b3 to b1>
    """
    if not isinstance(game, Game):
        raise Refusal(f"bot_move needs a game, such as MuppetShow(), not {quoted(game)}.")
    checked = check_bot(bot)
    with game.lock:
        state, rng = game.state, seeding.stream(game.seed, game.actions_done + 1, "bot")
    if state.winner:
        raise IllegalMove(f"There is nothing to choose: {state.winner.title()} has won.")
    if not state.options:
        raise IllegalMove(f"There is nothing to choose yet: {state.turn.title()} has to {state.phase} first.")
    return checked.choose(state, rng)


def check_bot(bot: object) -> Bot:
    """The bot, with its `.name`, or a BotError that says why this is not one. The bot is not run."""
    if isinstance(bot, Bot):
        return bot
    if isinstance(bot, str) and (name := bot.strip().lower()) in _BUILT_IN:
        return Bot(name, *_BUILT_IN[name])
    if not callable(bot):
        close = suggestion(bot.lower(), BOTS) if isinstance(bot, str) else ""
        raise BotError(
            f"{quoted(bot)} is not a bot.{close} Use {listed(map(repr, BOTS), 'or')}, "
            "or the name of your own function, with no quotes and no brackets."
        )
    name = str(getattr(bot, "__name__", "<lambda>")).replace("<lambda>", "your bot")
    if not _takes_one_argument(bot):
        raise BotError(f"The bot {name!r} must take one argument, the view, as in: {EXAMPLE}")
    ask = partial(_ask, name, bot)
    return Bot(name, ask, ask)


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
