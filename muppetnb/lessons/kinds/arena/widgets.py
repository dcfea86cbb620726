"""Bots play many games at a click, while the intervals close in."""

import copy
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.chance.formatting import decimal_text
from muppetnb.chance.rows import Row
from muppetnb.charts.classroom import shares_of_wins
from muppetnb.charts.deferred import chart_html
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trc, trn
from muppetnb.lessons.kinds.arena.runs import MatchTotals, Run, is_fair
from muppetnb.lessons.kinds.arena.step import UNPLAYABLE, Arena
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.markup import html_table
from muppetnb.strategy.bots import bot_called, usual_bot
from muppetnb.strategy.match import Match, MatchForm
from muppetnb.strategy.tournaments.playing import Result
from muppetnb.text import sentence
from muppetnb.widgets.bare import BareDropdown, BareHTML
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, is_visible, row, set_visible, styled
from muppetnb.widgets.play import GameTable
from muppetnb.widgets.slices import Slices
from muppetnb.widgets.transfer import rows_button
from muppetnb.work.entries import Designed, Forgot

BATCHES = (20, 200, 2_000, 10_000)
SLICE_SECONDS = 0.6  # between looks at the buttons
SECONDS_BETWEEN_SAVES = 5  # each is an entry in the hand-in
_FAIR = {True: N_("Yes"), False: N_("No"), None: N_("Too early to say")}


class ArenaPanel(StepPanel[Arena]):
    """The panel of an arena. The games of each match are kept apart, and are there on going back to it."""

    holds_a_game = True

    def build(self) -> list[ipywidgets.Widget]:
        step = self.step
        self._match = step.chosen_match(self.book.work)
        controls = self._controls()
        who = Words(
            sentence(
                tr(
                    "{bot} bots play {match}.",
                    bot=bot_called(usual_bot(step.match.board)),
                    match=str(step.match),
                )
            )
        )
        fixed = MatchForm(column(who), lambda: step.match)
        self.form, self._names_bots = controls or fixed, bool(controls and not step.goal)
        self._runs: dict[Match, Run] = {}
        self._unsaved_games, self._saved_at = 0, time.monotonic()
        self._slices = Slices(self, lambda: self.run.next_games(), self._take, SLICE_SECONDS)
        self._status, self._earlier = Words("", "verdict", "live"), Words()
        self._drawn: MatchTotals | None = None
        self._playable, self._owed = True, 0
        self._try_out: DesignBoard | None = None
        self._sure = Confirmation(self)
        self._designs = EarlierDesigns(self, self._go_back)
        self.picture = styled(BareHTML(), "picture")
        buttons = [
            self.button(tr("Play {games:,}", games=games), partial(self._play, games), "primary")
            for games in BATCHES
        ]
        buttons += [
            self.button(trc("running bots' games", "Stop"), self._stop),
            self.button(tr("Forget these games"), self._ask_to_forget),
        ]
        buttons.append(rows_button(self, "games", self._rows))
        results = column(
            self._sure.box, self._status, self._earlier, self.notice, self.picture, classes=["results"]
        )
        settings = styled(self.form.box, "settings")
        if not controls:
            return [settings, row(*buttons), results]
        settings_box = column(row(*buttons), row(settings, results, classes=["arena"]), classes=["body"])
        if not step.goal:
            return [settings_box]
        try_out = self._try_out = DesignBoard(self, settings_box, self.form.match)
        results.children += (try_out.buttons,)
        settings_box.children += (self._designs.box,)
        return [settings_box, try_out.box]

    def leave(self) -> None:
        self._slices.stop()
        self._unsaved_games = 0

    @property
    def whereabouts(self) -> tuple[object, ...]:
        """Running games stop here, or both pages would save them."""
        self._owed += self._slices.left
        self._stop()
        return self._runs, self._owed, self._try_out and self._try_out.whereabouts

    def return_to(self, runs: dict[Match, Run], owed: int, try_out: tuple[Any, ...] | None) -> None:
        self._runs = runs
        if self._try_out and try_out:
            self._try_out.return_to(*try_out)
        self._slices.add(owed)

    def refresh(self) -> None:
        games, left = self._totals() if self._playable else MatchTotals(self._match), self._slices.left
        goal = float(self.step.goal)
        summary = (
            games.summary() + " " + tr("Playing {games:,} more...", games=left)
            if left
            else games.summary(goal)
        )
        earlier = self.step.earlier_test(self._match, self.book.work) if self._playable else ""
        self._status.say(summary if self._playable and (games.games or not earlier) else "")
        self._earlier.say(tr("Your earlier test: {earlier}", earlier=earlier) if earlier else "")
        if self._playable and self.step.is_unplayable(self.book.work):  # as it was left on another day
            self._earlier.say(
                tr("Your last design couldn't be played. To hand in this earlier one, play some games.")
            )
        if goal and not left:
            designs = self.step.tested_designs(self.book.work)
            self._designs.offer(
                [each for each in designs if each.match != self._match or not self._playable], goal
            )
        if games != self._drawn:
            self._drawn, seats = games, games.match.seats
            named = {
                games.called(player) + f" ({bot_called(tr(seats[player].name))})" * self._names_bots: rate
                for player, rate in games.rates.items()
            }
            self.picture.value = chart_html(shares_of_wins, named, goal or None) if games.games else ""

    @property
    def run(self) -> Run:
        """The games of the match that this kernel has played."""
        if self._match not in self._runs:
            self._runs[self._match] = Run(self._match)
        return self._runs[self._match]

    def _controls(self) -> MatchForm | None:
        if self.step.goal:
            return design_form(self.step.match, self._match, self, self._settings_changed)
        return self._match.bots_form(self, self._settings_changed)

    def _totals(self) -> MatchTotals:
        return self.step.totals(
            self._match, self.book.work, self.run.entry(self.step.key, self._unsaved_games)
        )

    def _rows(self) -> list[Row]:
        if earlier := self._totals().games - self.run.games:
            self.notice.say(
                trn(
                    "{n:,} game from earlier is kept only as a total, so it has no row.",
                    "{n:,} games from earlier are kept only as totals, so they have no rows.",
                    earlier,
                )
            )
        return self.run.rows()

    def _play(self, games: int) -> None:
        self._choose()  # settings that can't be played are refused before any game is owed
        self._slices.add(games)

    def _take(self, results: list[Result]) -> None:
        self.run.take(results)
        self._unsaved_games += len(results)
        self._after_slice()

    def _after_slice(self) -> None:
        if not self._slices.left or time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES:
            self._save()
        self.refresh()

    def _save(self) -> None:
        if self._unsaved_games:
            entry = self.run.entry(self.step.key, self._unsaved_games)
            self._unsaved_games, self._saved_at = 0, time.monotonic()
            self.book.add(entry)

    def _stop(self) -> None:
        self._slices.stop()
        self._after_slice()

    def _ask_to_forget(self) -> None:
        self._stop()
        self._choose()
        if 0 < (games := self._totals().games) <= BATCHES[0]:  # one click plays as many again
            self._forget()
        elif games or self.step.earlier_test(self._match, self.book.work):
            self._sure.ask(
                tr("Forget all the games of this design? They can't be brought back."),
                tr("Yes, forget them"),
                self._forget,
            )

    def _go_back(self, match: Match) -> None:
        self._stop()
        self._built_for = ""  # a form can't be filled in afresh, so the panel is built again
        self.book.add(Designed(self.step.key, match.key))

    def _forget(self) -> None:
        self._stop()
        self._runs.pop(self._match, None)
        self.book.add(Forgot(self.step.key, self._match.key))
        if self.book.work.simulated(self.step.key).tries:
            self.book.add(Forgot(self.step.key))

    def _settings_changed(self) -> None:
        self.notice.say("")
        self._sure.withdraw()
        self._playable = False
        self._stop()
        self._choose()
        self.refresh()

    def _choose(self) -> None:
        was_unplayable = self.step.is_unplayable(self.book.work)
        try:
            self._match, self._playable = self.form.match(), True
        except Refusal:
            if self.step.goal and not was_unplayable:
                self.book.add(Designed(self.step.key, UNPLAYABLE))
            raise
        if was_unplayable or self._match != self.step.chosen_match(self.book.work):
            self.book.add(Designed(self.step.key, self._match.key))


def design_form(opening: Match, kept: Match, panel: Panel, on_change: Callable[[], object]) -> MatchForm:
    """The form for a game's rules, with a page for each game that has matches. It opens at `kept`."""
    printed = [definition.match() for definition in registered_games().values() if definition.match]
    matches = {opening.tag: opening} | {match.tag: match for match in [*printed, opening, kept]}
    pages = {tag: match.rules_form(panel, on_change) for tag, match in matches.items()}
    titles = [(tr(match.board.title), tag) for tag, match in matches.items()]
    game = BareDropdown(description=tr("Game"), options=titles, value=kept.tag)

    def turn_the_page() -> None:
        for tag, page in pages.items():
            set_visible(page.box, tag == game.value)

    turn_the_page()
    panel.watch(game, "value", turn_the_page)
    panel.watch(game, "value", on_change)
    return MatchForm(column(game, *(page.box for page in pages.values())), lambda: pages[game.value].match())


class EarlierDesigns:
    """The other designs that a pupil has tested, and a way back to each."""

    def __init__(self, panel: Panel, go_back: Callable[[Match], None]) -> None:
        self._matches: list[Match] = []
        self._table, self._number = (
            BareHTML(),
            BareDropdown(description=trc("a game that a pupil made", "Design")),
        )
        button = panel.button(tr("Go back to it"), lambda: go_back(self._matches[self._number.index]))
        self.box = column(
            Words(tr("Your earlier designs"), "heading"), self._table, row(self._number, button)
        )

    def offer(self, designs: list[MatchTotals], goal: float) -> None:
        rows = [
            (
                str(number),
                sentence(str(each.match)),
                decimal_text(each.games),
                each.shares,
                tr(_FAIR[is_fair(each.rates, goal)]),
            )
            for number, each in enumerate(designs, 1)
        ]
        self._table.value = html_table(
            [trc("a game that a pupil made", "Design"), tr("Rules"), tr("Games"), tr("Wins"), tr("Fair?")],
            rows,
        )
        if self._matches != (matches := [each.match for each in designs]):
            self._matches, self._number.options = matches, [number for number, *_ in rows]
            self._number.index = len(rows) - 1 if rows else None
        set_visible(self.box, bool(rows))


class DesignBoard:
    """A board on which pupils play their own design. It hides the settings, so that the two never disagree.

    A game waits while they look at the settings, and is there again if they come back with its rules.
    """

    def __init__(self, panel: Panel, settings_box: ipywidgets.Box, match: Callable[[], Match]) -> None:
        self._settings_box, self._match = settings_box, match
        self._playing: tuple[Match, GameTable] | None = None
        self.buttons = row(
            panel.button(tr("Play each other"), lambda: self._enter(with_bots=False)),
            panel.button(tr("Play the bots"), lambda: self._enter(with_bots=True)),
        )
        self.box = column(classes=["try-out"])
        self._show(board=False)

    def _show(self, board: bool) -> None:
        set_visible(self.box, board)
        set_visible(self._settings_box, not board)

    @property
    def whereabouts(self) -> tuple[Any, ...] | None:
        if not self._playing:
            return None
        match, table = self._playing
        return match, copy.deepcopy(table.game), is_visible(self.box)

    def return_to(self, match: Match, game: Any, is_on_show: bool) -> None:
        self._game_of(match).replace_with(game)
        self._show(is_on_show)

    def _game_of(self, match: Match) -> Any:
        if not self._playing or self._playing[0] != match:
            if self._playing:
                self._playing[1].close()
            self._playing = match, self._table_for(match)
            self.box.children = [self._playing[1]]
        return self._playing[1].game

    def _enter(self, with_bots: bool) -> None:
        game = self._game_of(self._match())
        game.seat(dict.fromkeys(game.players[1:] if with_bots else (), usual_bot(game.board)))
        self._show(board=True)

    def _table_for(self, match: Match) -> GameTable:
        table = GameTable(match.game(), {}, animate=True, open_hands=False)
        tools = row(
            table.button(tr("Back to the design"), lambda: self._show(board=False), "small"),
            table.button(tr("Undo"), table.seats.undo, "small"),
            table.button(tr("New game"), lambda: table.game.replace_with(match.game()), "small"),
        )
        table.lay_out(
            [tools, Words(tr("Your rules: {match}.", match=match), "quiet"), table.turn_box, table.notice], []
        )
        return table
