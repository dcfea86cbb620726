"""The odds of a turn in Fraggle Rock."""

from collections.abc import Callable
from functools import cache, partial

from muppetnb.games.fraggle_rock.rules.dice import TURN, Roll, face_label, faces_of, worth
from muppetnb.games.fraggle_rock.rules.state import DICE, RockState
from muppetnb.games.fraggle_rock.unseen import cards_are_hidden
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.language import N_, NC_, tr
from muppetnb.strategy.turn_odds.lines import (
    ALREADY,
    Column,
    OddsCase,
    OddsLine,
    OddsVerdict,
    Prospects,
    share_of,
)
from muppetnb.strategy.turn_odds.table import Odds

# Each line's label, and its clause.
_OF_A_TURN = {
    "turn symbol": (N_("A turn symbol"), NC_("the chance that", "a turn symbol comes up")),
    "trash heap": (N_("Sent to the Trash Heap"), NC_("the chance that", "{name} is sent to the Trash Heap")),
    "no move": (N_("No move"), NC_("the chance that", "{name} has no move")),
    "collect": (N_("Can collect something"), NC_("the chance that", "{name} can collect something")),
    "well": (N_("Can reach the well"), NC_("the chance that", "{name} can reach the well")),
    "can win": (N_("Can go for the win"), NC_("the chance that", "{name} can go for the win")),
    "win": (
        N_("Goes for it and wins"),
        NC_("the chance that", "{name} goes for the win and gets it this turn"),
    ),
}
_OF_A_JUMP = {
    "slide": (N_("The jump works"), NC_("the chance that", "the jump works")),
    "back": (N_("Back along the arrow"), NC_("the chance that", "{name} is sent back")),
    "collect": (N_("Collects something"), NC_("the chance that", "{name} collects something")),
    "win": (NC_("what a player does", "Wins"), NC_("the chance that", "{name} wins with this jump")),
}


def rock_odds(state: RockState) -> Odds:
    name = WORDS.player(state.turn)
    if state.phase == "roll":
        rolls = _prospects(state, *((state.stage,) if state.stage in DICE else DICE))
        lines = (*_by_dice(state, rolls), *_by_moving(state, rolls))
        odds = Odds(tr("{name}'s coming turn", name=name), rolls.columns, lines)
    elif state.phase == "move":
        now = _prospects(state, "now")
        lines = _by_moving(state, now) if state.options else ()
        odds = Odds(tr("The rest of {name}'s turn", name=name), now.columns, lines)
    else:
        jump = _prospects(state, "jump")
        lines = (*_by_jumping(state, jump), _winning_jump(state, jump))
        odds = Odds(tr("{name}'s jump", name=name), jump.columns, lines)
    return odds.public if cards_are_hidden(state) else odds


def _prospects(state: RockState, *keys: str) -> Prospects[RockState]:
    columns = {key: _column(state, key) for key in keys}
    results = {key: _results(state, key, column) for key, column in columns.items()}
    return Prospects(f"{state.board.game}/{state.phase}", columns, results)


def _column(state: RockState, key: str) -> Column:
    name, green = WORDS.player(state.turn), {tr("green die"): state.board.green.faces}
    column = partial(Column, face_label=face_label)
    if key == "green":
        lead = tr("{name} rolls the green die.", name=name)
        return column(tr("green die"), lead, green, heading=tr("Green die"))
    if key == "both":
        lead, dice = tr("{name} rolls both dice.", name=name), green | {tr("red die"): state.board.red.faces}
        note = " ".join(WORDS.caveats(state.board))
        return column(tr("both dice"), lead, dice, heading=tr("Both dice"), note=note)
    if key == "jump":
        lead = tr("{name} jumps at the well.", name=name)
        again = frozenset({TURN}.intersection(state.board.green.faces))
        note = tr("A turn symbol is rolled again, so only the numbers count.") if again else ""
        return column(tr("the jump"), lead, green, again_on=again, note=note)
    return column(tr("the roll"), tr("{name} has rolled.", name=name))


def _line(
    state: RockState,
    rolls: Prospects[RockState],
    key: str,
    counts: Callable[[Roll, RockState], OddsVerdict],
    private: bool = False,
) -> OddsLine:
    label, clause = (_OF_A_JUMP if state.phase == "jump" else _OF_A_TURN)[key]
    return rolls.line(key, tr(label), tr(clause, name=WORDS.player(state.turn)), counts, private)


def _results(state: RockState, key: str, column: Column) -> list[tuple[OddsCase, RockState]]:
    """Every roll that can decide what happens, with the state after it."""
    if not column.dice:
        return [(ALREADY, state)]
    in_hand = state if state.chance else state.after(key)
    return [
        (OddsCase(roll, chance, " + ".join(map(face_label, faces_of(roll)))), in_hand.after(roll))
        for roll, chance in column.experiment.exact().items()
    ]


def _by_dice(state: RockState, rolls: Prospects[RockState]) -> tuple[OddsLine, ...]:
    def to_heap(roll: Roll, _: RockState) -> bool:
        return state.turntables_after(worth(roll).symbols)[2]

    def stays(roll: Roll, rolled: RockState) -> bool:
        return rolled.phase != "move" and not to_heap(roll, rolled)

    return (
        _line(state, rolls, "turn symbol", lambda roll, _: TURN in faces_of(roll)),
        _line(state, rolls, "trash heap", to_heap),
        _line(state, rolls, "no move", stays),
    )


def _by_moving(state: RockState, rolls: Prospects[RockState]) -> tuple[OddsLine, ...]:
    well, secret = state.board.well, _has_cards(state)

    def can_collect(_: Roll, rolled: RockState) -> bool:
        return rolled.phase == "move" and any(move.collects for move in rolled.options)

    def can_reach_well(_: Roll, rolled: RockState) -> bool:
        return rolled.phase == "move" and any(move.to == well for move in rolled.options)

    def can_win(_: Roll, rolled: RockState) -> bool:
        return share_of(best_way(rolled)) > 0

    @cache
    def best_way(after: RockState) -> OddsVerdict:
        """Of winning before this turn ends."""
        if after.phase == "move":
            return max((best_way(after.after(move)) for move in after.options), key=share_of)
        if after.phase == "jump":
            return _winning_jump(after, _prospects(after, "jump"))
        return after.phase == "over"

    return (
        _line(state, rolls, "collect", can_collect, secret),
        _line(state, rolls, "well", can_reach_well, secret and _pool_near_well(state)),
        _line(state, rolls, "can win", can_win, secret),
        _line(state, rolls, "win", lambda _, rolled: best_way(rolled), secret),
    )


def _has_cards(state: RockState) -> bool:
    return state.targets_left(state.turn) > 0


def _pool_near_well(state: RockState) -> bool:
    """Then the well's odds can betray a card: whoever collects their last one can't walk through the pool."""
    board = state.board
    return board.distances_from(board.pool)[board.well] < board.most_points


def _by_jumping(state: RockState, jump: Prospects[RockState]) -> tuple[OddsLine, ...]:
    return (
        _line(state, jump, "slide", lambda face, _: face in state.board.succeeds),
        _line(state, jump, "back", lambda face, _: face not in state.board.succeeds),
        _line(state, jump, "collect", lambda _, landed: landed.hands != state.hands, _has_cards(state)),
    )


def _winning_jump(state: RockState, jump: Prospects[RockState]) -> OddsLine:
    return _line(state, jump, "win", lambda _, landed: landed.phase == "over", _has_cards(state))
