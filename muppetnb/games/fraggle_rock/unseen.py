"""The target cards that a view hides."""

from collections.abc import Sequence
from math import comb
from random import Random

from muppetnb.engine import Step
from muppetnb.games.fraggle_rock.rules.board import Card
from muppetnb.games.fraggle_rock.rules.moves import NOTHING, RockMove, legal_moves
from muppetnb.games.fraggle_rock.rules.state import RockState

MOST_TRIES = 1000


def cards_are_hidden(state: RockState) -> bool:
    """Whether this is a rival's view, which lacks the cards or the moves of the player on turn."""
    unknown = state.hands[state.seat].difference(state.board.card_at.values())
    return bool(unknown) or (state.stage == "move" and not state.options)


def cards_ruled_out(steps: Sequence[Step[RockState]]) -> list[frozenset[Card]]:
    """For each seat, the cards of the spaces that it has reached, where any that it held were played."""
    reached: list[set[str]] = [set() for _ in steps[-1].state.players]
    for step in reversed(steps):
        if not step.transition:  # arranging the board may have dealt new cards
            break
        before, outcome, after = step.transition
        if isinstance(outcome, RockMove):
            reached[before.seat].update(outcome.path[1:])
        elif before.stage == "jump":
            reached[before.seat].add(after.at[before.seat])
    card_at = steps[-1].state.board.card_at
    return [frozenset(card_at[space] for space in spaces & card_at.keys()) for spaces in reached]


def deal_unseen(seen: RockState, rng: Random, ruled_out: Sequence[frozenset[Card]] = ()) -> RockState:
    """The position with its hidden cards dealt afresh. All deals that fit are equally likely."""
    board = seen.board
    known = [hand.intersection(board.card_at.values()) for hand in seen.hands]
    unseen: list[Card] = [
        card for card in board.targets if not any(card in cards for cards in (*known, *seen.played))
    ]
    hidden = [len(hand) - len(cards) for hand, cards in zip(seen.hands, known, strict=True)]
    barred = ruled_out or [NOTHING] * len(hidden)
    tries = range(MOST_TRIES if sum(hidden) <= len(unseen) else 0)
    dealt = next(filter(None, (_try_deal(unseen, hidden, barred, rng) for _ in tries)), None)
    if dealt is None:  # `arrange` can give several players the same card
        dealt = [rng.sample(list(board.targets), count) for count in hidden]
    hands = [cards.union(new) for cards, new in zip(known, dealt, strict=True)]
    state = seen._replace(hands=tuple(hands))
    if state.stage != "move":
        return state
    start, hand = state.at[state.seat], hands[state.seat]
    return state._replace(options=legal_moves(board, state.turn, start, state.points, state.closed, hand))


def _try_deal(
    unseen: list[Card], hidden: Sequence[int], barred: Sequence[frozenset[Card]], rng: Random
) -> list[list[Card]] | None:
    """Deal seat by seat, or give up with just the chance that keeps a deal with few choices from gaining."""
    pack, hands = unseen, []
    for count, never in zip(hidden, barred, strict=True):
        possible = [card for card in pack if card not in never]
        most = min(len(pack), len(set(unseen) - never))
        if rng.random() * comb(most, count) >= comb(len(possible), count):
            return None
        hands.append(rng.sample(possible, count))
        pack = [card for card in pack if card not in hands[-1]]
    return hands
