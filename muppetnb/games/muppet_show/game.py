"""The Muppet Show Game, to play from code."""

from collections.abc import Iterable, Mapping

import msgspec

from muppetnb.chance.rows import Row
from muppetnb.engine import ActionColumns, Game, IllegalMove, SetUp, Step, seeding
from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.grid import find_space
from muppetnb.engine.players import find_player
from muppetnb.errors import SaveError
from muppetnb.games.muppet_show.rules import ShowBoard, ShowMove
from muppetnb.games.muppet_show.rules.cast import COLOURS, find_piece
from muppetnb.games.muppet_show.rules.refusals import check_winnable, why_not_there
from muppetnb.games.muppet_show.rules.script import Instruction, Spin
from muppetnb.games.muppet_show.rules.state import ShowState, seat_players
from muppetnb.language import N_, tr


def _row_cells(step: Step[ShowState]) -> Row:
    if not step.transition:
        return {}
    before, outcome, after = step.transition
    cells: Row = {"pieces_home": after.pieces_home(before.turn)}
    if isinstance(outcome, ShowMove):
        return cells | {"piece": outcome.piece, "start": outcome.path[0], "end": outcome.to}
    (act, scene), (kind, steps) = outcome, before.board.script[outcome]
    return cells | {"act": act, "scene": scene, "instruction": kind, "steps": steps}


COLUMNS = ActionColumns(
    ("act", "scene", "instruction", "steps", "piece", "start", "end", "pieces_home"), _row_cells
)


class MuppetShow(Game[ShowState]):
    """Be the first with both Muppets and your Set in their final positions.

    >>> show = MuppetShow(first="red")
    >>> show.spin(act=2, scene=2)
    >>> show.move("red-1", "h7")
    >>> show.history[-1]
    'Red moved Miss Piggy from h8 to h7.'
    """

    board_kind = ShowBoard
    seats = COLOURS
    action_columns = COLUMNS

    def __init__(
        self,
        players: int | Iterable[str] = 2,
        *,
        first: str | None = None,
        seed: int | None = None,
        board: ShowBoard | None = None,
    ) -> None:
        board, seed = board_or_stock(board, ShowBoard), seeding.choose_seed(seed)
        seated = seat_players(players, board)
        check_winnable(board, seated)
        first, contest = seeding.who_starts(seated, first, board.scenes, seed)
        self.begin([self.opening(board, SetUp(list(seated), seed, first, contest))])

    @property
    def board(self) -> ShowBoard:
        return self.state.board

    @property
    def positions(self) -> dict[str, str]:
        return self.state.positions

    @property
    def instruction(self) -> Instruction | None:
        """What the Script told the player on turn to do. None outside the "move" phase."""
        return self.state.instruction

    def spin(self, act: int | None = None, scene: int | None = None) -> None:
        """Spin the clapboard. Give the Act or the Scene to use a real spinner's result."""
        with self.lock:
            self.expect("spin")
            spun = (
                self.face(act, self.board.acts, N_("Act spinner")),
                self.face(scene, self.board.scenes, N_("Scene spinner")),
            )
            self.act(["spin", *spun], spun)

    def move(self, piece: ShowMove | str, to: str | None = None) -> None:
        """Make one of `moves`, or name a piece and its end space: `move("red-1", "h5")`."""
        with self.lock:
            self.expect("move")
            move = self._find_move(*(piece[:2] if isinstance(piece, ShowMove) else (piece, to)))
            if isinstance(piece, ShowMove) and piece.path[0] != move.path[0]:
                raise IllegalMove(
                    tr("That move belongs to another position. Pick one of the moves there are now.")
                )
            self.act(["move", move.piece, move.to], move)

    def arrange(self, positions: Mapping[str, str] | None = None, *, turn: str | None = None) -> None:
        """Set up a position. What is not named stays, and the turn starts afresh."""
        with self.lock:
            before = self.state
            after = before.arranged(positions or {}, turn)
            moved = [(piece, at) for piece, at in after.positions.items() if at != before.positions[piece]]
            record = ["arrange", {"positions": dict(sorted(moved)), "turn": after.turn}]
            self.add_step(Step(record, after, arranged_from=before))

    def choose(self, option: ShowMove) -> None:
        self.move(option)

    def take_chance(self, outcome: Spin | None = None) -> None:
        self.spin(*outcome or ())

    def _find_move(self, typed_piece: object, typed_space: object) -> ShowMove:
        if typed_space is None:
            example = self.moves[0]
            raise IllegalMove(f"Say which piece goes where, as in move({example.piece!r}, {example.to!r}).")
        piece, to = find_piece(typed_piece, self.board.pieces), find_space(typed_space, self.board.neighbours)
        for move in self.state.options:
            if move.piece == piece and move.to == to:
                return move
        raise IllegalMove(why_not_there(self.state, piece, to))

    @classmethod
    def opening(cls, board: ShowBoard, set_up: SetUp) -> Step[ShowState]:
        players = seat_players(set_up.players, board)
        contest = seeding.read_contest(set_up.contest, players, board.scenes, N_("Scene spinner"))
        state = ShowState(board, players, board.starts, find_player(set_up.first, players))
        return cls.first_step(state, msgspec.structs.replace(set_up, contest=contest))

    def replay(self, action: object) -> None:
        match action:
            case ["spin", int(act), int(scene)]:
                self.spin(act, scene)
            case ["move", str(piece), str(to)]:
                self.move(piece, to)
            case ["arrange", {"positions": dict(positions), "turn": str(turn)}]:
                self.arrange(positions, turn=turn)
            case _:
                raise SaveError(tr("{game} has no such action.", game=self.board.title))
