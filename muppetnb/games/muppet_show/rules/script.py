"""The Script: one instruction for each Act and Scene."""

import re
from typing import NamedTuple

from muppetnb.engine import fields
from muppetnb.engine.errors import BoardError
from muppetnb.text import counted, listed, quoted

MAX_STEPS = 10  # about 44,000 routes from each space; every further step nearly triples them


class Kind(NamedTuple):
    """What a kind of instruction is called."""

    pieces: str
    """As the Script says it."""
    heading: str
    label: str
    """As an outcome of the clapboard."""
    short: str
    """For a small box."""


KINDS = {
    "own": Kind("your own Muppet", "Own Muppet", "own Muppet", "own Muppet"),
    "diagonal": Kind(
        "your own Muppet", "Own Muppet, diagonally", "own Muppet, diagonally", "own, diagonally"
    ),
    "set": Kind("any Set", "Any Set", "any Set", "any Set"),
    "either": Kind("your own Muppet or any Set", "Own Muppet or any Set", "Set or own Muppet", "Set or own"),
    "other": Kind("a rival's Muppet", "A rival's Muppet", "rival's Muppet", "rival's Muppet"),
}

Spin = tuple[int, int]
"""(Act, Scene), each counted from 1."""


class Instruction(NamedTuple):
    kind: str
    steps: int

    @property
    def code(self) -> str:
        """As a board file writes it."""
        return f"{self.kind} {self.steps}"

    @property
    def distance(self) -> str:
        return counted(self.steps, "diagonal step" if self.kind == "diagonal" else "step")

    def __str__(self) -> str:
        return f"{self.distance} for {KINDS[self.kind].pieces}"


def read_script(value: object) -> list[list[Instruction]]:
    acts = [
        [
            _read_instruction(scene, f"script, Act {act}, Scene {number}")
            for number, scene in enumerate(fields.entries(scenes, f"script, Act {act}"), 1)
        ]
        for act, scenes in enumerate(fields.entries(value, "script"), 1)
    ]
    for act, scenes in enumerate(acts, 1):
        if len(scenes) != len(acts[0]):
            raise BoardError(
                f"script, Act {act}: it has {counted(len(scenes), 'Scene')}, but Act 1 has {len(acts[0])}. "
                "All Acts share one Scene spinner, so they must be equally long."
            )
    return acts


def _read_instruction(value: object, place: str) -> Instruction:
    found = re.fullmatch(r"([a-z]+)\s*([0-9]{1,9})", fields.text(value, place).lower())
    if not found or found[1] not in KINDS:
        raise BoardError(
            f"{place}: {quoted(value)} is not an instruction. "
            f'Write {listed(KINDS, "or")}, then a number, as in "own 3".'
        )
    if not 1 <= int(found[2]) <= MAX_STEPS:
        raise BoardError(f"{place}: {quoted(value)} must have 1 to {MAX_STEPS} steps.")
    return Instruction(found[1], int(found[2]))
