"""The probability scale, sample spaces and complements."""

from fractions import Fraction

from muppetnb.chance import Die
from muppetnb.course.practice.equipment import ROCK, STAGE, a_bag, a_go, a_scoring_die, hundredths, points_of
from muppetnb.course.practice.wording import (
    COLOURS,
    FRAGGLES,
    MUPPETS,
    bag_text,
    colour_name,
    counters_text,
    dec,
    faces_text,
    saying,
)
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Problem, asks
from muppetnb.text import listed

OPPOSITE = N_("That is the probability that it does not happen.")


@asks("scale", 1)
def one_event(rng: Draws) -> Problem:
    go = a_go(rng)
    a, rest = go.a, go.size - go.a.ways
    return go.ask(
        f"{go.does(1)} " + tr("What is the probability of getting {go.a}?", go=go),
        a.p,
        tr("Count the outcomes that you want, and then all the outcomes."),
        tr("Of {go.size} equally likely outcomes, you want {go.a.ways}:", go=go) + f" {a.ways} ÷ {go.size}",
        ("odds", Fraction(a.ways, rest), tr("Divide by all the outcomes, not only by the others.")),
        ("opposite", a.q, tr(OPPOSITE)),
    )


@asks("scale", 2)
def mark_on_a_scale(rng: Draws) -> Problem:
    go, parts = a_go(rng), rng.choice([12, 20, 24, 30, 40, 60])
    say = saying(parts=parts, go=go)
    return go.ask(
        say(
            "A probability scale from 0 to 1 is drawn {parts} cm long. How many centimetres from 0 should "
            "{go.who} mark the probability of getting {go.a} in one {go.noun}?"
        ),
        go.a.p * parts,
        tr("The whole length stands for a probability of 1."),
        tr("Go that fraction of the way along:") + f" {go.a.p} × {parts}",
        ("opposite", go.a.q * parts, tr("You measured from 1. Impossible is at 0.")),
        ("count", go.a.ways, tr("That only counts outcomes.")),
        kind="count",
    )


@asks("scale", 3)
def counters_to_add(rng: Draws) -> Problem | None:
    bag, aim = a_bag(rng, 3), rng.choice([Fraction(1, 2), Fraction(2, 3), Fraction(3, 4), Fraction(3, 5)])
    (first, have), size = next(iter(bag.items())), sum(bag.values())
    colour = colour_name(first)
    total = (size - have) / (1 - aim)
    if total <= size:
        return None
    say = saying(
        who=rng.choice(MUPPETS), colour=colour, aim=aim, others=size - have, share=1 - aim, total=total
    )
    return Problem(
        f"{bag_text(bag)} "
        + say(
            "{who} adds some {colour} counters, so that the probability of drawing {colour} is {aim}. How "
            "many are added?"
        ),
        total - size,
        tr("The other colours don't change. What fraction of the new bag are they?"),
        say("The other {others} counters must be {share} of the bag, so it now holds {total}:")
        + f" {total} − {size}",
        ("same-total", aim * size - have, tr("Adding counters makes the total grow too.")),
        ("whole-colour", total - size + have, say("That is all the {colour} counters. How many are new?")),
        ("whole-bag", total, tr("That is the whole bag. How many counters are new?")),
        kind="count",
    )


@asks("scale", 3)
def counters_unseen(rng: Draws) -> Problem:
    bag, colour = a_bag(rng, 2), colour_name(rng.choice(["white", "black"]))
    rest, hidden = sum(bag.values()), rng.randint(2, 20)
    p = Fraction(hidden, rest + hidden)
    say = saying(colours=counters_text(bag), colour=colour, p=p, rest=rest, share=1 - p, total=rest + hidden)
    return Problem(
        say(
            "A bag holds {colours} counters, and the rest are {colour}. The probability of drawing {colour} "
            "is {p}. How many counters are {colour}?"
        ),
        hidden,
        tr("What fraction of the bag are the counters that you know about?"),
        say("The other {rest} counters are {share} of the bag, so it holds {total}:")
        + f" {rest + hidden} − {rest}",
        ("whole-bag", rest + hidden, tr("That is the whole bag.")),
        ("wrong-whole", p * rest, tr("The fraction is of the whole bag.")),
        ("numerator", p.numerator, tr("The fraction has been cancelled down.")),
        kind="count",
    )


@asks("sample-space", 1)
def size_of_the_space(rng: Draws) -> Problem:
    acts, scenes = rng.randint(3, 8), rng.randint(5, 12)
    say = saying(acts=acts, scenes=scenes)
    return Problem(
        say(
            "A home-made clapboard has one spinner for its {acts} Acts and another for its {scenes} Scenes. "
            "Both are spun. How many outcomes are in the sample space?"
        ),
        acts * scenes,
        tr("Picture a table with a row for each Act and a column for each Scene."),
        tr("Every Act can come with every Scene:") + f" {acts} × {scenes}",
        ("added", acts + scenes, tr("You added. But each Act can come with each Scene.")),
        kind="count",
    )


@asks("sample-space", 1)
def cells_of_the_clapboard(rng: Draws) -> Problem:
    acts, scenes = len(STAGE.acts.faces), len(STAGE.scenes.faces)
    act, scene = rng.randint(1, acts - 1), rng.randint(3, scenes - 2)
    cells = {(a, s) for a, s in STAGE.script if a > act and s < scene}
    say = saying(acts=acts, scenes=scenes, act=act, scene=scene)
    return Problem(
        say(
            "The clapboard's fair spinners show Acts 1 to {acts} and Scenes 1 to {scenes}. Draw a sample "
            "space diagram. What is the probability of an Act after Act {act} with a Scene before Scene "
            "{scene}?"
        ),
        STAGE.clapboard.p(cells),
        tr("Draw a row for each Act and a column for each Scene. Shade the cells that fit."),
        tr("They make a block of {rows} by {columns} cells:", rows=acts - act, columns=scene - 1)
        + f" {len(cells)} ÷ {acts * scenes}",
        (
            "added",
            Fraction(acts - act + scene - 1, acts + scenes),
            tr("Count pairs, not Acts and Scenes apart."),
        ),
        (
            "boundary",
            Fraction((acts - act) * scene, acts * scenes),
            say("Scene {scene} itself doesn't count."),
        ),
    )


@asks("sample-space", 2)
def total_of_two(rng: Draws) -> Problem:
    (intro, faces, die), total = a_scoring_die(rng), rng.randint(3, 9)
    twice, size = die.total(2), len(faces) ** 2
    totals = len(twice.exact())
    say = saying(who=rng.choice(FRAGGLES), total=total, size=size)
    return Problem(
        f"{intro} " + say("{who} rolls it twice. What is the probability that the points add up to {total}?"),
        p := twice.p(total),
        tr("Draw a table with the first roll down the side and the second along the top."),
        say("The table has {size} equally likely cells, and {total} is in {ways} of them:", ways=p * size)
        + f" {p * size} ÷ {size}",
        (
            "equally-likely",
            Fraction(1, totals),
            tr("The totals are not equally likely. Count cells in a table."),
        ),
        ("one-order", p / 2, tr("The two rolls can come in either order.")),
    )


@asks("sample-space", 3)
def one_die_beats_another(rng: Draws) -> Problem:
    (intro, faces, die), (one, other) = a_scoring_die(rng), rng.sample(FRAGGLES, 2)
    lead, size = die - points_of(tuple(ROCK.green.faces)), len(faces) * len(ROCK.green.faces)
    say = saying(one=one, other=other, faces=faces_text(ROCK.green.faces))
    return Problem(
        f"{intro} "
        + say(
            "{one} rolls it, and {other} rolls a die with the faces {faces}. What is the probability that "
            "{one} scores more than {other}?"
        ),
        p := lead.at_least(1),
        say("For each of {one}'s faces, count the faces that it beats."),
        say("Of {size} equally likely pairs, {one} is ahead in {ways}:", size=size, ways=p * size)
        + f" {p * size} ÷ {size}",
        ("boundary", lead.at_least(0), tr("A tie is not more.")),
        ("other-player", lead.at_most(-1), say("That is the probability for {other}.")),
    )


@asks("sample-space", 3)
def the_gap_between_two(rng: Draws) -> Problem:
    (intro, faces, die), gap = a_scoring_die(rng), rng.randint(1, 3)
    apart, size = abs(die - die), len(faces) ** 2
    say = saying(gap=gap)
    return Problem(
        f"{intro} "
        + say("It is rolled twice. What is the probability that the two scores differ by more than {gap}?"),
        p := apart.at_least(gap + 1),
        tr("Draw a table of the two rolls, and write the difference in each cell."),
        tr("Of {size} equally likely cells, {ways} have a big enough difference:", size=size, ways=p * size)
        + f" {p * size} ÷ {size}",
        ("one-order", p / 2, tr("Either roll can be the bigger.")),
        ("boundary", apart.at_least(gap), say("A difference of {gap} is not enough.")),
    )


@asks("complement", 1)
def not_the_event(rng: Draws) -> Problem:
    go = a_go(rng)
    return go.ask(
        f"{go.does(1)} " + tr("What is the probability of not getting {go.a}?", go=go),
        go.a.q,
        tr("Something either happens or it doesn't, so the two probabilities add up to 1."),
        tr("P(not A)") + f" = 1 − P(A) = 1 − {go.a.p}",
        ("opposite", go.a.p, tr("That is the probability that it does happen.")),
    )


@asks("complement", 2)
def the_last_player(rng: Draws) -> Problem:
    *others, last = map(colour_name, rng.sample(COLOURS, 4))
    chances = [hundredths(rng, 12, 31, 1) for _ in others]
    known = listed(
        tr("{p} for {colour}", p=dec(p), colour=colour) for colour, p in zip(others, chances, strict=True)
    )
    say = saying(known=known, last=last)
    return Problem(
        say(
            "Four colours play The Muppet Show Game, and exactly one wins. The probability of winning is "
            "{known}. What is the probability that {last} wins?"
        ),
        1 - sum(chances),
        tr("The probabilities of all the outcomes add up to 1."),
        tr("Take the others from 1:") + f" 1 − ({' + '.join(map(dec, chances))})",
        ("opposite", sum(chances), say("That is the probability that {last} loses.")),
        ("equally-likely", 0.25, tr("They are not equally likely.")),
    )


@asks("complement", 3)
def the_rest_in_a_ratio(rng: Draws) -> Problem:
    p, times, (one, two, three) = hundredths(rng, 10, 60, 2), rng.randint(2, 5), rng.sample(FRAGGLES, 3)
    share = (1 - p) / (times + 1)
    say = saying(times=times, rest=dec(1 - p), share=share, two=two, p=times * share)
    return Problem(
        tr(
            "{one}, {two} and {three} race, and exactly one wins. The probability that {one} wins is {p}. "
            "{two} is {times} times as likely to win as {three}. What is the probability that {two} does not "
            "win?",
            one=one,
            two=two,
            three=three,
            p=dec(p),
            times=times,
        ),
        1 - times * share,
        tr("Call {three}'s probability x. All three add up to 1.", three=three),
        say("x + {times}x = {rest}, so x = {share} and {two} wins with probability {p}:")
        + f" 1 − {times * share}",
        ("opposite", times * share, say("That is the probability that {two} wins.")),
        ("other-player", 1 - share, tr("That is for {three}.", three=three)),
    )


@asks("complement", 3)
def a_repeat(rng: Draws) -> Problem:
    scenes, n = rng.choice([len(STAGE.scenes.faces), 6, 8, 9, 12]), rng.randint(3, 5)
    differ = Die(range(scenes)).matches(n).p((1,) * n)
    say = saying(n=n, scenes=scenes)
    return Problem(
        say(
            "To see who starts, {n} players each spin a fair spinner with {scenes} Scenes. What is the "
            "probability that they do not all get different Scenes?"
        ),
        1 - differ,
        tr("Find the probability that they are all different. Each player has one free Scene fewer."),
        tr("1 − P(all different)")
        + f" = 1 − {' × '.join(f'{scenes - taken}/{scenes}' for taken in range(1, n))}",
        ("opposite", differ, tr("That is for all different.")),
        ("all-alike", Fraction(1, scenes ** (n - 1)), tr("Two alike is enough.")),
    )
