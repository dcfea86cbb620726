"""Learn probability by playing The Muppet Show Game and Fraggle Rock."""

from importlib import import_module
from typing import TYPE_CHECKING

from muppetnb.chance import Bag, Chain, Die, Experiment, Sample, Spinner, TooBig, any_of, deck, together
from muppetnb.engine.board_file import load_board
from muppetnb.engine.definition import register_game
from muppetnb.engine.errors import AmbiguousMove, BoardError, IllegalMove
from muppetnb.engine.loading import from_code, load
from muppetnb.errors import Refusal, SaveError
from muppetnb.games.fraggle_rock.definition import FRAGGLE_ROCK
from muppetnb.games.fraggle_rock.experiments import (
    both_dice,
    green_die,
    red_die,
    rolls_per_jump,
    target_cards,
    well_jump,
)
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.muppet_show.definition import MUPPET_SHOW
from muppetnb.games.muppet_show.experiments import script
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.language import set_language
from muppetnb.storage.pipes import print_any_sign
from muppetnb.storage.spreadsheets import save_csv
from muppetnb.strategy import bot_move, odds, tournament, win_chances, win_graph, winning_chances
from muppetnb.strategy.bots import BotError, steps_between, walking_distance

if TYPE_CHECKING:
    from muppetnb.exercises.sheets import end_test, worksheet
    from muppetnb.games.fraggle_rock.review import review
    from muppetnb.games.fraggle_rock.solver import best_play, solve
    from muppetnb.games.fraggle_rock.widgets.station import jump_station
    from muppetnb.games.fraggle_rock.widgets.workshop import workshop
    from muppetnb.pages.editor.notebook import edit
    from muppetnb.pages.notebooks import assignment, lesson, practice, tally
    from muppetnb.reports.classes import markbook
    from muppetnb.widgets.lab import explore
    from muppetnb.widgets.play import play
else:  # These serve any game with a solver. Editors are shown the types of the one that comes with muppetnb.
    from muppetnb.strategy import best_play, review, solve

__all__ = [
    "AmbiguousMove",
    "Bag",
    "BoardError",
    "BotError",
    "Chain",
    "Die",
    "Experiment",
    "FraggleRock",
    "IllegalMove",
    "MuppetShow",
    "Refusal",
    "Sample",
    "SaveError",
    "Spinner",
    "TooBig",
    "any_of",
    "assignment",
    "best_play",
    "bot_move",
    "both_dice",
    "deck",
    "edit",
    "end_test",
    "explore",
    "from_code",
    "green_die",
    "jump_station",
    "lesson",
    "load",
    "load_board",
    "markbook",
    "odds",
    "play",
    "practice",
    "red_die",
    "review",
    "rolls_per_jump",
    "save_csv",
    "script",
    "set_language",
    "solve",
    "steps_between",
    "tally",
    "target_cards",
    "together",
    "tournament",
    "walking_distance",
    "well_jump",
    "win_chances",
    "win_graph",
    "winning_chances",
    "worksheet",
    "workshop",
]

print_any_sign()
register_game(MUPPET_SHOW)  # menus list the games in this order
register_game(FRAGGLE_ROCK)

_ON_FIRST_USE = {
    "play": "widgets.play",
    "explore": "widgets.lab",
    "jump_station": "games.fraggle_rock.widgets.station",
    "workshop": "games.fraggle_rock.widgets.workshop",
    "assignment": "pages.notebooks",
    "edit": "pages.editor.notebook",
    "lesson": "pages.notebooks",
    "practice": "pages.notebooks",
    "worksheet": "exercises.sheets",
    "end_test": "exercises.sheets",
    "tally": "pages.notebooks",
    "markbook": "reports.classes",
}


def __getattr__(name: str) -> object:
    """These are imported when they are first used, so plain play loads no ipywidgets or matplotlib."""
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'muppetnb' has no attribute {name!r}")
    return getattr(import_module(f"muppetnb.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
