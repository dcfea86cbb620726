"""The steps of a lesson that are not questions: boards, simulations and pictures."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from muppetnb.chance import Experiment
from muppetnb.chance.proportion import Proportion
from muppetnb.charts import Chart
from muppetnb.classroom.entries import Simulated
from muppetnb.classroom.questions import LessonStep
from muppetnb.engine.game import Game
from muppetnb.engine.state import Transition
from muppetnb.errors import Refusal
from muppetnb.strategy.bots import bot_move, usual_bot
from muppetnb.strategy.match import Match
from muppetnb.text import listed, quoted


def bot_step(game: Any) -> None:
    """One action, with the game's usual bot making any choice."""
    if game.state.options:
        game.choose(bot_move(game, usual_bot(game.board)))
    else:
        game.take_chance()


@dataclass(frozen=True, kw_only=True)
class Trial(LessonStep):
    """Goes on the live board. Each begins at `start(seed)`, and ends once `read` names its outcome."""

    start: Callable[[int], Game[Any]]
    read: Callable[[Sequence[Transition[Any]]], str | None]
    outcomes: Mapping[str, str]
    """Each outcome's label, with the id that it is stored by."""
    goes: int
    step: Callable[[Any], None] = bot_step
    """What the computer does next, for a quick go or for one of the `buttons`."""
    buttons: Mapping[str, str] = field(default_factory=dict)
    """The label of the one button for a phase. In any other phase the pupil chooses."""
    carry_on: bool = False
    """The next go continues the same game."""
    by_hand: int | None = 3
    """The goes before quick ones are offered. None for never."""
    noun: str = "go"

    @property
    def has_choices(self) -> bool:
        return self.carry_on or not self.buttons

    def id_of(self, outcome: object) -> str:
        ids = {name.casefold(): id for label, id in self.outcomes.items() for name in (id, label)}
        if id := ids.get(" ".join(str(outcome).casefold().split())):
            return id
        raise Refusal(
            f"A {self.noun} can't end in {quoted(outcome)}, only {listed(map(repr, self.outcomes), 'or')}."
        )

    def quick_go(self, seed: int) -> str:
        game = self.start(seed)
        return self.finish(game, len(game.steps))

    def outcome(self, game: Game[Any], begun: int) -> str | None:
        """The outcome of the go that began after so many steps, if it has one yet."""
        return self.read([step.transition for step in game.steps[begun:] if step.transition])

    def finish(self, game: Game[Any], begun: int) -> str:
        while (outcome := self.outcome(game, begun)) is None:
            self.step(game)
        return outcome


@dataclass(frozen=True)
class Measure:
    """What a class counts: of the goes that end in one of `among`, those that end in `hit`."""

    name: str
    hit: str
    among: Sequence[str] = ()
    """Empty for all goes."""
    go: Experiment[str] | None = None
    """One go as an experiment. None if it is too tangled to work out."""

    @property
    def in_a_sentence(self) -> str:
        return self.name[0].lower() + self.name[1:]

    def score(self, counts: Mapping[str, int]) -> Proportion:
        return Proportion(counts.get(self.hit, 0), sum(counts.get(key, 0) for key in self.among or counts))

    @property
    def exact(self) -> Fraction | None:
        if self.go is None:
            return None
        return (self.go.given(set(self.among)) if self.among else self.go).p(self.hit)


@dataclass(frozen=True, kw_only=True)
class Simulation(LessonStep):
    """The lab's explorer. It shows the exact answer once the step `reveal` is done."""

    experiment: Experiment[str]
    event: str
    reveal: str
    outcomes: Mapping[str, str] = field(default_factory=dict)
    """As for a Trial. Not needed where there are only two."""

    def entry_for(self, counts: Counter[str]) -> Simulated:
        misses = {id: counts[label] for label, id in self.outcomes.items() if label != self.event}
        return Simulated(self.key, counts[self.event], counts.total(), dict(+Counter(misses)))

    def counts_of(self, run: Simulated) -> Counter[str]:
        counts = Counter({label: run.misses.get(id, 0) for label, id in self.outcomes.items()})
        counts[self.event] = run.hits
        others = [outcome for outcome in self.experiment.exact() if outcome != self.event]
        counts[others[0] if len(others) == 1 else "other"] += run.tries - counts.total()
        return +counts


@dataclass(frozen=True, kw_only=True)
class Exhibit(LessonStep):
    """A picture. With `settings`, a button for each draws it afresh."""

    draw: Callable[..., Chart]
    settings: Mapping[str, Any] = field(default_factory=dict)
    caption: str | Callable[[Any], str] = ""
    """What to see in it, for every setting or for each. In the notebook's own text, it would be a spoiler."""


@dataclass(frozen=True, kw_only=True)
class Arena(LessonStep):
    """Bots play many games. With a `goal`, the pupil changes the rules, and otherwise the bots."""

    opening: Match
    goal: float | None = None
    """How far each player's chance may be from an equal share."""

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
