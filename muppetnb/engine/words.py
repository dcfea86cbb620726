"""A game in words, for its history, for screen readers and for text. Public facts only."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic

from muppetnb.engine.seeding import Contest
from muppetnb.engine.state import StateT, Transition
from muppetnb.text import listed, sentence


class GameWords(Generic[StateT]):
    """Wording that fits any game. A game overrides what it can say better."""

    names: ClassVar[Mapping[str, str]] = {}
    """What each player is called."""
    player_noun = "player"
    threw = "rolled"

    def player(self, player: str) -> str:
        return self.names.get(player) or sentence(player)

    def piece(self, piece: str) -> str:
        return self.player(piece)

    def face(self, face: object) -> str:
        return str(face)

    def caveats(self, board: Any) -> tuple[str, ...]:
        """What a reader has to know before trusting a figure worked out on this board."""
        return ()

    def begins_turn(self, before: StateT | None, state: StateT) -> bool:
        """Is `state` the first of a turn? `before` led to it, or is None where play starts."""
        return before is None or before.turn != state.turn

    def headline(self, state: StateT) -> str:
        """Whose turn it is, and what they have to do; or who has won."""
        if state.winner:
            return f"{self.player(state.winner)} has won!"
        return f"{self.player(state.turn)} to {state.phase}"

    def task(self, state: StateT) -> str:
        """More about what the player on turn has to do, if there is more."""
        return ""

    def standing(self, state: StateT) -> list[str]:
        """A line for each player."""
        return []

    def surroundings(self, state: StateT) -> list[str]:
        """Lines for what changes and belongs to nobody."""
        return []

    def landmarks(self, state: StateT) -> list[str]:
        """Where everybody is heading: the part of the picture that never changes."""
        return []

    def describe(self, state: StateT, *, brief: bool = False) -> list[str]:
        """The headline, the players' standing and, unless it is brief, the surroundings."""
        to_do = f": {task}." if (task := self.task(state)) else "" if state.winner else "."
        lines = [f"{state.board.name}. {self.headline(state)}{to_do}", *self.standing(state)]
        return lines if brief else lines + self.surroundings(state)

    def opening(self, first: str, contest: Contest) -> str:
        rounds = [
            listed(f"{self.player(player)} {self.threw} {self.face(face)}" for player, face in faces.items())
            for faces in contest
        ]
        starts = f"{self.player(first)} starts."
        return f"{'; then '.join(rounds)}, so {starts}" if rounds else starts

    def tell(self, transition: Transition[StateT]) -> str:
        """The history's sentence for one action."""
        before, outcome, after = transition
        did = f"chose {outcome}" if before.options else f"{self.threw} {self.face(outcome)}"
        return f"{self.player(before.turn)} {did}.{self.and_wins(after)}"

    def arrangement(self, after: StateT, moved: Iterable[tuple[str, str]], also: Iterable[str] = ()) -> str:
        """`moved` has each piece that was put somewhere else, with its new space."""
        changes = [*(f"{self.piece(piece)} on {space}" for piece, space in moved), *also]
        what = f", with {listed(changes)}" if changes else ""
        then = self.and_wins(after) or f" {self.player(after.turn)} is to {after.phase}."
        return f"The board was arranged{what}.{then}"

    def wins(self, player: str) -> str:
        return f"{self.player(player)} wins!"

    def and_wins(self, state: StateT) -> str:
        """What a sentence of the history ends with: nothing, until somebody has won."""
        return f" {self.wins(state.winner)}" if state.winner else ""

    def duty(self, state: StateT) -> str:
        """What the player on turn "has to" do."""
        return "make a move" if state.phase == "move" else state.phase

    def not_now(self, state: StateT, phase: str | None = None) -> str:
        """Why an action that belongs to another phase is refused."""
        if state.winner:
            return f"The game is over: {self.player(state.winner)} has won."
        return f"{self.player(state.turn)} has to {self.duty(state)} first."
