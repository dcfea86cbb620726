import itertools
import random
from collections import Counter

import pytest

from muppetnb.chance.proportion import wilson
from muppetnb.engine.board_file import board_from_text
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.strategy.bots import BotError
from muppetnb.strategy.tournaments import series, tournament
from tests.boards import TINY_SHOW, rock_board

GREEDY = ["greedy", "greedy"]


def first_option(view):
    return view.options[0]


@pytest.mark.parametrize("kind", [MuppetShow, FraggleRock])
def test_every_table_adds_up(kind):
    result = tournament(kind, ["greedy"] * 3, 54, seed=1, turn_limit=45)
    assert 0 < result.unfinished < 54
    assert len(result.lengths) == sum(result.wins) == 54 - result.unfinished
    assert max(result.lengths) <= 45
    for rates in (result.by_bot, result.by_seat, result.by_colour):
        assert sum(rate.wins for rate in rates.values()) == sum(result.wins)
        for rate in rates.values():
            assert (rate.p, rate.interval) == (rate.wins / 54, wilson(rate.wins, 54))
    assert f"turn limit of 45: {result.unfinished}" in repr(result)


def test_wins_go_to_the_right_bot_seat_and_colour():
    result = tournament(MuppetShow, ["random", "greedy"], 8, seed=1, players=["green", "red"], rotate=False)
    assert result.wins == (0, 8)
    assert result.by_seat["second"].wins == result.by_colour["red"].wins == result.by_bot["greedy"].wins == 8
    assert "can't be told apart" in repr(result)
    rotated = tournament(MuppetShow, ["random", "greedy"], 8, seed=1)
    assert rotated.wins == (0, 8)
    assert rotated.by_seat["second"].wins == rotated.by_colour["red"].wins == 4


@pytest.mark.parametrize(("players", "cycle"), [(2, 4), (3, 18), (4, 96)])
def test_every_line_up_and_start_comes_once_in_a_cycle(players, cycle):
    results = tournament(MuppetShow, ["random"] * players, cycle, seed=1, turn_limit=1).results
    assert len({(result.players, result.bots) for result in results}) == cycle
    early = Counter(result.bots[0] for result in results[:players])
    assert len(early) == players


def test_the_seed_settles_the_result_and_is_remembered():
    before = random.getstate()
    fresh = tournament(FraggleRock, GREEDY, 20)
    assert repr(tournament(FraggleRock, GREEDY, 20, seed=fresh.seed)) == repr(fresh)
    assert tournament(FraggleRock, GREEDY, 20, seed=fresh.seed + 1).results != fresh.results
    assert random.getstate() == before


def test_small_batches_add_up_to_one_long_run():
    result = tournament(MuppetShow, GREEDY, 0, seed=1)
    assert "0 games" in repr(result)
    assert "<table" in result._repr_html_()
    for games in (1, 7, 12):
        result.play(games)
    assert result.results == tournament(MuppetShow, GREEDY, 20, seed=1).results


def test_progress_goes_to_a_function(monkeypatch):
    monkeypatch.setattr(series, "SECONDS_BETWEEN_REPORTS", 0)
    seen = []
    tournament(MuppetShow, GREEDY, 3, progress=lambda so_far: seen.append(sum(so_far.wins)))
    assert seen == [1, 2, 3, 3]


@pytest.mark.parametrize("progress", [True, False])
def test_a_long_run_shows_a_bar_unless_told_not_to(monkeypatch, capsys, progress):
    monkeypatch.setattr("muppetnb.chance.progress.QUIET_SECONDS", 0)
    tournament(MuppetShow, GREEDY, 5, progress=progress)
    assert ("/5" in capsys.readouterr().err) == progress


def test_interrupting_keeps_the_results_and_play_goes_on_from_there():
    calls = itertools.count()

    def interrupted(view):
        if next(calls) == 100:
            raise KeyboardInterrupt
        return view.options[0]

    result = tournament(MuppetShow, {"mine": interrupted, "greedy": "greedy"}, 100_000, seed=1)
    assert result.interrupted
    assert 0 < result.games < 20
    assert "Stopped early" in repr(result)
    result.play(20 - result.games)
    assert not result.interrupted
    assert (
        result.results
        == tournament(MuppetShow, {"mine": first_option, "greedy": "greedy"}, 20, seed=1).results
    )


def test_entrants_with_the_same_name_are_kept_apart():
    def namesake(view):
        return view.options[0]

    namesake.__name__ = "greedy 1"
    result = tournament(MuppetShow, ["greedy", "greedy", namesake], 9, seed=1)
    assert len(set(result.entrants)) == len(result.wins) == 3
    assert tournament(MuppetShow, GREEDY, 0).entrants == ("greedy 1", "greedy 2")
    with pytest.raises(KeyError, match="Choose 'first', 'second' or 'third'"):
        result.by_seat[0]


def test_turns_are_counted_as_a_player_would():
    corridor = rock_board("P 1 R W", green="[2]", garden="[[]]").with_rules(red=["turn"])
    assert set(tournament(FraggleRock, ["expert"], 5, targets=1, board=corridor, turn_limit=2).lengths) == {2}
    assert tournament(FraggleRock, ["expert"], 5, targets=1, board=corridor, turn_limit=1).unfinished == 5


def test_house_rules_and_short_games():
    assert tournament(MuppetShow, GREEDY, 4, board=board_from_text(TINY_SHOW)).players == ("red", "blue")
    short, usual = (tournament(FraggleRock, GREEDY, 60, seed=1, targets=targets) for targets in (1, 2))
    assert sum(short.lengths) < sum(usual.lengths)
    assert "faces are our guess" in repr(usual)
    assert "faces are our guess" not in repr(
        tournament(FraggleRock, GREEDY, 1, board=usual.board.with_rules(red=[1]))
    )


def test_a_failing_bot_stops_the_tournament_with_the_games_number():
    with pytest.raises(BotError, match=r"Game 1: The bot 'your bot' stopped .*ZeroDivisionError") as caught:
        tournament(MuppetShow, [lambda view: 1 / 0, "greedy"], seed=1)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"game": MuppetShow()}, "no brackets"),
        ({"entrants": "greedy"}, "List the bots"),
        ({"entrants": ["greedy"]}, "2 to 4 players, not 1"),
        ({"entrants": ["greedy", "clever"]}, "'clever' is not a bot"),
        ({"players": ["red", "blue", "green"]}, "3 players and 2 bots"),
        ({"games": -1}, "number of games"),
        ({"games": 2.5}, "number of games"),
        ({"turn_limit": 0}, "turn limit"),
        ({"seed": "abc"}, "whole number"),
        ({"targets": 1}, "Only Fraggle Rock"),
        ({"tragets": 1}, "has an option called 'tragets'"),
        ({"first": "red"}, "rotate=False"),
        ({"board": FraggleRock().board}, "board for Fraggle Rock"),
        ({"executor": 4}, "not an executor"),
    ],
)
def test_bad_arguments_are_explained(arguments, told):
    with pytest.raises(ValueError, match=told):
        tournament(**{"game": MuppetShow, "entrants": GREEDY} | arguments)


def test_names_stay_text_in_tables_and_charts():
    result = tournament(MuppetShow, {"<b>$\\bad{$": "greedy", "Zoë 🐸": "greedy"}, 4, seed=1)
    assert "&lt;b&gt;" in result._repr_html_()
    assert "<b>$" not in result._repr_html_() + result.by_bot._repr_html_()
    assert "Zoë 🐸" in result.plot().svg
    assert "<b>" not in result.plot().svg


def test_charts_say_what_they_show():
    result = tournament(MuppetShow, ["greedy", "random"], 8, seed=1)
    assert "By bot: greedy 100%, random 0%." in repr(result.plot())
    assert repr(result.by_seat.plot()) == "Who won? 8 games.\nBy order of play: first 50%, second 50%."
    assert f"{min(result.lengths)} to {max(result.lengths)} turns" in repr(result.plot_lengths())
    for draw in (
        tournament(MuppetShow, GREEDY, 0).plot,
        tournament(MuppetShow, GREEDY, 2, turn_limit=1).plot_lengths,
    ):
        with pytest.raises(ValueError, match="nothing to draw"):
            draw()


def test_the_chart_of_wins_owns_up_to_unfinished_games():
    assert "4 games, 4 unfinished" in repr(tournament(MuppetShow, GREEDY, 4, seed=1, turn_limit=1).plot())
