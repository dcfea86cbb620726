"""Computer players for any game, whether built in or a pupil's own function, and what they need."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from muppetnb.engine import Board, Game, IllegalMove, State, View, seeding
from muppetnb.engine.definition import definition_of, registered_games
from muppetnb.engine.grid import find_space
from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.language import NC_, tr
from muppetnb.text import listed, quoted, suggestion

Policy = Callable[[View[Any], Random], Any]
"""Gives one of the view's options. Any chance in its choice comes from the `Random`."""

T = TypeVar("T")

OPTIONS_LISTED = 6
EXAMPLE = "def my_bot(view): return view.options[0]"
BOTS = ("random", "greedy", "expert")
"""The bots of the games that come with muppetnb. `bot_names` gives those of any game."""
_CALLED = {
    "random": NC_("a bot", "random"),
    "greedy": NC_("a bot", "greedy"),
    "expert": NC_("a bot", "expert"),
}


def policies_of(board: Board | type[Board]) -> dict[str, Policy]:
    return {"random": random_choice, **definition_of(board).policies}


def bot_names(board: Board | type[Board]) -> tuple[str, ...]:
    """This game's bots, weakest first."""
    return tuple(policies_of(board))


def bot_called(name: str) -> str:
    """A bot's name in the page's language, as an adjective. Somebody's own bot keeps the name that it has."""
    kind, _, number = name.partition(" ")
    if kind not in _CALLED or (number and not number.isdigit()):
        return name
    return f"{tr(_CALLED[kind])} {number}" if number else tr(_CALLED[kind])


def usual_bot(board: Board | type[Board]) -> str:
    """The simplest bot that tries to win, if the game has one."""
    return bot_names(board)[:2][-1]


def random_choice(view: View[Any], rng: Random) -> Any:
    return rng.choice(view.options)


def lowest(options: Sequence[T], scores: Sequence[float], rng: Random) -> T:
    """The option with the lowest score. A tie is drawn for, so that no direction is favoured."""
    best = min(scores)
    if scores.count(best) == 1:
        return options[scores.index(best)]
    return rng.choice([option for option, score in zip(options, scores, strict=True) if score == best])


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
        raise IllegalMove(tr("There is nothing to choose. {reason}", reason=game.words.not_now(state)))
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


class Walking(NamedTuple):
    """How a game measures walks."""

    steps_left: Callable[[Any, str], int]
    """(state, player): what that player still has to walk to win."""
    steps_to: Callable[[Any, str], Mapping[str, int]]
    """(board, goal): the steps there from every space."""


def walking_distance(view: View[Any], option: Any = None, *, player: str | None = None) -> int:
    """The steps you still have to walk to win: now, or after one of `view.options`.

    Nothing is in the way on this walk. Name a `player` to measure a rival, whose hidden cards don't count.

    >>> from muppetnb import MuppetShow
    >>> walking_distance(MuppetShow(first="red").view())
    32
    """
    state = view.state if option is None else view.state.after(option)
    player = view.player if player is None else find_player(player, state.players)
    return _walking(view).steps_left(state, player)


def steps_between(view: View[Any], start: str, end: str) -> int:
    """The fewest steps from one space to another, with nothing in the way.

    >>> from muppetnb import MuppetShow
    >>> steps_between(MuppetShow().view(), "a7", "c3")
    6
    """
    steps_to, spaces = _walking(view).steps_to, view.board.neighbours
    return steps_to(view.board, find_space(end, spaces))[find_space(start, spaces)]


def _walking(view: View[Any]) -> Walking:
    if (walking := definition_of(view.board).walking) is None:
        raise Refusal(f"Nobody walks in {view.board.title}, so there is no distance to measure.")
    return walking
