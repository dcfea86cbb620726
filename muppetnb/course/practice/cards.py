"""Drawing without replacement, and counting hands."""

from fractions import Fraction
from math import comb, factorial, perm

from muppetnb.chance import Bag
from muppetnb.course.practice.equipment import ROCK, a_bag
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, bag_text, colour_name, ncr, saying
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Problem, asks

REPLACED = N_("That is with replacement. Here there is one fewer to draw from each time.")
CARDS = len(ROCK.targets)


def _deck(rng: Draws) -> tuple[str, int]:
    size = rng.choice([CARDS, CARDS, 8, 9, 10, 14, 15, 16])
    if size == CARDS:
        return tr("Fraggle Rock has {size} different target cards.", size=size), size
    return tr("A home-made board has {size} different target cards.", size=size), size


@asks("without-replacement", 1)
def the_second_counter(rng: Draws) -> Problem:
    bag, who = a_bag(rng, 3), rng.choice(MUPPETS)
    (colour, have), size = next(iter(bag.items())), sum(bag.values())
    say = saying(who=who, colour=colour_name(colour), left=size - 1, same=have - 1)
    return Problem(
        f"{bag_text(bag)} "
        + say(
            "{who} takes a {colour} one and keeps it, then takes another at random. What is the probability "
            "that it is the same colour?"
        ),
        Bag(bag | {colour: have - 1}).p(colour),
        tr("What is in the bag now?"),
        say("The bag has {left} left, with {same} {colour}:") + f" {have - 1} ÷ {size - 1}",
        ("replaced", Fraction(have, size), tr(REPLACED)),
        ("same-total", Fraction(have - 1, size), tr("The total has gone down too.")),
        ("same-count", Fraction(have, size - 1), say("One {colour} counter has gone.")),
    )


@asks("without-replacement", 1)
def the_next_card(rng: Draws) -> Problem:
    (deck, size), near, seen = _deck(rng), rng.randint(3, 5), rng.randint(2, 3)
    say = saying(near=near, who=rng.choice(FRAGGLES), seen=seen)
    return Problem(
        f"{deck} "
        + say(
            "Of these, {near} are near the pool. {who} turns up {seen} cards, and just one of them is near "
            "the pool. What is the probability that the next card is near the pool?"
        ),
        Bag({"near": near - 1, "far": size - near - seen + 1}).p("near"),
        tr("How many cards are left, and how many of those are near the pool?"),
        tr("{left} cards are left, and {near} are near:", left=size - seen, near=near - 1)
        + f" {near - 1} ÷ {size - seen}",
        ("replaced", Fraction(near, size), tr(REPLACED)),
        ("same-count", Fraction(near, size - seen), tr("One near card has gone.")),
    )


@asks("without-replacement", 2)
def two_of_a_colour(rng: Draws) -> Problem:
    bag = a_bag(rng, rng.randint(2, 3))
    (colour, have), size = next(iter(bag.items())), sum(bag.values())
    say = saying(who=rng.choice(MUPPETS), colour=colour_name(colour))
    return Problem(
        f"{bag_text(bag)} "
        + say(
            "{who} takes two at random, without replacement. What is the probability that both are {colour}?"
        ),
        Bag(bag).take(2).p((colour, colour)),
        tr("After the first counter, both the top and the bottom of the fraction change."),
        tr("Multiply along the path:") + f" {have}/{size} × {have - 1}/{size - 1}",
        ("replaced", Fraction(have, size) ** 2, tr(REPLACED)),
        ("one-go", Fraction(have - 1, size - 1), tr("That is the second draw only.")),
    )


@asks("without-replacement", 2)
def a_rivals_hand(rng: Draws) -> Problem:
    (deck, size), (me, rival), near = _deck(rng), rng.sample(FRAGGLES, 2), rng.randint(2, 5)
    left, far, from_all = size - 2, size - 2 - near, Fraction(perm(size - near, 2), perm(size, 2))
    say = saying(near=near, me=me, rival=rival)
    return Problem(
        f"{deck} "
        + say(
            "Of these, {near} are near the pool. {me} is dealt two cards, and neither is near the pool. "
            "{rival} is dealt two of the rest. What is the probability that neither of those is near the "
            "pool?"
        ),
        Bag({"near": near, "far": far}).take(2).p(("far", "far")),
        say("Take {me}'s cards out of the pack first."),
        tr("{left} cards are left, and {far} of them are not near:", left=left, far=far)
        + f" {far}/{left} × {far - 1}/{left - 1}",
        ("replaced", Fraction(far, left) ** 2, tr(REPLACED)),
        ("whole-pack", from_all, say("{me}'s two cards are no longer in the pack.")),
    )


@asks("without-replacement", 3)
def different_colours(rng: Draws) -> Problem:
    bag = a_bag(rng, 3)
    size, same = sum(bag.values()), Bag(bag).take(2).p({(colour, colour) for colour in bag})
    paths = " + ".join(f"{have}/{size} × {have - 1}/{size - 1}" for have in bag.values())
    return Problem(
        f"{bag_text(bag)} "
        + tr(
            "{who} takes two at random, without replacement. What is the probability that they are different "
            "colours?",
            who=rng.choice(MUPPETS),
        ),
        1 - same,
        tr("It is quicker to find the probability that they match."),
        tr("1 − P(same colour)") + f" = 1 − ({paths})",
        ("replaced", 1 - sum(Fraction(have, size) ** 2 for have in bag.values()), tr(REPLACED)),
        ("opposite", same, tr("That is the probability that they match.")),
        ("one-order", (1 - same) / 2, tr("Each pair of colours can come in either order.")),
    )


@asks("without-replacement", 3)
def a_near_card_at_last(rng: Draws) -> Problem:
    (deck, size), near, n = _deck(rng), rng.randint(2, 4), rng.randint(3, 4)
    none = Bag({1: near, 0: size - near}).hand(n).p((0,) * n)
    say = saying(near=near, who=rng.choice(FRAGGLES), n=n)
    return Problem(
        f"{deck} "
        + say(
            "Of these, {near} are near the pool. {who} is dealt a hand of {n}. What is the probability that "
            "at least one of them is near the pool?"
        ),
        1 - none,
        tr("Find the probability that none is, card by card."),
        tr("1 − P(none)")
        + f" = 1 − {' × '.join(f'{size - near - gone}/{size - gone}' for gone in range(n))}",
        ("replaced", 1 - Fraction(size - near, size) ** n, tr(REPLACED)),
        ("opposite", none, tr("That is the probability of none.")),
    )


@asks("counting", 1)
def a_running_order(rng: Draws) -> Problem:
    n = rng.randint(5, 9)
    say = saying(n=n, who=rng.choice(MUPPETS))
    return Problem(
        say(
            "A show has {n} different sketches. {who}'s sketch must come last. In how many orders can the "
            "show be run?"
        ),
        factorial(n - 1),
        tr("The last place is settled. How many sketches could go first? And then second?"),
        tr("Arrange the other {n}:", n=n - 1) + f" {' × '.join(map(str, range(n - 1, 0, -1)))}",
        ("none-fixed", factorial(n), tr("One sketch has no choice of place.")),
        ("added", comb(n, 2), tr("Multiply the choices. Don't add them.")),
        kind="count",
    )


@asks("counting", 1)
def orders_of_visits(rng: Draws) -> Problem:
    (deck, size), n = _deck(rng), rng.randint(2, 4)
    say = saying(who=rng.choice(FRAGGLES), n=n)
    return Problem(
        f"{deck} "
        + say(
            "{who} lays {n} of them in a row, as a route to follow. How many different routes are possible?"
        ),
        perm(size, n),
        tr("How many choices are there for the first card? And then for the second?"),
        tr("There is one choice fewer each time:") + f" {' × '.join(str(size - gone) for gone in range(n))}",
        ("replaced", size**n, tr("A card can't be used twice.")),
        ("unordered", comb(size, n), tr("The order matters here.")),
        ("times-places", size * n, tr("Multiply the choices for each place.")),
        kind="count",
    )


@asks("counting", 2)
def hands(rng: Draws) -> Problem:
    (deck, size), n = _deck(rng), rng.randint(2, 5)
    say = saying(who=rng.choice(FRAGGLES), n=n, deals=perm(size, n), orders=factorial(n))
    return Problem(
        f"{deck} " + say("{who} is dealt a hand of {n}. How many different hands are possible?"),
        comb(size, n),
        tr("The order of a hand doesn't matter, so use nCr."),
        say("There are {deals} deals, and each hand comes in {orders} orders:") + f" {ncr(size, n)}",
        ("ordered", perm(size, n), tr("That counts each hand once for every order.")),
        ("replaced", size**n, tr("A card can't come twice.")),
        kind="count",
    )


@asks("counting", 2)
def a_cast(rng: Draws) -> Problem:
    muppets, chosen, sets = rng.randint(5, 8), rng.randint(2, 3), rng.randint(3, 6)
    ways = comb(muppets, chosen), comb(sets, 2)
    say = saying(chosen=chosen, muppets=muppets, sets=sets)
    return Problem(
        say(
            "A sketch needs {chosen} of {muppets} Muppets and 2 of {sets} Sets. In how many ways can they be "
            "chosen?"
        ),
        ways[0] * ways[1],
        tr("Count the choices of Muppets and of Sets separately. Order doesn't matter."),
        f"{ncr(muppets, chosen)} × {ncr(sets, 2)} = {ways[0]} × {ways[1]}",
        ("added", sum(ways), tr("Each cast goes with each pair of Sets.")),
        ("ordered", perm(muppets, chosen) * perm(sets, 2), tr("Order doesn't matter.")),
        kind="count",
    )


@asks("counting", 3)
def exactly_so_many_in_a_hand(rng: Draws) -> Problem:
    (deck, size), near, n = _deck(rng), rng.randint(3, 5), rng.randint(3, 4)
    k, share = rng.randint(1, 2), Fraction(near, size)
    say = saying(near=near, who=rng.choice(FRAGGLES), n=n, k=k)
    return Problem(
        f"{deck} "
        + say(
            "Of these, {near} are near the pool. {who} is dealt a hand of {n}. What is the probability that "
            "the hand has exactly {k} near the pool?"
        ),
        Bag({1: near, 0: size - near}).hand(n).p((0,) * (n - k) + (1,) * k),
        tr("Count the hands that fit: choose the near cards, and choose the others."),
        tr("Hands that fit, over all hands:")
        + f" {ncr(near, k)} × {ncr(size - near, n - k)} ÷ {ncr(size, n)}",
        ("part-of-hand", Fraction(comb(near, k), comb(size, n)), tr("Choose the rest of the hand too.")),
        ("replaced", comb(n, k) * share**k * (1 - share) ** (n - k), tr(REPLACED)),
    )


@asks("counting", 3)
def hands_with_a_near_card(rng: Draws) -> Problem:
    (deck, size), near, n = _deck(rng), rng.randint(2, 4), rng.randint(3, 4)
    none = comb(size - near, n)
    say = saying(near=near, n=n)
    return Problem(
        f"{deck} "
        + say(
            "Of these, {near} are near the pool. How many different hands of {n} have at least one card near "
            "the pool?"
        ),
        comb(size, n) - none,
        tr("Count all the hands, and take away those with no near card."),
        tr("All hands, less those with none:") + f" {ncr(size, n)} − {ncr(size - near, n)}",
        ("counted-twice", near * comb(size - 1, n - 1), tr("That counts a hand with two near cards twice.")),
        ("opposite", none, tr("Those have none.")),
        kind="count",
    )
