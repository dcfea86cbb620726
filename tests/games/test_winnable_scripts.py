import json

import pytest

import muppetnb as mnb
from muppetnb.engine.loading import from_text
from muppetnb.games.muppet_show.match import ShowMatch
from muppetnb.games.muppet_show.rules.script import KINDS

STOCK = mnb.MuppetShow().board
ALL_EVEN = ["own 10", "diagonal 10", "either 10", "other 10", "set 10"]


@pytest.mark.parametrize(
    ("script", "stranded"),
    [
        (ALL_EVEN, "Miss Piggy from h8 to b1"),
        (["own 2", "diagonal 3", "set 1"], "Miss Piggy from h8 to b1"),
        (["set 1"], "Miss Piggy from h8 to b1"),
        (["other 1"], "from a7 to c3"),
    ],
)
def test_a_script_that_nobody_can_win_starts_no_game_or_tournament(script, stranded):
    board = STOCK.with_rules(script=[script])
    with pytest.raises(mnb.BoardError, match=f"Nobody can win with this Script.*{stranded}"):
        mnb.MuppetShow(board=board)
    with pytest.raises(mnb.BoardError, match="Nobody can win"):
        mnb.tournament(mnb.MuppetShow, ["expert", "expert"], board=board)


@pytest.mark.parametrize("script", [["own 1"], ["either 3"], ["own 2", "other 1"], ["other 1", "set 1"]])
def test_a_script_with_any_way_home_is_played(script):
    assert mnb.MuppetShow(board=STOCK.with_rules(script=[script])).phase == "spin"


def test_a_save_or_a_pupils_design_that_nobody_can_win_still_opens():
    save = mnb.MuppetShow(first="red").to_data()
    save["board"] = STOCK.with_rules(script=[ALL_EVEN]).data
    save["actions"] = [["spin", 1, 1]]
    assert from_text(json.dumps(save), "even.json").actions_done == 1
    assert ShowMatch(changes=tuple((kind, "set") for kind in KINDS)).game().turn == "red"
