"""The steps of a lesson that are not questions: boards, arenas and pictures."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any, Literal, Self

from muppetnb.chance import Experiment
from muppetnb.chance.events import NO_EVENT
from muppetnb.chance.proportion import Proportion
from muppetnb.charts import Chart
from muppetnb.classroom.entries import Designed, Played, Reported
from muppetnb.classroom.lesson_file.games import read_match, read_start
from muppetnb.classroom.lesson_file.keys import StepKeys
from muppetnb.classroom.lesson_file.readings import Happenings, read_ending
from muppetnb.classroom.prose import plain
from muppetnb.classroom.questions import Prediction
from muppetnb.classroom.runs import Standing
from muppetnb.classroom.step import LessonStep
from muppetnb.classroom.work import Work
from muppetnb.engine.game import Game
from muppetnb.errors import Refusal
from muppetnb.strategy.bots import bot_move, usual_bot
from muppetnb.strategy.match import Match, match_from
from muppetnb.text import listed, quoted, suggestion

MOST_ACTIONS = 3_000  # in one go


def bot_step(game: Any, always: str = "") -> None:
    """One action. The game's usual bot makes any choice, unless `always` is among the options."""
    if always in game.state.options:
        game.choose(always)
    elif game.state.options:
        game.choose(bot_move(game, usual_bot(game.board)))
    else:
        game.take_chance()


@dataclass(frozen=True)
class Measure:
    """What a class counts: of the goes that end in one of `among`, those that end in `hit`."""

    name: str
    hit: str
    among: Sequence[str] = ()
    """Empty for all goes."""
    go: Experiment[str] | None = None
    """One go as an experiment. None if it is too tangled to work out."""
    hits: Sequence[str] = ()
    """The outcomes that count, where `hit` is not one itself but a name for several."""

    @property
    def in_a_sentence(self) -> str:
        return self.name[0].lower() + self.name[1:]

    def score(self, counts: Mapping[str, int]) -> Proportion:
        hits = sum(counts.get(key, 0) for key in self.hits or [self.hit])
        return Proportion(hits, sum(counts.get(key, 0) for key in self.among or counts))

    @property
    def exact(self) -> Fraction | None:
        if self.go is None:
            return None
        return (self.go.given(set(self.among)) if self.among else self.go).p(set(self.hits) or self.hit)


@dataclass(frozen=True, kw_only=True)
class Collecting(LessonStep):
    """A step whose goes are counted by how they end."""

    outcomes: Mapping[str, str]
    """Each outcome's label, with the id that it is stored by."""
    goes: int
    measure: Measure | None = None
    by_hand: int | None = 3
    """The goes before quick ones are offered. None for never."""
    noun: str = "go"

    def is_done(self, work: Work) -> bool:
        return bool(work.counts(self.key))

    def goes_by_label(self, work: Work) -> dict[str, int]:
        counts = work.counts(self.key)
        return {label: counts[id] for label, id in self.outcomes.items()}

    def score(self, work: Work) -> Proportion:
        return self.score_of(work.counts(self.key))

    def score_of(self, by_id: Mapping[str, int]) -> Proportion:
        by_label = {label: by_id.get(id, 0) for label, id in self.outcomes.items()}
        return self.measure.score(by_label) if self.measure else Proportion(0, 0)

    def id_of(self, outcome: object) -> str:
        ids = {name.casefold(): id for label, id in self.outcomes.items() for name in (id, label)}
        if id := ids.get(" ".join(str(outcome).casefold().split())):
            return id
        raise Refusal(
            f"A {self.noun} can't end in {quoted(outcome)}, only {listed(map(repr, self.outcomes), 'or')}."
        )


@dataclass(frozen=True, kw_only=True)
class Trial(Collecting):
    """Goes on the live board. Each begins at `start(seed)`, and ends once `ending` names its outcome."""

    start: Callable[[int], Game[Any]]
    ending: Callable[[Happenings], str | None]
    step: Callable[[Any], None] = bot_step
    """What the computer does next, for a quick go or for one of the `buttons`."""
    buttons: Mapping[str, str] = field(default_factory=dict)
    """The label of the one button for a phase. In any other phase the pupil chooses."""
    carry_on: bool = False
    """The next go continues the same game."""
    shows_turns: bool = False

    deed = "a go on the board"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        outcomes, by_hand = keys.table("outcomes"), keys.get("by_hand", int | bool, 3)
        labels, start = {id: outcomes.text(id) for id in outcomes}, read_start(keys)
        if not 1 < len(set(labels.values())) == len(labels):
            raise keys.fault(
                "outcomes", 'Give two different outcomes or more, as in { won = "Gobo won", ... }.'
            )
        game, always = start(0), keys.get("always", str, "")
        if always and always not in game.state.options:
            raise keys.fault("always", f"{quoted(always)} is not an option as the go begins.")
        return cls(
            keys.id,
            keys.text("title"),
            start=start,
            ending=read_ending(keys, game, labels),
            step=keys.function("step", partial(bot_step, always=always)),
            shows_turns=keys.get("read") == "turns",
            outcomes={label: id for id, label in labels.items()},
            goes=keys.get("goes", int, 20),
            buttons=keys.get("buttons", dict[str, str], {}),
            carry_on=keys.get("carry_on", bool, False),
            by_hand=None if by_hand is False else by_hand,
            noun=keys.text("noun", "go"),
            measure=_read_measure(keys.table("measure"), [*labels.values()]) if "measure" in keys else None,
        )

    @property
    def has_choices(self) -> bool:
        return self.carry_on or not self.buttons

    def outcome(self, game: Game[Any], begun: int) -> str | None:
        """The outcome of the go that began after so many steps, if it has one yet."""
        return self.ending(happenings(game, begun))

    def finish(self, game: Game[Any], begun: int) -> str:
        while (outcome := self.outcome(game, begun)) is None:
            if game.winner or len(game.steps) > begun + MOST_ACTIONS:
                raise Refusal(f"That {self.noun} never came to one of its outcomes, so it was not counted.")
            self.step(game)
        return outcome


def happenings(game: Game[Any], begun: int) -> Happenings:
    """What has happened after the first so many steps."""
    return [step.transition for step in game.steps[begun:] if step.transition]


def _read_measure(keys: StepKeys, labels: list[str]) -> Measure:
    go = keys.experiment() if "experiment" in keys else None
    for name in ("hit", "among"):
        for label in set(keys.texts(name)).difference(labels):
            raise keys.fault(name, f"{quoted(label)} is not an outcome's label.{suggestion(label, labels)}")
    return Measure(keys.text("name"), keys.text("hit"), keys.texts("among"), go)


@dataclass(frozen=True, kw_only=True)
class Exhibit(LessonStep):
    """A picture. With `settings`, a button for each draws it afresh."""

    draw: Callable[..., Chart]
    settings: Mapping[str, Any] = field(default_factory=dict)
    caption: str | Callable[[Any], str] = ""
    """What to see in it, for every setting or for each. In the notebook's own text, it would be a spoiler."""

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        varies = callable(keys.get("caption", Any, ""))
        return cls(
            keys.id,
            keys.text("title"),
            draw=keys.function("draw") if "draw" in keys else _read_drawing(keys),
            settings=keys.get("settings", dict[str, Any], {}) if "draw" in keys else {},
            caption=keys.function("caption") if varies else keys.text("caption", ""),
        )


def _read_drawing(keys: StepKeys) -> Callable[[], Chart]:
    experiment, show = keys.experiment(), keys.get("show", Literal["tree", "table", "plot", "venn"])
    options = {"out_of": keys.get("out_of", int)} if show != "plot" and "out_of" in keys else {}
    if show == "plot":
        options["normal"] = keys.get("normal", bool, False)
    if show == "venn":
        sets = keys.table("sets")
        events = [sets.event(experiment, name) for name in sets]
        options |= {"names": list(sets), "shade": keys.get("shade", str, None)}
    else:
        events = [keys.event(experiment, default=NO_EVENT)]
    draw: Callable[[], Chart] = partial(getattr(experiment, show), *events, **options)
    with keys.at("show"):
        draw()  # so that what can't be drawn is refused now
    return draw


@dataclass(frozen=True, kw_only=True)
class Arena(LessonStep):
    """Bots play many games. With a `goal`, the pupil changes the rules, and otherwise the bots."""

    opening: Match
    goal: float | None = None
    """How far each player's chance may be from an equal share."""

    deed = "a run of the bots' games"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        if not 0 <= (goal := keys.number("goal", 0)) < 0.5:
            raise keys.fault("goal", 'The goal is how far from an equal share a player may be, such as "2%".')
        return cls(keys.id, keys.text("title"), opening=read_match(keys), goal=float(goal) or None)

    def is_done(self, work: Work) -> bool:
        match = self.chosen_match(work)
        return bool(self.standing(match, work).games or self.earlier_test(match, work))

    def chosen_match(self, work: Work) -> Match:
        for design in reversed(work.at_step(self.key, Designed)):
            with suppress(Refusal):
                return match_from(design.match)
        return self.opening

    def standing(self, match: Match, work: Work) -> Standing:
        tests = work.remembered(self.key, Played, match.key)
        return sum((Standing.of(match, test) for test in tests), Standing(match))

    def earlier_test(self, match: Match, work: Work) -> str:
        """What format 1 kept of a match's games: too little to add more games to."""
        hits, tries = work.simulated(self.key)
        reports = [report.text for report in work.remembered(self.key, Reported, match.key)]
        return f"{self.starter} won {hits:,} of {tries:,} games." if tries else "".join(reports[-1:])

    @property
    def starter(self) -> str:
        return self.opening.game(seed=0).turn


@dataclass(frozen=True, kw_only=True)
class Comparison(LessonStep):
    """A prediction beside the pupil's goes, the simulation and the exact answer, where there are such."""

    title: str
    prediction: str
    exact: Fraction | float | None
    simulation: str | None = None
    own_goes: bool = True

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        return cls(
            keys.id,
            keys.text("title", "How close were you?"),
            title=plain(keys.text("chart")),
            prediction=keys.step("prediction", Prediction),
            exact=keys.number("exact", None),
            simulation=keys.step("simulation", default=None),
            own_goes=keys.get("own_goes", bool, True),
        )
