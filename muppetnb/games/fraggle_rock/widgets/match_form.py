"""The lists that set up a match by a pupil's own rules."""

from collections.abc import Callable

import ipywidgets

from muppetnb.games.fraggle_rock.match import CARDS, NUMBERS, PLAYERS, RockMatch
from muppetnb.games.fraggle_rock.widgets.face_editor import MOST_FACES, FaceEditor
from muppetnb.games.fraggle_rock.words import RED_DIE
from muppetnb.strategy.match import MatchForm
from muppetnb.text import listed
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column

_LUCKY_NUMBERS = [(2,), (2, 3), (2, 3, 4), tuple(NUMBERS)]


def rules_form(shown: RockMatch, panel: Panel, on_change: Callable[[], object]) -> MatchForm:
    lucky = [(listed(numbers, "or"), numbers) for numbers in dict.fromkeys([*_LUCKY_NUMBERS, shown.succeeds])]
    players = ipywidgets.Dropdown(description="Players (Gobo starts)", options=PLAYERS, value=shown.players)
    cards = ipywidgets.Dropdown(description="Target cards each", options=CARDS, value=shown.cards)
    succeeds = ipywidgets.Dropdown(description="The jump works on", options=lucky, value=shown.succeeds)
    for control in (players, cards, succeeds):
        panel.watch(control, "value", on_change)
    green, red = FaceEditor(panel, "green", on_change), FaceEditor(panel, "red", on_change)
    green.show(shown.green[:MOST_FACES], NUMBERS)
    red.show(shown.red[:MOST_FACES], NUMBERS)
    guess = Words(RED_DIE, "quiet")
    return MatchForm(
        column(players, cards, succeeds, green.box, red.box, guess, classes=["lab"]),
        lambda: RockMatch(players.value, cards.value, tuple(green.faces), tuple(red.faces), succeeds.value),
    )
