"""The lists and boxes that set up a match: between two bots, or by a pupil's own Script."""

from collections.abc import Callable, Mapping

import ipywidgets

from muppetnb.games.muppet_show.match import AS_PRINTED, BOTS, CHANGES, IN_TURN, ShowMatch, name_of
from muppetnb.games.muppet_show.rules import COLOURS, KINDS
from muppetnb.games.muppet_show.rules.cast import colour_name
from muppetnb.language import tr
from muppetnb.strategy.match import MatchForm
from muppetnb.widgets.bare import BareCheckbox, BareDropdown
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row


def bots_form(shown: ShowMatch, panel: Panel, on_change: Callable[[], object]) -> MatchForm:
    names = {id: name_of(bot) for id, bot in BOTS.items()}
    seats = [
        (
            _list(tr("Bot {letter}", letter=letter), names, bot),
            _list(tr("{letter} plays", letter=letter), _colours(), colour),
        )
        for letter, bot, colour in zip("ABCD", shown.bots, shown.colours, strict=False)
    ]
    starter = _list(tr("Who starts"), {IN_TURN: tr("take turns")} | _colours(), shown.starter)
    controls = [*(control for seat in seats for control in seat), starter]
    for control in controls:
        panel.watch(control, "value", on_change)

    def match() -> ShowMatch:
        bots, colours = zip(*((bot.value, colour.value) for bot, colour in seats), strict=True)
        return ShowMatch(colours, starter.value, bots)

    return MatchForm(column(*controls), match)


def rules_form(shown: ShowMatch, panel: Panel, on_change: Callable[[], object]) -> MatchForm:
    ticks = {c: BareCheckbox(c in shown.colours, description=colour_name(c), indent=False) for c in COLOURS}
    starter = _list(tr("Who starts"), _colours(), shown.starter or shown.colours[0])
    labels, changes = {id: tr(change.label) for id, change in CHANGES.items()}, dict(shown.changes)
    script = {
        kind: _list(tr(names.label), labels, changes.get(kind, AS_PRINTED)) for kind, names in KINDS.items()
    }
    for control in [*ticks.values(), starter, *script.values()]:
        panel.watch(control, "value", on_change)

    def match() -> ShowMatch:
        colours = tuple(colour for colour, tick in ticks.items() if tick.value)
        changed = tuple((kind, each.value) for kind, each in script.items() if each.value != AS_PRINTED)
        return ShowMatch(colours, starter.value, changes=changed)

    who, what = Words(tr("Who plays"), "subheading"), Words(tr("Change the Script"), "subheading")
    return MatchForm(column(who, row(*ticks.values()), starter, what, *script.values()), match)


def _list(label: str, labels: Mapping[str, str], chosen: str) -> ipywidgets.Dropdown:
    options = [(words, id) for id, words in labels.items()]
    return BareDropdown(description=label, options=options, value=chosen)


def _colours() -> dict[str, str]:
    return {colour: colour_name(colour) for colour in COLOURS}
