import io

import pandas as pd
import pytest

import muppetnb as mnb
from tests.widgets.driving import downloaded, press
from tests.widgets.test_classroom import predicted


def table_from(panel, things):
    name, content = downloaded(panel, f"Download the {things} (CSV)")
    assert name == f"{things}.csv"
    return pd.read_csv(io.BytesIO(content))


def test_the_explorer_gives_every_trial_so_far():
    explorer = mnb.explore(mnb.Die([1, 2]).repeat(2))
    press(explorer, "Download the trials (CSV)")
    assert explorer.notice.text == "There are no trials to download yet."
    press(explorer, "Run 10", "Run 1", "Run 100")
    assert table_from(explorer, "trials").to_dict("records") == explorer.sample.rows()
    assert len(explorer.sample.rows()) == 111


@pytest.mark.slow
def test_the_last_row_of_the_jump_station_is_the_jump_on_the_board():
    station = mnb.jump_station(seed=1)
    for _ in range(4):
        press(station, "Jump 10")
        last = station.board.jump_result(station.game.rows()[-1]["green"])
        assert table_from(station, "jumps").outcome.iloc[-1] == last


def test_the_arena_gives_the_games_of_the_setting_on_show():
    arena = predicted(9).show("design")
    press(arena, "Play 20")
    games = table_from(arena, "games")
    assert games.winner.value_counts().to_dict() == {c: r.wins for c, r in arena.run.rates.items() if r.wins}
    assert len(games) == 20
