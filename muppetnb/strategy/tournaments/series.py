"""A run of games that can be added to, watched and interrupted, and its rates of winning."""

import statistics
import time
from abc import ABC, abstractmethod
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Self

from markupsafe import Markup

from muppetnb.chance.limits import whole_number
from muppetnb.chance.progress import with_progress
from muppetnb.chance.proportion import Proportion
from muppetnb.chance.rows import Row
from muppetnb.charts import Chart
from muppetnb.charts.odds_style import rates_style
from muppetnb.charts.tournament import game_lengths, win_rates
from muppetnb.engine import Board, definition_of
from muppetnb.language import N_, local_numbers, tr, trc, trn
from muppetnb.markup import bar, html, html_table
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.strategy.tournaments.playing import Result, Schedule, results_of
from muppetnb.text import listed, quoted

MAX_GAMES = 1_000_000
SECONDS_BETWEEN_REPORTS = 0.25
MOST_GAMES_IN_A_LINK = 10_000  # the link holds the whole file, and is saved with the notebook

_REPORT = """<div class="mnb-games tex2jax_ignore mathjax_ignore"><p><b>{{ title }}</b></p>{{ table }}
<p>{% for note in notes %}{{ note }}<br>{% endfor %}
{% if csv %}
<a download="games.csv" href="data:text/csv;base64,{{ csv }}">
{{ tr("Download the games (CSV)") }}</a>
{% elif games %}
{{ tr("For a row for each game:") }} <code>mnb.save_csv(result.rows(), "games.csv")</code>
{% endif %}
</p></div>"""


class Rates(dict[str, Proportion]):
    """The same games, shared out in one way: by bot, by seat or by player. Nobody wins an unfinished one.

    Its keys are the same in every language, and `called` has the words for them.
    """

    def __init__(self, heading: str, called: Mapping[str, str], winners: Iterable[str], games: int) -> None:
        wins = Counter(winners)
        super().__init__((name, Proportion(wins[name], games)) for name in called)
        self.heading, self.called = heading, called

    def __missing__(self, name: object) -> Proportion:
        raise KeyError(f"There is no {quoted(name)} here. Choose {listed(map(repr, self), 'or')}.")

    def plot(self) -> Chart:
        return plot_rates([self])

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(f"  {self.called[name]}: {rate}" for name, rate in self.items())])

    def _repr_html_(self) -> str:
        return str(rates_table([self]))


def plot_rates(groups: list[Rates]) -> Chart:
    called = {key: name for rates in groups for key, name in rates.called.items()}
    return win_rates([(rates.heading, rates) for rates in groups], called)


def rates_table(groups: list[Rates]) -> Markup:
    return Markup().join([rates_style(), *map(_table, groups)])


def _table(rates: Rates) -> Markup:
    rows = [
        (rates.called[name], *rate.cells(), bar(rate.p if rate.tries else 0)) for name, rate in rates.items()
    ]
    return html_table(
        [rates.heading, tr("Wins"), trc("of games", "Share"), tr("95% interval"), ""], rows, "mnb-rates"
    )


class Series(ABC):
    """`results` has an entry for each game so far. `interrupted` says if the last `play` was cut short."""

    def __init__(self, schedule: Schedule, board: Board) -> None:
        self._schedule, self.board = schedule, board
        self.seed, self.turn_limit = schedule.seed, schedule.turn_limit
        self.results: list[Result] = []
        self.interrupted = False

    def play(
        self, games: int, executor: Executor | None = None, progress: bool | Callable[[Self], object] = True
    ) -> Self:
        """Play so many more games. Many small runs give the same results as one long one.

        A long run shows a progress bar, unless `progress` is False. It can also be a function, which is then
        given the results so far a few times a second, and at the end.
        """
        games = whole_number(games, "The number of games", 0, MAX_GAMES)
        numbers = range(self.games, self.games + games)
        self.interrupted = False
        report_at = time.monotonic() + SECONDS_BETWEEN_REPORTS
        try:
            with closing(results_of(definition_of(self.board), self._schedule, numbers, executor)) as results:
                for result in with_progress(results, games, N_("games")) if progress is True else results:
                    self.results.append(result)
                    if callable(progress) and time.monotonic() >= report_at:
                        progress(self)
                        report_at = time.monotonic() + SECONDS_BETWEEN_REPORTS
        except KeyboardInterrupt:
            self.interrupted = True
        if callable(progress):
            progress(self)
        return self

    @property
    def games(self) -> int:
        """How many have been played, the unfinished ones included."""
        return len(self.results)

    @property
    def unfinished(self) -> int:
        """How many games reached the turn limit."""
        return sum(result.winner is None for result in self.results)

    @property
    def lengths(self) -> tuple[int, ...]:
        """The turns that each finished game took, all the players' together."""
        return tuple(result.turns for result in self.results if result.winner)

    def rows(self) -> list[Row]:
        """One flat dict for each game, for pandas or a CSV. An unfinished game has no winner."""
        return [{"game": number, **result.row()} for number, result in enumerate(self.results, 1)]

    def plot(self) -> Chart:
        """The shares of wins, with their intervals."""
        return plot_rates(self._tables())

    def plot_lengths(self) -> Chart:
        return game_lengths(self.lengths, self.unfinished)

    def _by_player(self, heading: str, players: Iterable[str]) -> Rates:
        winners = (result.winner for result in self.results if result.winner)
        return Rates(heading, {each: self._player_called(each) for each in players}, winners, self.games)

    def _player_called(self, player: str) -> str:
        """By its key, unless the page has another word for it."""
        name = definition_of(self.board).words.player(player)
        return player if name.lower() == player else name

    def _title(self) -> str:
        return trn(
            "{subject}: {n:,} game, seed {seed}",
            "{subject}: {n:,} games, seed {seed}",
            self.games,
            subject=self._subject(),
            seed=self.seed,
        )

    @abstractmethod
    def _subject(self) -> str: ...

    @abstractmethod
    def _tables(self) -> list[Rates]: ...

    def _notes(self) -> list[str]:
        notes = [tr("Stopped early: these are the results so far.")] if self.interrupted else []
        if lengths := self.lengths:
            median = local_numbers(f"{statistics.median(lengths):,.1f}".removesuffix(".0"))
            message = N_("Turns to finish: median {median}, shortest {shortest:,}, longest {longest:,}.")
            notes.append(tr(message, median=median, shortest=min(lengths), longest=max(lengths)))
        message = N_("Unfinished at the turn limit of {limit:,}: {count:,}.")
        notes.append(tr(message, limit=self.turn_limit, count=self.unfinished))
        return [*notes, *definition_of(self.board).words.caveats(self.board)]

    def __repr__(self) -> str:
        return "\n".join([self._title(), *map(repr, self._tables()), *self._notes()])

    def _repr_html_(self) -> str:
        offered = 0 < self.games <= MOST_GAMES_IN_A_LINK
        csv = b64encode(to_csv(self.rows())).decode() if offered else ""
        title, table = self._title(), rates_table(self._tables())
        return str(html(_REPORT, title=title, table=table, notes=self._notes(), games=self.games, csv=csv))
