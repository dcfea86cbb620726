"""The lists and boxes that set up a match: between two bots, or by a pupil's own rules."""

from collections.abc import Mapping

import ipywidgets

from muppetnb.lessons.matches import AS_PRINTED, BOTS, CHANGES, IN_TURN, KIND_NAMES, Match
from muppetnb.rules.muppet_show.cast import COLOURS
from muppetnb.widgets.parts import Words, column, row


class Form:
    """With no `controls`, the match can't be changed."""

    def __init__(self, opening: Match) -> None:
        self._opening = opening
        self.controls: dict[str, ipywidgets.ValueWidget] = {}
        self.box = column(Words(f"Greedy bots play {opening}."))

    def match(self) -> Match:
        return self._opening

    @property
    def settings(self) -> dict[str, str]:
        return {name: str(control.value) for name, control in self.controls.items()}

    def restore(self, settings: Mapping[str, str]) -> None:
        for name, control in self.controls.items():
            allowed = {str(value): value for value in getattr(control, "options", (True, False))}
            control.value = allowed.get(settings.get(name, ""), control.value)


class BotsForm(Form):
    def __init__(self, opening: Match) -> None:
        super().__init__(opening)
        for player, (colour, bot) in zip("AB", opening.seats.items(), strict=True):
            self.controls[f"bot {player}"] = _list(f"Bot {player}", list(BOTS), bot)
            self.controls[f"colour {player}"] = _list(f"{player} plays", list(COLOURS), colour)
        self.controls["starter"] = _list("Who starts", [IN_TURN, *COLOURS], opening.starter)
        self.box = column(*self.controls.values())

    def match(self) -> Match:
        chosen = self.settings
        return Match(
            (chosen["colour A"], chosen["colour B"]), chosen["starter"], (chosen["bot A"], chosen["bot B"])
        )


class RulesForm(Form):
    def __init__(self, opening: Match) -> None:
        super().__init__(opening)
        ticks = {c: ipywidgets.Checkbox(c in opening.colours, description=c, indent=False) for c in COLOURS}
        starter = _list("Who starts", list(COLOURS), opening.starter)
        script = {kind: _list(name, list(CHANGES), AS_PRINTED) for kind, name in KIND_NAMES.items()}
        self.controls = {**ticks, "starter": starter, **script}
        self.box = column(
            Words("Who plays", "subheading"),
            row(*ticks.values()),
            starter,
            Words("Change the Script", "subheading"),
            *script.values(),
        )

    def match(self) -> Match:
        chosen = self.settings
        colours = tuple(colour for colour in COLOURS if self.controls[colour].value)
        changes = tuple((kind, chosen[kind]) for kind in KIND_NAMES if chosen[kind] != AS_PRINTED)
        return Match(colours, chosen["starter"], changes=changes)


def _list(label: str, options: list[str], value: str) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=options, value=value)
