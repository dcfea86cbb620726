"""Drawing without replacement, and counting hands."""

from fractions import Fraction
from math import comb, factorial, perm

from muppetnb.chance import Bag
from muppetnb.course.practice.equipment import ROCK, a_bag
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, bag_text, ncr
from muppetnb.lessons.templates import Draws, Problem, asks

REPLACED = "That is with replacement. Here there is one fewer to draw from each time."
CARDS = len(ROCK.targets)


def _deck(rng: Draws) -> tuple[str, int]:
    size = rng.choice([CARDS, CARDS, 8, 9, 10, 14, 15, 16])
    return (
        f"{'Fraggle Rock' if size == CARDS else 'A home-made board'} has {size} different target cards.",
        size,
    )


@asks("without-replacement", 1)
def the_second_counter(rng: Draws) -> Problem:
    bag, who = a_bag(rng, 3), rng.choice(MUPPETS)
    (colour, have), size = next(iter(bag.items())), sum(bag.values())
    return Problem(
        f"{bag_text(bag)} {who} takes a {colour} one and keeps it, then takes another at random. What is the "
        "probability that it is the same colour?",
        Bag(bag | {colour: have - 1}).p(colour),
        "What is in the bag now?",
        f"The bag has {size - 1} left, with {have - 1} {colour}: {have - 1} ÷ {size - 1}",
        ("replaced", Fraction(have, size), REPLACED),
        ("same-total", Fraction(have - 1, size), "The total has gone down too."),
        ("same-count", Fraction(have, size - 1), f"One {colour} counter has gone."),
    )


@asks("without-replacement", 1)
def the_next_card(rng: Draws) -> Problem:
    (deck, size), near, seen = _deck(rng), rng.randint(3, 5), rng.randint(2, 3)
    return Problem(
        f"{deck} Of these, {near} are near the pool. {rng.choice(FRAGGLES)} turns up {seen} cards, and just "
        "one of them is near the pool. What is the probability that the next card is near the pool?",
        Bag({"near": near - 1, "far": size - near - seen + 1}).p("near"),
        "How many cards are left, and how many of those are near the pool?",
        f"{size - seen} cards are left, and {near - 1} are near: {near - 1} ÷ {size - seen}",
        ("replaced", Fraction(near, size), REPLACED),
        ("same-count", Fraction(near, size - seen), "One near card has gone."),
    )


@asks("without-replacement", 2)
def two_of_a_colour(rng: Draws) -> Problem:
    bag = a_bag(rng, rng.randint(2, 3))
    (colour, have), size = next(iter(bag.items())), sum(bag.values())
    return Problem(
        f"{bag_text(bag)} {rng.choice(MUPPETS)} takes two at random, without replacement. What is the "
        f"probability that both are {colour}?",
        Bag(bag).take(2).p((colour, colour)),
        "After the first counter, both the top and the bottom of the fraction change.",
        f"Multiply along the path: {have}/{size} × {have - 1}/{size - 1}",
        ("replaced", Fraction(have, size) ** 2, REPLACED),
        ("one-go", Fraction(have - 1, size - 1), "That is the second draw only."),
    )


@asks("without-replacement", 2)
def a_rivals_hand(rng: Draws) -> Problem:
    (deck, size), (me, rival), near = _deck(rng), rng.sample(FRAGGLES, 2), rng.randint(2, 5)
    left, far, from_all = size - 2, size - 2 - near, Fraction(perm(size - near, 2), perm(size, 2))
    return Problem(
        f"{deck} Of these, {near} are near the pool. {me} is dealt two cards, and neither is near the pool. "
        f"{rival} is dealt two of the rest. What is the probability that neither of those is near the pool?",
        Bag({"near": near, "far": far}).take(2).p(("far", "far")),
        f"Take {me}'s cards out of the pack first.",
        f"{left} cards are left, and {far} of them are not near: {far}/{left} × {far - 1}/{left - 1}",
        ("replaced", Fraction(far, left) ** 2, REPLACED),
        ("whole-pack", from_all, f"{me}'s two cards are no longer in the pack."),
    )


@asks("without-replacement", 3)
def different_colours(rng: Draws) -> Problem:
    bag = a_bag(rng, 3)
    size, same = sum(bag.values()), Bag(bag).take(2).p({(colour, colour) for colour in bag})
    paths = " + ".join(f"{have}/{size} × {have - 1}/{size - 1}" for have in bag.values())
    return Problem(
        f"{bag_text(bag)} {rng.choice(MUPPETS)} takes two at random, without replacement. What is the "
        "probability that they are different colours?",
        1 - same,
        "It is quicker to find the probability that they match.",
        f"1 − P(same colour) = 1 − ({paths})",
        ("replaced", 1 - sum(Fraction(have, size) ** 2 for have in bag.values()), REPLACED),
        ("opposite", same, "That is the probability that they match."),
        ("one-order", (1 - same) / 2, "Each pair of colours can come in either order."),
    )


@asks("without-replacement", 3)
def a_near_card_at_last(rng: Draws) -> Problem:
    (deck, size), near, n = _deck(rng), rng.randint(2, 4), rng.randint(3, 4)
    none = Bag({1: near, 0: size - near}).hand(n).p((0,) * n)
    return Problem(
        f"{deck} Of these, {near} are near the pool. {rng.choice(FRAGGLES)} is dealt a hand of {n}. What is "
        "the probability that at least one of them is near the pool?",
        1 - none,
        "Find the probability that none is, card by card.",
        f"1 − P(none) = 1 − {' × '.join(f'{size - near - gone}/{size - gone}' for gone in range(n))}",
        ("replaced", 1 - Fraction(size - near, size) ** n, REPLACED),
        ("opposite", none, "That is the probability of none."),
    )


@asks("counting", 1)
def a_running_order(rng: Draws) -> Problem:
    n = rng.randint(5, 9)
    return Problem(
        f"A show has {n} different sketches. {rng.choice(MUPPETS)}'s sketch must come last. In how many "
        "orders can the show be run?",
        factorial(n - 1),
        "The last place is settled. How many sketches could go first? And then second?",
        f"Arrange the other {n - 1}: {' × '.join(map(str, range(n - 1, 0, -1)))}",
        ("none-fixed", factorial(n), "One sketch has no choice of place."),
        ("added", comb(n, 2), "Multiply the choices. Don't add them."),
        kind="count",
    )


@asks("counting", 1)
def orders_of_visits(rng: Draws) -> Problem:
    (deck, size), n = _deck(rng), rng.randint(2, 4)
    return Problem(
        f"{deck} {rng.choice(FRAGGLES)} lays {n} of them in a row, as a route to follow. How many different "
        "routes are possible?",
        perm(size, n),
        "How many choices are there for the first card? And then for the second?",
        f"There is one choice fewer each time: {' × '.join(str(size - gone) for gone in range(n))}",
        ("replaced", size**n, "A card can't be used twice."),
        ("unordered", comb(size, n), "The order matters here."),
        ("times-places", size * n, "Multiply the choices for each place."),
        kind="count",
    )


@asks("counting", 2)
def hands(rng: Draws) -> Problem:
    (deck, size), n = _deck(rng), rng.randint(2, 5)
    return Problem(
        f"{deck} {rng.choice(FRAGGLES)} is dealt a hand of {n}. How many different hands are possible?",
        comb(size, n),
        "The order of a hand doesn't matter, so use nCr.",
        f"There are {perm(size, n)} deals, and each hand comes in {factorial(n)} orders: {ncr(size, n)}",
        ("ordered", perm(size, n), "That counts each hand once for every order."),
        ("replaced", size**n, "A card can't come twice."),
        kind="count",
    )


@asks("counting", 2)
def a_cast(rng: Draws) -> Problem:
    muppets, chosen, sets = rng.randint(5, 8), rng.randint(2, 3), rng.randint(3, 6)
    ways = comb(muppets, chosen), comb(sets, 2)
    return Problem(
        f"A sketch needs {chosen} of {muppets} Muppets and 2 of {sets} Sets. In how many ways can they be "
        "chosen?",
        ways[0] * ways[1],
        "Count the choices of Muppets and of Sets separately. Order doesn't matter.",
        f"{ncr(muppets, chosen)} × {ncr(sets, 2)} = {ways[0]} × {ways[1]}",
        ("added", sum(ways), "Each cast goes with each pair of Sets."),
        ("ordered", perm(muppets, chosen) * perm(sets, 2), "Order doesn't matter."),
        kind="count",
    )


@asks("counting", 3)
def exactly_so_many_in_a_hand(rng: Draws) -> Problem:
    (deck, size), near, n = _deck(rng), rng.randint(3, 5), rng.randint(3, 4)
    k, share = rng.randint(1, 2), Fraction(near, size)
    return Problem(
        f"{deck} Of these, {near} are near the pool. {rng.choice(FRAGGLES)} is dealt a hand of {n}. What is "
        f"the probability that the hand has exactly {k} near the pool?",
        Bag({1: near, 0: size - near}).hand(n).p((0,) * (n - k) + (1,) * k),
        "Count the hands that fit: choose the near cards, and choose the others.",
        f"Hands that fit, over all hands: {ncr(near, k)} × {ncr(size - near, n - k)} ÷ {ncr(size, n)}",
        ("part-of-hand", Fraction(comb(near, k), comb(size, n)), "Choose the rest of the hand too."),
        ("replaced", comb(n, k) * share**k * (1 - share) ** (n - k), REPLACED),
    )


@asks("counting", 3)
def hands_with_a_near_card(rng: Draws) -> Problem:
    (deck, size), near, n = _deck(rng), rng.randint(2, 4), rng.randint(3, 4)
    none = comb(size - near, n)
    return Problem(
        f"{deck} Of these, {near} are near the pool. How many different hands of {n} have at least one card "
        "near the pool?",
        comb(size, n) - none,
        "Count all the hands, and take away those with no near card.",
        f"All hands, less those with none: {ncr(size, n)} − {ncr(size - near, n)}",
        ("counted-twice", near * comb(size - 1, n - 1), "That counts a hand with two near cards twice."),
        ("opposite", none, "Those have none."),
        kind="count",
    )
