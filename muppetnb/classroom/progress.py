"""What a pupil's work comes to, by a lesson's plan. Marks are never stored, so a hand-in can't claim any."""

from contextlib import suppress

from muppetnb.chance.formatting import percent
from muppetnb.chance.proportion import Proportion
from muppetnb.classroom.activities import Arena, Trial
from muppetnb.classroom.entries import Designed, Played, Reported
from muppetnb.classroom.lesson_plan import LessonPlan
from muppetnb.classroom.questions import LessonStep, Mark, Prediction, Question
from muppetnb.classroom.runs import Standing
from muppetnb.classroom.typed_numbers import Unclear
from muppetnb.classroom.work import Work
from muppetnb.errors import Refusal
from muppetnb.strategy.match import Match, match_from
from muppetnb.text import listed


def marks(question: Question, work: Work) -> list[tuple[str, Mark]]:
    """Each try with its mark. Of predictions only the first counts, though merged copies may hold more."""
    marked = []
    for typed in work.answer(question.key).tries:
        with suppress(Unclear):
            marked.append((typed, question.mark(typed)))
    return marked[:1] if isinstance(question, Prediction) else marked


def goes_by_label(trial: Trial, work: Work) -> dict[str, int]:
    counts = work.counts(trial.key)
    return {label: counts[id] for label, id in trial.outcomes.items()}


def own_score(plan: LessonPlan, work: Work) -> Proportion:
    return plan.measure.score(goes_by_label(plan.board, work))


def simulated_score(step: LessonStep, work: Work) -> Proportion:
    """In an arena, the successes are the games that the starter won."""
    hits, tries = work.simulated(step.key)
    if not isinstance(step, Arena):
        return Proportion(hits, tries)
    games = standing(step, step.opening, work)
    return Proportion(hits + games.wins[step.starter], tries + games.games)


def chosen_match(arena: Arena, work: Work) -> Match:
    for design in reversed(work.at_step(arena.key, Designed)):
        with suppress(Refusal):
            return match_from(design.match)
    return arena.opening


def standing(arena: Arena, match: Match, work: Work) -> Standing:
    tests = work.remembered(arena.key, Played, match.key)
    return sum((Standing.of(match, test) for test in tests), Standing(match))


def earlier_test(arena: Arena, match: Match, work: Work) -> str:
    """What format 1 kept of a match's games: too little to add more games to."""
    hits, tries = work.simulated(arena.key)
    reports = [report.text for report in work.remembered(arena.key, Reported, match.key)]
    return f"{arena.starter} won {hits:,} of {tries:,} games." if tries else "".join(reports[-1:])


def design_report(plan: LessonPlan, work: Work) -> str:
    """The pupil's own game and how its tests went. Empty if she has none, or the lesson asks for none."""
    arena = next((step for step in plan.steps if isinstance(step, Arena) and step.goal), None)
    if not arena or not (work.at_step(arena.key, Designed) or is_done(arena, work)):
        return ""
    match = chosen_match(arena, work)
    games, earlier = standing(arena, match, work), earlier_test(arena, match, work)
    if earlier and not games.games:
        return earlier
    shares = ", ".join(f"{player} {percent(rate.p)}" for player, rate in games.rates.items() if games.games)
    return f"{match}. {games.summary(arena.goal)} {shares}".strip() + f". Earlier: {earlier}" * bool(earlier)


def left_to_do(plan: LessonPlan, work: Work) -> str:
    numbers = [number for number, question in enumerate(plan.questions, 1) if not is_done(question, work)]
    untested = any(isinstance(step, Arena) and step.goal and not is_done(step, work) for step in plan.steps)
    words = [f"Questions still to do: {listed(numbers)}."] if numbers else []
    return " ".join([*words, "Your own game still needs designing and testing."] if untested else words)


def is_done(step: LessonStep, work: Work) -> bool:
    if isinstance(step, Question):
        return work.answer(step.key).shown or any(mark.right for _, mark in marks(step, work))
    if isinstance(step, Arena):
        match = chosen_match(step, work)
        return bool(standing(step, match, work).games or earlier_test(step, match, work))
    return bool(work.simulated(step.key).tries or work.counts(step.key))
