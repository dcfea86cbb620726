"""A position in The Muppet Show Game, and how one leads to the next."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from muppetnb.chance import Experiment
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.grid import find_space
from muppetnb.engine.players import choose_players, find_player, pairs_in
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST, colour_name, find_piece, piece_name
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.script import Instruction, Spin
from muppetnb.language import N_, tr
from muppetnb.text import listed, quoted, sentence

Stride = tuple[int, int, bool]
"""(the piece's index, its number of steps, whether they are diagonal)"""


def strides(
    board: ShowBoard, players: tuple[str, ...], player: str, at: tuple[str, ...], instruction: Instruction
) -> list[Stride]:
    """What the instruction allows, before asking whether the way is clear."""
    kind, steps = instruction
    finals = board.finals
    if kind == "other":  # neither absent colours (M8) nor locked Muppets (rule 4)
        rivals = [muppet for rival in players if rival != player for muppet in board.teams[rival][:2]]
        return [(muppet, steps, False) for muppet in rivals if at[muppet] != finals[muppet]]
    allowed = [(piece, steps, False) for piece in board.sets] if kind in ("set", "either") else []
    if kind == "set":
        return allowed
    first, second, own_set = board.teams[player]
    own = [(muppet, steps, kind == "diagonal") for muppet in (first, second) if at[muppet] != finals[muppet]]
    return (own or [(own_set, 1, False)]) + allowed  # rule 5 and M7


def legal_moves(board: ShowBoard, at: tuple[str, ...], allowed: list[Stride]) -> tuple[ShowMove, ...]:
    routes = board.routes
    occupied = sum(map(routes.bit.__getitem__, at))
    moves: list[ShowMove] = []
    for piece, steps, diagonal in allowed:
        moves += routes.clear_of(occupied, board.pieces[piece], at[piece], steps, diagonal)
    if len(allowed) > len(board.sets) and allowed[0][0] in board.sets:  # M7 offers the own Set twice
        offered: dict[tuple[str, str], ShowMove] = {}
        for move in moves:  # a repeat moves to the end, since seeded games depend on this order
            offered[move.piece, move.to] = offered.pop((move.piece, move.to), move)
        return tuple(offered.values())
    return tuple(moves)


def seat_players(wanted: int | Iterable[str], board: ShowBoard) -> tuple[str, ...]:
    """The players, in their order round the table."""
    if wanted == 2 and {"red", "yellow"} <= set(board.colours):
        return ("red", "yellow")  # these two mirror each other
    chosen = choose_players(wanted, board.colours, fewest=2)
    return tuple(colour for colour in board.colours if colour in chosen)


class ShowState(NamedTuple):
    board: ShowBoard
    players: tuple[str, ...]
    at: tuple[str, ...]
    """The space of each of `board.pieces`."""
    turn: str
    instruction: Instruction | None = None
    options: tuple[ShowMove, ...] = ()
    winner: str | None = None

    @property
    def phase(self) -> str:
        return "over" if self.winner else "move" if self.options else "spin"

    @property
    def chance(self) -> Experiment[Spin] | None:
        return None if self.options or self.winner else self.board.clapboard

    @property
    def positions(self) -> dict[str, str]:
        return dict(zip(self.board.pieces, self.at, strict=True))

    @property
    def next_player(self) -> str:
        return self.players[(self.players.index(self.turn) + 1) % len(self.players)]

    def is_home(self, piece: str) -> bool:
        index = self.board.index[piece]
        return self.at[index] == self.board.finals[index]

    @property
    def muppets_are_home(self) -> bool:
        """Does rule 5 apply to the player on turn?"""
        return self.is_home(f"{self.turn}-1") and self.is_home(f"{self.turn}-2")

    def pieces_home(self, colour: str) -> int:
        return sum(self.at[index] == self.board.finals[index] for index in self.board.teams[colour])

    def strides(self, instruction: Instruction) -> list[Stride]:
        return strides(self.board, self.players, self.turn, self.at, instruction)

    def seen_by(self, player: str) -> "ShowState":
        return self  # nothing is hidden in this game

    def after(self, outcome: Spin | ShowMove) -> "ShowState":
        if self.winner:
            raise IllegalMove(tr("The game is over: {name} has won.", name=colour_name(self.winner)))
        if not self.options:
            return self._spun(outcome)
        if not isinstance(outcome, ShowMove) or outcome not in self.options:
            raise IllegalMove(f"{quoted(outcome)} is not one of the moves in this position.")
        return self._moved(outcome)

    def _spun(self, spin: Spin | ShowMove) -> "ShowState":
        instruction = None if isinstance(spin, ShowMove) else self.board.script.get(spin)
        if instruction is None:
            raise IllegalMove(
                tr("The clapboard can't show {spin}. A spin is an Act and a Scene.", spin=quoted(spin))
            )
        if moves := legal_moves(self.board, self.at, self.strides(instruction)):
            return ShowState(self.board, self.players, self.at, self.turn, instruction, moves)
        return self._replace(turn=self.next_player)  # M4

    def _moved(self, move: ShowMove) -> "ShowState":
        index, at = self.board.index[move.piece], list(self.at)
        at[index] = move.to
        after = ShowState(self.board, self.players, tuple(at), self.next_player)
        if move.to == self.board.finals[index]:
            owner = CAST[move.piece].colour
            if owner in self.players and after.pieces_home(owner) == 3:  # whoever moved it (M9)
                return after._replace(turn=self.turn, winner=owner)
        return after

    def arranged(self, positions: Mapping[str, str], turn: str | None = None) -> "ShowState":
        """This position with some pieces put elsewhere, at the start of a turn."""
        board = self.board
        placed = self.positions | {
            find_piece(piece, board.pieces): find_space(space, board.neighbours)
            for piece, space in pairs_in(positions, '{"red-1": "a3"}')
        }
        for (piece, space), start in zip(placed.items(), board.starts, strict=True):
            name, colour, is_set, _ = CAST[piece]
            sharing = [piece_name(other) for other, where in placed.items() if where == space]
            if len(sharing) > 1:
                message = N_("{pieces} can't share {space}. A space holds one piece.")
                raise IllegalMove(sentence(tr(message, pieces=listed(sharing), space=space)))
            if colour not in self.players and not is_set and space != start:
                message = N_("Nobody plays {colour}, so {name} stays in the dressing room.")
                raise IllegalMove(tr(message, colour=colour_name(colour), name=name))
        player = self.turn if turn is None else find_player(turn, self.players)
        state = ShowState(board, self.players, tuple(placed.values()), player)
        winners = [colour for colour in self.players if state.pieces_home(colour) == 3]
        if len(winners) > 1:
            message = N_("{teams} can't all have won. The first one home ends the game.")
            raise IllegalMove(sentence(tr(message, teams=listed(map(colour_name, winners)))))
        return state._replace(winner=winners[0] if winners else None)

    def __repr__(self) -> str:
        pieces = ", ".join(f"{piece} {space}" for piece, space in self.positions.items())
        status = f"{self.winner} has won" if self.winner else f"{self.turn} to {self.phase}"
        return f"<ShowState: {status}; {pieces}>"
