"""The house-rule workshop: change the dice, see the odds change, and play by the new rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets
import traitlets

from muppetnb.chance.formatting import chance_text, number_text
from muppetnb.charts.deferred import chart_html
from muppetnb.engine.board_file import board_or_stock
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.experiments import rolls_per_jump, well_jump
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.board import EndlessJump, RockBoard, ShortArrow
from muppetnb.games.fraggle_rock.rules.dice import MAX_FACE, worth
from muppetnb.games.fraggle_rock.widgets.forms import FaceEditor
from muppetnb.games.fraggle_rock.words import WORDS, outcome_names
from muppetnb.language import N_, naming, tr, trc, trn
from muppetnb.markup import html, html_table
from muppetnb.text import listed
from muppetnb.widgets.bare import BareCheckbox, BareHTML
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, is_visible, row, set_visible, styled
from muppetnb.widgets.play import GameTable, play

BIGGEST_FACE = 12  # on offer, unless the board has a bigger one


class Workshop(Panel):
    """What `mnb.workshop` returns. `board` holds the last rules that can be played; observe or set it."""

    board: RockBoard = traitlets.Any()  # type: ignore[assignment]
    revealed = traitlets.Bool(True)

    def __init__(self, board: RockBoard, seed: int | None, revealed: bool) -> None:
        super().__init__()
        self.board, self.revealed = board, revealed
        self._first_board, self._seed = board, seed
        self._table: GameTable | None = None
        self._showing = False

        self._green, self._red = (FaceEditor(self, colour, self._edited) for colour in ("green", "red"))
        self._ticks: dict[int, ipywidgets.Checkbox] = {}
        self._tick_row = row()
        self._problem = Words("", "callout", "live")
        self._odds = styled(BareHTML(), "rule-odds", "live")
        self._tree = styled(BareHTML(), "chart", "tree")
        self._switch = self.button(tr("Play by these rules"), self._switch_view, "primary")
        self._reveal = self.button("", self._toggle)
        self._tools = row(self.button(tr("Undo all changes"), self.reset), self._reveal, classes=["runs"])

        jump = column(Words(tr("The jump works on"), "heading"), self._tick_row)
        controls = column(
            self._green.box, self._red.box, jump, self._problem, self._odds, classes=["controls"]
        )
        self._editor = row(controls, self._tree, classes=["pair"])
        self._stage, self._question = column(), Confirmation(self, on_no=lambda: self._show_table(True))
        top = row(self._switch, self._tools, classes=["runs"])
        self.show(column(top, self._question.box, self._editor, classes=["lab"]), self._stage)
        self.watch(self, "board", lambda: None if self._showing else self._show_board())
        self.watch(self, "revealed", self._show_odds)
        self._show_board()

    @property
    def game(self) -> FraggleRock | None:
        """The game played by these rules, once there is one."""
        return self._table.game if self._table and isinstance(self._table.game, FraggleRock) else None

    def reset(self) -> None:
        """Go back to the rules that the workshop began with."""
        self.board = self._first_board
        self._show_board()  # the lists may hold rules that were refused, while the board is the same

    @traitlets.validate("board")
    def _is_a_board(self, proposal: Any) -> RockBoard:
        return board_or_stock(proposal.value, RockBoard)

    def _edited(self) -> None:
        succeeds = [number for number in self._offer_ticks() if self._ticks[number].value]
        try:
            board = self.board.with_rules(green=self._green.faces, red=self._red.faces, succeeds=succeeds)
        except EndlessJump:
            self._problem.say(
                tr(
                    "With only turn symbols on the green die, a jump would never end. Change a face to a "
                    "number."
                )
            )
        except ShortArrow as fault:
            self._problem.say(_too_far_back(fault.face, len(self.board.arrow)))
        else:
            self._problem.say("")
            with self._already_shown():
                self.board = board
        self._show_odds()

    @contextmanager
    def _already_shown(self) -> Iterator[None]:
        """Keeps the board and the controls from answering each other's changes."""
        self._showing = True
        try:
            yield
        finally:
            self._showing = False

    def _show_board(self) -> None:
        board = self.board
        used = (face for face in (*board.green.faces, *board.red.faces) if isinstance(face, int))
        numbers = range(1, min(MAX_FACE, max(BIGGEST_FACE, len(board.arrow), *used)) + 1)
        self._green.show(board.green.faces, numbers)
        self._red.show(board.red.faces, numbers)
        self._ticks |= {number: self._new_tick(number) for number in numbers if number not in self._ticks}
        self._tick_row.children = tuple(self._ticks.values())
        self._offer_ticks()
        with self._already_shown():
            for number, tick in self._ticks.items():
                tick.value = number in board.succeeds
        self._problem.say("")
        self._show_odds()

    def _new_tick(self, number: int) -> ipywidgets.Checkbox:
        tick = BareCheckbox(number in self.board.succeeds, description=str(number), indent=False)
        edited = self.guard(self._edited)
        self.watch(tick, "value", lambda: self._showing or edited())
        return tick

    def _offer_ticks(self) -> list[int]:
        """Show a box for each number on the green die, and return those numbers."""
        numbers = sorted({face for face in self._green.faces if isinstance(face, int)})
        for number, tick in self._ticks.items():
            set_visible(tick, number in numbers)
        return numbers

    def _show_odds(self) -> None:
        self._question.withdraw()  # it was about the rules as they were
        shown = self.revealed and not self._problem.text
        self._reveal.description = tr("Hide the odds") if self.revealed else tr("Show the odds")
        self._odds.value = odds_html(self.board, self._first_board) if shown else ""
        with naming(outcome_names(self.board)):
            self._tree.value = chart_html(well_jump(self.board).tree, "pool") if shown else ""

    def _toggle(self) -> None:
        self.revealed = not self.revealed

    def _switch_view(self) -> None:
        """A game in progress goes on, unless the rules have changed."""
        if not is_visible(self._editor):
            self._show_table(False)
        elif self._problem.text:
            raise Refusal(tr("These rules can't be played yet. Mend them first."))
        elif self.game is not None and self.game.board == self.board:
            self._show_table(True)
        elif self.game is not None and self.game.in_progress:
            question = tr("Your game by the earlier rules isn't finished. Leave it?")
            self._question.ask(question, tr("Yes, leave it"), self._start_game)
        else:
            self._start_game()

    def _show_table(self, playing: bool) -> None:
        self._switch.description = tr("Change the rules") if playing else tr("Play by these rules")
        set_visible(self._stage, playing)
        set_visible(self._editor, not playing)
        set_visible(self._tools, not playing)

    def _start_game(self) -> None:
        cards = len(self.board.targets)
        game = FraggleRock(min(2, cards), targets=2 if cards >= 4 else 1, seed=self._seed, board=self.board)
        if self.game is None:
            self._table = play(game, keep=False)
            self._stage.children = [self._table]
        else:
            self.game.replace_with(game)
        self._show_table(True)

    def __repr__(self) -> str:
        green, red = (", ".join(map(str, die.faces)) for die in (self.board.green, self.board.red))
        works = listed(sorted(self.board.succeeds), "or") if self.board.succeeds else "nothing"
        return f"<Workshop: green die {green}; red die {red}; the jump works on {works}>"


def workshop(board: RockBoard | None = None, *, seed: int | None = None, revealed: bool = True) -> Workshop:
    """Change the dice and the numbers that make the jump, see the odds change, and play by those rules.

    revealed: False hides the tree and the odds until the pupil asks for them.
    """
    return Workshop(board_or_stock(board, RockBoard), seed, revealed)


def _too_far_back(face: int, arrow: int) -> str:
    fault = trn(
        "A failed jump with {n} would go back {n} space, but the arrow at the well has only {length}.",
        "A failed jump with {n} would go back {n} spaces, but the arrow at the well has only {length}.",
        face,
        length=arrow,
    )
    plain = N_("Tick {face} so that the jump works on it.")
    or_smaller = N_("Tick {face} so that the jump works on it, or choose a number up to {length}.")
    return f"{fault} {tr(or_smaller if arrow else plain, face=face, length=arrow)}"


def odds_html(board: RockBoard, before: RockBoard) -> str:
    """A table, with the figures that have changed in bold."""
    rows = [
        (question, now if now == old else html("<b>{{ now }}</b>", now=now), old)
        for (question, now), (_, old) in zip(_odds(board), _odds(before), strict=True)
    ]
    note = " ".join(WORDS.caveats(board) or WORDS.caveats(before))
    return html_table(
        ("", tr("Your rules"), trc("the rules before a change", "Before")), rows, look="", caption=note
    )


def _odds(board: RockBoard) -> list[tuple[str, str]]:
    jump = well_jump(board)
    works = jump.p("pool")
    return [
        (tr("A jump works"), chance_text(works)),
        (tr("Mean jumps until one works"), number_text(jump.until("pool").mean()) if works else tr("never")),
        (tr("Mean rolls in a jump"), number_text(rolls_per_jump(board).mean())),
        (tr("Mean points, green die"), number_text(board.green.map(lambda face: worth(face).points).mean())),
        (tr("Mean points, both dice"), number_text(board.both.map(lambda roll: worth(roll).points).mean())),
        (tr("A turn symbol, both dice"), chance_text(board.both.p(lambda roll: worth(roll).symbols > 0))),
    ]
