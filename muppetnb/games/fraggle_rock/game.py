"""Fraggle Rock, to play from code."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
import numpy as np

from muppetnb.chance.rows import Row
from muppetnb.engine import ActionColumns, Game, SetUp, Step, seeding
from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.errors import AmbiguousMove, IllegalMove
from muppetnb.engine.grid import find_space
from muppetnb.engine.players import choose_players
from muppetnb.errors import Refusal, SaveError
from muppetnb.games.fraggle_rock.rules import DICE, FRAGGLES, RADISH, Card, RockBoard, RockState
from muppetnb.games.fraggle_rock.rules.dice import Face, Roll, faces_of, worth
from muppetnb.games.fraggle_rock.rules.moves import RockMove, card_names, in_order
from muppetnb.games.fraggle_rock.rules.refusals import why_not_there
from muppetnb.games.fraggle_rock.rules.setup import arranged, find_cards, opening
from muppetnb.language import N_, tr, trn
from muppetnb.text import listed, quoted


def _row_cells(step: Step[RockState]) -> Row:
    """Fraggle Rock's cells in `game.rows()`: only what everybody at the table sees."""
    cells: Row = {"cave": step.state.cave, "garden": step.state.garden}
    if not step.transition:
        return cells
    before, outcome, after = step.transition
    seat, player = before.seat, before.turn
    collected = before.hands[seat] - after.hands[seat]
    cells |= {
        "start": before.at[seat],
        "end": after.at[seat],
        "collected": " and ".join(RADISH if c == RADISH else f"target {c}" for c in in_order(collected))
        or None,
        "targets_left": after.targets_left(player),
        "has_radish": after.has_radish(player),
    }
    if isinstance(outcome, RockMove):
        return cells
    faces = faces_of(outcome)
    cells |= dict(zip(("green", "red"), faces, strict=False))
    return cells | {"dice": len(faces), **worth(outcome)._asdict()}


_DICE = ("dice", "green", "red", "symbols", "points")
_AFTERWARDS = ("end", "collected", "targets_left", "has_radish", "cave", "garden")
COLUMNS = ActionColumns((*_DICE, "start", *_AFTERWARDS), _row_cells)


class RockSetUp(SetUp):
    targets: dict[str, list[int]]
    cave: int
    garden: int


class FraggleRock(Game[RockState]):
    """Visit your targets, fetch a radish, and be the first back at the pool.

    >>> rock = FraggleRock(players=1)
    >>> rock.arrange({"gobo": "p4"})
    >>> rock.jump(green=5)
    >>> rock.history[-1]
    'Gobo rolled 5 at the well. The jump failed: back 5 spaces to r1.'
    """

    board_kind = RockBoard
    seats = FRAGGLES
    fewest_players = 1
    set_up_kind = RockSetUp
    action_columns = COLUMNS

    def __init__(
        self,
        players: int | Iterable[str] = 2,
        *,
        targets: int = 2,
        first: str | None = None,
        seed: int | None = None,
        board: RockBoard | None = None,
    ) -> None:
        board, seed = board_or_stock(board, RockBoard), seeding.choose_seed(seed)
        seated = choose_players(players, self.seats, self.fewest_players)
        first, contest = seeding.who_starts(seated, first, board.green, seed)
        cave, garden = seeding.stream(seed, "turntables").choice(board.turntable_starts)
        dealt = _deal(board, seated, targets, seed)
        self.begin([self.opening(board, RockSetUp(list(seated), seed, first, contest, dealt, cave, garden))])

    @property
    def board(self) -> RockBoard:
        return self.state.board

    @property
    def positions(self) -> dict[str, str]:
        return self.state.positions

    @property
    def targets(self) -> int:
        """How many target cards each player was dealt."""
        dealt = self.step(0).state
        return dealt.targets_left(dealt.turn)

    @property
    def todo(self) -> dict[str, frozenset[Card]]:
        """What each player still has to collect. This shows hidden cards."""
        return self.state.todo

    @property
    def cave(self) -> int:
        """The cave turntable's position, from 0."""
        return self.state.cave

    @property
    def garden(self) -> int:
        """The garden turntable's position, from 0."""
        return self.state.garden

    def roll(self, both: bool = False, *, green: Face | None = None, red: Face | None = None) -> None:
        """Roll the green die, or both dice. A face not given is rolled, and `red=` means both."""
        with self.lock:
            self.expect("roll")
            if not isinstance(both, bool | np.bool_):
                raise IllegalMove(f"Write roll(both=True) or roll(green=4), not roll({quoted(both)}).")
            face = self.face(green, self.board.green, N_("green die"))
            both = both or red is not None
            rolled: Roll = (face, self.face(red, self.board.red, N_("red die"))) if both else face
            dice_in_hand = self.state.after("both" if both else "green")
            self.act(["roll", *faces_of(rolled)], rolled, before=dice_in_hand)

    def move(self, to: RockMove | str, collects: Iterable[Card] | None = None) -> None:
        """Make one of `moves`, or name the end space to take the route there that collects most."""
        with self.lock:
            self.expect("move")
            space, cards = (to.to, to.collects) if isinstance(to, RockMove) else (to, collects)
            move = self._find_move(space, cards)
            if isinstance(to, RockMove) and (to.piece, to.path[0]) != (move.piece, move.path[0]):
                raise IllegalMove(
                    tr("That move belongs to another position. Pick one of the moves there are now.")
                )
            self.act(["move", move.to, *in_order(move.collects)], move)

    def jump(self, green: Face | None = None) -> None:
        """Roll once at the well. After a turn symbol, jump again."""
        with self.lock:
            self.expect("jump")
            face = self.face(green, self.board.green, N_("green die"))
            self.act(["jump", face], face)

    def arrange(
        self,
        positions: Mapping[str, str] | None = None,
        *,
        turn: str | None = None,
        todo: Mapping[str, Iterable[Card]] | None = None,
        cave: int | None = None,
        garden: int | None = None,
    ) -> None:
        """Set up a position. What is not named stays, nothing is collected, and the turn starts afresh."""
        with self.lock:
            before = self.state
            after = arranged(before, positions or {}, turn, todo, cave, garden)
            dealt = {
                player: in_order(hand) for player, hand in after.todo.items() if hand != before.todo[player]
            }
            record: dict[str, Any] = {"positions": after.positions, "turn": after.turn, "todo": dealt}
            record |= {"cave": after.cave, "garden": after.garden}
            self.add_step(Step(["arrange", record], after, arranged_from=before))

    def choose(self, option: RockMove | str) -> None:
        if option in DICE:
            self.roll(both=option == "both")
        else:
            self.move(option)

    def take_chance(self, outcome: Face | None = None) -> None:
        self.jump(outcome)

    def _find_move(self, typed_space: object, collects: Iterable[Card] | None) -> RockMove:
        if typed_space in FRAGGLES:
            raise IllegalMove(
                f"Only the Fraggle on turn moves, so name just the space: move({self.moves[0].to!r})."
            )
        to = find_space(typed_space, self.board.neighbours)
        routes: list[RockMove] = [move for move in self.moves if move.to == to]
        if not routes:
            raise IllegalMove(why_not_there(self.state, to))
        if collects is None:
            most = max(len(move.collects) for move in routes)
            fitting = [move for move in routes if len(move.collects) == most]
        else:
            cards = find_cards(collects, self.board)
            fitting = [move for move in routes if move.collects == cards]
            if not fitting:
                raise IllegalMove(
                    tr("No route to {to} collects just {cards}.", to=to, cards=card_names(cards))
                )
        if len(fitting) > 1:
            raise AmbiguousMove(
                tr(
                    "Going to {to}, you can collect {choices}. Choose, as in {example}.",
                    to=to,
                    choices=listed((card_names(m.collects) for m in fitting), "or"),
                    example=f"move({to!r}, collects={in_order(fitting[0].collects)})",
                )
            )
        return fitting[0]

    @classmethod
    def opening(cls, board: RockBoard, deal: RockSetUp) -> Step[RockState]:
        players = choose_players(deal.players, cls.seats, cls.fewest_players)
        dealt = {player: deal.targets.get(player, ()) for player in players}
        state = opening(board, dealt, deal.first, deal.cave, deal.garden)
        contest = seeding.read_contest(deal.contest, players, board.green, N_("green die"))
        targets = {player: in_order(hand - {RADISH}) for player, hand in state.todo.items()}
        return cls.first_step(state, msgspec.structs.replace(deal, contest=contest, targets=targets))

    def replay(self, action: object) -> None:
        match action:
            case ["roll", int() | str() as green]:
                self.roll(green=green)
            case ["roll", int() | str() as green, int() | str() as red]:
                self.roll(green=green, red=red)
            case ["move", str(to), *collects]:
                self.move(to, map(str, collects))
            case ["jump", int() | str() as green]:
                self.jump(green)
            case [
                "arrange",
                {"positions": dict(at), "turn": turn, "todo": dict(todo), "cave": cave, "garden": garden},
            ]:
                self.arrange(at, turn=turn, todo=todo, cave=cave, garden=garden)
            case _:
                raise SaveError(tr("{game} has no such action.", game=self.board.title))


def _deal(board: RockBoard, players: tuple[str, ...], each: int, seed: int) -> dict[str, list[int]]:
    """F11: one or two target cards each, all different."""
    if type(each) is not int or each not in (1, 2):
        raise Refusal(tr("Each player gets 1 or 2 target cards, not {typed}.", typed=quoted(each)))
    if each * len(players) > len(board.targets):
        raise Refusal(
            trn(
                "{cards} target cards would be dealt, but this board has only {n} target.",
                "{cards} target cards would be dealt, but this board has only {n} targets.",
                len(board.targets),
                cards=each * len(players),
            )
        )
    cards = seeding.stream(seed, "cards").sample(list(board.targets), each * len(players))
    return {player: cards[seat :: len(players)] for seat, player in enumerate(players)}
