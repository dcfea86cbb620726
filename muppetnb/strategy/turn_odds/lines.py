"""The lines and columns of odds: what may happen, and the rolls or spins that count towards it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from muppetnb.chance import Die, Experiment, together
from muppetnb.chance.formatting import Probability, chance_text
from muppetnb.chance.one_stage import in_one_stage
from muppetnb.chance.outcomes import shown
from muppetnb.engine.state import StateT
from muppetnb.errors import Refusal
from muppetnb.language import N_, NC_, tr, trc
from muppetnb.text import listed, quoted

_WORKS, _FAILS = NC_("a later roll", "works"), NC_("a later roll", "fails")
_THROWS = {"roll": NC_("one throw", "roll"), "spin": NC_("one throw", "spin")}


class OddsCase(NamedTuple):
    """One roll or spin. Its `outcome` is None once there is nothing left to roll or spin."""

    outcome: Any
    chance: Fraction
    words: str
    group: str = ""
    """What it is listed under, if anything."""
    share: Fraction = Fraction(1)
    """How much of its chance counts: less than 1 where a later roll still has to work."""


@dataclass(frozen=True)
class Column:
    name: str
    """What a tree calls this stage."""
    lead: str
    """The sentence that a question about it starts with."""
    dice: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """The faces of none, one or two dice or spinners, by name."""
    verb: str = "roll"
    again_on: frozenset[Any] = frozenset()
    heading: str = ""
    """Only where there are columns to tell apart."""
    note: str = ""
    chance: Experiment[Any] | None = field(default=None, compare=False)
    """What is rolled, where `dice` doesn't say it all."""
    face_label: Callable[[Any], str] = field(default=shown, compare=False)

    @property
    def throw(self) -> str:
        """One roll or spin, as a noun in the page's language."""
        return tr(_THROWS.get(self.verb, self.verb))

    @property
    def experiment(self) -> Experiment[Any]:
        """Its outcomes are those of the cases."""
        if self.chance is not None:
            return self.chance
        if not self.dice:
            return Die(["as it stands"], name=self.name).map(lambda _: None)
        dice = [Die(faces, name=name) for name, faces in self.dice.items()]
        thrown: Experiment[Any] = together(*dice) if len(dice) > 1 else dice[0]
        return thrown.again_on(self.again_on) if self.again_on else thrown


ALREADY = OddsCase(None, Fraction(1), "")


@dataclass(frozen=True)
class OddsLine:
    """`line["both"]` is the chance in that column, and `line.cases["both"]` what makes it up."""

    id: str
    """The same in every position that asks this question, and never reworded: "fraggle-rock/roll/well"."""
    key: str
    label: str
    clause: str
    """What may happen, in words that follow "the chance that"."""
    columns: Mapping[str, Column]
    cases: Mapping[str, tuple[OddsCase, ...]]
    private: bool = False
    """Whether it depends on cards that the other players may not see."""
    sequels: "Mapping[Fraction, OddsLine]" = field(default_factory=dict)
    """For each share below 1, what still has to happen."""

    def __getitem__(self, column: str) -> Fraction:
        if column not in self.cases:
            raise KeyError(self._no_such(column))
        return Probability(sum(case.chance * case.share for case in self.cases[column]))

    @property
    def chances(self) -> dict[str, Fraction]:
        return {column: self[column] for column in self.cases}

    @property
    def chance(self) -> Fraction:
        """The chance, where there is only one column."""
        return self[self._chosen(None)]

    def question(self, column: str | None = None) -> str:
        """The line as something to ask a player. The column can be left out where there is only one."""
        message = N_("{lead} What is the chance that {clause}?")
        return tr(message, lead=self.columns[self._chosen(column)].lead, clause=self.clause)

    def experiment(self, column: str | None = None) -> Experiment[bool]:
        """Roll or spin from this very position. The outcome is True when the line happens.

        >>> from muppetnb import FraggleRock, odds
        >>> rock = FraggleRock(players=1)
        >>> rock.arrange({"gobo": "r2"}, todo={"gobo": []}, cave=0, garden=0)
        >>> odds(rock)["well"].experiment("green").p(True)
        Fraction(1, 2)
        """
        column = self._chosen(column)
        first, shares = self.columns[column], {case.outcome: case.share for case in self.cases[column]}
        partly = sorted(set(shares.values()) - {Fraction(1)})
        if not partly:
            return first.experiment.map(lambda outcome: outcome in shares)
        branches = {Fraction(0): trc("a branch", "no"), Fraction(1): trc("a branch", "yes")}
        endings: dict[str, bool | Experiment[bool]] = {name: bool(share) for share, name in branches.items()}
        for share in partly:
            name, sequel = self.sequels[share]._as_sequel()
            branches[share] = tr("needs {stage}", stage=name) + (f" ({share})" if len(partly) > 1 else "")
            endings[branches[share]] = sequel
        sorted_out = first.experiment.map(lambda outcome: branches[shares.get(outcome, Fraction(0))])
        return in_one_stage(sorted_out, first.name).then(lambda branch: endings[branch])

    def _as_sequel(self) -> tuple[str, Experiment[bool]]:
        name = self.columns[self._chosen(None)].name
        works, fails = tr(_WORKS), tr(_FAILS)
        result = self.experiment().map(lambda happens: works if happens else fails)
        return name, in_one_stage(result, name).map(lambda branch: branch == works)

    def _chosen(self, column: str | None) -> str:
        if column is None and len(self.cases) > 1:
            raise Refusal(f"There is more than one chance. Choose a column: {self._choices}.")
        if column is not None and column not in self.cases:
            raise Refusal(self._no_such(column))
        return column or next(iter(self.cases))

    def _no_such(self, column: str) -> str:
        return f"There is no column {quoted(column)} now. Choose {self._choices}."

    @property
    def _choices(self) -> str:
        return listed(map(repr, self.cases), "or")

    def __repr__(self) -> str:
        chances = ", ".join(f"{column} {chance_text(chance)}" for column, chance in self.chances.items())
        return f"<{self.label}: {chances}>"


OddsVerdict = bool | OddsLine
"""Whether a case counts, or the line of a later roll on which that depends."""


def share_of(verdict: OddsVerdict) -> Fraction:
    return verdict.chance if isinstance(verdict, OddsLine) else Fraction(verdict)


@dataclass(frozen=True)
class Prospects(Generic[StateT]):
    """For each column, every case with the state that it leads to."""

    topic: str
    """What the ids of its lines start with."""
    columns: Mapping[str, Column]
    results: Mapping[str, Sequence[tuple[OddsCase, StateT]]]

    def line(
        self,
        key: str,
        label: str,
        clause: str,
        counts: Callable[[Any, StateT], OddsVerdict],
        private: bool = False,
    ) -> OddsLine:
        """The line made of the cases to which `counts(outcome, state after it)` says yes, or yes in part."""
        cases: dict[str, tuple[OddsCase, ...]] = dict.fromkeys(self.results, ())
        sequels = {}
        for column, results in self.results.items():
            for case, after in results:
                verdict = counts(case.outcome, after)
                if share := share_of(verdict):
                    cases[column] += (case._replace(share=Fraction(share)),)
                if isinstance(verdict, OddsLine) and 0 < share < 1:
                    sequels[share] = verdict
        line_id = f"{self.topic}/{key.replace(' ', '-')}"
        return OddsLine(line_id, key, label, clause, self.columns, cases, private, sequels)
