"""A live board for one go after another, with the results counted beside it."""

import copy
from typing import Any

import ipywidgets

from muppetnb.engine import seeding
from muppetnb.engine.art import Marks, control_at, picture, space_at
from muppetnb.engine.art.still import mimebundle
from muppetnb.engine.controls import Action
from muppetnb.engine.definition import definition_of
from muppetnb.engine.errors import IllegalMove
from muppetnb.language import tr
from muppetnb.lessons.kinds.board.endings import turns_begun
from muppetnb.lessons.kinds.board.step import BoardStep, happenings
from muppetnb.lessons.widgets.go_counts import QUICK, go_counts, quick_goes
from muppetnb.lessons.widgets.step_panel import StepPanel, opens_after
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.board_view import BoardView
from muppetnb.widgets.parts import Words, column, row, set_visible, styled
from muppetnb.widgets.play.buttons import ChoiceButtons

TURNS_SHOWN = 20


def _fresh_seed() -> int:
    return seeding.choose_seed(None)


class BoardPanel(StepPanel[BoardStep]):
    """The panel of a board. It has no undo: a go that could be taken back would not be a fair sample."""

    always_built = holds_a_game = True

    def build(self) -> list[ipywidgets.Widget]:
        self.game: Any = self.step.start(_fresh_seed())
        self.game.lock = self.book.lock
        self._begun = len(self.game.steps)
        self._result: str | None = None
        self._turns_taken: list[int] = []
        self._last_turn = 0
        self._picker = definition_of(self.game.board).controls.picker(self.game)
        self.view = BoardView(self, self.game, self._marks)
        self.view.canvas.on_click(self.guard(self._click))
        self._buttons = ChoiceButtons(self)
        self._story, self._counts = Words("", "story", "live"), BareHTML()
        self._turns = Words()
        self._quick = self.button(quick_goes(self.step), self._quick_goes)
        self._finish = self.button(tr("Let bots finish this game"), self._let_bots_finish)
        self.watch(self.game, "state", self._game_changed)
        self.watch(self._picker, "picks", self.view.cut_short)
        self.watch(self._picker, "picks", self.refresh)
        if self.step.carry_on or not self.step.buttons:  # elsewhere a quick second click is just another roll
            styled(self._buttons.box, "once")
        shortcuts = row(self._finish, self._quick)
        side = column(self._buttons.box, self._story, self.notice, self._counts, self._turns, shortcuts)
        return [row(column(self.view.canvas), styled(side, "beside"), classes=["trial"])]

    def refresh(self) -> None:
        playing = not self.book.waiting_for(self.step)
        set_visible(self._buttons.box, playing)
        self._buttons.offer(self._choices())
        set_visible(self._quick, playing and self.step.offers_quick_goes(self.book.work))
        set_visible(self._finish, playing and self.step.by_hand is not False and self.step.by_hand == 0)
        self._finish.disabled = self._over
        self._story.say(self._lately() if playing else "")
        self._counts.value = go_counts(self.step, self.book.work, self._result) if playing else ""
        if self.step.reading == "turns" and self._turns_taken:
            taken = ", ".join(map(str, self._turns_taken[-TURNS_SHOWN:]))
            self._turns.say(tr("Turns for each {noun}: {turns}.", turns=taken, **self.step.nouns))

    @property
    def whereabouts(self) -> tuple[object, ...]:
        return copy.deepcopy(self.game), self._begun, self._result, self._turns_taken, self._picker.picked

    def return_to(
        self, game: Any, begun: int, result: str | None, turns: list[int], picked: str | None
    ) -> None:
        self._begun, self._result, self._turns_taken = begun, result, turns
        self.game.replace_with(game)
        self._picker.pick(picked)

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        game = self.step.start(0)
        return mimebundle(picture(game.state), f"{self!r}\n{game.describe()}")

    @property
    def _over(self) -> bool:
        return bool(self.game.winner or (self._result and not self.step.carry_on))

    @property
    def _pupil_chooses(self) -> bool:
        return not self._over and self.game.phase not in self.step.buttons

    def _choices(self) -> list[Action]:
        if self._pupil_chooses:
            return self._picker.choices()
        label = (
            tr("Next {noun}", **self.step.nouns)
            if self._over
            else self.step.named(self.step.buttons[self.game.phase])
        )
        return [Action(label, self._advance, primary=True)]

    def _marks(self) -> Marks:
        marks = self._picker.marks() if self._pupil_chooses else Marks()
        return marks._replace(hands=frozenset(self.game.players))

    def _click(self, x: float, y: float) -> None:
        if waiting := self.book.waiting_for(self.step):
            raise IllegalMove(opens_after(waiting))
        if self._pupil_chooses:
            if self.view.moving:
                self.view.cut_short()
            self._picker.click(space_at(self.game.board, x, y), control_at(self.game.board, x, y))
        else:
            self._advance()

    def _advance(self) -> None:
        if self._over:
            fresh = self.step.start(_fresh_seed())
            self._begun, self._result = len(fresh.steps), None
            self.game.replace_with(fresh)
        if not self._pupil_chooses:
            self.step.act(self.game)

    def _let_bots_finish(self) -> None:
        if not self._over:  # as it is for the second half of a double click
            unseen = copy.deepcopy(self.game)
            self.step.finish(unseen, self._begun)
            self.game.replace_with(unseen)

    def _quick_goes(self) -> None:
        outcomes = []
        for _ in range(QUICK):
            game = self.step.start(_fresh_seed())
            outcomes.append(self.step.finish(game, begun := len(game.steps)))
            self._turns_taken.append(turns_begun(happenings(game, begun)))
        self.book.count(self.step, outcomes)

    def _game_changed(self) -> None:
        self._last_turn = turns_begun(happenings(self.game, self._begun))
        if outcome := self.step.outcome(self.game, self._begun):
            self._turns_taken.append(self._last_turn)
            self._begun, self._result = len(self.game.steps), outcome
            self.book.count(self.step, [outcome])
        else:
            self.refresh()
        self.view.redraw()

    def _lately(self) -> str:
        last = self.game.steps[-1]
        prompt = self._picker.prompt() if self._pupil_chooses else ""
        turn = tr("Turn {number}:", number=self._last_turn) + " " if self.step.reading == "turns" else ""
        return f"{turn + last.sentence if last.transition else ''} {prompt}".strip()
