import base64
import re

import pandas as pd

import muppetnb as mnb
from muppetnb.strategy.tournaments import series


def test_the_rows_add_up_to_the_results():
    result = mnb.tournament(mnb.FraggleRock, ["greedy", "random", "greedy"], 9, seed=1, turn_limit=35)
    table = pd.DataFrame(result.rows())
    assert list(table.game) == list(range(1, 10))
    assert 0 < table.winner.isna().sum() == result.unfinished < 9
    assert tuple((table.winning_bot == name).sum() for name in result.entrants) == result.wins
    assert (table.winning_seat == 1).sum() == result.by_seat["first"].wins
    for row in result.rows():
        if seat := row["winning_seat"]:
            assert (row[f"player_{seat}"], row[f"bot_{seat}"]) == (row["winner"], row["winning_bot"])


def test_the_display_offers_the_file_that_save_csv_writes(tmp_path, monkeypatch):
    result = mnb.tournament(mnb.MuppetShow, {"=cmd()": "greedy", "Zoë, 🐸": "greedy"}, 2, seed=1)
    mnb.save_csv(result.rows(), tmp_path / "games.csv")
    offered = base64.b64decode(re.search('base64,([^"]*)', result._repr_html_())[1])
    assert offered == (tmp_path / "games.csv").read_bytes()
    assert set(pd.read_csv(tmp_path / "games.csv").bot_1) == {"'=cmd()", "Zoë, 🐸"}
    monkeypatch.setattr(series, "MOST_GAMES_IN_A_LINK", 1)
    assert "base64" not in result._repr_html_()
    assert "save_csv" in result._repr_html_()
