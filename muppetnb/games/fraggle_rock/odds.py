"""The odds of a turn in Fraggle Rock."""

from functools import cache

from muppetnb.games.fraggle_rock.rules.dice import TURN, Roll, face_label, faces_of, worth
from muppetnb.games.fraggle_rock.rules.state import DICE, RockState
from muppetnb.games.fraggle_rock.unseen import cards_are_hidden
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.language import tr, trc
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
        odds = Odds(
            tr("{name}'s jump", name=name),
            jump.columns,
            (*_by_jumping(state, jump), _winning_jump(state, jump)),
        )
    return odds.public if cards_are_hidden(state) else odds


def _prospects(state: RockState, *keys: str) -> Prospects[RockState]:
    columns = {key: _column(state, key) for key in keys}
    results = {key: _results(state, key, column) for key, column in columns.items()}
    return Prospects(f"{state.board.game}/{state.phase}", columns, results)


def _column(state: RockState, key: str) -> Column:
    name, green = WORDS.player(state.turn), {tr("green die"): state.board.green.faces}
    if key == "green":
        return Column(
            tr("green die"), tr("{name} rolls the green die.", name=name), green, heading=tr("Green die")
        )
    if key == "both":
        dice = green | {tr("red die"): state.board.red.faces}
        note = " ".join(WORDS.caveats(state.board))
        return Column(
            tr("both dice"),
            tr("{name} rolls both dice.", name=name),
            dice,
            heading=tr("Both dice"),
            note=note,
        )
    if key == "jump":
        again = frozenset({TURN}.intersection(state.board.green.faces))
        note = tr("A turn symbol is rolled again, so only the numbers count.") if again else ""
        return Column(
            tr("the jump"), tr("{name} jumps at the well.", name=name), green, again_on=again, note=note
        )
    return Column(tr("the roll"), tr("{name} has rolled.", name=name))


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
    name = WORDS.player(state.turn)

    def to_heap(roll: Roll, _: RockState) -> bool:
        return state.turntables_after(worth(roll).symbols)[2]

    def stays(roll: Roll, rolled: RockState) -> bool:
        return rolled.phase != "move" and not to_heap(roll, rolled)

    return (
        rolls.line(
            "turn symbol",
            tr("A turn symbol"),
            trc("after “the chance that”", "a turn symbol comes up"),
            lambda r, _: TURN in faces_of(r),
        ),
        rolls.line(
            "trash heap",
            tr("Sent to the Trash Heap"),
            trc("after “the chance that”", "{name} is sent to the Trash Heap", name=name),
            to_heap,
        ),
        rolls.line(
            "no move", tr("No move"), trc("after “the chance that”", "{name} has no move", name=name), stays
        ),
    )


def _by_moving(state: RockState, rolls: Prospects[RockState]) -> tuple[OddsLine, ...]:
    name, well, secret = WORDS.player(state.turn), state.board.well, _has_cards(state)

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

    well_is_secret = secret and _pool_near_well(state)
    wins = trc("after “the chance that”", "{name} goes for the win and gets it this turn", name=name)
    return (
        rolls.line(
            "collect",
            tr("Can collect something"),
            trc("after “the chance that”", "{name} can collect something", name=name),
            can_collect,
            secret,
        ),
        rolls.line(
            "well",
            tr("Can reach the well"),
            trc("after “the chance that”", "{name} can reach the well", name=name),
            can_reach_well,
            well_is_secret,
        ),
        rolls.line(
            "can win",
            tr("Can go for the win"),
            trc("after “the chance that”", "{name} can go for the win", name=name),
            can_win,
            secret,
        ),
        rolls.line("win", tr("Goes for it and wins"), wins, lambda _, rolled: best_way(rolled), secret),
    )


def _has_cards(state: RockState) -> bool:
    return state.targets_left(state.turn) > 0


def _pool_near_well(state: RockState) -> bool:
    """Then the well's odds can betray a card: whoever collects their last one can't walk through the pool."""
    board = state.board
    return board.distances_from(board.pool)[board.well] < board.most_points


def _by_jumping(state: RockState, jump: Prospects[RockState]) -> tuple[OddsLine, ...]:
    name, succeeds = WORDS.player(state.turn), state.board.succeeds

    def collects(_: Roll, landed: RockState) -> bool:
        return landed.hands != state.hands

    return (
        jump.line(
            "slide",
            tr("The jump works"),
            trc("after “the chance that”", "the jump works"),
            lambda face, _: face in succeeds,
        ),
        jump.line(
            "back",
            tr("Back along the arrow"),
            trc("after “the chance that”", "{name} is sent back", name=name),
            lambda face, _: face not in succeeds,
        ),
        jump.line(
            "collect",
            tr("Collects something"),
            trc("after “the chance that”", "{name} collects something", name=name),
            collects,
            _has_cards(state),
        ),
    )


def _winning_jump(state: RockState, jump: Prospects[RockState]) -> OddsLine:
    wins = trc("after “the chance that”", "{name} wins with this jump", name=WORDS.player(state.turn))
    return jump.line(
        "win",
        trc("what a player does", "Wins"),
        wins,
        lambda _, landed: landed.phase == "over",
        _has_cards(state),
    )
