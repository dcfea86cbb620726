"""Forms for house rules: a list for each face of a die, and the set-up of a match."""

from collections.abc import Callable, Sequence

import ipywidgets

from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.match import CARDS, NUMBERS, PLAYERS, RockMatch
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face, face_label
from muppetnb.games.fraggle_rock.words import RED_DIE
from muppetnb.language import N_, NC_, tr
from muppetnb.strategy.match import MatchForm
from muppetnb.text import listed, sentence
from muppetnb.widgets.bare import BareDropdown
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible

MOST_FACES = 12
_COLOURS = {"green": NC_("a die's colour", "green"), "red": NC_("a die's colour", "red")}

_LUCKY_NUMBERS = [(2,), (2, 3), (2, 3, 4), tuple(NUMBERS)]


class FaceEditor:
    """`on_edit` is called when a person changes the die, and not when `show` does."""

    def __init__(self, panel: Panel, colour: str, on_edit: Callable[[], object]) -> None:
        self._panel, self._colour, self._on_edit = panel, tr(_COLOURS[colour]), on_edit
        self._count, self._showing = 0, False
        self._lists = row(classes=["faces"])
        more = panel.button(tr("Add a {colour} face", colour=self._colour), self._add, "small")
        fewer = panel.button(tr("Remove a {colour} face", colour=self._colour), self._remove, "small")
        heading = Words(tr("The {colour} die", colour=self._colour), "heading")
        self.box = column(row(heading, more, fewer, classes=["runs"]), self._lists, classes=[colour])

    @property
    def faces(self) -> list[Face]:
        return [face.value for face in self._lists.children[: self._count]]

    def show(self, faces: Sequence[Face], numbers: Sequence[int]) -> None:
        """Set the faces, and the numbers that each may be changed to."""
        self._showing = True
        spare = range(len(self._lists.children), max(MOST_FACES, len(faces)))
        self._lists.children = (*self._lists.children, *map(self._new_list, spare))
        for place, dropdown in enumerate(self._lists.children):
            dropdown.options = [(face_label(face), face) for face in (TURN, *numbers)]
            dropdown.value = faces[place] if place < len(faces) else numbers[0]
        self._resize(len(faces))
        self._showing = False

    def _new_list(self, place: int) -> ipywidgets.Dropdown:
        dropdown = BareDropdown(
            description=sentence(tr("{colour} face {number}", colour=self._colour, number=place + 1))
        )
        edited = self._panel.guard(self._on_edit)
        self._panel.watch(dropdown, "value", lambda: self._showing or edited())
        return dropdown

    def _add(self) -> None:
        if self._count == len(self._lists.children):
            message = N_("The workshop has room for {count} faces. A board file can give a die more.")
            raise Refusal(tr(message, count=self._count))
        self._resize(self._count + 1)
        self._on_edit()

    def _remove(self) -> None:
        if self._count == 1:
            raise Refusal(tr("A die needs at least one face."))
        self._resize(self._count - 1)
        self._on_edit()

    def _resize(self, count: int) -> None:
        self._count = count
        for place, dropdown in enumerate(self._lists.children):
            set_visible(dropdown, place < count)


def rules_form(shown: RockMatch, panel: Panel, on_change: Callable[[], object]) -> MatchForm:
    lucky = [(listed(numbers, "or"), numbers) for numbers in dict.fromkeys([*_LUCKY_NUMBERS, shown.succeeds])]
    players = BareDropdown(description=tr("Players (Gobo starts)"), options=PLAYERS, value=shown.players)
    cards = BareDropdown(description=tr("Target cards each"), options=CARDS, value=shown.cards)
    succeeds = BareDropdown(description=tr("The jump works on"), options=lucky, value=shown.succeeds)
    for control in (players, cards, succeeds):
        panel.watch(control, "value", on_change)
    green, red = FaceEditor(panel, "green", on_change), FaceEditor(panel, "red", on_change)
    green.show(shown.green[:MOST_FACES], NUMBERS)
    red.show(shown.red[:MOST_FACES], NUMBERS)
    guess = Words(tr(RED_DIE), "quiet")
    return MatchForm(
        column(players, cards, succeeds, green.box, red.box, guess, classes=["lab"]),
        lambda: RockMatch(players.value, cards.value, tuple(green.faces), tuple(red.faces), succeeds.value),
    )
