"""A game in words, for its history, for screen readers and for text. Public facts only."""

from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import Any, ClassVar, Generic

from muppetnb.engine.seeding import Contest
from muppetnb.engine.state import StateT, Transition
from muppetnb.language import N_, NC_, tr
from muppetnb.text import listed, sentence

_VERBS = {
    "choose": NC_("what a player is to do", "choose"),
    "jump": NC_("what a player is to do", "jump"),
    "move": NC_("what a player is to do", "move"),
    "roll": NC_("what a player is to do", "roll"),
    "spin": NC_("what a player is to do", "spin"),
}


def phase_verb(phase: str) -> str:
    """An infinitive. A phase of somebody's own game stays as it is."""
    return tr(_VERBS[phase]) if phase in _VERBS else phase


class GameWords(Generic[StateT]):
    """Wording that fits any game. A game overrides what it can say better."""

    names: ClassVar[Mapping[str, str]] = {}
    """What each player is called."""
    player_noun = N_("player")

    def player(self, player: str) -> str:
        return self.names.get(player) or sentence(player)

    def piece(self, piece: str) -> str:
        return self.player(piece)

    def face(self, face: object) -> str:
        """In a sentence."""
        return str(face)

    def face_label(self, face: object) -> str:
        """In a list or a table, and as somebody would type it."""
        return str(face)

    def throw(self, player: str, face: object) -> str:
        return tr("{name} rolled {face}", name=self.player(player), face=self.face(face))

    def caveats(self, board: Any) -> tuple[str, ...]:
        """What a reader has to know before trusting a figure worked out on this board."""
        return ()

    def begins_turn(self, before: StateT | None, state: StateT) -> bool:
        """Is `state` the first of a turn? `before` led to it, or is None where play starts."""
        return before is None or before.turn != state.turn

    def headline(self, state: StateT) -> str:
        """Whose turn it is, and what they have to do; or who has won."""
        if state.winner:
            return tr("{name} has won!", name=self.player(state.winner))
        return tr("{name} to {act}", name=self.player(state.turn), act=phase_verb(state.phase))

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
        if not contest:
            return tr("{name} starts.", name=self.player(first))
        throws, *later = (listed(starmap(self.throw, faces.items())) for faces in contest)
        for more in later:
            throws = tr("{throws}; then {more}", throws=throws, more=more)
        return tr("{throws}, so {name} starts.", throws=throws, name=self.player(first))

    def tell(self, transition: Transition[StateT]) -> str:
        """The history's sentence for one action."""
        before, outcome, after = transition
        if not before.options:
            return f"{self.throw(before.turn, outcome)}.{self.and_wins(after)}"
        return tr("{name} chose {option}.", name=self.player(before.turn), option=outcome) + self.and_wins(
            after
        )

    def arrangement(self, before: StateT, after: StateT) -> str:
        """The history's sentence for a position that was set up by hand."""
        changes = list(self.changes(before, after))
        told = tr("The board was arranged.")
        if changes:
            told = tr("The board was arranged, with {changes}.", changes=listed(changes))
        next_up = tr("{name} is to {act}.", name=self.player(after.turn), act=phase_verb(after.phase))
        return told + (self.and_wins(after) or f" {next_up}")

    def changes(self, before: Any, after: Any) -> Iterator[str]:
        """What an arrangement has changed, in a game whose state has `positions`."""
        for piece, space in after.positions.items():
            if space != before.positions[piece]:
                yield tr("{piece} on {space}", piece=self.piece(piece), space=space)

    def wins(self, player: str) -> str:
        return tr("{name} wins!", name=self.player(player))

    def and_wins(self, state: StateT) -> str:
        """What a sentence of the history ends with: nothing, until somebody has won."""
        return f" {self.wins(state.winner)}" if state.winner else ""

    def duty(self, state: StateT) -> str:
        """What the player on turn "has to" do."""
        return tr("make a move") if state.phase == "move" else phase_verb(state.phase)

    def not_now(self, state: StateT, phase: str | None = None) -> str:
        """Why an action that belongs to another phase is refused."""
        if state.winner:
            return tr("The game is over: {name} has won.", name=self.player(state.winner))
        return tr("{name} has to {act} first.", name=self.player(state.turn), act=self.duty(state))
