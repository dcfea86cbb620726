"""The simulated claims that lessons 8 and 9 rest on."""

import pytest

from muppetnb.chance.proportion import Proportion
from muppetnb.course import plan, plans
from muppetnb.games.fraggle_rock.match import RockMatch
from muppetnb.games.muppet_show.match import IN_TURN, ShowMatch
from muppetnb.lessons.kinds.arena.runs import Run, is_fair
from muppetnb.reports.pack import simulated

pytestmark = pytest.mark.slow

_, *FAIR, FAIR_ROCK = plan(9).notes.matches.values()
GOAL = plan(9).step("design").goal
QUOTED = [match for lesson in plans() for match in lesson.notes.matches.values()]


@pytest.mark.parametrize("match", FAIR, ids=["two", "three"])
def test_the_goal_of_lesson_9_can_be_reached(match):
    rates = Run(match, simulated.SEED).play(simulated.GAMES, progress=False).rates
    assert is_fair(rates, GOAL)
    assert rates == simulated.rates(match), "Run: python -m muppetnb.reports.pack.simulated"


@pytest.mark.parametrize("match", [m for m in QUOTED if m not in [*FAIR, FAIR_ROCK]], ids=str)
def test_the_other_quoted_tournaments_fit_fresh_games_and_show_a_lead(match):
    for colour, rate in Run(match, seed=2).play(1000, progress=False).rates.items():
        assert rate.p == pytest.approx(simulated.rates(match)[colour].p, abs=0.05)
    leader = match.colours[0] if match.starter == IN_TURN else match.starter
    assert simulated.rates(match)[leader].interval[0] > 1 / len(match.colours) + 0.02


def mean_turns(run):
    return sum(result.turns for result in run.results) / run.games


def test_the_goal_can_be_reached_in_fraggle_rock_too():
    quoted, fresh = (
        simulated.rates(FAIR_ROCK),
        Run(FAIR_ROCK, seed=2).play(1000, progress=False),
    )
    assert is_fair(quoted, GOAL)
    assert fresh.rates["gobo"].p == pytest.approx(quoted["gobo"].p, abs=0.05)
    usual = Run(RockMatch(), seed=2).play(200, progress=False)
    assert mean_turns(fresh) > 1.2 * mean_turns(usual)


def test_only_one_bot_on_offer_in_lesson_8_beats_greedy():
    bots = [option.id for option in plan(8).step("best").options]
    runs = {
        bot: Run(ShowMatch(("red", "yellow"), IN_TURN, (bot, "greedy")), 1).play(1500, progress=False)
        for bot in bots
    }
    assert [bot for bot, run in runs.items() if run.rates["red"].interval[0] > 0.5] == ["set"]


@pytest.mark.parametrize(
    ("wins", "games", "verdict"),
    [
        ((50, 50), 100, None),
        ((5000, 5000), 10_000, True),
        ((5400, 4600), 10_000, False),
        ((0, 0), 100, False),
    ],
)
def test_fairness_is_judged_by_whole_intervals(wins, games, verdict):
    assert is_fair({"red": Proportion(wins[0], games), "blue": Proportion(wins[1], games)}, 0.02) is verdict
