"""The Muppet Show Game in words."""

from muppetnb.engine import GameWords, Transition
from muppetnb.games.muppet_show.rules import CAST, ShowMove, ShowState
from muppetnb.games.muppet_show.rules.cast import piece_name, team_name
from muppetnb.language import N_, tr
from muppetnb.text import listed, sentence


class ShowWords(GameWords[ShowState]):
    player_noun = N_("colour")
    piece = staticmethod(piece_name)

    def player(self, player: str) -> str:
        return team_name(player)

    def throw(self, player: str, face: object) -> str:
        return tr("{team} spun {number}", team=self.player(player), number=face)

    def begins_turn(self, before: ShowState | None, state: ShowState) -> bool:
        return state.phase == "spin"

    def task(self, state: ShowState) -> str:
        if state.instruction is None:
            return ""
        kind = state.instruction.kind
        if kind in ("set", "other") or not state.muppets_are_home:
            return str(state.instruction)
        if kind != "either":
            return tr("1 step for your own Set, as your Muppets are home")
        any_set = str(state.instruction._replace(kind="set"))
        return tr("1 step for your own Set, as your Muppets are home, or {instruction}", instruction=any_set)

    def standing(self, state: ShowState) -> list[str]:
        return [self._team(state, colour) for colour in state.board.colours]

    def landmarks(self, state: ShowState) -> list[str]:
        finals = zip(state.board.pieces, state.board.finals, strict=True)
        playing = [f"{self.piece(piece)} {at}" for piece, at in finals if CAST[piece].colour in state.players]
        return [tr("Final positions: {pieces}.", pieces=listed(playing))]

    def tell(self, transition: Transition[ShowState]) -> str:
        return self._move(transition) if isinstance(transition.outcome, ShowMove) else self._spin(transition)

    def _team(self, state: ShowState, colour: str) -> str:
        pieces = [
            tr("{piece} {space} (home)", piece=self.piece(piece), space=space)
            if state.is_home(piece)
            else f"{self.piece(piece)} {space}"
            for piece, space in state.positions.items()
            if CAST[piece].colour == colour
        ]
        progress = (
            tr("{count} of 3 home", count=state.pieces_home(colour))
            if colour in state.players
            else tr("not playing")
        )
        return f"{self.player(colour)} ({progress}): {', '.join(pieces)}."

    def _spin(self, transition: Transition[ShowState]) -> str:
        before, (act, scene), after = transition
        instruction = before.board.script[act, scene]
        message = N_("{team} spun Act {act}, Scene {scene}: {instruction}.")
        told = tr(message, team=self.player(before.turn), act=act, scene=scene, instruction=instruction)
        if after.options:
            return told
        if before.strides(instruction):
            return f"{told} " + tr("Every route is blocked, so there is no legal move and the turn passes.")
        return f"{told} " + tr(
            "Every rival Muppet is at the footlights, so there is no legal move and the turn passes."
        )

    def _move(self, transition: Transition[ShowState]) -> str:
        before, move, after = transition
        team, piece = self.player(before.turn), self.piece(move.piece)
        message = N_("{team} moved {piece} from {start} to {end}.")
        told = tr(message, team=team, piece=piece, start=move.path[0], end=move.to)
        if after.is_home(move.piece):
            of_set, of_muppet = N_("{piece} is in its final position."), N_("{piece} is at the footlights.")
            told += " " + sentence(tr(of_set if CAST[move.piece].is_set else of_muppet, piece=piece))
        return told + self.and_wins(after)


WORDS = ShowWords()
