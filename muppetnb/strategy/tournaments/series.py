"""A run of games that can be added to, watched and interrupted."""

import statistics
import time
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from typing import TYPE_CHECKING, Self

from muppetnb.chance.limits import whole_number
from muppetnb.chance.progress import with_progress
from muppetnb.chance.rows import Row
from muppetnb.engine.board import Board
from muppetnb.engine.definition import definition_of
from muppetnb.markup import html
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.strategy.tournaments.playing import Result, Schedule
from muppetnb.strategy.tournaments.rates import Rates, plot_rates, rates_table
from muppetnb.strategy.tournaments.workers import results_of
from muppetnb.text import counted

if TYPE_CHECKING:
    from muppetnb.charts import Chart

MAX_GAMES = 1_000_000
SECONDS_BETWEEN_REPORTS = 0.25
MOST_GAMES_IN_A_LINK = 10_000  # the link holds the whole file, and is saved with the notebook

_REPORT = """<div class="mnb-games tex2jax_ignore mathjax_ignore"><p><b>{{ title }}</b></p>{{ table }}
<p>{% for note in notes %}{{ note }}<br>{% endfor %}
{% if csv %}
<a download="games.csv" href="data:text/csv;base64,{{ csv }}">
Download the games (CSV)</a>
{% elif games %}
For a row for each game: <code>mnb.save_csv(result.rows(), "games.csv")</code>
{% endif %}
</p></div>"""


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
                for result in with_progress(results, games, "games") if progress is True else results:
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

    def plot(self) -> "Chart":
        """The shares of wins, with their intervals."""
        return plot_rates(self._tables())

    def plot_lengths(self) -> "Chart":
        from muppetnb.charts.tournament import game_lengths

        return game_lengths(self.lengths, self.unfinished)

    def _by_player(self, heading: str, players: Iterable[str]) -> Rates:
        return Rates(
            heading, players, (result.winner for result in self.results if result.winner), self.games
        )

    def _title(self) -> str:
        return f"{self._subject()}: {counted(self.games, 'game')}, seed {self.seed}"

    @abstractmethod
    def _subject(self) -> str: ...

    @abstractmethod
    def _tables(self) -> list[Rates]: ...

    def _notes(self) -> list[str]:
        notes = ["Stopped early: these are the results so far."] if self.interrupted else []
        if lengths := self.lengths:
            median = f"{statistics.median(lengths):,.1f}".removesuffix(".0")
            notes.append(
                f"Turns to finish: median {median}, shortest {min(lengths):,}, longest {max(lengths):,}."
            )
        notes.append(f"Unfinished at the turn limit of {self.turn_limit:,}: {self.unfinished:,}.")
        return [*notes, *definition_of(self.board).words.caveats(self.board)]

    def __repr__(self) -> str:
        return "\n".join([self._title(), *map(repr, self._tables()), *self._notes()])

    def _repr_html_(self) -> str:
        offered = 0 < self.games <= MOST_GAMES_IN_A_LINK
        return str(
            html(
                _REPORT,
                title=self._title(),
                table=rates_table(self._tables()),
                notes=self._notes(),
                games=self.games,
                csv=b64encode(to_csv(self.rows())).decode() if offered else "",
            )
        )
