"""Bots play many games at a click, while the intervals close in."""

from functools import partial

import ipywidgets

from muppetnb.art.charts.classroom import shares_of_wins
from muppetnb.lessons.runs import TURN_LIMIT, AnyMatch, Run, is_fair
from muppetnb.lessons.stations import Arena, Score
from muppetnb.widgets.classroom.match_forms import BotsForm, Form, RulesForm
from muppetnb.widgets.classroom.step_panel import StepPanel
from muppetnb.widgets.parts import Words, column, row, styled
from muppetnb.widgets.play import play
from muppetnb.widgets.rows_button import rows_button
from muppetnb.widgets.slices import Slices

BATCHES = (20, 200, 2_000, 10_000)
SLICE_SECONDS = 0.6  # between looks at the buttons
VERDICTS = {
    True: "Fair! Every interval is inside the fair zone.",
    False: "Not fair: an interval is wholly outside the fair zone.",
    None: "Too early to say. Play more games.",
}


class ArenaPanel(StepPanel[Arena]):
    """The games of each setting are kept apart, and are still there on going back to it."""

    def build(self) -> list[ipywidgets.Widget]:
        step = self.step
        self.form = self._new_form()
        self._runs: dict[AnyMatch, Run] = {}
        self._slices = Slices(self, self._play_one, self._report, SLICE_SECONDS)
        self._status = Words("", "verdict", "live")
        self.picture, self._stage = styled(ipywidgets.HTML(), "picture"), column()
        for control in self.form.controls.values():
            self.watch(control, "value", self._settings_changed)
        buttons = [self.button(f"Play {games:,}", partial(self._play, games), "primary") for games in BATCHES]
        buttons += [self.button("Stop", self._stop), self.button("Forget these games", self._forget)]
        buttons += [self.button("Play it yourself", self._lay_the_table)] if step.goal else []
        buttons.append(rows_button(self, "games", lambda: self.run.rows()))
        report = self.book.work.design.get("report") if step.goal else None
        self._status.say(f"Your last test: {report}" if report else "No games yet.")
        results = column(self._status, self.notice, self.picture, classes=["results"])
        settings = styled(self.form.box, "settings")
        if not self.form.controls:
            return [settings, row(*buttons), results]
        return [row(*buttons), row(settings, results, classes=["arena"]), self._stage]

    @property
    def run(self) -> Run:
        match = self.form.match()
        return self._runs[match] if match in self._runs else self._runs.setdefault(match, Run(match))

    def _new_form(self) -> Form:
        opening = self.step.opening
        if self.step.goal:
            return RulesForm(opening, self.book.work.design, self, self._settings_changed)
        return BotsForm(opening) if opening.bots else Form(opening)

    def _play(self, games: int) -> None:
        self._playing = self.run  # settings that can't be played are refused before any game is owed
        self._slices.add(games)

    def _play_one(self) -> None:
        self._playing.play(1, progress=False)

    def _stop(self) -> None:
        self._slices.stop()
        self._report()

    def _forget(self) -> None:
        self._runs.pop(self.form.match(), None)
        self._stop()

    def _settings_changed(self) -> None:
        self.notice.say("")
        self._status.say("")
        self.picture.value = ""
        self._stop()

    def _report(self) -> None:
        run, goal = self.run, self.step.goal
        words = [f"{run.games:,} games." if run.games else "No games yet."]
        if run.unfinished:
            words.append(f"{run.unfinished:,} had no winner after {TURN_LIMIT} turns.")
        if self._slices.left:
            words.append(f"Playing {self._slices.left:,} more...")
        elif goal and run.games:
            words.append(VERDICTS[is_fair(run.rates, goal)])
            words.append(f"A game lasts about {run.turns / run.games:.0f} turns.")
        self._status.say(" ".join(words))
        seats, bots_named = run.match.seats, self.step.opening.bots
        named = {f"{c} ({seats[c]})" if bots_named else c: rate for c, rate in run.rates.items()}
        self.picture.value = shares_of_wins(named, goal).html() if run.games else ""
        if not self._slices.left:
            self._note(run)

    def _note(self, run: Run) -> None:
        if self.step.goal and (run.games or not self.form.settings.items() <= self.book.work.design.items()):
            shares = ", ".join(f"{player} {rate.p:.1%}" for player, rate in run.rates.items() if run.games)
            self.book.note_design(
                self.form.settings | {"report": f"{run.match}. {self._status.text} {shares}"}
            )
        elif not self.form.controls:
            self.book.note_run(self.step.key, Score(*run.rates[self.step.opening.starter]))

    def _lay_the_table(self) -> None:
        game = self.form.match().game()
        for table in self._stage.children:
            table.close()
        self._stage.children = [play(game, dict.fromkeys(game.players[1:], "greedy"), tools=False)]
