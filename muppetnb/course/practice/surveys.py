"""Games sorted two ways: two-way tables and frequency trees."""

from fractions import Fraction
from typing import NamedTuple

from muppetnb.chance import Spinner
from muppetnb.chance.formatting import percent
from muppetnb.course.practice.conditions import OUT_OF_ALL, REVERSED
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS
from muppetnb.lessons.templates import Draws, Illustration, Problem, asks


class Survey(NamedTuple):
    """Games sorted two ways: by what the player did, and by the result."""

    who: str
    did: str
    otherwise: str
    headings: tuple[str, str]


def _survey(rng: Draws) -> Survey:
    surveys = {
        "well": Survey(
            rng.choice(FRAGGLES), "used the well", "walked home", ("Used the well", "Walked home")
        ),
        "dice": Survey(rng.choice(FRAGGLES), "rolled both dice", "rolled one die", ("Both dice", "One die")),
        "order": Survey(rng.choice(MUPPETS), "went first", "went second", ("First", "Second")),
    }
    return rng.one_of(surveys)


def _table(rng: Draws) -> tuple[Survey, list[int], list[list[object]]]:
    games, (a, b, c, d) = _survey(rng), rng.sample(range(5, 40), 4)
    return games, [a, b, c, d], [["", "Won", "Lost"], [games.headings[0], a, b], [games.headings[1], c, d]]


@asks("two-way-tables", 1)
def one_cell(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    return Problem(
        f"The table shows {games.who}'s games. One is picked at random. What is the probability that "
        f"{games.who} {games.did} and lost?",
        Fraction(b, a + b + c + d),
        "Find the one cell that fits, and the total of all four.",
        f"One cell, out of all the games: {b} ÷ ({a} + {b} + {c} + {d})",
        ("out-of-row", Fraction(b, a + b), "That is out of one row. Use all the games."),
        ("out-of-column", Fraction(b, b + d), "That is out of one column."),
        table=table,
    )


@asks("two-way-tables", 1)
def one_column(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    return Problem(
        f"The table shows {games.who}'s games. One is picked at random. What is the probability that it was "
        "won?",
        Fraction(a + c, a + b + c + d),
        "Add up the column, and then the whole table.",
        f"One column, out of all the games: ({a} + {c}) ÷ {a + b + c + d}",
        ("odds", Fraction(a + c, b + d), "Divide by all the games."),
        ("one-cell", Fraction(a, a + b + c + d), "Both rows have wins."),
        table=table,
    )


@asks("two-way-tables", 2)
def a_row_or_a_column(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    total = a + b + c + d
    return Problem(
        f"The table shows {games.who}'s games. One is picked at random. What is the probability that "
        f"{games.who} {games.did}, or won, or both?",
        Fraction(a + b + c, total),
        "Shade the row and the column. Count each shaded cell once.",
        f"Three cells fit: ({a} + {b} + {c}) ÷ {total}",
        ("counted-twice", Fraction(2 * a + b + c, total), "You counted one cell twice."),
        ("overlap", Fraction(a, total), "That is only both."),
        table=table,
    )


@asks("two-way-tables", 2)
def within_a_column(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    return Problem(
        f"The table shows {games.who}'s games. One of the games won is picked at random. What is the "
        f"probability that {games.who} {games.otherwise}?",
        Fraction(c, a + c),
        "Only one column matters.",
        f"Keep to the games won: {c} ÷ ({a} + {c})",
        ("out-of-all", Fraction(c, a + b + c + d), OUT_OF_ALL),
        ("reversed", Fraction(c, c + d), REVERSED),
        table=table,
    )


@asks("two-way-tables", 3)
def complete_the_table(rng: Draws) -> Problem:
    games, (a, b, c, d), _ = _table(rng)
    total, (top, bottom) = a + b + c + d, games.headings
    return Problem(
        f"The table shows {games.who}'s games, with some numbers missing. Given that {games.who} "
        f"{games.otherwise}, find the probability that the game was lost.",
        Fraction(d, c + d),
        "Fill in any row or column that has only one gap, and go on from there.",
        f"The second row has {total} − {a + b} = {c + d} games, with {a + c} − {a} = {c} won and {d} lost: "
        f"{d} ÷ {c + d}",
        ("out-of-all", Fraction(d, total), OUT_OF_ALL),
        ("reversed", Fraction(d, b + d), REVERSED),
        ("opposite", Fraction(c, c + d), "That is for winning."),
        table=[
            ["", "Won", "Lost", "Total"],
            [top, a, "?", a + b],
            [bottom, "?", "?", "?"],
            ["Total", a + c, "?", total],
        ],
    )


def _frequencies(rng: Draws) -> tuple[Survey, str, list[int], Illustration]:
    """The games, their story, and the tree's four ends: won and lost, for each way of playing."""
    games, total = _survey(rng), rng.choice([200, 300, 400, 500, 600])
    share, one, other = (Fraction(tenths, 10) for tenths in rng.sample(range(2, 9), 3))
    story = (
        f"{games.who} played {total} games, and {games.did} in {percent(share)} of them. {games.who} won "
        f"{percent(one)} of those games, and {percent(other)} of the rest."
    )
    ends = [share * one, share * (1 - one), (1 - share) * other, (1 - share) * (1 - other)]

    def svg() -> str:
        results = {games.did: Spinner({"won": one, "lost": 1 - one}, name="result")}
        results[games.otherwise] = Spinner({"won": other, "lost": 1 - other}, name="result")
        ways = Spinner({games.did: share, games.otherwise: 1 - share}, name="game")
        return ways.then(lambda way: results[way]).tree(out_of=total, blank=True).svg

    return games, story, [int(total * end) for end in ends], Illustration("A blank frequency tree.", svg)


@asks("frequency-trees", 1)
def one_end(rng: Draws) -> Problem:
    games, story, (a, b, c, d), tree = _frequencies(rng)
    return Problem(
        f"{story} Use the frequency tree to find the number of games in which {games.who} {games.did} and "
        "lost.",
        b,
        "Split all the games into two groups first. Then split the first group.",
        f"{games.who} {games.did} in {a + b} games, and won {a} of them: {a + b} − {a}",
        ("opposite", a, "Those are the games won."),
        ("wrong-whole", Fraction(b * (a + b + c + d), a + b), "Take the percentage of that branch only."),
        kind="count",
        picture=tree,
    )


@asks("frequency-trees", 2)
def two_ends(rng: Draws) -> Problem:
    games, story, (a, b, c, d), tree = _frequencies(rng)
    return Problem(
        f"{story} Complete the frequency tree. How many games did {games.who} win altogether?",
        a + c,
        "Two of the four ends are wins.",
        f"The branches have {a + b} and {c + d} games. Add the wins from each: {a} + {c}",
        ("one-path", a, "There are wins on the other branch too."),
        ("opposite", b + d, "Those are the games lost."),
        kind="count",
        picture=tree,
    )


@asks("frequency-trees", 3)
def back_up_the_tree(rng: Draws) -> Problem:
    games, story, (a, b, c, d), _ = _frequencies(rng)
    return Problem(
        f"{story} Draw a frequency tree. One of the games lost is picked at random. What is the probability "
        f"that {games.who} {games.did} in it?",
        Fraction(b, b + d),
        "Find the two ends that are losses. Those are all the games that matter.",
        f"{b} of the {a + b} games on that branch were lost, and {d} of the other {c + d}: {b} ÷ ({b} + {d})",
        ("reversed", Fraction(b, a + b), REVERSED),
        ("out-of-all", Fraction(b, a + b + c + d), OUT_OF_ALL),
    )


@asks("frequency-trees", 3)
def back_to_the_root(rng: Draws) -> Problem:
    games, total = _survey(rng), rng.randrange(100, 901, 100)
    share, one, other = (Fraction(tenths, 10) for tenths in rng.sample(range(2, 9), 3))
    wins = share * one + (1 - share) * other
    return Problem(
        f"{games.who} {games.did} in {percent(share)} of some games, and won {percent(one)} of those and "
        f"{percent(other)} of the rest. That made {wins * total} wins. How many games were there?",
        total,
        "Draw the frequency tree for 100 games. Then scale it up.",
        f"In 100 games there would be {100 * share * one} + {100 * (1 - share) * other} = {100 * wins} "
        f"wins: {wins * total} ÷ {100 * wins} × 100",
        ("one-path", wins * total / (share * one), "Both branches have wins."),
        ("opposite", total * (1 - wins), "Those are the losses."),
        kind="count",
    )
