"""Fraggle Rock in words. No hidden card is in them."""

from collections.abc import Iterator

from muppetnb.engine import GameWords, Transition
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.rules.board import HALVES, RADISH, RockBoard
from muppetnb.games.fraggle_rock.rules.dice import TURN, face_label, faces_of, worth
from muppetnb.games.fraggle_rock.rules.moves import card_names
from muppetnb.games.fraggle_rock.rules.refusals import points_text, why_stuck
from muppetnb.games.fraggle_rock.rules.state import FRAGGLE_NAMES, RockState
from muppetnb.language import N_, tr, trc, trn
from muppetnb.text import listed, separated

RED_DIE = N_("The red die's faces are our guess, because the rulebook doesn't show them.")


class RockWords(GameWords[RockState]):
    names = FRAGGLE_NAMES
    player_noun = N_("Fraggle")

    def face(self, face: object) -> str:
        return tr("the turn symbol") if face == TURN else str(face)

    face_label = staticmethod(face_label)

    def caveats(self, board: RockBoard) -> tuple[str, ...]:
        return (tr(RED_DIE),) if board.red.faces == board_or_stock(None, RockBoard).red.faces else ()

    def begins_turn(self, before: RockState | None, state: RockState) -> bool:
        return state.stage == "choose"  # a jump belongs to the turn that reached the well

    def task(self, state: RockState) -> str:
        return points_text(state.points) if state.phase == "move" else ""

    def standing(self, state: RockState) -> list[str]:
        return [self._fraggle(state, player) for player in state.players]

    def surroundings(self, state: RockState) -> list[str]:
        cave, garden = state.board.cave[state.cave], state.board.garden[state.garden]
        holes = (
            tr("closed holes: {spaces}", spaces=listed(sorted(cave.closed)))
            if cave.closed
            else tr("all holes open")
        )
        traps = (
            tr("closed traps: {spaces}", spaces=listed(sorted(garden.closed)))
            if garden.closed
            else tr("all traps open")
        )
        plain = N_("Cave turntable at {position}; {holes}.")
        with_heap = N_("Cave turntable at {position}, showing the Trash Heap; {holes}.")
        return [
            tr(with_heap if cave.heap else plain, position=state.cave, holes=holes),
            tr("Garden turntable at {position}; {traps}.", position=state.garden, traps=traps),
        ]

    def landmarks(self, state: RockState) -> list[str]:
        board = state.board
        message = N_("Pool {pool}, radish bed {radish}, well {well}")
        places = [tr(message, pool=board.pool, radish=board.radish, well=board.well)]
        places += [tr("Trash Heap {space}", space=board.heap)] if board.heap else []
        targets = (tr("{place} at {space}", place=number, space=at) for number, at in board.targets.items())
        return [f"{separated(places)}.", tr("Targets: {targets}.", targets=listed(targets))]

    def changes(self, before: RockState, after: RockState) -> Iterator[str]:
        yield from super().changes(before, after)
        for player, hand in after.todo.items():
            if hand != before.todo[player]:
                yield tr("new cards for {name}", name=self.player(player))
        for half, old, new in (("cave", before.cave, after.cave), ("garden", before.garden, after.garden)):
            if new != old:
                yield tr("the {half} turntable at {position}", half=tr(HALVES[half]), position=new)

    def tell(self, transition: Transition[RockState]) -> str:
        teller = {"roll": self._roll, "move": self._move, "jump": self._jump}[transition.before.phase]
        return " ".join(teller(transition)) + self.and_wins(transition.after)

    def duty(self, state: RockState) -> str:
        return tr("finish the jump at the well") if state.phase == "jump" else super().duty(state)

    def not_now(self, state: RockState, phase: str | None = None) -> str:
        if phase == "jump" and not state.winner:
            return tr("A Fraggle jumps only at the well.") + f" {super().not_now(state)}"
        return super().not_now(state)

    def _fraggle(self, state: RockState, player: str) -> str:
        played = state.played[state.players.index(player)] - {RADISH}
        facts = [trn("{n} target to find", "{n} targets to find", state.targets_left(player))]
        facts += [tr("found {cards}", cards=card_names(played))] if played else []
        facts.append(tr("has a radish") if state.has_radish(player) else tr("no radish yet"))
        where = tr("{piece} on {space}", piece=self.player(player), space=state.positions[player])
        return f"{where}: {separated(facts)}."

    def _roll(self, transition: Transition[RockState]) -> Iterator[str]:
        before, outcome, after = transition
        name, faces = self.player(before.turn), faces_of(outcome)
        symbols, points = worth(outcome)
        if len(faces) > 1:
            yield tr("{name} rolled both dice: {faces}.", name=name, faces=listed(map(self.face, faces)))
        else:
            yield tr("{name} rolled the green die: {face}.", name=name, face=self.face(outcome))
        if symbols:
            half = tr(HALVES["garden" if before.at[before.seat] in before.board.in_garden else "cave"])
            yield trn(
                "The {half} turntable turned {n} place.",
                "The {half} turntable turned {n} places.",
                symbols,
                half=half,
            )
        if before.turntables_after(symbols)[2]:
            yield tr("It stopped on the Trash Heap, so {name} went there and the turn is over.", name=name)
        elif after.phase != "move":
            yield why_stuck(after._replace(seat=before.seat), points)

    def _move(self, transition: Transition[RockState]) -> Iterator[str]:
        before, move, _ = transition
        start, cards, landmark = move.path[0], _collected(transition), before.board.landmark(move.to)
        end = tr("{place} at {space}", place=landmark, space=move.to) if landmark else move.to
        if move.to == start:
            plain = N_("{name} walked out and back to {end}.")
            collecting = N_("{name} walked out and back to {end}, collecting {cards}.")
        else:
            plain = N_("{name} walked from {start} to {end}.")
            collecting = N_("{name} walked from {start} to {end}, collecting {cards}.")
        yield tr(
            collecting if cards else plain, name=self.player(before.turn), start=start, end=end, cards=cards
        )

    def _jump(self, transition: Transition[RockState]) -> Iterator[str]:
        before, face, after = transition
        name, end = self.player(before.turn), after.at[before.seat]
        if after.phase == "jump":
            yield tr("{name} rolled the turn symbol at the well, and must roll again.", name=name)
            return
        yield tr("{name} rolled {face} at the well.", name=name, face=face)
        back = trn("{n} space", "{n} spaces", face)
        if face in before.board.succeeds:
            yield tr("The jump worked: down the slide to the pool!")
        elif cards := _collected(transition):
            message = N_("The jump failed: back {spaces} to {end}, collecting {cards}.")
            yield tr(message, spaces=back, end=end, cards=cards)
        else:
            yield tr("The jump failed: back {spaces} to {end}.", spaces=back, end=end)


def _collected(transition: Transition[RockState]) -> str:
    before, _, after = transition
    cards = before.hands[before.seat] - after.hands[before.seat]
    return card_names(cards) if cards else ""


def outcome_names(board: RockBoard) -> dict[str, str]:
    """For `naming`: the words for the outcomes and the stages of this board's experiments."""
    numbers = (face for face in board.green.faces if isinstance(face, int))
    names = {f"back {number}": trc("a jump's outcome", "back {spaces}", spaces=number) for number in numbers}
    names |= {"pool": trc("a jump's outcome", "pool"), TURN: face_label(TURN)}
    return names | {"green die": tr("green die"), "red die": tr("red die")}


WORDS = RockWords()
