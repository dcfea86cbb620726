"""The caves, the garden, the dice and the turntables, read from a board's data."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from muppetnb.chance import Die, Experiment, together
from muppetnb.engine import fields
from muppetnb.engine.errors import BoardError
from muppetnb.engine.grid import NO_SPACE, SIDEWAYS, GridBoard, column_name
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face, Roll, Worth, read_faces, worth
from muppetnb.language import N_, NC_, tr, trn
from muppetnb.text import listed, quoted

HEAP = "heap"

RADISH = "radish"
TURNTABLE_MARK = "O"
HALVES = {"cave": NC_("a half of the board", "cave"), "garden": NC_("a half of the board", "garden")}

Card = int | str
"""A target's number, or "radish"."""


class Setting(NamedTuple):
    """One position of a turntable."""

    letters: tuple[str, ...]
    closed: frozenset[str]
    """The spaces that carry those letters."""
    heap: bool

    @property
    def data(self) -> list[str]:
        return [*self.letters, HEAP] if self.heap else list(self.letters)


Turntable = tuple[Setting, ...]


def read_turntable(value: object, half: str, holes: Mapping[str, str]) -> Turntable:
    """`holes` gives the letter of each hole or trap in this half of the board."""
    settings = []
    known = sorted(set(holes.values())) + ([HEAP] if half == "cave" else [])
    for position, entry in enumerate(fields.entries(value, f"turntables.{half}")):
        place = tr("turntables.{half}, position {position}", half=half, position=position)
        shown = [fields.text(mark, place).lower() for mark in fields.entries(entry, place, may_be_empty=True)]
        for mark in shown:
            if mark not in known:
                raise BoardError(
                    tr(
                        "{place}: {mark} is not in the {half} half of the map. This turntable can show "
                        "{marks}.",
                        place=place,
                        mark=quoted(mark),
                        half=tr(HALVES[half]),
                        marks=listed(known, "or"),
                    )
                )
        letters = tuple(sorted(set(shown) - {HEAP}))
        closed = frozenset(space for space, letter in holes.items() if letter in letters)
        settings.append(Setting(letters, closed, HEAP in shown))
    if all(setting.heap for setting in settings):
        message = N_(
            "turntables.{half}: a game can't start on the Trash Heap, so one position must be free of it."
        )
        raise BoardError(tr(message, half=half))
    return tuple(settings)


class EndlessJump(BoardError):
    """The green die has only turn symbols."""


class ShortArrow(BoardError):
    """A failed jump with `face` would go back past the arrow's end."""

    def __init__(self, message: str, face: int = 0) -> None:
        super().__init__(message)
        self.face = face


class RockBoard(GridBoard):
    game = "fraggle-rock"
    title = "Fraggle Rock"
    keys = ("map", "garden_from", "arrow", "dice", "well", "turntables")
    stock = Path(__file__).parent.with_name("board.toml")

    def read(self, data: Mapping[str, Any]) -> Mapping[str, Any]:
        the_map = super().read(data)
        self._read_map()
        self._read_halves(data["garden_from"], data["turntables"])
        self._read_dice(data["dice"])
        self._read_well(data["well"], data["arrow"])
        self._check_places_can_be_reached()
        return {
            **the_map,
            "garden_from": column_name(self.garden_from),
            "arrow": self.arrow,
            "dice": {"green": self.green.faces, "red": self.red.faces},
            "well": {"succeeds": sorted(self.succeeds)},
            "turntables": {"cave": [s.data for s in self.cave], "garden": [s.data for s in self.garden]},
        }

    def landing(self, face: int) -> str:
        """Where a jump at the well ends when this number is rolled (F8)."""
        return self.pool if face in self.succeeds else self.arrow[face - 1]

    def jump_result(self, face: Face) -> str:
        """A jump that ends on this number, as an outcome: "pool", or "back 4" and the like."""
        return "pool" if face in self.succeeds else f"back {face}"

    def landmark(self, space: str) -> str | None:
        """What players call a space at which a walk can end early: the well or the pool."""
        return {self.well: tr("the well"), self.pool: tr("the pool")}.get(space)

    def closed(self, cave: int, garden: int) -> frozenset[str]:
        """The red holes and closed traps at these turntable positions."""
        return self.cave[cave].closed | self.garden[garden].closed

    @property
    def turntable_starts(self) -> list[tuple[int, int]]:
        """Every (cave, garden) that a game may start with (F12)."""
        caves = [position for position, setting in enumerate(self.cave) if not setting.heap]
        return [(cave, garden) for cave in caves for garden in range(len(self.garden))]

    def with_rules(
        self,
        *,
        green: Sequence[Face] | None = None,
        red: Sequence[Face] | None = None,
        succeeds: Sequence[int] | None = None,
        arrow: Sequence[str] | None = None,
        name: str | None = None,
    ) -> "RockBoard":
        """This board with a house rule: other faces on a die, or other numbers that make the jump."""
        data = self.data
        for section, changes in (
            (data["dice"], {"green": green, "red": red}),
            (data["well"], {"succeeds": succeeds}),
            (data, {"arrow": arrow, "name": name}),
        ):
            section |= {key: value for key, value in changes.items() if value is not None}
        return RockBoard(data)

    def _read_map(self) -> None:
        grid = self.grid
        for name, mark in grid.marks.items():
            if not re.fullmatch(r"[#.PRWHOa-z]|[1-9][0-9]{0,2}", mark):
                message = N_(
                    "map, {space}: {mark} means nothing here. Use # . P R W H O, a target's number (1 to "
                    "999), or a small letter for a hole or trap."
                )
                raise BoardError(tr(message, space=name, mark=quoted(mark)))
        spaces = [name for name, mark in grid.marks.items() if mark not in (NO_SPACE, TURNTABLE_MARK)]
        self.neighbours = grid.neighbours(spaces, SIDEWAYS)
        self.pool = grid.only("P", tr("the swimming pool"))
        self.radish = grid.only("R", tr("the radish bed"))
        self.well = grid.only("W", tr("the well"))
        numbers = sorted({int(mark) for mark in grid.marks.values() if mark.isdigit()})
        if not numbers:
            raise BoardError(tr("map: it has no target. Mark at least one space with a number."))
        self.targets = {
            number: grid.only(str(number), tr("target {number}", number=number)) for number in numbers
        }
        self.card_at: dict[str, Card] = {space: number for number, space in self.targets.items()}
        self.card_at[self.radish] = RADISH

    def _read_halves(self, garden_from: object, turntables: object) -> None:
        columns = [column_name(column) for column in range(self.grid.width)]
        first = fields.text(garden_from, "garden_from").lower()
        if first not in columns:
            message = N_("garden_from: {typed} is not a column. They run from a to {last}.")
            raise BoardError(tr(message, typed=quoted(garden_from), last=columns[-1]))
        self.garden_from = columns.index(first)
        self.in_garden = frozenset(name for name, (x, _) in self.grid.cells.items() if x >= self.garden_from)
        lettered = {name: mark for name, mark in self.grid.marks.items() if mark.islower()}
        self.holes = {name: letter for name, letter in lettered.items() if name not in self.in_garden}
        self.traps = {name: letter for name, letter in lettered.items() if name in self.in_garden}
        section = fields.table(turntables, "turntables", required=("cave", "garden"))
        self.cave = read_turntable(section["cave"], "cave", self.holes)
        self.garden = read_turntable(section["garden"], "garden", self.traps)
        needs_heap = any(setting.heap for setting in self.cave) or self.grid.marked("H")
        self.heap = self.grid.only("H", tr("the Trash Heap")) if needs_heap else None

    def _read_dice(self, dice: object) -> None:
        section = fields.table(dice, "dice", required=("green", "red"))
        green = read_faces(section["green"], "dice.green")
        if set(green) == {TURN}:
            raise EndlessJump(tr("dice.green: it needs at least one number, or a jump would never end."))
        self.green = Die(green, name=N_("green die"))
        self.red = Die(read_faces(section["red"], "dice.red"), name=N_("red die"))
        self.both: Experiment[tuple[Face, Face]] = together(self.green, self.red)
        self.worths: dict[str, dict[Roll, Worth]] = {
            "green": {face: worth(face) for face in green},
            "both": {(face, red): worth((face, red)) for face in green for red in self.red.faces},
        }
        self.most_points = max(roll.points for roll in self.worths["both"].values())

    def _read_well(self, well: object, arrow: object) -> None:
        section = fields.table(well, "well", required=("succeeds",))
        succeeds = read_faces(section["succeeds"], "well.succeeds", may_be_empty=True)
        if TURN in succeeds:
            raise BoardError(
                tr("well.succeeds: the turn symbol is always rolled again, so it can't succeed.")
            )
        self.succeeds = frozenset(map(int, succeeds))
        self.arrow = tuple(
            fields.text(s, "arrow").lower() for s in fields.entries(arrow, "arrow", may_be_empty=True)
        )
        trail = (self.well, *self.arrow)
        for before, space in pairwise(trail):
            if space not in self.neighbours:
                raise BoardError(tr("arrow: {space} is not a space on the map.", space=quoted(space)))
            if trail.count(space) > 1:
                message = N_("arrow: it passes {space} twice. It must lead away from the well at {well}.")
                raise BoardError(tr(message, space=space, well=self.well))
            if space not in self.neighbours[before]:
                message = N_(
                    "arrow: {space} is not next to {before}. List the spaces in order from the well."
                )
                raise BoardError(tr(message, space=space, before=before))
        for face in self.green.faces:
            if isinstance(face, int) and face not in self.succeeds and face > len(self.arrow):
                raise ShortArrow(
                    trn(
                        "arrow: a failed jump with a {n} goes back {n} space, but the arrow has only "
                        "{length}. Make it longer, or let {n} succeed.",
                        "arrow: a failed jump with a {n} goes back {n} spaces, but the arrow has only "
                        "{length}. Make it longer, or let {n} succeed.",
                        face,
                        length=len(self.arrow),
                    ),
                    face,
                )

    def _check_places_can_be_reached(self) -> None:
        reached = self.distances_from(self.pool)
        places = {space: tr("target {number}", number=number) for number, space in self.targets.items()}
        places |= {self.radish: tr("the radish bed"), self.well: tr("the well")}
        if self.heap:
            places[self.heap] = tr("the Trash Heap")
        for space, place in places.items():
            if space not in reached:
                raise BoardError(
                    tr("map, {space}: no path leads from the pool to {place}.", space=space, place=place)
                )
