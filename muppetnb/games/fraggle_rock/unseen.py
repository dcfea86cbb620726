"""The target cards that a view hides."""

from random import Random

from muppetnb.games.fraggle_rock.rules.moves import legal_moves
from muppetnb.games.fraggle_rock.rules.state import RockState


def cards_are_hidden(state: RockState) -> bool:
    """Whether this is a rival's view, which lacks the cards or the moves of the player on turn."""
    unknown = state.hands[state.seat].difference(state.board.card_at.values())
    return bool(unknown) or (state.stage == "move" and not state.options)


def deal_unseen(seen: RockState, rng: Random) -> RockState:
    """The position, with each hidden card replaced by one that is not known to be anywhere else."""
    board = seen.board
    known = [hand.intersection(board.card_at.values()) for hand in seen.hands]
    unseen = [card for card in board.targets if not any(card in cards for cards in (*known, *seen.played))]
    rng.shuffle(unseen)
    hands = []
    for hand, cards in zip(seen.hands, known, strict=True):
        hidden = len(hand) - len(cards)
        if hidden > len(unseen):  # `arrange` can give several players the same card
            unseen = rng.sample(list(board.targets), hidden)
        hands.append(cards.union(unseen[:hidden]))
        del unseen[:hidden]
    state = seen._replace(hands=tuple(hands))
    if state.stage != "move":
        return state
    start, hand = state.at[state.seat], hands[state.seat]
    return state._replace(options=legal_moves(board, state.turn, start, state.points, state.closed, hand))
