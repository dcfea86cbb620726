"""The settings that everyday questions share, and the diagrams to fill in that go with them."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from muppetnb.chance import Experiment, Spinner
from muppetnb.course.practice.averages import a_distribution, as_table
from muppetnb.course.practice.equipment import hundredths, successes
from muppetnb.course.practice.wording import dec
from muppetnb.lessons.kinds.diagrams.diagrams import DiagramFillIn, TableFillIn, TreeFillIn, VennFillIn
from muppetnb.lessons.templates import Draws, FactTable, asks
from muppetnb.text import listed

FillInT = TypeVar("FillInT", bound=DiagramFillIn)

everyday = partial(asks, everyday=True)

ONE = "One of them is picked at random."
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
        return f"Each {self.one} is {self.hit} with probability {dec(self.p)}, independently of the others."


def a_trial(rng: Draws, low: int = 10, high: int = 45) -> Trial:
    one, many, hit = rng.one_of(
        {
            "buses": ("bus on a route", "buses", "late"),
            "parcels": ("parcel from a shop", "parcels", "delayed"),
            "penalties": ("penalty against a goalkeeper", "penalties", "saved"),
            "calls": ("call to a helpline", "calls", "missed"),
            "cars": ("car at a junction", "cars", "electric"),
            "flowers": ("flower from a seed mix", "flowers", "white"),
        }
    )
    return Trial(one, many, hit, hundredths(rng, low, high))


class Assortment(NamedTuple):
    """A container with things of several sorts."""

    holder: str
    things: str
    sorts: list[str]
    counts: list[int]

    @property
    def only(self) -> str:
        return f"A {self.holder} holds only {listed(self.sorts)} {self.things}."

    @property
    def in_ratio(self) -> str:
        ratio = " : ".join(map(str, self.counts))
        return f"A {self.holder} holds {listed(self.sorts)} {self.things} in the ratio {ratio}."

    def __str__(self) -> str:
        each = listed(f"{n} {sort}" for n, sort in zip(self.counts, self.sorts, strict=True))
        return f"A {self.holder} holds {each} {self.things}."


def an_assortment(rng: Draws, sorts: int) -> Assortment:
    holder, things, names = rng.one_of(
        {
            "chocolates": ("box", "chocolates", ["milk", "dark", "white"]),
            "socks": ("drawer", "socks", ["black", "grey", "blue"]),
            "sweets": ("bag", "sweets", ["lemon", "mint", "cherry"]),
            "pens": ("pot", "pens", ["red", "green", "black"]),
        }
    )
    return Assortment(holder, things, names[:sorts], rng.sample(range(2, 10), sorts))


class Crowd(NamedTuple):
    """People, and three things that some of them do, each as a verb and its object."""

    people: str
    a: str
    b: str
    c: str

    @property
    def events(self) -> str:
        picked = f"One of some {self.people} is picked at random."
        return f"{picked} A is the event that they {self.a}, and B that they {self.b}."

    def sets(self, counts: Mapping[str, int]) -> dict[str, Any]:
        """The keys of a diagram. `counts` are by the letters of the sets that each region is in."""
        sets = {
            does.partition(" ")[2]: {region for region in counts if letter in region}
            for letter, does in zip("ABC", (self.a, self.b, self.c), strict=True)
            if letter in counts
        }
        return {"experiment": Spinner(counts), "sets": sets, "out_of": sum(counts.values())}


def a_crowd(rng: Draws) -> Crowd:
    return rng.one_of(
        {
            "sports": Crowd("pupils", "play football", "play tennis", "play hockey"),
            "languages": Crowd("students", "study French", "study Spanish", "study German"),
            "drinks": Crowd("adults", "like tea", "like coffee", "like cocoa"),
            "shopping": Crowd("shoppers", "buy bread", "buy milk", "buy fruit"),
        }
    )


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
        a, b = (does[0].upper() + does[1:] for does in (self.crowd.a, self.crowd.b))
        return [["", b, "Do not"], [a, self.both, self.only_a], ["Do not", self.only_b, self.neither]]

    def venn(self) -> VennFillIn:
        return self._diagram(VennFillIn, "Complete the Venn diagram.")

    def two_way_table(self) -> TableFillIn:
        return self._diagram(TableFillIn, "Complete the two-way table.")

    def _diagram(self, kind: type[FillInT], ask: str) -> FillInT:
        counts = {"AB": self.both, "A": self.only_a, "B": self.only_b, "": self.neither}
        worked = (
            f"Take the {self.both} who do both from each group: that leaves {self.only_a} and {self.only_b}. "
            f"The other {self.neither} do neither."
        )
        return to_fill_in(kind, ask, worked, **self.crowd.sets(counts))

    def __str__(self) -> str:
        people, a, b, _ = self.crowd
        return f"Of {self.total} {people}, {self.a} {a}, {self.b} {b}, and {self.both} do both."


def a_poll(rng: Draws) -> Poll:
    return Poll(a_crowd(rng), *rng.sample(range(3, 25), 4))


class Stages(NamedTuple):
    """One thing, and then another whose chance depends on it: `after` if it happened, else `otherwise`."""

    each: str
    many: str
    first: str
    second: str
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
    def experiment(self) -> Experiment[Any]:
        def stage(word: str, p: Fraction) -> Experiment[str]:
            return Spinner({word: p, f"not {word}": 1 - p})

        return stage(self.first, self.p).then(
            lambda way: stage(self.second, self.after if way == self.first else self.otherwise)
        )

    def tree(self) -> TreeFillIn:
        worked = "The branches from each point add up to 1."
        return to_fill_in(
            TreeFillIn, "Complete the tree.", worked, experiment=self.experiment, show="decimals"
        )

    def __str__(self) -> str:
        return (
            f"A {self.each} is {self.first} with probability {dec(self.p)}. If so, it is {self.second} with "
            f"probability {dec(self.after)}, and if not, with probability {dec(self.otherwise)}."
        )


def two_stages(rng: Draws) -> Stages:
    words = rng.one_of(
        {
            "trains": ("train", "trains", "crowded", "late"),
            "days": ("day", "days", "cloudy", "cold"),
            "emails": ("message", "messages", "spam", "blocked"),
            "bikes": ("hire bike", "hire bikes", "old", "faulty"),
        }
    )
    return Stages(
        *words, hundredths(rng, 10, 70, 10), hundredths(rng, 60, 90, 10), hundredths(rng, 10, 40, 10)
    )


def to_fill_in(kind: type[FillInT], ask: str, worked: str, **keys: Any) -> FillInT:
    return kind("", ask, hints=[kind.usual_hint], worked=worked, **keys)


def a_variable(rng: Draws) -> tuple[str, dict[int, Fraction], Experiment[int], list[list[object]]]:
    """What X is, its chances, its experiment and its table."""
    what = rng.one_of(
        {
            "cakes": "cakes that a café has left at the end of a day",
            "letters": "letters that an office gets in a day",
            "bikes": "bikes that a shop sells in a day",
        }
    )
    chances = a_distribution(rng)
    return f"X is the number of {what}.", chances, Spinner(chances), as_table(chances)


def a_measure(rng: Draws) -> tuple[str, int, int]:
    """What is measured, with its mean and its standard deviation."""
    what = rng.one_of(
        {
            "apples": "The mass of an apple, in grams,",
            "flights": "The length of a flight, in minutes,",
            "sunflowers": "The height of a sunflower, in centimetres,",
        }
    )
    return what, rng.randrange(120, 201, 5), rng.choice([4, 5, 8, 10, 12])


def a_lucky_dip(rng: Draws) -> tuple[str, Fraction, str]:
    """Its story, what a go pays on average, and the sum that gives that."""
    prizes = {rng.randint(2, 5): hundredths(rng, 10, 30), rng.choice([10, 20, 50]): hundredths(rng, 2, 8, 2)}
    pays = listed(f"£{prize} with probability {dec(p)}" for prize, p in prizes.items())
    mean = sum((prize * p for prize, p in prizes.items()), Fraction(0))
    return f"A lucky dip pays {pays}, and otherwise nothing.", mean, weighted(prizes)


def weighted(chances: Mapping[int, Fraction]) -> str:
    return " + ".join(f"{x} × {dec(p)}" for x, p in chances.items())
