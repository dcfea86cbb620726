"""Experiment: describe it once, and get its fractions, its tree and its simulation."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from numbers import Number
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, overload

from muppetnb.chance import display
from muppetnb.chance.decimals import settled
from muppetnb.chance.distribution import as_limit, as_share, square_root
from muppetnb.chance.endless.formulas import Formula
from muppetnb.chance.events import NO_EVENT, Event, event_name
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.functions import Rule
from muppetnb.chance.limits import MAX_CLASSES, MAX_REPEATS, MAX_TRIALS, TooBig, TooDeep, whole_number
from muppetnb.chance.nodes import Leaf, Node
from muppetnb.chance.outcomes import label
from muppetnb.chance.progress import with_progress
from muppetnb.chance.rows import MAX_TRIAL_ROWS, OrderedTrials
from muppetnb.chance.sample import Classes, Sample
from muppetnb.chance.simulation import generator, simulate
from muppetnb.chance.stages.arithmetic import Combined
from muppetnb.chance.stages.earlier import LastStage, asked_of, paths_of
from muppetnb.chance.stages.one_try import OneTry
from muppetnb.chance.stages.process import Certain, Mapped, Process, Then, Together
from muppetnb.chance.stages.repeated import Matches, pool_of
from muppetnb.chance.stages.retries import Conditioned, Counted, Exploding, Tries
from muppetnb.chance.stages.streams import downstream
from muppetnb.chance.stages.totals import MAX_TERMS, Total, added, summed_up
from muppetnb.errors import Refusal
from muppetnb.language import N_

if TYPE_CHECKING:
    from muppetnb.chance.diagrams.notation import Blank
    from muppetnb.charts import Chart

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")
V = TypeVar("V")


def _operator(sign: str, reflected: bool = False) -> Callable[[Experiment[Any], Any], Experiment[Any]]:
    def method(self: Experiment[Any], other: Any) -> Experiment[Any]:
        left, right = map(_operand, (other, self) if reflected else (self, other))
        return Experiment(added(left, right) if sign == "+" else Combined(left, sign, right))

    return method


def _comparison(sign: str) -> Callable[[Experiment[Any], Any], NoReturn]:
    def method(self: Experiment[Any], other: Any) -> NoReturn:
        _refuse_comparison(sign, other)

    return method


class Experiment(Generic[T_co]):
    """Something left to chance. Start from a Die or a Spinner; every method makes a new experiment.

    An *event* is one outcome, a set of outcomes, or a function that says yes or no to an outcome.
    In arithmetic, each mention of an experiment is a run of its own. Comparing two is refused.

    >>> from muppetnb.chance import Die
    >>> low = Die(["again", 2, 3, 4, 5, 6]).again_on("again").map(lambda face: face in (2, 3))
    >>> low.p(True)
    Fraction(2, 5)
    """

    def __init__(self, process: Process[T_co]) -> None:
        self._process: Process[T_co] = process

    def map(self, function: Callable[[T_co], U]) -> Experiment[U]:
        """Turn each outcome into `function(outcome)`."""
        _check_function(function, "map")
        if quick := summed_up(self._process, function):
            return Experiment(quick)
        return Experiment(downstream(self._process, Mapped(self._process, _Renaming(function))))

    def then(self, function: Callable[[T_co], Any]) -> Experiment[Any]:
        """Go on with `function(outcome)`: another experiment to run, or the final outcome.

        An event may still name a word of the earlier stage, as in `p("rain", given="late")`.
        """
        _check_function(function, "then")
        follow = NextStage(function)
        return Experiment(follow.stage(self._process, lambda: Then(self._process, follow)))

    def paths(self) -> Experiment[tuple[Any, ...]]:
        """The same with nothing forgotten: each outcome is a tuple, with a part for each stage of `then`."""
        return Experiment(paths_of(self._process))

    def given(self, event: Event) -> Experiment[T_co]:
        """This experiment, when we know that the event happened."""
        attempt = self._try(event)
        if attempt.hopeless:
            raise Refusal(f"Nothing can be given {_impossible(attempt)}")
        return self._only(attempt, loops=False)

    def again_on(self, event: Event) -> Experiment[T_co]:
        """Start again whenever the event happens, as often as it takes."""
        attempt = self._try(event, avoid=True)
        if attempt.hopeless:
            raise Refusal("Every outcome would be rolled again, for ever. Leave at least one to keep.")
        return self._only(attempt, loops=True)

    def _asked(self, *events: Event) -> tuple[Experiment[Any], list[Event]]:
        """Itself and the events or, if they name an earlier stage, its paths and the events for those."""
        process, asked = asked_of(self._process, *events)
        return self if process is self._process else Experiment(process), asked

    def _try(self, event: Event, avoid: bool = False) -> OneTry:
        process, (event,) = asked_of(self._process, event)
        return OneTry(process, event, avoid)

    def _only(self, attempt: OneTry, loops: bool) -> Experiment[T_co]:
        kept: Process[Any] = downstream(attempt.base, Conditioned(attempt, loops))
        return Experiment(kept if attempt.base is self._process else LastStage(kept, self._process))

    def explode(self, event: Event) -> Experiment[Any]:
        """Whenever the event happens, run it again and add that on, as often as it takes."""
        attempt = OneTry(self._process, event, avoid=True)
        if attempt.hopeless:
            raise Refusal("Every outcome would be rolled again, for ever. Leave at least one to stop at.")
        return Experiment(Exploding(attempt))

    def repeat(self, times: int) -> Experiment[tuple[T_co, ...]]:
        """Run it so many times. Each outcome is a tuple."""
        times = whole_number(times, "The number of repeats", 0, MAX_REPEATS)
        return Experiment(Together([self._process] * times))

    def total(self, times: int) -> Experiment[Any]:
        """The sum of so many runs."""
        return Experiment(Total(self._process, whole_number(times, "The number of runs", 0, MAX_TERMS)))

    def pool(
        self, times: int, *, highest: int | None = None, lowest: int | None = None
    ) -> Experiment[tuple[T_co, ...]]:
        """So many runs, their order ignored: a sorted tuple of them all, or of the highest or lowest few."""
        return Experiment(pool_of(self._process, times, highest, lowest))

    def matches(self, times: int) -> Experiment[tuple[int, ...]]:
        """The sizes of the groups of equal results in so many runs, largest first: a full house is (3, 2)."""
        return Experiment(Matches(self._process, whole_number(times, "The number of runs", 0, MAX_REPEATS)))

    def count(self, event: Event, times: int) -> Experiment[int]:
        """How often the event happens in so many tries."""
        times = whole_number(times, "The number of tries", 0, MAX_TRIALS)
        return Experiment(Counted(self._try(event), times))

    def until(self, event: Event) -> Until:
        """How many tries it takes for the event to happen, the lucky one included."""
        attempt = self._try(event)
        if attempt.hopeless:
            raise Refusal(f"You would wait for ever for {_impossible(attempt)}")
        return Until(Tries(attempt))

    def p(self, event: Event, *, given: Event = NO_EVENT) -> Fraction:
        """The exact chance of the event. With `given`, once that other event is known to have happened."""
        process, (event,) = asked_of((self if given is NO_EVENT else self.given(given))._process, event)
        return process.p(event)

    def at_most(self, limit: float | Fraction) -> Fraction:
        """The chance of this number or a smaller one."""
        return self._process.at_most(as_limit(limit))

    def at_least(self, limit: float | Fraction) -> Fraction:
        """The chance of this number or a larger one."""
        return self._process.at_least(as_limit(limit))

    def exact(self) -> dict[T_co, Fraction]:
        """Every possible outcome, with its chance."""
        return display.Chances(self._process.distribution.chances)

    def mean(self) -> Fraction:
        """The long-run average. True counts as 1 and False as 0."""
        return self._process.mean()

    def variance(self) -> Fraction:
        """The long-run average of the squared distance from the mean."""
        return self._process.variance()

    def sd(self) -> Fraction:
        """The standard deviation: the square root of the variance. A float, unless the root is a fraction."""
        return square_root(self.variance())

    def quantile(self, share: float | Fraction) -> Any:
        """The smallest outcome k with `at_most(k) >= share`."""
        return self._process.quantile(as_share(share))

    def median(self) -> Any:
        """The smallest outcome k with `at_most(k) >= 1/2`."""
        return self.quantile(Fraction(1, 2))

    def draw(self, rng: Random) -> T_co:
        """One outcome, from really running the stages with this source of random numbers."""
        try:
            return self._process.draw(rng)
        except RecursionError:
            raise TooDeep from None

    def simulate(self, trials: int = 10_000, seed: int | None = None) -> Sample[T_co]:
        """Really run it so many times. The same seed gives the same sample."""
        trials = whole_number(trials, "The number of trials", 1, MAX_TRIALS)
        return self._sample(trials, seed, keep_order=trials <= MAX_TRIAL_ROWS)

    def _sample(self, trials: int, seed: int | None, keep_order: bool) -> Sample[T_co]:
        order: list[OrderedTrials] | None = [] if keep_order else None
        try:
            stretches = simulate(self._process, trials, generator(seed), order)
        except RecursionError:
            raise TooDeep from None
        return Sample.from_stretches(stretches, self, order)

    def classes(self, classes: int = 20, trials: int = 30, seed: int | None = None) -> Classes[T_co]:
        """Let many classes run so many trials each, to see how much their samples vary."""
        classes = whole_number(classes, "The number of classes", 1, MAX_CLASSES)
        trials = whole_number(trials, "The number of trials for each class", 1, MAX_TRIALS // classes)
        seeds = generator(seed).integers(2**63, size=classes).tolist()
        keep_order = classes * trials <= MAX_TRIAL_ROWS
        return Classes(
            self._sample(trials, seed, keep_order) for seed in with_progress(seeds, classes, N_("classes"))
        )

    def listing(self) -> dict[T_co, Fraction]:
        """The chances to show: `exact()` without the far tail of a long or endless list of outcomes."""
        return display.Chances(self._process.listing())

    def stages(self) -> Node:
        """The root of the tree of stages, which `tree()` and `table()` draw."""
        try:
            return self._process.grow(Leaf)
        except RecursionError:
            raise TooDeep from None

    def tree(
        self,
        event: Event = NO_EVENT,
        *,
        show: str = "fractions",
        blank: Blank = False,
        out_of: int | None = None,
    ) -> Chart:
        """The tree of its stages, with the event's branches highlighted and added up.

        `show` can be "decimals", `out_of=1000` makes a frequency tree, and a `blank` one is for a worksheet.
        """
        from muppetnb.chance.diagrams.tree import tree_diagram
        from muppetnb.charts import draw_tree

        asked, (event,) = self._asked(event)
        return draw_tree(tree_diagram(asked, event, show=show, blank=blank, out_of=out_of))

    def table(
        self,
        event: Event = NO_EVENT,
        *,
        pairs: bool = False,
        show: str = "fractions",
        blank: Blank = False,
        out_of: int | None = None,
    ) -> Chart:
        """A two-way table of its two stages, with the event shaded. It has the same options as `tree`.

        With `pairs`, or if there are more stages, the two parts of each outcome give its row and column.
        """
        from muppetnb.chance.diagrams.table import table_diagram
        from muppetnb.charts import draw_table

        asked, (event,) = self._asked(event)
        return draw_table(table_diagram(asked, event, pairs=pairs, show=show, blank=blank, out_of=out_of))

    def venn(
        self,
        *events: Event,
        shade: str | None = None,
        names: list[str] | None = None,
        show: str = "fractions",
        blank: Blank = False,
        out_of: int | None = None,
    ) -> Chart:
        """A Venn diagram of two or three events, A, B and C. `shade` is such as "A and not B".

        It has the same options as `tree`, and `show="outcomes"` lists the outcomes in their regions.
        """
        from muppetnb.chance.diagrams.venn import venn_diagram
        from muppetnb.charts import draw_venn

        asked, sets = self._asked(*events)
        return draw_venn(
            venn_diagram(asked, sets, shade=shade, names=names, show=show, blank=blank, out_of=out_of)
        )

    def plot(self, event: Event = NO_EVENT, *, normal: bool = False) -> Chart:
        """A bar for each outcome's chance, with the event highlighted. `normal` adds the normal curve."""
        from muppetnb.charts import exact_bars

        return exact_bars(self, event, normal=normal)

    __array_ufunc__ = None  # so that numpy's numbers leave the arithmetic to us

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)
    __floordiv__, __rfloordiv__ = _operator("//"), _operator("//", reflected=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", reflected=True)
    __pow__, __rpow__ = _operator("**"), _operator("**", reflected=True)
    __lt__, __le__, __gt__, __ge__ = (_comparison(sign) for sign in ("<", "<=", ">", ">="))
    __hash__ = object.__hash__

    def __neg__(self) -> Experiment[Any]:
        return 0 - self

    def __abs__(self) -> Experiment[Any]:
        return (1 * self).map(abs)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Number | str):
            _refuse_comparison("==", other)
        return self is other

    def __ne__(self, other: object) -> bool:
        if isinstance(other, Number | str):
            _refuse_comparison("!=", other)
        return self is not other

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__}: {display.chances_text(self._process.listing())}>"
        except TooBig as refusal:
            return f"<{type(self).__name__}: {refusal}>"

    def _repr_html_(self) -> str | None:
        try:
            return display.chances_html(self._process.listing())
        except Exception:  # the repr tells the reason, and once is enough
            return None


class Until(Experiment[int]):
    """The number of tries until an event first happens. It has no last outcome."""


@overload
def together(first: Experiment[U], second: Experiment[V], /) -> Experiment[tuple[U, V]]: ...
@overload
def together(*experiments: Experiment[Any]) -> Experiment[tuple[Any, ...]]: ...
def together(*experiments: Experiment[Any]) -> Experiment[tuple[Any, ...]]:
    """Run independent experiments side by side. Each outcome is a tuple, in the same order."""
    if not experiments or not all(isinstance(part, Experiment) for part in experiments):
        raise Refusal("together() takes experiments one by one, as in together(die, coin).")
    return Experiment(Together([part._process for part in experiments]))


def as_process(result: Any) -> Process[Any]:
    """What a user's function gave: an experiment, or an outcome that is then certain."""
    return result._process if isinstance(result, Experiment) else Certain(result)


class _Renaming(Rule):
    def finish(self, result: Any) -> Any:
        if isinstance(result, Experiment):
            raise Refusal("This function gives an experiment. Use .then(...) instead of .map(...).")
        return settled(result)


class NextStage(Rule):
    """A user's function that gives the experiment to run next, or the final outcome."""

    ready: frozenset[type] = frozenset()
    makes_stages = True

    def finish(self, result: Any) -> Process[Any]:
        return as_process(result)


def _operand(value: Any) -> Process[Any]:
    if isinstance(value, Experiment):
        return value._process
    if as_fraction(value) is None and not isinstance(value, Formula):
        raise Refusal(
            f"Arithmetic needs experiments or numbers, and {label(value, quoted=True)} is neither. "
            "To change each outcome in another way, use .map(lambda outcome: ...)."
        )
    return Certain(value)


def _refuse_comparison(sign: str, other: Any) -> NoReturn:
    if isinstance(other, Experiment):
        fix = f"For two of them, write together(a, b).p(lambda pair: pair[0] {sign} pair[1])."
    else:
        fix = f"For the chance, write .p(lambda outcome: outcome {sign} {label(other, quoted=True)})."
    raise Refusal(f"An experiment has many outcomes, so it can't be compared with {sign}. {fix}")


def _check_function(function: Any, method: str) -> None:
    if not callable(function):
        raise Refusal(f"{method}() needs a function of the outcome, as in .{method}(lambda outcome: ...).")


def _impossible(attempt: OneTry) -> str:
    name = event_name(attempt.event)
    if attempt.rounded:
        return f"{name}, because it never happens, or is too rare to work out. Choose a likelier event."
    return f"{name}, because it never happens. Check it against the outcomes in .listing()."
