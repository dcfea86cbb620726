"""The Muppet Show Game in words."""

from muppetnb.engine import GameWords, Transition
from muppetnb.games.muppet_show.rules import CAST, TEAM_NAMES, ShowMove, ShowState
from muppetnb.text import listed, sentence


class ShowWords(GameWords[ShowState]):
    names = TEAM_NAMES
    player_noun = "colour"
    threw = "spun"

    def piece(self, piece: str) -> str:
        return CAST[piece].name

    def begins_turn(self, before: ShowState | None, state: ShowState) -> bool:
        return state.phase == "spin"

    def task(self, state: ShowState) -> str:
        if state.instruction is None:
            return ""
        kind = state.instruction.kind
        if kind in ("set", "other") or not state.muppets_are_home:
            return str(state.instruction)
        any_set = f", or {state.instruction._replace(kind='set')}" if kind == "either" else ""
        return f"1 step for your own Set, as your Muppets are home{any_set}"

    def standing(self, state: ShowState) -> list[str]:
        return [self._team(state, colour) for colour in state.board.colours]

    def landmarks(self, state: ShowState) -> list[str]:
        finals = zip(state.board.pieces, state.board.finals, strict=True)
        playing = [f"{self.piece(piece)} {at}" for piece, at in finals if CAST[piece].colour in state.players]
        return [f"Final positions: {listed(playing)}."]

    def tell(self, transition: Transition[ShowState]) -> str:
        return self._move(transition) if isinstance(transition.outcome, ShowMove) else self._spin(transition)

    def _team(self, state: ShowState, colour: str) -> str:
        pieces = [
            f"{self.piece(piece)} {space}{' (home)' if state.is_home(piece) else ''}"
            for piece, space in state.positions.items()
            if CAST[piece].colour == colour
        ]
        progress = f"{state.pieces_home(colour)} of 3 home" if colour in state.players else "not playing"
        return f"{self.player(colour)} ({progress}): {', '.join(pieces)}."

    def _spin(self, transition: Transition[ShowState]) -> str:
        before, (act, scene), after = transition
        instruction = before.board.script[act, scene]
        told = f"{self.player(before.turn)} spun Act {act}, Scene {scene}: {instruction}."
        if after.options:
            return told
        blocked = before.strides(instruction)
        reason = "Every route is blocked" if blocked else "Every rival Muppet is at the footlights"
        return f"{told} {reason}, so there is no legal move and the turn passes."

    def _move(self, transition: Transition[ShowState]) -> str:
        before, move, after = transition
        name, _, is_set, _ = CAST[move.piece]
        told = f"{self.player(before.turn)} moved {name} from {move.path[0]} to {move.to}."
        if after.is_home(move.piece):
            told += " " + sentence(f"{name} is {'in its final position' if is_set else 'at the footlights'}.")
        return told + self.and_wins(after)


WORDS = ShowWords()
