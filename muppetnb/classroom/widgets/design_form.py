"""A pupil's own game: which one, and its house rules."""

from collections.abc import Callable

import ipywidgets

from muppetnb.engine.definition import registered_games
from muppetnb.strategy.match import Match, MatchForm
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, set_visible


def design_form(opening: Match, kept: Match, panel: Panel, on_change: Callable[[], object]) -> MatchForm:
    """A page for each game that offers matches. It opens at the `kept` one."""
    printed = [definition.match() for definition in registered_games().values() if definition.match]
    matches = {opening.tag: opening} | {match.tag: match for match in [*printed, opening, kept]}
    pages = {tag: match.rules_form(panel, on_change) for tag, match in matches.items()}
    titles = [(match.board.title, tag) for tag, match in matches.items()]
    game = ipywidgets.Dropdown(description="Game", options=titles, value=kept.tag)

    def turn_the_page() -> None:
        for tag, page in pages.items():
            set_visible(page.box, tag == game.value)

    turn_the_page()
    panel.watch(game, "value", turn_the_page)
    panel.watch(game, "value", on_change)
    return MatchForm(column(game, *(page.box for page in pages.values())), lambda: pages[game.value].match())
