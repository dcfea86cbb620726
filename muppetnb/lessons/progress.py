"""What a pupil's work comes to, by a lesson's plan. Marks are never stored, so a hand-in can't claim any."""

from collections.abc import Collection

from muppetnb.chance.formatting import percent
from muppetnb.chance.proportion import Proportion
from muppetnb.lessons.kinds.arena.step import Arena
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.released_notebooks import added_after
from muppetnb.lessons.step import LessonStep
from muppetnb.text import listed
from muppetnb.work.entries import Designed
from muppetnb.work.work import Work


def own_score(plan: LessonPlan, work: Work) -> Proportion:
    return plan.counted.score(work) if plan.counted else Proportion(0, 0)


def simulated_score(step: LessonStep, work: Work) -> Proportion:
    """In an arena, the successes are the games that the starter won."""
    hits, tries = work.simulated(step.key)
    if not isinstance(step, Arena):
        return Proportion(hits, tries)
    games = step.standing(step.opening, work)
    return Proportion(hits + games.wins[step.starter], tries + games.games)


def design_report(plan: LessonPlan, work: Work) -> str:
    """The pupil's own game and how its tests went. Empty if she has none, or the lesson asks for none."""
    arena = next((step for step in plan.steps if isinstance(step, Arena) and step.goal), None)
    if not arena or not (work.at_step(arena.key, Designed) or arena.is_done(work)):
        return ""
    match = arena.chosen_match(work)
    games, earlier = arena.standing(match, work), arena.earlier_test(match, work)
    if earlier and not games.games:
        return earlier
    shares = ", ".join(f"{player} {percent(rate.p)}" for player, rate in games.rates.items() if games.games)
    return f"{match}. {games.summary(arena.goal)} {shares}".strip() + f". Earlier: {earlier}" * bool(earlier)


def left_to_do(plan: LessonPlan, work: Work, lacking: Collection[str] | None = None) -> str:
    """Steps that her notebook is `lacking` don't count: by default, those newer than the work."""
    lacking = added_after(work, plan) if lacking is None else lacking
    left = [step for step in plan.steps if step.key not in lacking and not step.is_done(work)]
    numbers = [number for number, question in enumerate(plan.questions, 1) if question in left]
    untested = any(isinstance(step, Arena) and step.goal for step in left)
    words = [f"Questions still to do: {listed(numbers)}."] if numbers else []
    return " ".join([*words, "Your own game still needs designing and testing."] if untested else words)
