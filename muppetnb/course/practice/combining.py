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
from muppetnb.course.practice.wording import FRAGGLES, SYMBOL, dec, faces_text, power, times
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.lessons.templates import Draws, Illustration, Problem, asks
from muppetnb.text import listed

ADDED = "You added. For one thing and then another, multiply."
ONE_GO = "That is for a single go."
ONE_PATH = "That is one path through the tree. Is there another?"


@asks("multiply", 1)
def twice_running(rng: Draws) -> Problem:
    go = a_go(rng)
    p = go.a.p
    return go.ask(
        f"{go.does} twice. What is the probability of getting {go.a} both times?",
        successes(p, 2).p(2),
        "The first go has no effect on the second.",
        f"The {go.noun}s are independent, so multiply: {p} × {p}",
        ("added", 2 * p, ADDED),
        ("one-go", p, ONE_GO),
    )


@asks("multiply", 2)
def one_then_not_another(rng: Draws) -> Problem:
    go = a_go(rng)
    a, b = go.a, go.b
    return go.ask(
        f"{go.does} twice. What is the probability that the first {go.noun} gives {a} and the second does "
        f"not give {b}?",
        a.p * b.q,
        "Find each go's probability by itself. Take care over the word “not”.",
        f"The {go.noun}s are independent, so multiply: {a.p} × (1 − {b.p})",
        ("added", a.p + b.q, ADDED),
        ("not-missed", a.p * b.p, "Look again: the second one must not happen."),
    )


@asks("multiply", 3)
def a_run_then_another(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(2, 4)
    a, b = go.a, go.b
    return go.ask(
        f"{go.does} {n + 1} times. What is the probability of getting {a} every time but the last, and then "
        f"{b}?",
        successes(a.p, n).p(n) * b.p,
        "Write down one probability for each go.",
        f"Multiply all {n + 1} probabilities: {power(a.p, n)} × {b.p}",
        ("times-for-power", n * a.p * b.p, f"Repeating needs a power, not × {n}."),
        ("extra-go", a.p ** (n + 1) * b.p, "That is one go too many."),
    )


def _blank_tree(go: Go) -> Illustration:
    def svg() -> str:
        return Spinner({"yes": go.a.p, "no": go.a.q}, name=go.noun).repeat(2).tree(blank=True).svg

    return Illustration("A blank tree with two stages. Each has the branches yes and no.", svg)


@asks("trees", 1)
def one_path(rng: Draws) -> Problem:
    go = rng.choice([a_roll, a_draw, a_number])(rng)  # the Script would leave no room for the tree
    p, q = go.a.p, go.a.q
    return go.ask(
        f"{go.does} twice, hoping for {go.a}. Use the tree to find the probability that it comes up the "
        "first time but not the second.",
        p * q,
        "Put a probability on each branch. Then follow yes, no.",
        f"Multiply along the path yes, no: {p} × {q}",
        ("added", p + q, "Multiply along a path. Don't add."),
        ("both-orders", 2 * p * q, "Only one order counts here."),
        picture=_blank_tree(go),
    )


@asks("trees", 2)
def exactly_once(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        f"{go.does} twice. Draw a tree diagram, and find the probability of getting {go.a} exactly once.",
        successes(p, 2).p(1),
        "Multiply along each path that fits, and add the paths.",
        f"The paths are yes, no and no, yes: {p} × {q} + {q} × {p}",
        ("one-path", p * q, ONE_PATH),
        ("at-least", 1 - q * q, "That includes getting it twice."),
    )


@asks("trees", 2)
def start_and_win(rng: Draws) -> Problem:
    starts, first, second = hundredths(rng, 20, 80, 10), hundredths(rng, 55, 80), hundredths(rng, 25, 45)
    who = rng.choice(FRAGGLES)
    return Problem(
        f"The probability that {who} starts a game is {dec(starts)}. After starting, {who} wins with "
        f"probability {dec(first)}, and otherwise with probability {dec(second)}. What is the probability "
        f"that {who} wins?",
        starts * first + (1 - starts) * second,
        "Draw a tree: starts or not, and then wins or not.",
        f"Add the two winning paths: {dec(starts)} × {dec(first)} + {dec(1 - starts)} × {dec(second)}",
        ("one-path", starts * first, ONE_PATH),
        ("added", first + second, "Multiply along each path before you add."),
    )


@asks("trees", 3)
def best_of_three(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        f"{go.does} until there have been two successes or two failures. A success is {go.a}. What is the "
        "probability that the two successes come first?",
        successes(p, 3).at_least(2),
        "Draw the tree. Some paths stop after two goes, and some after three.",
        f"The paths are SS, SFS and FSS: {power(p, 2)} + {p} × {q} × {p} + {q} × {power(p, 2)}",
        ("one-go", p, ONE_GO),
        ("one-path", p * p, ONE_PATH),
        ("one-order", p * p * (1 + q), "The failure can come first or second."),
    )


def _jump(rng: Draws) -> tuple[str, Fraction, Fraction, Fraction]:
    """The rules, and the chances that one roll works, that it is repeated, and that the jump works."""
    name, faces = a_die(rng)
    numbers = sorted({int(face) for face in faces if face != TURN})
    lucky, die = sorted(rng.sample(numbers, min(len(numbers), rng.randint(1, 2)))), Die(faces)
    rules = (
        f"{name} has the faces {faces_text(faces)} {SYMBOL}. {rng.choice(FRAGGLES)} uses it to jump at the "
        f"well. A roll of {listed(lucky, 'or')} reaches the pool, ↻ is rolled again, and any other number "
        "fails."
    )
    return rules, die.p(lucky), die.p(TURN), die.again_on(TURN).p(lucky)


@asks("re-rolls", 1)
def on_the_second_roll(rng: Draws) -> Problem:
    rules, works, again, _ = _jump(rng)
    return Problem(
        f"{rules} What is the probability of reaching the pool on exactly the second roll?",
        again * works,
        "What must the first roll be, for there to be a second?",
        f"It takes ↻ and then a success: {again} × {works}",
        ("added", again + works, ADDED),
        ("any-miss", (1 - works) * works, "Only ↻ earns a second roll."),
        ("one-go", works, ONE_GO),
    )


@asks("re-rolls", 2)
def a_whole_jump(rng: Draws) -> Problem:
    rules, works, again, p = _jump(rng)
    return Problem(
        f"{rules} What is the probability that the jump ends in the pool?",
        p,
        "The jump always ends on a number, so leave out the ↻ faces.",
        f"Divide the chance that a roll succeeds by the chance that it ends the jump: ({works}) ÷ "
        f"({1 - again})",
        ("one-go", works, "That is the first roll only. ↻ gives another try."),
        ("symbol-succeeds", works + again, "↻ is not a success."),
    )


@asks("re-rolls", 3)
def limited_re_rolls(rng: Draws) -> Problem:
    (rules, works, again, p), rolls = _jump(rng), rng.randint(2, 3)
    paths = [str(works), *(f"{power(again, n)} × {works}" for n in range(1, rolls))]
    return Problem(
        f"{rules} A house rule allows at most {rolls} rolls, and a ↻ on the last one fails. What is the "
        "probability of reaching the pool?",
        sum(again**n * works for n in range(rolls)),
        "Add the paths: a success at once, a success after one ↻, and so on.",
        f"Add a path for each roll that can succeed: {' + '.join(paths)}",
        ("no-limit", p, "That is with no limit on the rolls."),
        ("one-path", again ** (rolls - 1) * works, ONE_PATH),
    )


def _at_least_once(rng: Draws, n: int) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        f"{go.does} {times(n)}. What is the probability of getting {go.a} at least once?",
        successes(p, n).at_least(1),
        "Find the probability that it never happens.",
        f"P(at least one) = 1 − P(none) = 1 − {power(q, n)}",
        ("added", n * p, "Adding counts the cases with more than one success again and again."),
        ("opposite", q**n, "That is the probability of none. One more step!"),
        ("exactly", n * p * q ** (n - 1), "That is exactly once. More than once counts too."),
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
    return Problem(
        f"{listed(names)} get home this round with probabilities {listed(map(dec, (a, b, c)))}, "
        "independently. What is the probability that at least one of them gets home?",
        1 - none,
        "Find the probability that all three stay out.",
        f"1 − P(nobody) = 1 − {dec(1 - a)} × {dec(1 - b)} × {dec(1 - c)}",
        ("added", a + b + c, "Adding counts the overlaps twice."),
        ("opposite", none, "That is for nobody."),
        ("all", a * b * c, "That is for all."),
    )


@asks("at-least-one", 3)
def goes_to_be_sure(rng: Draws) -> Problem | None:
    go, sure = a_go(rng), rng.choice([80, 90, 95, 99])
    q, risk = go.a.q, Fraction(100 - sure, 100)
    n = next(n for n in count(1) if q**n < risk)
    return go.ask(
        f"What is the smallest number of {go.noun}s for which the probability of getting {go.a} at least "
        f"once is more than {sure}%?",
        n,
        f"The probability of none must fall below {dec(risk)}. Try powers, or use logarithms.",
        f"P(none) must be below {dec(risk)}. {power(q, n - 1)} ≈ {dec(q ** (n - 1))} is not, and "
        f"{power(q, n)} ≈ {dec(q**n)} is. So n",
        ("rounded-down", n - 1, "Not quite enough: round up."),
        ("added", (1 - risk) // go.a.p + 1, "The goes' chances don't add up."),
        kind="count",
    )
