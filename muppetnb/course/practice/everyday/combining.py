"""More than one go: multiplying, trees, trying again, at least one, and drawing and counting."""

from fractions import Fraction
from math import comb, factorial, perm

from muppetnb.chance import Bag
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import (
    NAMES,
    a_trial,
    a_variable,
    an_assortment,
    everyday,
    so,
    to_fill_in,
    two_stages,
)
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.wording import dec, ncr, power, raised, saying
from muppetnb.language import tr, trc
from muppetnb.lessons.kinds.diagrams.diagrams import TreeFillIn
from muppetnb.lessons.templates import Draws, Problem


@everyday("multiply", 1)
def one_from_each(rng: Draws) -> Problem:
    a, b = hundredths(rng, 10, 90, 10), hundredths(rng, 15, 85, 10)
    one, other = rng.sample(NAMES, 2)
    say = saying(one=one, p=dec(a), other=other, other_p=dec(b))
    return Problem(
        say(
            "{one} passes a test with probability {p}. Independently, {other} passes with probability "
            "{other_p}. What is the probability that both pass?"
        ),
        a * b,
        tr("One result has no effect on the other."),
        f"{tr('They are independent, so multiply:')} {dec(a)} × {dec(b)}",
        *slips(added=a + b),
    )


@everyday("multiply", 1)
def missing_every_time(rng: Draws) -> Problem:
    t = a_trial(rng)
    say = saying(trial=t)
    return Problem(
        say("{trial} What is the probability that none of the next three {trial.many} is {trial.hit}?"),
        t.q**3,
        tr("Find the probability for one of them first."),
        f"{tr('Multiply the three chances:')} {dec(t.q)} × {dec(t.q)} × {dec(t.q)}",
        ("not-all", 1 - t.p**3, tr("That is for not all three. You want none.")),
        *slips(one_go=t.q, added=3 * t.q),
    )


@everyday("multiply", 2)
def the_missing_factor(rng: Draws) -> Problem:
    a, b, (one, other) = hundredths(rng, 20, 90, 10), hundredths(rng, 15, 85), rng.sample(NAMES, 2)
    say = saying(one=one, other=other, p=dec(a), both=dec(a * b))
    return Problem(
        say(
            "{one} and {other} take a test, independently. {one} passes with probability {p}, and both pass "
            "with probability {both}. What is the probability that {other} passes?"
        ),
        b,
        tr("Which number, times the first probability, gives the second?"),
        f"{tr('Undo the multiplication:')} {dec(a * b)} ÷ {dec(a)}",
        ("subtracted", a - a * b, tr("The chances were multiplied, so divide.")),
        *slips(multiplied=a * a * b),
    )


@everyday("multiply", 2)
def guessing_a_quiz(rng: Draws) -> Problem:
    n, options, m = rng.randint(2, 3), rng.randint(3, 5), rng.randint(2, 4)
    say = saying(n=n, options=options, m=m, name=rng.choice(NAMES))
    return Problem(
        say(
            "A quiz has {n} questions with {options} options each, and then {m} true-or-false questions. "
            "{name} guesses every answer. What is the probability of full marks?"
        ),
        Fraction(1, options**n * 2**m),
        tr("Write down one probability for each question."),
        f"{tr('Multiply them all:')} {power(Fraction(1, options), n)} × {power(Fraction(1, 2), m)}",
        ("times-for-power", Fraction(1, options * n * 2 * m), tr("Repeating needs a power.")),
        *slips(added=Fraction(1, options**n) + Fraction(1, 2**m)),
    )


@everyday("multiply", 3)
def back_from_both(rng: Draws) -> Problem:
    t = a_trial(rng)
    say = saying(trial=t, both=dec(t.p**2))
    return Problem(
        say(
            "Each {trial.one} is {trial.hit} with probability x, independently. The probability that two in "
            "a row are both {trial.hit} is {both}. What is the probability that neither of two is?"
        ),
        t.q**2,
        tr("Find x first: x × x is known."),
        tr("x = {root}, so P(neither)", root=f"√{dec(t.p**2)} = {dec(t.p)}") + f" = {dec(t.q)} × {dec(t.q)}",
        ("not-both", 1 - t.p**2, tr("That is for not both. You want neither.")),
        *slips(unfinished=t.p, one_go=t.q),
    )


@everyday("trees", 1)
def fill_a_tree_and_follow_it(rng: Draws) -> Problem:
    s = two_stages(rng)
    return Problem(
        tr("Find the probability that a {item.each} is {item.first} and {item.second}.", item=s),
        s.p * s.after,
        tr("Follow one path from the start."),
        f"{tr('Multiply along the path:')} {dec(s.p)} × {dec(s.after)}",
        *slips(added=s.p + s.after),
        story=s.told(),
        before=[s.tree()],
    )


@everyday("trees", 1)
def the_missing_path(rng: Draws) -> Problem:
    p, other = hundredths(rng, 30, 85), hundredths(rng, 20, 80, 10)
    known = [p * other, p * (1 - other), (1 - p) * other]
    say = saying(name=rng.choice(NAMES), both=dec(known[0]), first=dec(known[1]), second=dec(known[2]))
    return Problem(
        say(
            "A tree for {name}'s two exams has four paths. Passing both has probability {both}, only the "
            "first {first}, and only the second {second}. What is the probability on the first exam's branch "
            "for failing?"
        ),
        1 - p,
        tr("The paths through a branch add up to that branch's probability."),
        f"{tr('Take the two paths that pass the first exam from 1:')} 1 − {dec(known[0])} − {dec(known[1])}",
        ("whole-path", 1 - sum(known), tr("That is the whole path for failing both.")),
        *slips(opposite=p),
    )


@everyday("trees", 2)
def fill_a_tree_and_add_paths(rng: Draws) -> Problem:
    s = two_stages(rng)
    one = s.p * (1 - s.after)
    return Problem(
        tr("Find the probability that a {item.each} is {item.first} or {item.second}, but not both.", item=s),
        one + (1 - s.p) * s.otherwise,
        tr("Two paths fit. Multiply along each, and add."),
        f"{tr('Add the two paths:')} {dec(s.p)} × {dec(1 - s.after)} + {dec(1 - s.p)} × {dec(s.otherwise)}",
        *slips(one_path=one, with_overlap=s.p + (1 - s.p) * s.otherwise),
        story=s.told(),
        before=[s.tree()],
    )


@everyday("trees", 3)
def the_branch_called_x(rng: Draws) -> Problem:
    s = two_stages(rng)
    rest = s.p_second - s.p * s.after
    return Problem(
        f"{s.told(otherwise='x')} "
        + tr("Overall, it is {item.second} with probability {p}. Find x.", item=s, p=dec(s.p_second)),
        s.otherwise,
        tr("Draw a tree with x on its branch, and add the two paths."),
        so(
            f"{dec(s.p)} × {dec(s.after)} + {dec(1 - s.p)}x = {dec(s.p_second)}",
            f"x = {dec(rest)} ÷ {dec(1 - s.p)}",
        ),
        *slips(not_divided=rest),
    )


@everyday("trees", 3)
def moved_between_two(rng: Draws) -> Problem:
    box, c, d = an_assortment(rng, 2), rng.randint(2, 6), rng.randint(2, 6)
    (a, b), (first, second) = box.counts, box.sorts
    say = saying(box=box, n=c, first=first, m=d, second=second)
    return Problem(
        say(
            "{box} A second holds {n} {first} and {m} {second}. One is moved at random from the first to the "
            "second. Then one is picked at random from the second. Find the probability that it is {first}."
        ),
        Fraction(a * (c + 1) + b * c, (a + b) * (c + d + 1)),
        tr("Draw a tree. What the second holds depends on which sort was moved."),
        f"{tr('Add the two paths:')} {a}/{a + b} × {c + 1}/{c + d + 1} + {b}/{a + b} × {c}/{c + d + 1}",
        *slips(
            one_path=Fraction(a * (c + 1), (a + b) * (c + d + 1)),
            same_total=Fraction(a * (c + 1) + b * c, (a + b) * (c + d)),
        ),
    )


def _a_match(rng: Draws) -> tuple[str, Fraction, Fraction, Fraction]:
    """Its story, and the chances of winning, drawing and losing one game."""
    win, draw = hundredths(rng, 20, 50), hundredths(rng, 10, 40, 10)
    say = saying(win=dec(win), draw=dec(draw))
    story = say(
        "A team wins a game with probability {win}, draws with probability {draw}, and otherwise loses. A "
        "drawn cup game is played again, with the same chances."
    )
    return story, win, draw, 1 - win - draw


@everyday("re-rolls", 1)
def a_second_serve(rng: Draws) -> Problem:
    first, second = hundredths(rng, 40, 75), hundredths(rng, 70, 90, 10)
    say = saying(first=dec(first), second=dec(second))
    return Problem(
        say(
            "A tennis player's first serve goes in with probability {first}. If it misses she serves again, "
            "and that goes in with probability {second}. What is the probability that she gets a serve in?"
        ),
        first + (1 - first) * second,
        tr("She needs the second serve only when the first misses."),
        f"{tr('In at once, or out and then in:')} {dec(first)} + {dec(1 - first)} × {dec(second)}",
        *slips(one_path=(1 - first) * second, added_chances=first + second),
    )


@everyday("re-rolls", 1)
def still_undecided(rng: Draws) -> Problem:
    (story, _, draw, _), n = _a_match(rng), rng.randint(2, 3)
    return Problem(
        tr("{story} What is the probability that the tie needs more than {n} games?", story=story, n=n),
        draw**n,
        tr("What must happen in each of those games?"),
        f"{tr('Each of them must be drawn:')} {dec(draw)}{raised(n)}",
        *slips(extra_go=draw ** (n + 1), added=n * draw),
    )


@everyday("re-rolls", 2)
def settled_within_two_games(rng: Draws) -> Problem:
    story, win, draw, lose = _a_match(rng)
    return Problem(
        tr(
            "{story} What is the probability that the team is knocked out in the first game or the first "
            "replay?",
            story=story,
        ),
        lose + draw * lose,
        tr("Find the probability of losing one game. A replay needs a draw first."),
        f"{tr('It loses at once, or draws and then loses:')} {dec(lose)} + {dec(draw)} × {dec(lose)}",
        *slips(one_path=draw * lose, no_limit=lose / (win + lose)),
    )


@everyday("re-rolls", 2)
def games_until_it_is_settled(rng: Draws) -> Problem:
    story, _, draw, _ = _a_match(rng)
    n = rng.randrange(36, 253, 18)
    say = saying(story=story, n=n)
    return Problem(
        say("{story} How many games, replays included, would you expect {n} such ties to take?"),
        n / (1 - draw),
        tr("What share of all the games settle a tie?"),
        say("{share} of the games settle a tie, and {n} must:", share=dec(1 - draw))
        + f" {n} ÷ {dec(1 - draw)}",
        ("one-replay", n * (1 + draw), tr("A replay can be drawn too.")),
        kind="number",
    )


@everyday("re-rolls", 3)
def back_to_the_draws(rng: Draws) -> Problem:
    win, lose = hundredths(rng, 15, 50), hundredths(rng, 10, 40)
    through = win / (win + lose)
    say = saying(win=dec(win), through=through)
    return Problem(
        say(
            "A team wins a game with probability {win}. A drawn cup game is played again until somebody "
            "wins, and the team goes through with probability {through}. What is the probability that one "
            "game is drawn?"
        ),
        1 - win - lose,
        tr("P(goes through) = P(wins a game) ÷ P(a game is not drawn)."),
        f"{tr('P(not drawn)')} = {dec(win)} ÷ ({through}) = {dec(win + lose)}: 1 − {dec(win + lose)}",
        *slips(opposite=win + lose),
    )


@everyday("re-rolls", 3)
def a_replay_and_then_penalties(rng: Draws) -> Problem:
    (story, win, draw, _), kicks = _a_match(rng), hundredths(rng, 30, 70, 10)
    say = saying(story=story, kicks=dec(kicks))
    return Problem(
        say(
            "{story} If that replay is drawn too, the team wins on penalties with probability {kicks}. What "
            "is the probability that it goes through?"
        ),
        win + draw * win + draw**2 * kicks,
        tr("Draw a tree. Three paths take the team through."),
        f"{tr('Add the three paths:')} {dec(win)} + {dec(draw)} × {dec(win)} + {dec(draw)}² × {dec(kicks)}",
        ("no-replay", win + draw * kicks, tr("There is a replay before the penalties.")),
        *slips(one_path=draw**2 * kicks),
    )


@everyday("at-least-one", 1)
def neither_and_then_some(rng: Draws) -> Problem:
    a, b, (one, other) = hundredths(rng, 10, 70, 10), hundredths(rng, 15, 65, 10), rng.sample(NAMES, 2)
    none = (1 - a) * (1 - b)
    neither = Problem(
        tr("Find the probability that neither scores."),
        none,
        tr("Find each one's probability of not scoring."),
        f"{tr('Multiply the chances of not scoring:')} {dec(1 - a)} × {dec(1 - b)}",
        ("not-both", 1 - a * b, tr("That is for not both. You want neither.")),
    )
    say = saying(one=one, p=dec(a), other=other, other_p=dec(b))
    return Problem(
        tr("Find the probability that at least one of them scores."),
        1 - none,
        tr("Either neither scores, or at least one does."),
        f"{tr('1 − P(neither)')} = 1 − {dec(none)}",
        *slips(added_chances=a + b, overlap=a * b),
        story=say(
            "In a match, {one} scores with probability {p} and {other} with probability {other_p}, "
            "independently."
        ),
        before=[neither],
    )


@everyday("at-least-one", 1)
def some_from_a_table(rng: Draws) -> Problem | None:
    story, chances, _, table = a_variable(rng)
    if 0 not in chances:
        return None
    return Problem(
        tr("{story} What is the probability of at least one?", story=story),
        1 - chances[0],
        tr("Only one value is left out."),
        f"{trc('none of a thing', '1 − P(none)')} = 1 − {dec(chances[0])}",
        *slips(equally_likely=Fraction(3, 4), opposite=chances[0]),
        table=table,
    )


@everyday("at-least-one", 2)
def at_least_one_is_not(rng: Draws) -> Problem:
    t, n = a_trial(rng, 55, 90), rng.randint(3, 6)
    say = saying(trial=t, n=n)
    return Problem(
        say(
            "{trial} Of the next {n} {trial.many}, what is the probability that at least one is not "
            "{trial.hit}?"
        ),
        1 - t.p**n,
        tr("What is the only way for this to fail?"),
        f"{tr('1 − P(all are)')} = 1 − {dec(t.p)}{raised(n)}",
        ("not-missed", 1 - t.q**n, say("That is for at least one that is {trial.hit}.")),
        *slips(opposite=t.p**n),
    )


@everyday("at-least-one", 3)
def back_from_at_least_one(rng: Draws) -> Problem:
    t = a_trial(rng)
    say = saying(trial=t, p=dec(1 - t.q**2))
    return Problem(
        say(
            "Each {trial.one} is {trial.hit} with probability x, independently. The probability that at "
            "least one of two is {trial.hit} is {p}. Find x."
        ),
        t.p,
        tr("Write P(neither) in terms of x."),
        so(f"(1 − x)² = {dec(t.q**2)}", f"x = 1 − √({dec(t.q**2)})"),
        *slips(added_chances=(1 - t.q**2) / 2, opposite=t.q),
    )


@everyday("without-replacement", 1)
def fill_a_tree_of_two_picks(rng: Draws) -> Problem:
    box = an_assortment(rng, 2)
    (a, b), n = box.counts, sum(box.counts)
    picks = Bag(dict(zip(box.outcomes, box.counts, strict=True))).take(2)
    tree = to_fill_in(
        TreeFillIn,
        tr("Complete the tree."),
        tr("For the second pick, only {n} are left.", n=n - 1),
        experiment=picks,
        shown_names=box.outcomes,
    )
    return Problem(
        tr("Find the probability of {box.sorts[0]} and then {box.sorts[1]}.", box=box),
        Fraction(a * b, n * (n - 1)),
        tr("Follow one path from the start."),
        f"{tr('Multiply along the path:')} {a}/{n} × {b}/{n - 1}",
        *slips(replaced=Fraction(a * b, n * n), added=Fraction(a, n) + Fraction(b, n - 1)),
        story=tr("{box} Two are picked at random, without replacement.", box=box),
        before=[tree],
    )


@everyday("without-replacement", 2)
def a_matching_pair(rng: Draws) -> Problem:
    box = an_assortment(rng, 2)
    (a, b), n = box.counts, sum(box.counts)
    return Problem(
        tr(
            "{box} Two are picked at random, without replacement. What is the probability that they are of "
            "the same sort?",
            box=box,
        ),
        Fraction(perm(a, 2) + perm(b, 2), perm(n, 2)),
        tr("Draw a tree. Two paths give a match."),
        f"{tr('Add the two paths:')} {a}/{n} × {a - 1}/{n - 1} + {b}/{n} × {b - 1}/{n - 1}",
        *slips(replaced=Fraction(a * a + b * b, n * n), one_path=Fraction(perm(a, 2), perm(n, 2))),
    )


@everyday("without-replacement", 3)
def size_from_two_picks(rng: Draws) -> Problem:
    box, have, n = an_assortment(rng, 2), rng.randint(3, 7), rng.randint(9, 21)
    p = Fraction(perm(have, 2), perm(n, 2))
    say = saying(box=box, have=have, p=p)
    return Problem(
        say(
            "A {box.holder} holds n {box.things}, of which {have} are {box.sorts[0]}. Two are picked at "
            "random, without replacement. The probability that both are {box.sorts[0]} is {p}. Find n."
        ),
        n,
        tr("Write the probability of both in terms of n, and solve the equation."),
        so(f"{have}/n × {have - 1}/(n − 1) = {p}", f"n(n − 1) = {perm(n, 2)}. ")
        + tr("The positive solution is n"),
        ("one-fewer", n - 1, tr("That is how many are left for the second pick.")),
        *slips(unfinished=perm(n, 2)),
        kind="count",
    )


@everyday("counting", 1)
def codes_with_repeats(rng: Draws) -> Problem:
    letters, choices, digits = rng.randint(2, 3), rng.randint(3, 8), rng.randint(2, 3)
    say = saying(letters=letters, choices=choices, digits=digits)
    return Problem(
        say(
            "A locker code is {letters} letters, each one of {choices}, and then {digits} digits. Letters "
            "and digits may be repeated. How many codes are there?"
        ),
        choices**letters * 10**digits,
        tr("How many choices are there for each place? There are ten digits."),
        f"{tr('Multiply the choices for each place:')} {choices}{raised(letters)} × 10{raised(digits)}",
        ("no-repeats", perm(choices, letters) * perm(10, digits), tr("Repeats are allowed.")),
        *slips(added=choices**letters + 10**digits),
        kind="count",
    )


@everyday("counting", 2)
def a_team_with_a_captain(rng: Draws) -> Problem:
    n, k = rng.randint(7, 14), rng.randint(3, 5)
    say = saying(n=n, k=k)
    return Problem(
        say(
            "A club has {n} members. It picks a team of {k}, and makes one of the team its captain. In how "
            "many ways can that be done?"
        ),
        comb(n, k) * k,
        tr("Choose the team, and then the captain."),
        say("Each team has {k} possible captains:") + f" {ncr(n, k)} × {k}",
        *slips(unfinished=comb(n, k), ordered=perm(n, k)),
        kind="count",
    )


@everyday("counting", 3)
def friends_side_by_side(rng: Draws) -> Problem:
    n, k = rng.randint(5, 10), rng.randint(2, 4)
    say = saying(n=n, k=k)
    return Problem(
        say(
            "A group of {n} people sit in a row, in a random order. What is the probability that {k} "
            "particular friends all sit together?"
        ),
        Fraction(factorial(n - k + 1) * factorial(k), factorial(n)),
        tr("Treat the friends as one block. Then arrange them within it."),
        tr("Arrange the block with the others, and the friends within it, out of all orders:")
        + f" {factorial(n - k + 1)} × {factorial(k)} ÷ {factorial(n)}",
        *slips(one_order=Fraction(factorial(n - k + 1), factorial(n))),
    )
