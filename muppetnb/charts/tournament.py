"""Who won a run of games, and how long the games took."""

import math
import statistics
from collections.abc import Mapping, Sequence
from fractions import Fraction

from muppetnb.chance.formatting import percent
from muppetnb.chance.proportion import Proportion
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.estimates import Estimate, around_equal_shares
from muppetnb.errors import Refusal
from muppetnb.language import N_, local_numbers, tr, trn
from muppetnb.text import separated

_MOST_BARS = 40
_NAMED_COLOURS = {"red": style.VERMILION, "blue": style.BLUE, "green": style.GREEN, "yellow": style.YELLOW}


def win_rates(
    groups: Sequence[tuple[str, Mapping[str, Proportion]]], called: Mapping[str, str] = {}
) -> Chart:
    """A row for each name under its group's heading: its share of the games, and the 95% interval."""
    _, scores = groups[0]
    _, games = next(iter(scores.values()))
    if not games:
        raise Refusal(tr("There is nothing to draw yet. Play some games first."))
    unfinished = games - sum(wins for wins, _ in scores.values())
    title = trn("Who won? {n:,} game", "Who won? {n:,} games", games)
    if unfinished:
        title = trn("{title}, {n:,} unfinished", "{title}, {n:,} unfinished", unfinished, title=title)
    rows: list[Estimate | str] = []
    words = [f"{title}."]
    for heading, group in groups:
        rows.append(heading)
        colours = _NAMED_COLOURS if group.keys() <= _NAMED_COLOURS.keys() else {}
        shares = []
        for id, score in group.items():
            name = called.get(id, id)
            rows.append(Estimate(style.name(name, 20), Fraction(*score), score.interval, colours.get(id)))
            shares.append(f"{name} {percent(Fraction(*score))}")
        words.append(f"{heading}: {separated(shares)}.")
    return Chart.of(around_equal_shares(title, rows, len(scores)), "\n".join(words))


def game_lengths(lengths: Sequence[int], unfinished: int = 0) -> Chart:
    """A histogram of the turns that the finished games took."""
    if not lengths:
        raise Refusal(tr("There is nothing to draw yet: no game has finished."))
    shortest, longest, median = min(lengths), max(lengths), statistics.median(lengths)
    title = trn("How long? {n:,} game", "How long? {n:,} games", len(lengths))
    if unfinished:
        title = trn("{title}, and {n:,} unfinished", "{title}, and {n:,} unfinished", unfinished, title=title)
    figure, axes = style.plot(title, tr("Turns, counting every player"), tr("Games"))
    width = math.ceil((longest - shortest + 1) / _MOST_BARS)
    edges = [start - 0.5 for start in range(shortest, longest + width + 1, width)]
    axes.hist(lengths, edges, color=style.SKY, edgecolor=style.PAPER, lw=0.8)
    axes.set_xlim(left=0)
    for axis in (axes.xaxis, axes.yaxis):
        style.number_axis(axis)
    axes.yaxis.grid(True, color=style.FAINT)
    middle = local_numbers(f"{median:,.1f}".removesuffix(".0"))
    style.legend(
        figure,
        [
            (
                axes.axvline(median, color=style.INK, ls="--", lw=1.2),
                tr("median: {median} turns", median=middle),
            )
        ],
    )
    message = N_("{title}. They took {shortest:,} to {longest:,} turns, with a median of {median}.")
    return Chart.of(figure, tr(message, title=title, shortest=shortest, longest=longest, median=middle))
