"""The stage, the starts, the final positions and the Script, read from a board's data."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from muppetnb.chance import Die, Experiment, together
from muppetnb.engine.errors import BoardError
from muppetnb.engine.grid import NO_SPACE, GridBoard, distances
from muppetnb.games.muppet_show.rules.cast import CAST, COLOURS
from muppetnb.games.muppet_show.rules.moves import Routes
from muppetnb.games.muppet_show.rules.script import Spin, read_script
from muppetnb.language import N_, tr
from muppetnb.text import quoted

STAGE = "."


class ShowBoard(GridBoard):
    """`pieces` lists each colour's two Muppets and then its Set; `starts` and `finals` follow that order."""

    game = "muppet-show"
    title = "The Muppet Show"
    keys = ("map", "script")
    stock = Path(__file__).parent.with_name("board.toml")

    def read(self, data: Mapping[str, Any]) -> Mapping[str, Any]:
        the_map = super().read(data)
        self.colours = self._read_colours()
        self.pieces = tuple(piece for piece, role in CAST.items() if role.colour in self.colours)
        self.starts = tuple(
            self.grid.only(CAST[p].mark, tr("the start of {piece}", piece=p)) for p in self.pieces
        )
        self.finals = tuple(
            self.grid.only(CAST[p].mark.upper(), tr("the final position of {piece}", piece=p))
            for p in self.pieces
        )
        self.index = {piece: index for index, piece in enumerate(self.pieces)}
        self.teams = {
            c: tuple(self.index[p] for p in self.pieces if CAST[p].colour == c) for c in self.colours
        }
        self.sets = tuple(stage_set for _, _, stage_set in self.teams.values())

        acts = read_script(data["script"])
        self.script = {
            (act, scene): instruction
            for act, scenes in enumerate(acts, 1)
            for scene, instruction in enumerate(scenes, 1)
        }
        self.acts = Die(range(1, len(acts) + 1), name=N_("Act"))
        self.scenes = Die(range(1, len(acts[0]) + 1), name=N_("Scene"))
        self.clapboard: Experiment[Spin] = together(self.acts, self.scenes)  # M12

        spaces = [name for name, mark in self.grid.marks.items() if mark != NO_SPACE]
        self.routes = Routes(self.grid, spaces, max(line.steps for line in self.script.values()))
        self.neighbours = self.routes.sideways
        self._check_finals_can_be_reached()
        return {**the_map, "script": [[instruction.code for instruction in scenes] for scenes in acts]}

    def with_rules(
        self, *, script: Sequence[Sequence[str]] | None = None, name: str | None = None
    ) -> "ShowBoard":
        """This board with a house rule."""
        changes = {"script": script, "name": name}
        return ShowBoard(self.data | {key: value for key, value in changes.items() if value is not None})

    def _read_colours(self) -> tuple[str, ...]:
        colour_of = {mark: role.colour for role in CAST.values() for mark in (role.mark, role.mark.upper())}
        for name, mark in self.grid.marks.items():
            if mark not in (NO_SPACE, STAGE) and mark not in colour_of:
                message = N_(
                    "map, {space}: {mark} means nothing here. Use # or ., a start such as r1, r2 or rs, or a "
                    "final position such as R1, R2 or RS."
                )
                raise BoardError(tr(message, space=name, mark=quoted(mark)))
        present = {colour_of.get(mark) for mark in self.grid.marks.values()}
        colours = tuple(colour for colour in COLOURS if colour in present)
        if len(colours) < 2:
            raise BoardError(tr("map: it needs the pieces of at least two colours."))
        return colours

    def _check_finals_can_be_reached(self) -> None:
        for piece, start, final in zip(self.pieces, self.starts, self.finals, strict=True):
            onward = self.neighbours.__getitem__ if CAST[piece].is_set else self.touching
            if final not in distances(start, onward):
                message = N_("map, {final}: {piece} can't get to its final position from {start}.")
                raise BoardError(tr(message, final=final, piece=piece, start=start))

    def touching(self, space: str) -> tuple[str, ...]:
        return self.routes.sideways[space] + self.routes.diagonal[space]
