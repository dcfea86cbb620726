"""The best choice in a position, and what the others cost."""

import math
from dataclasses import dataclass, field
from typing import Any

from muppetnb.engine import Game, View
from muppetnb.engine.words import phase_verb
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.rules.moves import RockMove, card_names
from muppetnb.games.fraggle_rock.rules.state import DICE, RockState
from muppetnb.games.fraggle_rock.solver.cache import NoSureFinish
from muppetnb.games.fraggle_rock.solver.hand import UNRESTRICTED, Restrictions
from muppetnb.games.fraggle_rock.solver.solution import TIE, Solution, read_restrictions
from muppetnb.games.fraggle_rock.unseen import cards_are_hidden
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.language import N_, tr, trn

RockOption = str | RockMove
MOST_SHOWN = 8
ALONE = N_("This ignores any rivals, and their turning of the turntables.")


def best_play(
    game: Game[RockState] | View[RockState] | RockState, *, dice: str = "best", well: bool = True
) -> "BestPlay":
    """How the player on turn gets home in the fewest turns on average, if they were playing alone.

    `dice` and `well` fix part of the play, as in `solve`. If no way of playing is sure to finish, this
    raises NoSureFinish, a ValueError.

    >>> from muppetnb import FraggleRock
    >>> rock = FraggleRock(players=1)
    >>> rock.arrange({"gobo": "c6"}, todo={"gobo": []}, cave=4, garden=0)
    >>> best = best_play(rock)
    >>> best.both, round(best.turns, 3), round(best.costs["both"], 3)
    (False, 1.876, 1.846)
    """
    state = game if isinstance(game, RockState) else game.state
    if cards_are_hidden(state):
        raise Refusal(
            tr("{name} is on turn, and this view hides their cards.", name=WORDS.player(state.turn))
        )
    restrictions = read_restrictions(dice, well)
    solution = Solution(state.board, restrictions, state.hands[state.seat])
    options = _option_turns(state, solution)
    return BestPlay(state, turns_needed(state, state.seat, restrictions), options, solution)


def turns_needed(state: RockState, seat: int, restrictions: Restrictions = UNRESTRICTED) -> float:
    """The turns that this player still needs alone, counting a turn that is under way."""
    solution = Solution(state.board, restrictions, state.hands[seat])
    place = state.at[seat], state.cave, state.garden
    if seat == state.seat and state.stage == "move":
        turns = min(_option_turns(state, solution).values())
    elif seat == state.seat and state.stage in DICE:
        if state.stage not in restrictions.dice:
            raise Refusal(f'The dice are already chosen, and they are not "{restrictions.dice[0]}".')
        turns = solution.turns_with_dice(*place)[state.stage]
    else:
        turns = solution.turns(*place)
    if turns == math.inf:
        limited = f" ({restrictions})" if restrictions != UNRESTRICTED else ""
        raise NoSureFinish(
            tr(
                "From {space}, {name} can't be sure of ever finishing alone{limits}. Look for a hole or trap "
                "that never opens, or a place that these dice can't reach or leave.",
                space=state.at[seat],
                name=WORDS.player(state.players[seat]),
                limits=limited,
            )
        )
    return turns


def _option_turns(state: RockState, solution: Solution) -> dict[RockOption, float]:
    board, restrictions = state.board, solution.restrictions
    if state.stage == "choose":
        return dict(solution.turns_with_dice(state.at[state.seat], state.cave, state.garden).items())
    moves = [move for move in state.options if restrictions.well or move.to != board.well] or state.options
    turns: dict[RockOption, float] = {}
    for move in moves:
        rest = Solution(board, restrictions, solution.todo - move.collects) if move.collects else solution
        turns[move] = rest.turns(move.to, state.cave, state.garden) + (move.to != board.well)
    return turns


def option_words(option: RockOption, state: RockState) -> str:
    """An option as a thing to do: "roll both dice", "walk to c6"."""
    if isinstance(option, str):
        return tr("roll both dice") if option == "both" else tr("roll the green die alone")
    place = state.board.landmark(option.to) or option.to
    if option.collects:
        return tr("walk to {place} (collecting {cards})", place=place, cards=card_names(option.collects))
    return tr("walk to {place}", place=place)


@dataclass(frozen=True)
class BestPlay:
    state: RockState
    turns: float
    """The turns still needed on average, counting the one that is coming or under way."""
    options: dict[RockOption, float]
    """The same after each choice of dice, or each move. Empty when there is nothing to choose."""
    solution: Solution = field(compare=False)

    @property
    def costs(self) -> dict[RockOption, float]:
        """The extra turns that each option costs, best first. inf if it risks never finishing."""
        extra = {option: turns - self.turns for option, turns in self.options.items()}
        tidy = {option: cost if cost > TIE else 0.0 for option, cost in extra.items()}
        return dict(sorted(tidy.items(), key=lambda entry: round(entry[1], 6)))

    @property
    def choice(self) -> Any:
        """The best option, ready for `game.choose`: "green", "both", a move, or None."""
        return next((option for option, turns in self.options.items() if turns - self.turns <= TIE), None)

    @property
    def both(self) -> bool | None:
        """Whether to roll both dice. None unless the dice are to be chosen."""
        return self.choice == "both" if self.state.stage == "choose" else None

    @property
    def move(self) -> RockMove | None:
        """The best move. None outside the "move" phase."""
        return self.choice if self.state.stage == "move" else None

    @property
    def average_turns(self) -> float:
        """The turns from this space with these cards, averaged over the ways the turntables can start."""
        return self.solution.average_turns(self.state.at[self.state.seat])

    @property
    def turns_by_space(self) -> dict[str, float]:
        """The turns needed from each space, with these cards and the turntables as they stand."""
        return self.solution.turns_by_space(self.state.cave, self.state.garden)

    @property
    def both_saves(self) -> dict[str, float]:
        """The turns that both dice save on each space: below 0 where the green die alone is better."""
        return self.solution.both_saves(self.state.cave, self.state.garden)

    @property
    def hint(self) -> str:
        """What to do now, in a sentence."""
        name = WORDS.player(self.state.turn)
        if self.state.winner:
            return tr("{name} is home.", name=name)
        if self.options:
            return tr("{name} should {action}.", name=name, action=option_words(self.choice, self.state))
        return tr(
            "{name} has nothing to choose, and must {act}.", name=name, act=phase_verb(self.state.phase)
        )

    def __repr__(self) -> str:
        if self.state.winner:
            return self.hint
        average = N_("Turns to get home, counting this one: {turns:.2f} on average ({play}).")
        lines = [self.hint, tr(average, turns=self.turns, play=str(self.solution.restrictions))]
        others = [(option, cost) for option, cost in self.costs.items() if option != self.choice]
        for option, cost in others[:MOST_SHOWN]:
            lines.append("  " + _alternative(option_words(option, self.state), cost))
        if unshown := len(others[MOST_SHOWN:]):
            lines.append(
                "  "
                + trn(
                    "That leaves {n} move, no better than these.",
                    "That leaves {n} moves, no better than these.",
                    unshown,
                )
            )
        return "\n".join([*lines, tr(ALONE), *WORDS.caveats(self.state.board)])


def _alternative(action: str, cost: float) -> str:
    if cost == math.inf:
        return tr("Or {action}: that risks never finishing.", action=action)
    if cost >= 0.005:
        return tr("Or {action}: that costs {cost:.2f} turns more.", action=action, cost=cost)
    if cost:
        return tr("Or {action}: that is almost as good.", action=action)
    return tr("Or {action}: that is just as good.", action=action)
