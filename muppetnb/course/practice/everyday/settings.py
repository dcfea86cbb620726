"""The settings that everyday questions share, and the diagrams to fill in that go with them.

A diagram's outcomes and sets have their English words as ids, since a pupil's entries are stored under them.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from muppetnb.chance import Experiment, Spinner
from muppetnb.chance.formatting import percent
from muppetnb.course.practice.averages import a_distribution, as_table
from muppetnb.course.practice.equipment import hundredths, successes
from muppetnb.course.practice.wording import dec, saying
from muppetnb.language import ENGLISH, N_, NC_, tr, trc
from muppetnb.lessons.kinds.diagrams.diagrams import DiagramFillIn, TableFillIn, TreeFillIn, VennFillIn
from muppetnb.lessons.templates import Draws, FactTable, asks
from muppetnb.text import listed, sentence

FillInT = TypeVar("FillInT", bound=DiagramFillIn)

everyday = partial(asks, everyday=True)

NAMES = ("Amira", "Ben", "Chloe", "Dev", "Elif", "Femi", "Grace", "Hugo")


class Trial(NamedTuple):
    """Things that each turn out one way with the same chance, such as buses that are late."""

    one: str
    many: str
    hit: str
    p: Fraction

    @property
    def q(self) -> Fraction:
        return 1 - self.p

    def hits_in(self, n: int) -> Experiment[int]:
        return successes(self.p, n)

    def __str__(self) -> str:
        say = saying(trial=self, p=dec(self.p))
        return say("Each {trial.one} is {trial.hit} with probability {p}, independently of the others.")


def a_trial(rng: Draws, low: int = 10, high: int = 45) -> Trial:
    words = rng.one_of(
        {
            "buses": (N_("bus on a route"), N_("buses"), NC_("a bus is", "late")),
            "parcels": (N_("parcel from a shop"), N_("parcels"), NC_("a parcel is", "delayed")),
            "penalties": (N_("penalty against a goalkeeper"), N_("penalties"), NC_("a penalty is", "saved")),
            "calls": (N_("call to a helpline"), NC_("by phone", "calls"), NC_("a call is", "missed")),
            "cars": (N_("car at a junction"), N_("cars"), NC_("a car is", "electric")),
            "flowers": (N_("flower from a seed mix"), N_("flowers"), NC_("a flower is", "white")),
        }
    )
    one, many, hit = map(tr, words)
    return Trial(one, many, hit, hundredths(rng, low, high))


class Assortment(NamedTuple):
    """A container with things of several sorts."""

    holder: str
    things: str
    outcomes: dict[str, str]
    counts: list[int]

    @property
    def sorts(self) -> list[str]:
        return list(self.outcomes.values())

    @property
    def only(self) -> str:
        return tr("A {box.holder} holds only {sorts} {box.things}.", box=self, sorts=listed(self.sorts))

    @property
    def in_ratio(self) -> str:
        say = saying(box=self, sorts=listed(self.sorts), ratio=" : ".join(map(str, self.counts)))
        return say("A {box.holder} holds {sorts} {box.things} in the ratio {ratio}.")

    def __str__(self) -> str:
        each = listed(
            trc("so many of a sort", "{n} {sort}", n=n, sort=sort)
            for n, sort in zip(self.counts, self.sorts, strict=True)
        )
        return tr("A {box.holder} holds {counts} {box.things}.", box=self, counts=each)


_ASSORTMENTS = {
    "chocolates": (
        (NC_("a container", "box"), N_("chocolates")),
        (NC_("a chocolate is", "milk"), NC_("a chocolate is", "dark"), NC_("a chocolate is", "white")),
    ),
    "socks": (
        (NC_("a container", "drawer"), N_("socks")),
        (NC_("a sock is", "black"), NC_("a sock is", "grey"), NC_("a sock is", "blue")),
    ),
    "sweets": (
        (NC_("a container", "bag"), N_("sweets")),
        (NC_("a sweet is", "lemon"), NC_("a sweet is", "mint"), NC_("a sweet is", "cherry")),
    ),
    "pens": (
        (NC_("a container", "pot"), N_("pens")),
        (NC_("a pen is", "red"), NC_("a pen is", "green"), NC_("a pen is", "black")),
    ),
}


def an_assortment(rng: Draws, sorts: int) -> Assortment:
    (holder, things), names = rng.one_of(_ASSORTMENTS)
    return Assortment(tr(holder), tr(things), _by_id(names[:sorts]), rng.sample(range(2, 10), sorts))


def _by_id(messages: Iterable[str]) -> dict[str, str]:
    return {ENGLISH.translated(message, {}): tr(message) for message in messages}


class Crowd(NamedTuple):
    """People, three things that some of them do, and the short names of those three sets."""

    people: str
    a: str
    b: str
    c: str
    names: dict[str, str]

    @property
    def events(self) -> str:
        return tr(
            "One of some {crowd.people} is picked at random. A is the event that they {crowd.a}, and B that "
            "they {crowd.b}.",
            crowd=self,
        )

    def sets(self, counts: Mapping[str, int]) -> dict[str, Any]:
        """The keys of a diagram. `counts` are by the letters of the sets that each region is in."""
        sets = {
            name: {region for region in counts if letter in region}
            for letter, name in zip("ABC", self.names, strict=True)
            if letter in counts
        }
        total = sum(counts.values())
        return {"experiment": Spinner(counts), "sets": sets, "out_of": total, "shown_names": self.names}


_CROWDS = {
    "sports": (
        (NC_("a crowd", "pupils"), N_("play football"), N_("play tennis"), N_("play hockey")),
        (NC_("a set", "football"), NC_("a set", "tennis"), NC_("a set", "hockey")),
    ),
    "languages": (
        (NC_("a crowd", "students"), N_("study French"), N_("study Spanish"), N_("study German")),
        (NC_("a set", "French"), NC_("a set", "Spanish"), NC_("a set", "German")),
    ),
    "drinks": (
        (NC_("a crowd", "adults"), N_("like tea"), N_("like coffee"), N_("like cocoa")),
        (NC_("a set", "tea"), NC_("a set", "coffee"), NC_("a set", "cocoa")),
    ),
    "shopping": (
        (NC_("a crowd", "shoppers"), N_("buy bread"), N_("buy milk"), N_("buy fruit")),
        (NC_("a set", "bread"), NC_("a set", "milk"), NC_("a set", "fruit")),
    ),
}


def a_crowd(rng: Draws) -> Crowd:
    words, names = rng.one_of(_CROWDS)
    people, a, b, c = map(tr, words)
    return Crowd(people, a, b, c, _by_id(names))


class Poll(NamedTuple):
    """A crowd, counted by whether they do its first two things."""

    crowd: Crowd
    both: int
    only_a: int
    only_b: int
    neither: int

    @property
    def a(self) -> int:
        return self.both + self.only_a

    @property
    def b(self) -> int:
        return self.both + self.only_b

    @property
    def total(self) -> int:
        return self.a + self.only_b + self.neither

    @property
    def table(self) -> FactTable:
        a, b, no = sentence(self.crowd.a), sentence(self.crowd.b), trc("a table's heading", "Do not")
        return [["", b, no], [a, self.both, self.only_a], [no, self.only_b, self.neither]]

    def venn(self) -> VennFillIn:
        return self._diagram(VennFillIn, tr("Complete the Venn diagram."))

    def two_way_table(self) -> TableFillIn:
        return self._diagram(TableFillIn, tr("Complete the two-way table."))

    def _diagram(self, kind: type[FillInT], ask: str) -> FillInT:
        counts = {"AB": self.both, "A": self.only_a, "B": self.only_b, "": self.neither}
        worked = tr(
            "Take the {poll.both} who do both from each group: that leaves {poll.only_a} and {poll.only_b}. "
            "The other {poll.neither} do neither.",
            poll=self,
        )
        return to_fill_in(kind, ask, worked, **self.crowd.sets(counts))

    def __str__(self) -> str:
        say = saying(poll=self, crowd=self.crowd)
        return say(
            "Of {poll.total} {crowd.people}, {poll.a} {crowd.a}, {poll.b} {crowd.b}, and {poll.both} do both."
        )


def a_poll(rng: Draws) -> Poll:
    return Poll(a_crowd(rng), *rng.sample(range(3, 25), 4))


class Stages(NamedTuple):
    """One thing, and then another whose chance depends on it: `after` if it happened, else `otherwise`."""

    each: str
    many: str
    first: str
    second: str
    stages: dict[str, str]
    p: Fraction
    after: Fraction
    otherwise: Fraction

    @property
    def p_second(self) -> Fraction:
        return self.p * self.after + (1 - self.p) * self.otherwise

    @property
    def paths(self) -> str:
        return f"{dec(self.p)} × {dec(self.after)} + {dec(1 - self.p)} × {dec(self.otherwise)}"

    @property
    def branches(self) -> dict[str, Any]:
        """The keys of a tree."""

        def stage(id: str, p: Fraction) -> Experiment[str]:
            return Spinner({id: p, f"not {id}": 1 - p})

        first, second = self.stages
        experiment = stage(first, self.p).then(
            lambda way: stage(second, self.after if way == first else self.otherwise)
        )
        others = {f"not {id}": trc("a branch", "not {way}", way=way) for id, way in self.stages.items()}
        return {"experiment": experiment, "shown_names": self.stages | others}

    def tree(self) -> TreeFillIn:
        worked = tr("The branches from each point add up to 1.")
        return to_fill_in(TreeFillIn, tr("Complete the tree."), worked, show="decimals", **self.branches)

    def told(self, p: str = "", otherwise: str = "") -> str:
        """Its story, perhaps with a letter in place of one chance."""
        say = saying(
            item=self, p=p or dec(self.p), after=dec(self.after), otherwise=otherwise or dec(self.otherwise)
        )
        return say(
            "A {item.each} is {item.first} with probability {p}. If so, it is {item.second} with probability "
            "{after}, and if not, with probability {otherwise}."
        )

    @property
    def second_split(self) -> str:
        say = saying(item=self, after=percent(self.after), otherwise=percent(self.otherwise))
        return say("Of those, {after} are {item.second}, and so are {otherwise} of the rest.")


_STAGES = {
    "trains": (
        (NC_("a thing", "train"), NC_("things", "trains")),
        (NC_("a train is", "crowded"), NC_("a train is", "late")),
    ),
    "days": (
        (NC_("a thing", "day"), NC_("things", "days")),
        (NC_("a day is", "cloudy"), NC_("a day is", "cold")),
    ),
    "emails": (
        (NC_("a thing", "message"), NC_("things", "messages")),
        (NC_("a message is", "spam"), NC_("a message is", "blocked")),
    ),
    "bikes": ((N_("hire bike"), N_("hire bikes")), (NC_("a bike is", "old"), NC_("a bike is", "faulty"))),
}


def two_stages(rng: Draws) -> Stages:
    (each, many), ways = rng.one_of(_STAGES)
    first, second = (stages := _by_id(ways)).values()
    chances = hundredths(rng, 10, 70, 10), hundredths(rng, 60, 90, 10), hundredths(rng, 10, 40, 10)
    return Stages(tr(each), tr(many), first, second, stages, *chances)


def to_fill_in(kind: type[FillInT], ask: str, worked: str, **keys: Any) -> FillInT:
    return kind("", ask, hints=[tr(kind.usual_hint)], worked=worked, **keys)


def a_variable(rng: Draws) -> tuple[str, dict[int, Fraction], Experiment[int], list[list[object]]]:
    """What X is, its chances, its experiment and its table."""
    what = rng.one_of(
        {
            "cakes": N_("X is the number of cakes that a café has left at the end of a day."),
            "letters": N_("X is the number of letters that an office gets in a day."),
            "bikes": N_("X is the number of bikes that a shop sells in a day."),
        }
    )
    chances = a_distribution(rng)
    return tr(what), chances, Spinner(chances), as_table(chances)


def a_measure(rng: Draws) -> tuple[str, int, int]:
    """What is measured, with its mean and its standard deviation."""
    what = rng.one_of(
        {
            "apples": N_("The mass of an apple, in grams,"),
            "flights": N_("The length of a flight, in minutes,"),
            "sunflowers": N_("The height of a sunflower, in centimetres,"),
        }
    )
    return tr(what), rng.randrange(120, 201, 5), rng.choice([4, 5, 8, 10, 12])


def a_lucky_dip(rng: Draws) -> tuple[str, Fraction, str]:
    """Its story, what a go pays on average, and the sum that gives that."""
    prizes = {rng.randint(2, 5): hundredths(rng, 10, 30), rng.choice([10, 20, 50]): hundredths(rng, 2, 8, 2)}
    pays = listed(tr("£{prize} with probability {p}", prize=prize, p=dec(p)) for prize, p in prizes.items())
    mean = sum((prize * p for prize, p in prizes.items()), Fraction(0))
    return tr("A lucky dip pays {prizes}, and otherwise nothing.", prizes=pays), mean, weighted(prizes)


def weighted(chances: Mapping[int, Fraction]) -> str:
    return " + ".join(f"{x} × {dec(p)}" for x, p in chances.items())


def so(known: str, result: str) -> str:
    """A step of algebra."""
    return tr("{known}, so {result}", known=known, result=result)
