"""The `arena` step: bots play many games."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Self

from markupsafe import Markup

from muppetnb.chance.proportion import Proportion
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import Key, KeyFault, LessonScope, Number
from muppetnb.lessons.file.games import MatchKeys
from muppetnb.lessons.kinds.arena.runs import MatchTotals
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.step import LessonStep
from muppetnb.markup import html, html_table
from muppetnb.strategy.match import Match, match_from
from muppetnb.work.entries import Designed, Played, Reported
from muppetnb.work.work import Work

UNPLAYABLE = "unplayable"
"""Stored in place of a match's key, while the settings on show make no game."""


@register_kind("arena", panel="muppetnb.lessons.kinds.arena.widgets:ArenaPanel")
@dataclass(frozen=True, kw_only=True)
class Arena(MatchKeys, LessonStep):
    """Bots play many games. With a `goal`, the pupil changes the rules, and otherwise the bots."""

    goal: Annotated[Number, Key("How far from an equal share each player's chance may be.")] = 0

    task = N_("a run of the bots' games")

    def prepared(self, scope: LessonScope) -> Self:
        if not 0 <= self.goal < 0.5:
            raise KeyFault(
                "goal", tr('The goal is how far from an equal share a player may be, such as "2%".')
            )
        _ = self.match  # so that faulty settings are refused now
        return self

    def printed_solution(self, plan: LessonPlan) -> Markup:
        words = tr("Bots play as many games as the pair asks for, at first {match}.", match=str(self.match))
        return html("<p>{{ words }}</p>", words=words)

    def is_done(self, work: Work) -> bool:
        match = self.chosen_match(work)
        games, earlier = self.totals(match, work), self.earlier_test(match, work)
        if not self.goal:
            return bool(games.games or earlier)
        return not self.is_unplayable(work) and bool(earlier or (games.can_be_won and match != self.match))

    def is_begun(self, work: Work) -> bool:
        return bool(work.at_step(self.key, Played)) or self.is_done(work)

    def is_unplayable(self, work: Work) -> bool:
        return any(design.match == UNPLAYABLE for design in work.at_step(self.key, Designed)[-1:])

    def tested_designs(self, work: Work) -> list[MatchTotals]:
        """Each match that has games to its name, in the order that they were first played."""
        designs = []
        for key in dict.fromkeys(played.match for played in work.at_step(self.key, Played)):
            with suppress(Refusal):
                designs.append(self.totals(match_from(key), work))
        return [design for design in designs if design.games]

    @property
    def reminder(self) -> str:
        words = tr(
            "Your own game still needs designing and testing: change the rules, and play games that end."
        )
        return words if self.goal else ""

    def report(self, work: Work) -> str:
        """The pupil's own game and how its tests went. Empty if she has none, or is asked for none."""
        if not self.goal or not (work.at_step(self.key, Designed) or self.is_begun(work)):
            return ""
        if self.is_unplayable(work):
            return tr("The design on show can't be played, so none is handed in.")
        match = self.chosen_match(work)
        games, earlier = self.totals(match, work), self.earlier_test(match, work)
        if not games.games:
            return earlier or f"{match}. {games.summary(float(self.goal))}"
        report = f"{match}. {games.summary(float(self.goal))} {games.shares}"
        return tr("{report}. Earlier: {earlier}", report=report, earlier=earlier) if earlier else report

    def summary(self, plan: LessonPlan, works: Mapping[str, Work]) -> Markup:
        designs = [(name, report) for name, work in works.items() if (report := self.report(work))]
        return html_table([tr("Group"), tr("Their last design")], designs) if designs else Markup()

    def simulated(self, work: Work) -> Proportion:
        """The games of the opening match that the starter won."""
        (hits, tries), games = work.simulated(self.key), self.totals(self.match, work)
        return Proportion(hits + games.wins[self.starter], tries + games.games)

    def chosen_match(self, work: Work) -> Match:
        for design in reversed(work.at_step(self.key, Designed)):
            with suppress(Refusal):
                return match_from(design.match)
        return self.match

    def totals(self, match: Match, work: Work, *unsaved: Played) -> MatchTotals:
        return MatchTotals.of(match, [*work.remembered(self.key, Played, match.key), *unsaved])

    def earlier_test(self, match: Match, work: Work) -> str:
        """What format 1 kept of a match's games: too little to add more games to."""
        hits, tries = work.simulated(self.key)
        reports = [report.text for report in work.remembered(self.key, Reported, match.key)]
        if not tries:
            return "".join(reports[-1:])
        message = N_("{player} won {wins:,} of {games:,} games.")
        return tr(message, player=MatchTotals(match).called(self.starter), wins=hits, games=tries)

    @property
    def starter(self) -> str:
        return self.match.game(seed=0).turn
