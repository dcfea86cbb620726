"""The Script: one instruction for each Act and Scene."""

import re
from typing import NamedTuple

from muppetnb.engine import fields
from muppetnb.engine.errors import BoardError
from muppetnb.language import N_, tr, trn
from muppetnb.text import listed, quoted

MAX_STEPS = 10  # about 44,000 routes from each space; every further step nearly triples them


class Kind(NamedTuple):
    """What a kind of instruction is called. Show each with `tr`."""

    pieces: str
    """As the Script says it."""
    heading: str
    label: str
    """As an outcome of the clapboard."""


KINDS = {
    "own": Kind(N_("your own Muppet"), N_("Own Muppet"), N_("own Muppet")),
    "diagonal": Kind(N_("your own Muppet"), N_("Own Muppet, diagonally"), N_("own Muppet, diagonally")),
    "set": Kind(N_("any Set"), N_("Any Set"), N_("any Set")),
    "either": Kind(N_("your own Muppet or any Set"), N_("Own Muppet or any Set"), N_("Set or own Muppet")),
    "other": Kind(N_("a rival's Muppet"), N_("A rival's Muppet"), N_("rival's Muppet")),
}

Spin = tuple[int, int]
"""(Act, Scene), each counted from 1."""


def steps_text(steps: int, diagonal: bool) -> str:
    if diagonal:
        return trn("{n} diagonal step", "{n} diagonal steps", steps)
    return trn("{n} step", "{n} steps", steps)


class Instruction(NamedTuple):
    kind: str
    steps: int

    @property
    def code(self) -> str:
        """As a board file writes it."""
        return f"{self.kind} {self.steps}"

    @property
    def distance(self) -> str:
        return steps_text(self.steps, self.kind == "diagonal")

    def __str__(self) -> str:
        return tr("{steps} for {pieces}", steps=self.distance, pieces=tr(KINDS[self.kind].pieces))


def read_script(value: object) -> list[list[Instruction]]:
    acts = [
        [
            _read_instruction(scene, tr("script, Act {act}, Scene {scene}", act=act, scene=number))
            for number, scene in enumerate(fields.entries(scenes, tr("script, Act {act}", act=act)), 1)
        ]
        for act, scenes in enumerate(fields.entries(value, "script"), 1)
    ]
    for act, scenes in enumerate(acts, 1):
        if len(scenes) != len(acts[0]):
            raise BoardError(
                trn(
                    "script, Act {act}: it has {n} Scene, but Act 1 has {first}. All Acts share one Scene "
                    "spinner, so they must be equally long.",
                    "script, Act {act}: it has {n} Scenes, but Act 1 has {first}. All Acts share one Scene "
                    "spinner, so they must be equally long.",
                    len(scenes),
                    act=act,
                    first=len(acts[0]),
                )
            )
    return acts


def _read_instruction(value: object, place: str) -> Instruction:
    found = re.fullmatch(r"([a-z]+)\s*([0-9]{1,9})", fields.text(value, place).lower())
    if not found or found[1] not in KINDS:
        message = N_('{place}: {found} is not an instruction. Write {kinds}, then a number, as in "own 3".')
        raise BoardError(tr(message, place=place, found=quoted(value), kinds=listed(KINDS, "or")))
    if not 1 <= int(found[2]) <= MAX_STEPS:
        message = N_("{place}: {found} must have 1 to {most} steps.")
        raise BoardError(tr(message, place=place, found=quoted(value), most=MAX_STEPS))
    return Instruction(found[1], int(found[2]))
