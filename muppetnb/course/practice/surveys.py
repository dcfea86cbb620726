"""Games sorted two ways: two-way tables and frequency trees."""

from fractions import Fraction
from typing import NamedTuple

from muppetnb.chance import Spinner
from muppetnb.chance.formatting import percent
from muppetnb.course.practice.conditions import OUT_OF_ALL, REVERSED
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, saying
from muppetnb.language import N_, NC_, tr, trc
from muppetnb.lessons.templates import Draws, FactTable, Illustration, Problem, asks


class Survey(NamedTuple):
    """Games sorted two ways: by what the player did, and by the result."""

    who: str
    did: str
    otherwise: str
    top: str
    """The heading of the first row."""
    bottom: str


_WAYS = {
    "well": (N_("used the well"), N_("walked home"), N_("Used the well"), N_("Walked home")),
    "dice": (N_("rolled both dice"), N_("rolled one die"), N_("Both dice"), N_("One die")),
    "order": (N_("went first"), N_("went second"), NC_("to play", "First"), NC_("to play", "Second")),
}


def _survey(rng: Draws) -> Survey:
    who = {"well": rng.choice(FRAGGLES), "dice": rng.choice(FRAGGLES), "order": rng.choice(MUPPETS)}
    id = rng.choice(list(_WAYS))
    return Survey(who[id], *map(tr, _WAYS[id]))


def _table(rng: Draws) -> tuple[Survey, list[int], FactTable]:
    games, (a, b, c, d) = _survey(rng), rng.sample(range(5, 40), 4)
    headings = ["", trc("games", "Won"), trc("games", "Lost")]
    return games, [a, b, c, d], [headings, [games.top, a, b], [games.bottom, c, d]]


@asks("two-way-tables", 1)
def one_cell(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    return Problem(
        tr(
            "The table shows {games.who}'s games. One is picked at random. What is the probability that "
            "{games.who} {games.did} and lost?",
            games=games,
        ),
        Fraction(b, a + b + c + d),
        tr("Find the one cell that fits, and the total of all four."),
        tr("One cell, out of all the games:") + f" {b} ÷ ({a} + {b} + {c} + {d})",
        ("out-of-row", Fraction(b, a + b), tr("That is out of one row. Use all the games.")),
        ("out-of-column", Fraction(b, b + d), tr("That is out of one column.")),
        table=table,
    )


@asks("two-way-tables", 1)
def one_column(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    return Problem(
        tr(
            "The table shows {games.who}'s games. One is picked at random. What is the probability that it "
            "was won?",
            games=games,
        ),
        Fraction(a + c, a + b + c + d),
        tr("Add up the column, and then the whole table."),
        tr("One column, out of all the games:") + f" ({a} + {c}) ÷ {a + b + c + d}",
        ("odds", Fraction(a + c, b + d), tr("Divide by all the games.")),
        ("one-cell", Fraction(a, a + b + c + d), tr("Both rows have wins.")),
        table=table,
    )


@asks("two-way-tables", 2)
def a_row_or_a_column(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    total = a + b + c + d
    return Problem(
        tr(
            "The table shows {games.who}'s games. One is picked at random. What is the probability that "
            "{games.who} {games.did}, or won, or both?",
            games=games,
        ),
        Fraction(a + b + c, total),
        tr("Shade the row and the column. Count each shaded cell once."),
        tr("Three cells fit:") + f" ({a} + {b} + {c}) ÷ {total}",
        ("counted-twice", Fraction(2 * a + b + c, total), tr("You counted one cell twice.")),
        ("overlap", Fraction(a, total), tr("That is only both.")),
        table=table,
    )


@asks("two-way-tables", 2)
def within_a_column(rng: Draws) -> Problem:
    games, (a, b, c, d), table = _table(rng)
    return Problem(
        tr(
            "The table shows {games.who}'s games. One of the games won is picked at random. What is the "
            "probability that {games.who} {games.otherwise}?",
            games=games,
        ),
        Fraction(c, a + c),
        tr("Only one column matters."),
        tr("Keep to the games won:") + f" {c} ÷ ({a} + {c})",
        ("out-of-all", Fraction(c, a + b + c + d), tr(OUT_OF_ALL)),
        ("reversed", Fraction(c, c + d), tr(REVERSED)),
        table=table,
    )


@asks("two-way-tables", 3)
def complete_the_table(rng: Draws) -> Problem:
    games, (a, b, c, d), _ = _table(rng)
    total = a + b + c + d
    row, won = f"{total} − {a + b} = {c + d}", f"{a + c} − {a} = {c}"
    return Problem(
        tr(
            "The table shows {games.who}'s games, with some numbers missing. Given that {games.who} "
            "{games.otherwise}, find the probability that the game was lost.",
            games=games,
        ),
        Fraction(d, c + d),
        tr("Fill in any row or column that has only one gap, and go on from there."),
        tr("The second row has {row} games, with {won} won and {lost} lost:", row=row, won=won, lost=d)
        + f" {d} ÷ {c + d}",
        ("out-of-all", Fraction(d, total), tr(OUT_OF_ALL)),
        ("reversed", Fraction(d, b + d), tr(REVERSED)),
        ("opposite", Fraction(c, c + d), tr("That is for winning.")),
        table=[
            ["", trc("games", "Won"), trc("games", "Lost"), tr("Total")],
            [games.top, a, "?", a + b],
            [games.bottom, "?", "?", "?"],
            [tr("Total"), a + c, "?", total],
        ],
    )


def _frequencies(rng: Draws) -> tuple[Survey, str, list[int], Illustration]:
    """The games, their story, and the tree's four ends: won and lost, for each way of playing."""
    games, total = _survey(rng), rng.choice([200, 300, 400, 500, 600])
    share, one, other = (Fraction(tenths, 10) for tenths in rng.sample(range(2, 9), 3))
    say = saying(games=games, total=total, share=percent(share), one=percent(one), other=percent(other))
    story = say(
        "{games.who} played {total} games, and {games.did} in {share} of them. {games.who} won {one} of "
        "those games, and {other} of the rest."
    )
    ends = [share * one, share * (1 - one), (1 - share) * other, (1 - share) * (1 - other)]

    def svg() -> str:
        won, lost = trc("a game", "won"), trc("a game", "lost")
        results = {
            way: Spinner({won: p, lost: 1 - p}, name=trc("of a game", "result"))
            for way, p in [(games.did, one), (games.otherwise, other)]
        }
        ways = Spinner({games.did: share, games.otherwise: 1 - share}, name=trc("one that is played", "game"))
        return ways.then(lambda way: results[way]).tree(out_of=total, blank=True).svg

    return games, story, [int(total * end) for end in ends], Illustration(tr("A blank frequency tree."), svg)


@asks("frequency-trees", 1)
def one_end(rng: Draws) -> Problem:
    games, story, (a, b, c, d), tree = _frequencies(rng)
    return Problem(
        f"{story} "
        + tr(
            "Use the frequency tree to find the number of games in which {games.who} {games.did} and lost.",
            games=games,
        ),
        b,
        tr("Split all the games into two groups first. Then split the first group."),
        tr("{games.who} {games.did} in {played} games, and won {a} of them:", games=games, played=a + b, a=a)
        + f" {a + b} − {a}",
        ("opposite", a, tr("Those are the games won.")),
        ("wrong-whole", Fraction(b * (a + b + c + d), a + b), tr("Take the percentage of that branch only.")),
        kind="count",
        picture=tree,
    )


@asks("frequency-trees", 2)
def two_ends(rng: Draws) -> Problem:
    games, story, (a, b, c, d), tree = _frequencies(rng)
    return Problem(
        f"{story} "
        + tr("Complete the frequency tree. How many games did {games.who} win altogether?", games=games),
        a + c,
        tr("Two of the four ends are wins."),
        tr("The branches have {first} and {second} games. Add the wins from each:", first=a + b, second=c + d)
        + f" {a} + {c}",
        ("one-path", a, tr("There are wins on the other branch too.")),
        ("opposite", b + d, tr("Those are the games lost.")),
        kind="count",
        picture=tree,
    )


@asks("frequency-trees", 3)
def back_up_the_tree(rng: Draws) -> Problem:
    games, story, (a, b, c, d), _ = _frequencies(rng)
    say = saying(games=games, b=b, first=a + b, d=d, second=c + d)
    return Problem(
        f"{story} "
        + say(
            "Draw a frequency tree. One of the games lost is picked at random. What is the probability that "
            "{games.who} {games.did} in it?"
        ),
        Fraction(b, b + d),
        tr("Find the two ends that are losses. Those are all the games that matter."),
        say("{b} of the {first} games on that branch were lost, and {d} of the other {second}:")
        + f" {b} ÷ ({b} + {d})",
        ("reversed", Fraction(b, a + b), tr(REVERSED)),
        ("out-of-all", Fraction(b, a + b + c + d), tr(OUT_OF_ALL)),
    )


@asks("frequency-trees", 3)
def back_to_the_root(rng: Draws) -> Problem:
    games, total = _survey(rng), rng.randrange(100, 901, 100)
    share, one, other = (Fraction(tenths, 10) for tenths in rng.sample(range(2, 9), 3))
    wins = share * one + (1 - share) * other
    in_100 = f"{100 * share * one} + {100 * (1 - share) * other} = {100 * wins}"
    say = saying(games=games, share=percent(share), one=percent(one), other=percent(other), wins=wins * total)
    return Problem(
        say(
            "{games.who} {games.did} in {share} of some games, and won {one} of those and {other} of the "
            "rest. That made {wins} wins. How many games were there?"
        ),
        total,
        tr("Draw the frequency tree for 100 games. Then scale it up."),
        tr("In 100 games there would be {wins} wins:", wins=in_100) + f" {wins * total} ÷ {100 * wins} × 100",
        ("one-path", wins * total / (share * one), tr("Both branches have wins.")),
        ("opposite", total * (1 - wins), tr("Those are the losses.")),
        kind="count",
    )
