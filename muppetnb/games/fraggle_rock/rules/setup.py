"""Positions that are set up rather than played: the start of a game, and an arranged board."""

from collections.abc import Iterable, Mapping

from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.grid import find_space
from muppetnb.engine.players import find_player, pairs_in
from muppetnb.games.fraggle_rock.rules.board import HALVES, RADISH, Card, RockBoard, Turntable
from muppetnb.games.fraggle_rock.rules.moves import NOTHING
from muppetnb.games.fraggle_rock.rules.state import FRAGGLE_NAMES, RockState
from muppetnb.language import N_, tr
from muppetnb.text import listed, quoted


def opening(
    board: RockBoard, targets: Mapping[str, Iterable[Card]], first: str, cave: int, garden: int
) -> RockState:
    """Everybody at the pool, with these target cards and no radish."""
    players = tuple(targets)
    hands = tuple(find_cards(cards, board) | {RADISH} for cards in targets.values())
    state = RockState(
        board,
        players,
        at=(board.pool,) * len(players),
        hands=hands,
        played=(NOTHING,) * len(players),
        cave=find_position(cave, board.cave, "cave"),
        garden=find_position(garden, board.garden, "garden"),
        seat=players.index(find_player(first, players)),
    )
    dealt = [card for hand in hands for card in hand - {RADISH}]
    if len(set(dealt)) < len(dealt) or set(map(state.targets_left, players)) not in ({1}, {2}):
        raise IllegalMove(tr("The players must each have one target card, or each two, all different."))
    if board.cave[cave].heap:
        raise IllegalMove(tr("A game can't start with the cave turntable on the Trash Heap."))
    return state


def arranged(
    state: RockState,
    positions: Mapping[str, str],
    turn: str | None = None,
    todo: Mapping[str, Iterable[Card]] | None = None,
    cave: int | None = None,
    garden: int | None = None,
) -> RockState:
    """The position with the named things changed, at the start of a turn. Nothing is collected."""
    board, players = state.board, state.players
    at = state.positions | {
        find_player(player, players): find_space(space, board.neighbours)
        for player, space in pairs_in(positions, '{"gobo": "c6"}')
    }
    dealt = {
        find_player(player, players): find_cards(cards, board)
        for player, cards in pairs_in(todo or {}, '{"gobo": [3]}')
    }
    hands = state.todo | dealt
    player, stage = _next_to_act(state, at, hands, None if turn is None else find_player(turn, players))
    fresh = RockState(
        board,
        players,
        at=tuple(at.values()),
        hands=tuple(hands.values()),
        played=tuple(cards - hand for cards, hand in zip(state.played, hands.values(), strict=True)),
        cave=state.cave if cave is None else find_position(cave, board.cave, "cave"),
        garden=state.garden if garden is None else find_position(garden, board.garden, "garden"),
        seat=players.index(player),
    )
    return fresh._replace(stage=stage, options=()) if stage else fresh


def find_cards(typed: Iterable[Card], board: RockBoard) -> frozenset[Card]:
    if isinstance(typed, str) or not isinstance(typed, Iterable):
        raise IllegalMove(f'Give the cards as a list, such as [3, "radish"], not as {quoted(typed)}.')
    known = {str(card): card for card in board.card_at.values()}
    cards = set()
    for card in typed:
        if (name := str(card).strip().lower()) not in known:
            raise IllegalMove(
                tr("There is no card {card}. This board has {cards}.", card=quoted(card), cards=listed(known))
            )
        cards.add(known[name])
    return frozenset(cards)


def _next_to_act(
    state: RockState, at: dict[str, str], hands: dict[str, frozenset[Card]], turn: str | None
) -> tuple[str, str | None]:
    """Whose turn it is, and the stage if the position forces one."""
    jumping = [player for player, space in at.items() if space == state.board.well]
    winners = [player for player, space in at.items() if space == state.board.pool and not hands[player]]
    if len(jumping + winners) > 1:
        names = listed(FRAGGLE_NAMES[player] for player in jumping + winners)
        message = N_("{names} can't be there at once: the well means a jump, and getting home ends the game.")
        raise IllegalMove(tr(message, names=names))
    if jumping and turn not in (None, *jumping):
        message = N_("Nobody waits at the well. {name} jumps at once, so must be on turn.")
        raise IllegalMove(tr(message, name=FRAGGLE_NAMES[jumping[0]]))
    if jumping:
        return jumping[0], "jump"
    return (winners[0], "over") if winners else (turn or state.turn, None)


def find_position(typed: object, turntable: Turntable, half: str) -> int:
    if type(typed) is not int or not 0 <= typed < len(turntable):
        message = N_("The {half} turntable has positions 0 to {last}, not {typed}.")
        raise IllegalMove(tr(message, half=tr(HALVES[half]), last=len(turntable) - 1, typed=quoted(typed)))
    return typed
