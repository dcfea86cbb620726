"""Bags, to draw from without putting anything back, and a deck of cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from muppetnb.chance.decimals import settled
from muppetnb.chance.experiment import Experiment
from muppetnb.chance.limits import MAX_FACES, MAX_REPEATS, TooBig, whole_number
from muppetnb.chance.outcomes import added_up, in_order, label
from muppetnb.chance.stages.draws import MatchesInHand, Taken, Unordered
from muppetnb.chance.stages.process import Spun
from muppetnb.errors import Refusal
from muppetnb.text import counted

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")

MAX_ITEMS = 10**12
_MAX_LISTED = 1_000_000
_EXAMPLE = 'Bag({"red": 3, "blue": 5}) or Bag(["red", "red", "blue"])'


class Bag(Experiment[T_co]):
    """Items, listed or counted. As an experiment it is one draw; `take` and `hand` draw several.

    `repeat`, `count`, `pool` and the like put each item back before the next draw.

    >>> socks = Bag({"red": 3, "blue": 5})
    >>> socks.take(2).p(lambda pair: pair[0] == pair[1])
    Fraction(13, 28)
    """

    def __init__(self, items: Mapping[T_co, int] | Iterable[T_co], *, name: str = "") -> None:
        counts: dict[T_co, int] = added_up((settled(kind), count) for kind, count in _counts(items))
        self._contents = {kind: count for kind, count in counts.items() if count}
        self._absent = [kind for kind, count in counts.items() if not count]  # fair to ask about
        self._name = name
        if not self._contents:
            raise Refusal(f"A bag needs at least one item, as in {_EXAMPLE}.")
        if len(self._contents) > MAX_FACES or self.size > MAX_ITEMS:
            raise TooBig(f"A bag can hold {MAX_ITEMS:,} items of {MAX_FACES:,} kinds at most.")
        if any(isinstance(kind, Experiment) for kind in self._contents):
            raise Refusal("An experiment can't be in a bag. To run it next, use .then(lambda item: ...).")
        super().__init__(Spun(self._contents, name, self._absent))

    @property
    def contents(self) -> dict[T_co, int]:
        """How many there are of each kind."""
        return dict(self._contents)

    @property
    def size(self) -> int:
        """How many items there are."""
        return sum(self._contents.values())

    def map(self, function: Callable[[T_co], U]) -> Bag[U]:
        """A bag in which each item has become `function(item)`."""
        mapped = super().map(function)._process
        counts: dict[Any, int] = mapped.distribution.weights
        fair: list[Any] = [*mapped.ruled_out(), *mapped.words()]
        absent = {kind: 0 for kind in fair if kind not in counts}
        return Bag(counts | absent, name=self._name)

    def take(self, number: int) -> Experiment[tuple[T_co, ...]]:
        """Draw so many without putting them back. Each outcome is a tuple, in the order drawn."""
        return Experiment(Taken(self._contents, self._drawable(number), self._name, self._absent))

    def hand(self, number: int) -> Experiment[tuple[T_co, ...]]:
        """Draw so many without putting them back, and ignore their order. Each outcome is a sorted tuple."""
        return Experiment(Unordered(self._contents, self._drawable(number), self._name, self._absent))

    def matches(self, times: int, *, put_back: bool = True) -> Experiment[tuple[int, ...]]:
        """The sizes of the groups of equal items in so many draws, largest first.

        >>> deck().map(lambda card: card.rank).matches(5, put_back=False).p((3, 2))  # a full house
        Fraction(6, 4165)
        """
        if put_back:
            return super().matches(times)
        return Experiment(MatchesInHand(self._contents, self._drawable(times), self._name))

    def _drawable(self, number: int) -> int:
        number = whole_number(number, "The number to draw", 0, MAX_REPEATS)
        if number > self.size:
            raise Refusal(
                f"This bag holds {counted(self.size, 'item')}, so you can't draw {number:,}. "
                f"To put each one back, use .repeat({number})."
            )
        return number


def _counts(items: Any) -> list[tuple[Any, int]]:
    if isinstance(items, Mapping):
        return [(x, whole_number(n, f"The number of {label(x, quoted=True)}", 0)) for x, n in items.items()]
    if isinstance(items, str):
        raise Refusal(f"For a bag of this word's letters, write Bag(list({label(items, quoted=True)})).")
    if not isinstance(items, Iterable):
        raise Refusal(f"Count or list the items, as in {_EXAMPLE}.")
    # A set's order changes from run to run, and seeded results must not.
    listed = list(islice(in_order(items) if isinstance(items, Set) else items, _MAX_LISTED + 1))
    if len(listed) > _MAX_LISTED:
        raise TooBig(f'List {_MAX_LISTED:,} items at most. Count more, as in Bag({{"red": 5_000_000}}).')
    return [(item, 1) for item in listed]


_SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_COURT = {11: "J", 12: "Q", 13: "K", 14: "A"}


class PlayingCard(NamedTuple):
    """Ranks run from 2 to 14: 11 is the jack, 12 the queen, 13 the king and 14 the ace."""

    rank: int
    suit: str

    @property
    def colour(self) -> str:
        return "red" if self.suit in ("diamonds", "hearts") else "black"

    def __str__(self) -> str:
        return f"{_COURT.get(self.rank, self.rank)}{_SUITS[self.suit]}"


def deck() -> Bag[PlayingCard]:
    """The 52 playing cards. Each has a `.rank` from 2 to 14 (the ace), a `.suit` and a `.colour`.

    >>> deck().hand(2).p(lambda cards: all(card.rank == 14 for card in cards))
    Fraction(1, 221)
    """
    return Bag([PlayingCard(rank, suit) for rank in range(2, 15) for suit in _SUITS], name="card")
