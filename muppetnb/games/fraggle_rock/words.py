"""Fraggle Rock in words. No hidden card is in them."""

from muppetnb.engine import GameWords, Transition
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.rules.board import RADISH, RockBoard, Setting
from muppetnb.games.fraggle_rock.rules.dice import TURN, faces_of, worth
from muppetnb.games.fraggle_rock.rules.moves import card_names
from muppetnb.games.fraggle_rock.rules.refusals import why_stuck
from muppetnb.games.fraggle_rock.rules.state import FRAGGLE_NAMES, RockState
from muppetnb.text import counted, listed

RED_DIE = "The red die's faces are our guess, because the rulebook doesn't show them."


class RockWords(GameWords[RockState]):
    names = FRAGGLE_NAMES
    player_noun = "Fraggle"

    def face(self, face: object) -> str:
        return "the turn symbol" if face == TURN else str(face)

    def caveats(self, board: RockBoard) -> tuple[str, ...]:
        return (RED_DIE,) if board.red.faces == board_or_stock(None, RockBoard).red.faces else ()

    def begins_turn(self, before: RockState | None, state: RockState) -> bool:
        return state.stage == "choose"  # a jump belongs to the turn that reached the well

    def task(self, state: RockState) -> str:
        return counted(state.points, "point") if state.phase == "move" else ""

    def standing(self, state: RockState) -> list[str]:
        return [self._fraggle(state, player) for player in state.players]

    def surroundings(self, state: RockState) -> list[str]:
        return [
            _turntable("Cave", state.cave, state.board.cave[state.cave], "holes"),
            _turntable("Garden", state.garden, state.board.garden[state.garden], "traps"),
        ]

    def landmarks(self, state: RockState) -> list[str]:
        board = state.board
        heap = f", Trash Heap {board.heap}" if board.heap else ""
        return [
            f"Pool {board.pool}, radish bed {board.radish}, well {board.well}{heap}.",
            f"Targets: {listed(f'{number} at {space}' for number, space in board.targets.items())}.",
        ]

    def tell(self, transition: Transition[RockState]) -> str:
        teller = {"roll": self._roll, "move": self._move, "jump": self._jump}[transition.before.phase]
        return teller(transition) + self.and_wins(transition.after)

    def duty(self, state: RockState) -> str:
        return "finish the jump at the well" if state.phase == "jump" else super().duty(state)

    def not_now(self, state: RockState, phase: str | None = None) -> str:
        only_at_well = "A Fraggle jumps only at the well. " if phase == "jump" and not state.winner else ""
        return only_at_well + super().not_now(state)

    def _fraggle(self, state: RockState, player: str) -> str:
        played = state.played[state.players.index(player)] - {RADISH}
        facts = [f"{counted(state.targets_left(player), 'target')} to find"]
        facts += [f"found {card_names(played)}"] if played else []
        facts.append("has a radish" if state.has_radish(player) else "no radish yet")
        return f"{self.player(player)} on {state.positions[player]}: {', '.join(facts)}."

    def _roll(self, transition: Transition[RockState]) -> str:
        before, outcome, after = transition
        name, faces = self.player(before.turn), faces_of(outcome)
        symbols, points = worth(outcome)
        dice = "both dice" if len(faces) > 1 else "the green die"
        told = f"{name} rolled {dice}: {listed(map(self.face, faces))}."
        if symbols:
            half = "garden" if before.at[before.seat] in before.board.in_garden else "cave"
            told += f" The {half} turntable turned {counted(symbols, 'place')}."
        if before.turntables_after(symbols)[2]:
            return f"{told} It stopped on the Trash Heap, so {name} went there and the turn is over."
        if after.phase == "move":
            return told
        reason = why_stuck(after._replace(seat=before.seat), points)
        return f"{told} {name} can't move, because {reason}, so the turn passes."

    def _move(self, transition: Transition[RockState]) -> str:
        before, move, _ = transition
        to = before.board.landmark(move.to)
        way = "out and back" if move.to == move.path[0] else f"from {move.path[0]}"
        told = f"{self.player(before.turn)} walked {way} to {f'{to} at ' if to else ''}{move.to}"
        return f"{told}{_collected(transition)}."

    def _jump(self, transition: Transition[RockState]) -> str:
        before, face, after = transition
        told = f"{self.player(before.turn)} rolled {self.face(face)} at the well"
        if after.phase == "jump":
            return f"{told}, and must roll again."
        if face in before.board.succeeds:
            return f"{told}. The jump worked: down the slide to the pool!"
        back = f"back {counted(face, 'space')} to {after.at[before.seat]}"
        return f"{told}. The jump failed: {back}{_collected(transition)}."


def _collected(transition: Transition[RockState]) -> str:
    before, _, after = transition
    cards = before.hands[before.seat] - after.hands[before.seat]
    return f", collecting {card_names(cards)}" if cards else ""


def _turntable(half: str, position: int, setting: Setting, obstacles: str) -> str:
    closed = (
        f"closed {obstacles}: {listed(sorted(setting.closed))}" if setting.closed else f"all {obstacles} open"
    )
    return f"{half} turntable at {position}{', showing the Trash Heap' if setting.heap else ''}; {closed}."


WORDS = RockWords()
