"""The lists and boxes that set up a match: between two bots, or by a pupil's own rules."""

from collections.abc import Callable, Sequence

import ipywidgets

from muppetnb.classroom.matches import AS_PRINTED, BOTS, CHANGES, IN_TURN, KIND_NAMES, Match
from muppetnb.classroom.rock_match import NUMBERS, RockMatch
from muppetnb.classroom.runs import AnyMatch
from muppetnb.games.fraggle_rock.widgets.face_editor import MOST_FACES, FaceEditor
from muppetnb.games.muppet_show.rules.cast import COLOURS
from muppetnb.text import listed
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible

SHOW, ROCK = "The Muppet Show", "Fraggle Rock"
_LUCKY = {listed(numbers, "or"): numbers for numbers in [(2,), (2, 3), (2, 3, 4), tuple(NUMBERS)]}


class Form:
    """With no `controls`, the match can't be changed."""

    def __init__(self, opening: Match) -> None:
        self._opening = opening
        self.controls: dict[str, ipywidgets.ValueWidget] = {}
        self.box = column(Words(f"Greedy bots play {opening}."))

    def match(self) -> AnyMatch:
        return self._opening

    @property
    def settings(self) -> dict[str, str]:
        return {name: str(control.value) for name, control in self.controls.items()}


class BotsForm(Form):
    def __init__(self, opening: Match) -> None:
        super().__init__(opening)
        for player, (colour, bot) in zip("AB", opening.seats.items(), strict=True):
            self.controls[f"bot {player}"] = _list(f"Bot {player}", list(BOTS), bot)
            self.controls[f"colour {player}"] = _list(f"{player} plays", COLOURS, colour)
        self.controls["starter"] = _list("Who starts", [IN_TURN, *COLOURS], opening.starter)
        self.box.children = tuple(self.controls.values())

    def match(self) -> Match:
        chosen = self.settings
        return Match(
            (chosen["colour A"], chosen["colour B"]), chosen["starter"], (chosen["bot A"], chosen["bot B"])
        )


class RulesForm(Form):
    """House rules for either game, beginning with the `kept` match."""

    def __init__(
        self, opening: Match, kept: AnyMatch, panel: Panel, on_new_face: Callable[[], object]
    ) -> None:
        super().__init__(opening)
        self._dice = {colour: FaceEditor(panel, colour, on_new_face) for colour in ("green", "red")}
        game = self.controls["game"] = _list("Game", [SHOW, ROCK], SHOW)
        self._pages = {SHOW: self._show_page(), ROCK: self._rock_page()}
        self.box.children = (game, *self._pages.values())
        self._show(kept)
        panel.watch(game, "value", self._turn_the_page)
        self._turn_the_page()

    def match(self) -> AnyMatch:
        chosen = self.settings
        if chosen["game"] == ROCK:
            green, red = (tuple(die.faces) for die in self._dice.values())
            return RockMatch(
                int(chosen["players"]), int(chosen["cards"]), green, red, _LUCKY[chosen["lucky"]]
            )
        colours = tuple(colour for colour in COLOURS if self.controls[colour].value)
        changes = tuple((kind, chosen[kind]) for kind in KIND_NAMES if chosen[kind] != AS_PRINTED)
        return Match(colours, chosen["starter"], changes=changes)

    def _show_page(self) -> ipywidgets.Box:
        playing = self._opening.colours
        ticks = {c: ipywidgets.Checkbox(c in playing, description=c, indent=False) for c in COLOURS}
        starter = _list("Who starts", COLOURS, self._opening.starter)
        script = {kind: _list(name, list(CHANGES), AS_PRINTED) for kind, name in KIND_NAMES.items()}
        self.controls |= {**ticks, "starter": starter, **script}
        who, what = Words("Who plays", "subheading"), Words("Change the Script", "subheading")
        return column(who, row(*ticks.values()), starter, what, *script.values())

    def _rock_page(self) -> ipywidgets.Box:
        printed = RockMatch()
        lists = {
            "players": _list("Players (Gobo starts)", ["2", "3", "4"], str(printed.players)),
            "cards": _list("Target cards each", ["1", "2"], str(printed.cards)),
            "lucky": _list("The jump works on", list(_LUCKY), listed(printed.succeeds, "or")),
        }
        self.controls |= lists
        guess = Words("The red die's printed faces are our guess.", "quiet")
        return column(*lists.values(), *(die.box for die in self._dice.values()), guess, classes=["lab"])

    def _turn_the_page(self) -> None:
        for game, page in self._pages.items():
            set_visible(page, game == self.controls["game"].value)

    def _show(self, match: AnyMatch) -> None:
        rock = match if isinstance(match, RockMatch) else RockMatch()
        wanted: dict[str, object] = {"players": str(rock.players), "cards": str(rock.cards)}
        wanted["lucky"] = listed(rock.succeeds, "or")
        if isinstance(match, Match):
            wanted |= {colour: colour in match.colours for colour in COLOURS}
            wanted |= {"starter": match.starter, **dict(match.changes)}
        else:
            wanted["game"] = ROCK
        for name, value in wanted.items():
            if value in getattr(self.controls[name], "options", (True, False)):
                self.controls[name].value = value
        for colour, die in self._dice.items():
            die.show(getattr(rock, colour)[:MOST_FACES], NUMBERS)


def _list(label: str, options: Sequence[str], value: str) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=options, value=value)
