"""More than one go: multiplying, trees, re-rolls, and at least one."""

from fractions import Fraction
from itertools import count

from muppetnb.chance import Die, Spinner
from muppetnb.course.practice.equipment import (
    Go,
    a_die,
    a_draw,
    a_go,
    a_number,
    a_roll,
    hundredths,
    successes,
)
from muppetnb.course.practice.wording import FRAGGLES, dec, die_text, power, saying
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Illustration, Problem, asks
from muppetnb.text import listed

ADDED = N_("You added. For one thing and then another, multiply.")
ONE_GO = N_("That is for a single go.")
ONE_PATH = N_("That is one path through the tree. Is there another?")


@asks("multiply", 1)
def twice_running(rng: Draws) -> Problem:
    go = a_go(rng)
    p = go.a.p
    return go.ask(
        f"{go.does(2)} " + tr("What is the probability of getting {go.a} both times?", go=go),
        successes(p, 2).p(2),
        tr("The first go has no effect on the second."),
        tr("The {go.noun}s are independent, so multiply:", go=go) + f" {p} × {p}",
        ("added", 2 * p, tr(ADDED)),
        ("one-go", p, tr(ONE_GO)),
    )


@asks("multiply", 2)
def one_then_not_another(rng: Draws) -> Problem:
    go = a_go(rng)
    a, b = go.a, go.b
    return go.ask(
        tr(
            "{go.who} {go.noun}s twice. What is the probability that the first {go.noun} gives {go.a} and "
            "the second does not give {go.b}?",
            go=go,
        ),
        a.p * b.q,
        tr("Find each go's probability by itself. Take care over the word “not”."),
        tr("The {go.noun}s are independent, so multiply:", go=go) + f" {a.p} × (1 − {b.p})",
        ("added", a.p + b.q, tr(ADDED)),
        ("not-missed", a.p * b.p, tr("Look again: the second one must not happen.")),
        with_b=True,
    )


@asks("multiply", 3)
def a_run_then_another(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(2, 4)
    a, b = go.a, go.b
    return go.ask(
        f"{go.does(n + 1)} "
        + tr("What is the probability of getting {a} every time but the last, and then {b}?", a=a, b=b),
        successes(a.p, n).p(n) * b.p,
        tr("Write down one probability for each go."),
        tr("Multiply all {n} probabilities:", n=n + 1) + f" {power(a.p, n)} × {b.p}",
        ("times-for-power", n * a.p * b.p, tr("Repeating needs a power, not × {n}.", n=n)),
        ("extra-go", a.p ** (n + 1) * b.p, tr("That is one go too many.")),
        with_b=True,
    )


def _blank_tree(go: Go) -> Illustration:
    def svg() -> str:
        return Spinner({tr("yes"): go.a.p, tr("no"): go.a.q}, name=go.noun).repeat(2).tree(blank=True).svg

    return Illustration(tr("A blank tree with two stages. Each has the branches yes and no."), svg)


@asks("trees", 1)
def one_path(rng: Draws) -> Problem:
    go = rng.choice([a_roll, a_draw, a_number])(rng)  # the Script would leave no room for the tree
    p, q = go.a.p, go.a.q
    return go.ask(
        tr(
            "{go.who} {go.noun}s twice, hoping for {go.a}. Use the tree to find the probability that it "
            "comes up the first time but not the second.",
            go=go,
        ),
        p * q,
        tr("Put a probability on each branch. Then follow yes, no."),
        tr("Multiply along the path yes, no:") + f" {p} × {q}",
        ("added", p + q, tr("Multiply along a path. Don't add.")),
        ("both-orders", 2 * p * q, tr("Only one order counts here.")),
        picture=_blank_tree(go),
    )


@asks("trees", 2)
def exactly_once(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        f"{go.does(2)} "
        + tr("Draw a tree diagram, and find the probability of getting {go.a} exactly once.", go=go),
        successes(p, 2).p(1),
        tr("Multiply along each path that fits, and add the paths."),
        tr("The paths are yes, no and no, yes:") + f" {p} × {q} + {q} × {p}",
        ("one-path", p * q, tr(ONE_PATH)),
        ("at-least", 1 - q * q, tr("That includes getting it twice.")),
    )


@asks("trees", 2)
def start_and_win(rng: Draws) -> Problem:
    starts, first, second = hundredths(rng, 20, 80, 10), hundredths(rng, 55, 80), hundredths(rng, 25, 45)
    who = rng.choice(FRAGGLES)
    say = saying(who=who, starts=dec(starts), first=dec(first), second=dec(second))
    return Problem(
        say(
            "The probability that {who} starts a game is {starts}. After starting, {who} wins with "
            "probability {first}, and otherwise with probability {second}. What is the probability that "
            "{who} wins?"
        ),
        starts * first + (1 - starts) * second,
        tr("Draw a tree: starts or not, and then wins or not."),
        tr("Add the two winning paths:")
        + f" {dec(starts)} × {dec(first)} + {dec(1 - starts)} × {dec(second)}",
        ("one-path", starts * first, tr(ONE_PATH)),
        ("added", first + second, tr("Multiply along each path before you add.")),
    )


@asks("trees", 3)
def best_of_three(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        tr(
            "{go.who} {go.noun}s until there have been two successes or two failures. A success is {go.a}. "
            "What is the probability that the two successes come first?",
            go=go,
        ),
        successes(p, 3).at_least(2),
        tr("Draw the tree. Some paths stop after two goes, and some after three."),
        tr("The paths are SS, SFS and FSS:") + f" {power(p, 2)} + {p} × {q} × {p} + {q} × {power(p, 2)}",
        ("one-go", p, tr(ONE_GO)),
        ("one-path", p * p, tr(ONE_PATH)),
        ("one-order", p * p * (1 + q), tr("The failure can come first or second.")),
    )


def _jump(rng: Draws) -> tuple[str, Fraction, Fraction, Fraction]:
    """The rules, and the chances that one roll works, that it is repeated, and that the jump works."""
    name, faces = a_die(rng)
    numbers = sorted({int(face) for face in faces if face != TURN})
    lucky, die = sorted(rng.sample(numbers, min(len(numbers), rng.randint(1, 2)))), Die(faces)
    say = saying(who=rng.choice(FRAGGLES), lucky=listed(lucky, "or"))
    rules = f"{die_text(name, faces)} " + say(
        "{who} uses it to jump at the well. A roll of {lucky} reaches the pool, ↻ is rolled again, and any "
        "other number fails."
    )
    return rules, die.p(lucky), die.p(TURN), die.again_on(TURN).p(lucky)


@asks("re-rolls", 1)
def on_the_second_roll(rng: Draws) -> Problem:
    rules, works, again, _ = _jump(rng)
    return Problem(
        f"{rules} " + tr("What is the probability of reaching the pool on exactly the second roll?"),
        again * works,
        tr("What must the first roll be, for there to be a second?"),
        tr("It takes ↻ and then a success:") + f" {again} × {works}",
        ("added", again + works, tr(ADDED)),
        ("any-miss", (1 - works) * works, tr("Only ↻ earns a second roll.")),
        ("one-go", works, tr(ONE_GO)),
    )


@asks("re-rolls", 2)
def a_whole_jump(rng: Draws) -> Problem:
    rules, works, again, p = _jump(rng)
    return Problem(
        f"{rules} " + tr("What is the probability that the jump ends in the pool?"),
        p,
        tr("The jump always ends on a number, so leave out the ↻ faces."),
        tr("Divide the chance that a roll succeeds by the chance that it ends the jump:")
        + f" ({works}) ÷ ({1 - again})",
        ("one-go", works, tr("That is the first roll only. ↻ gives another try.")),
        ("symbol-succeeds", works + again, tr("↻ is not a success.")),
    )


@asks("re-rolls", 3)
def limited_re_rolls(rng: Draws) -> Problem:
    (rules, works, again, p), rolls = _jump(rng), rng.randint(2, 3)
    paths = [str(works), *(f"{power(again, n)} × {works}" for n in range(1, rolls))]
    return Problem(
        f"{rules} "
        + tr(
            "A house rule allows at most {rolls} rolls, and a ↻ on the last one fails. What is the "
            "probability of reaching the pool?",
            rolls=rolls,
        ),
        sum(again**n * works for n in range(rolls)),
        tr("Add the paths: a success at once, a success after one ↻, and so on."),
        tr("Add a path for each roll that can succeed:") + f" {' + '.join(paths)}",
        ("no-limit", p, tr("That is with no limit on the rolls.")),
        ("one-path", again ** (rolls - 1) * works, tr(ONE_PATH)),
    )


def _at_least_once(rng: Draws, n: int) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        f"{go.does(n)} " + tr("What is the probability of getting {go.a} at least once?", go=go),
        successes(p, n).at_least(1),
        tr("Find the probability that it never happens."),
        tr("P(at least one) = 1 − P(none)") + f" = 1 − {power(q, n)}",
        ("added", n * p, tr("Adding counts the cases with more than one success again and again.")),
        ("opposite", q**n, tr("That is the probability of none. One more step!")),
        ("exactly", n * p * q ** (n - 1), tr("That is exactly once. More than once counts too.")),
    )


@asks("at-least-one", 1)
def once_in_two(rng: Draws) -> Problem:
    return _at_least_once(rng, 2)


@asks("at-least-one", 2)
def once_in_many(rng: Draws) -> Problem:
    return _at_least_once(rng, rng.randint(3, 7))


@asks("at-least-one", 2)
def one_of_three_friends(rng: Draws) -> Problem:
    names, (a, b, c) = rng.sample(FRAGGLES, 3), [hundredths(rng, 10, 60, 10) for _ in range(3)]
    none = (1 - a) * (1 - b) * (1 - c)
    say = saying(names=listed(names), chances=listed(map(dec, (a, b, c))))
    return Problem(
        say(
            "{names} get home this round with probabilities {chances}, independently. What is the "
            "probability that at least one of them gets home?"
        ),
        1 - none,
        tr("Find the probability that all three stay out."),
        tr("1 − P(nobody)") + f" = 1 − {dec(1 - a)} × {dec(1 - b)} × {dec(1 - c)}",
        ("added", a + b + c, tr("Adding counts the overlaps twice.")),
        ("opposite", none, tr("That is for nobody.")),
        ("all", a * b * c, tr("That is for all.")),
    )


@asks("at-least-one", 3)
def goes_to_be_sure(rng: Draws) -> Problem | None:
    go, sure = a_go(rng), rng.choice([80, 90, 95, 99])
    q, risk = go.a.q, Fraction(100 - sure, 100)
    n = next(n for n in count(1) if q**n < risk)
    say = saying(
        risk=dec(risk), before=power(q, n - 1), too_big=dec(q ** (n - 1)), after=power(q, n), small=dec(q**n)
    )
    return go.ask(
        tr(
            "What is the smallest number of {go.noun}s for which the probability of getting {go.a} at least "
            "once is more than {sure}%?",
            go=go,
            sure=sure,
        ),
        n,
        say("The probability of none must fall below {risk}. Try powers, or use logarithms."),
        say("P(none) must be below {risk}. {before} ≈ {too_big} is not, and {after} ≈ {small} is. So n"),
        ("rounded-down", n - 1, tr("Not quite enough: round up.")),
        ("added", (1 - risk) // go.a.p + 1, tr("The goes' chances don't add up.")),
        kind="count",
    )
