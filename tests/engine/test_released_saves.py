"""Every later version must open these files. Add fixtures for a new format; never change these."""

import json
from pathlib import Path

import pytest

import muppetnb as mnb

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(
    ("name", "winner"), [("muppet-show-format-1", "green"), ("fraggle-rock-format-1", "gobo")]
)
def test_a_released_save_and_its_code_open_whole(name, winner):
    game = mnb.load(FIXTURES / f"{name}.json")
    stored = json.loads((FIXTURES / f"{name}.json").read_text())
    assert (game.winner, len(game.history)) == (winner, len(stored["actions"]) + 1)
    assert mnb.from_code((FIXTURES / f"{name}.code.txt").read_text()) == game
