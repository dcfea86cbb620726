"""The probability scale, sample spaces and complements."""

from fractions import Fraction

from muppetnb.chance import Die
from muppetnb.course.practice.equipment import ROCK, STAGE, a_bag, a_go, a_scoring_die, hundredths, points_of
from muppetnb.course.practice.wording import COLOURS, FRAGGLES, MUPPETS, bag_text, dec, faces_text
from muppetnb.lessons.templates import Draws, Problem, asks
from muppetnb.text import listed

OPPOSITE = "That is the probability that it does not happen."


@asks("scale", 1)
def one_event(rng: Draws) -> Problem:
    go = a_go(rng)
    a, rest = go.a, go.size - go.a.ways
    return go.ask(
        f"{go.does} once. What is the probability of getting {a}?",
        a.p,
        "Count the outcomes that you want, and then all the outcomes.",
        f"Of {go.size} equally likely outcomes, you want {a.ways}: {a.ways} ÷ {go.size}",
        ("odds", Fraction(a.ways, rest), "Divide by all the outcomes, not only by the others."),
        ("opposite", a.q, OPPOSITE),
    )


@asks("scale", 2)
def mark_on_a_scale(rng: Draws) -> Problem:
    go, parts = a_go(rng), rng.choice([12, 20, 24, 30, 40, 60])
    return go.ask(
        f"A probability scale from 0 to 1 is drawn {parts} cm long. How many centimetres from 0 should "
        f"{go.who} mark the probability of getting {go.a} in one {go.noun}?",
        go.a.p * parts,
        "The whole length stands for a probability of 1.",
        f"Go that fraction of the way along: {go.a.p} × {parts}",
        ("opposite", go.a.q * parts, "You measured from 1. Impossible is at 0."),
        ("count", go.a.ways, "That only counts outcomes."),
        kind="count",
    )


@asks("scale", 3)
def counters_to_add(rng: Draws) -> Problem | None:
    bag, aim = a_bag(rng, 3), rng.choice([Fraction(1, 2), Fraction(2, 3), Fraction(3, 4), Fraction(3, 5)])
    (colour, have), size = next(iter(bag.items())), sum(bag.values())
    total = (size - have) / (1 - aim)
    if total <= size:
        return None
    return Problem(
        f"{bag_text(bag)} {rng.choice(MUPPETS)} adds some {colour} counters, so that the probability of "
        f"drawing {colour} is {aim}. How many are added?",
        total - size,
        "The other colours don't change. What fraction of the new bag are they?",
        f"The other {size - have} counters must be {1 - aim} of the bag, so it now holds {total}: {total} − "
        f"{size}",
        ("same-total", aim * size - have, "Adding counters makes the total grow too."),
        ("whole-colour", total - size + have, f"That is all the {colour} counters. How many are new?"),
        ("whole-bag", total, "That is the whole bag. How many counters are new?"),
        kind="count",
    )


@asks("scale", 3)
def counters_unseen(rng: Draws) -> Problem:
    bag, colour = a_bag(rng, 2), rng.choice(["white", "black"])
    rest, hidden = sum(bag.values()), rng.randint(2, 20)
    p = Fraction(hidden, rest + hidden)
    return Problem(
        f"A bag holds {listed(f'{n} {each}' for each, n in bag.items())} counters, and the rest are "
        f"{colour}. The probability of drawing {colour} is {p}. How many counters are {colour}?",
        hidden,
        "What fraction of the bag are the counters that you know about?",
        f"The other {rest} counters are {1 - p} of the bag, so it holds {rest + hidden}: {rest + hidden} − "
        f"{rest}",
        ("whole-bag", rest + hidden, "That is the whole bag."),
        ("wrong-whole", p * rest, "The fraction is of the whole bag."),
        ("numerator", p.numerator, "The fraction has been cancelled down."),
        kind="count",
    )


@asks("sample-space", 1)
def size_of_the_space(rng: Draws) -> Problem:
    acts, scenes = rng.randint(3, 8), rng.randint(5, 12)
    return Problem(
        f"A home-made clapboard has one spinner for its {acts} Acts and another for its {scenes} Scenes. "
        "Both are spun. How many outcomes are in the sample space?",
        acts * scenes,
        "Picture a table with a row for each Act and a column for each Scene.",
        f"Every Act can come with every Scene: {acts} × {scenes}",
        ("added", acts + scenes, "You added. But each Act can come with each Scene."),
        kind="count",
    )


@asks("sample-space", 1)
def cells_of_the_clapboard(rng: Draws) -> Problem:
    acts, scenes = len(STAGE.acts.faces), len(STAGE.scenes.faces)
    act, scene = rng.randint(1, acts - 1), rng.randint(3, scenes - 2)
    cells = {(a, s) for a, s in STAGE.script if a > act and s < scene}
    return Problem(
        f"The clapboard's fair spinners show Acts 1 to {acts} and Scenes 1 to {scenes}. Draw a sample space "
        f"diagram. What is the probability of an Act after Act {act} with a Scene before Scene {scene}?",
        STAGE.clapboard.p(cells),
        "Draw a row for each Act and a column for each Scene. Shade the cells that fit.",
        f"They make a block of {acts - act} by {scene - 1} cells: {len(cells)} ÷ {acts * scenes}",
        ("added", Fraction(acts - act + scene - 1, acts + scenes), "Count pairs, not Acts and Scenes apart."),
        ("boundary", Fraction((acts - act) * scene, acts * scenes), f"Scene {scene} itself doesn't count."),
    )


@asks("sample-space", 2)
def total_of_two(rng: Draws) -> Problem:
    (intro, faces, die), total = a_scoring_die(rng), rng.randint(3, 9)
    twice, size = die.total(2), len(faces) ** 2
    totals = len(twice.exact())
    return Problem(
        f"{intro} {rng.choice(FRAGGLES)} rolls it twice. "
        f"What is the probability that the points add up to {total}?",
        p := twice.p(total),
        "Draw a table with the first roll down the side and the second along the top.",
        f"The table has {size} equally likely cells, and {total} is in {p * size} of them: {p * size} ÷ "
        f"{size}",
        ("equally-likely", Fraction(1, totals), "The totals are not equally likely. Count cells in a table."),
        ("one-order", p / 2, "The two rolls can come in either order."),
    )


@asks("sample-space", 3)
def one_die_beats_another(rng: Draws) -> Problem:
    (intro, faces, die), (one, other) = a_scoring_die(rng), rng.sample(FRAGGLES, 2)
    lead, size = die - points_of(tuple(ROCK.green.faces)), len(faces) * len(ROCK.green.faces)
    return Problem(
        f"{intro} {one} rolls it, and {other} rolls a die with the faces {faces_text(ROCK.green.faces)}. "
        f"What is the probability that {one} scores more than {other}?",
        p := lead.at_least(1),
        f"For each of {one}'s faces, count the faces that it beats.",
        f"Of {size} equally likely pairs, {one} is ahead in {p * size}: {p * size} ÷ {size}",
        ("boundary", lead.at_least(0), "A tie is not more."),
        ("other-player", lead.at_most(-1), f"That is the probability for {other}."),
    )


@asks("sample-space", 3)
def the_gap_between_two(rng: Draws) -> Problem:
    (intro, faces, die), gap = a_scoring_die(rng), rng.randint(1, 3)
    apart, size = abs(die - die), len(faces) ** 2
    return Problem(
        f"{intro} It is rolled twice. What is the probability that the two scores differ by more than {gap}?",
        p := apart.at_least(gap + 1),
        "Draw a table of the two rolls, and write the difference in each cell.",
        f"Of {size} equally likely cells, {p * size} have a big enough difference: {p * size} ÷ {size}",
        ("one-order", p / 2, "Either roll can be the bigger."),
        ("boundary", apart.at_least(gap), f"A difference of {gap} is not enough."),
    )


@asks("complement", 1)
def not_the_event(rng: Draws) -> Problem:
    go = a_go(rng)
    return go.ask(
        f"{go.does} once. What is the probability of not getting {go.a}?",
        go.a.q,
        "Something either happens or it doesn't, so the two probabilities add up to 1.",
        f"P(not A) = 1 − P(A) = 1 − {go.a.p}",
        ("opposite", go.a.p, "That is the probability that it does happen."),
    )


@asks("complement", 2)
def the_last_player(rng: Draws) -> Problem:
    *others, last = rng.sample(COLOURS, 4)
    chances = [hundredths(rng, 12, 31, 1) for _ in others]
    known = listed(f"{dec(p)} for {colour}" for colour, p in zip(others, chances, strict=True))
    return Problem(
        "Four colours play The Muppet Show Game, and exactly one wins. The probability of winning is "
        f"{known}. What is the probability that {last} wins?",
        1 - sum(chances),
        "The probabilities of all the outcomes add up to 1.",
        f"Take the others from 1: 1 − ({' + '.join(map(dec, chances))})",
        ("opposite", sum(chances), f"That is the probability that {last} loses."),
        ("equally-likely", 0.25, "They are not equally likely."),
    )


@asks("complement", 3)
def the_rest_in_a_ratio(rng: Draws) -> Problem:
    p, times, (one, two, three) = hundredths(rng, 10, 60, 2), rng.randint(2, 5), rng.sample(FRAGGLES, 3)
    share = (1 - p) / (times + 1)
    return Problem(
        f"{one}, {two} and {three} race, and exactly one wins. The probability that {one} wins is {dec(p)}. "
        f"{two} is {times} times as likely to win as {three}. What is the probability that {two} does not "
        "win?",
        1 - times * share,
        f"Call {three}'s probability x. All three add up to 1.",
        f"x + {times}x = {dec(1 - p)}, so x = {share} and {two} wins with probability {times * share}: "
        f"1 − {times * share}",
        ("opposite", times * share, f"That is the probability that {two} wins."),
        ("other-player", 1 - share, f"That is for {three}."),
    )


@asks("complement", 3)
def a_repeat(rng: Draws) -> Problem:
    scenes, n = rng.choice([len(STAGE.scenes.faces), 6, 8, 9, 12]), rng.randint(3, 5)
    differ = Die(range(scenes)).matches(n).p((1,) * n)
    return Problem(
        f"To see who starts, {n} players each spin a fair spinner with {scenes} Scenes. What is the "
        "probability that they do not all get different Scenes?",
        1 - differ,
        "Find the probability that they are all different. Each player has one free Scene fewer.",
        f"1 − P(all different) = 1 − {' × '.join(f'{scenes - taken}/{scenes}' for taken in range(1, n))}",
        ("opposite", differ, "That is for all different."),
        ("all-alike", Fraction(1, scenes ** (n - 1)), "Two alike is enough."),
    )
