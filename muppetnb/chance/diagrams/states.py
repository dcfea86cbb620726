"""A chain as a row of boxes: the states nearest the start and its ends, in their natural order."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from numbers import Real
from typing import Any, NamedTuple

from muppetnb.chance.chains.chain import Chain
from muppetnb.chance.diagrams.notation import brief
from muppetnb.chance.limits import TooBig
from muppetnb.chance.outcomes import in_order, shown
from muppetnb.language import tr, trc, trn
from muppetnb.text import separated

_MOST_STATES = 10
_NEAR, _MOST_ENDS = 5, 4  # shown when there are more
_MOST_GAPS = 3
_EXPLORED = 1_000  # states of a chain that is too big to solve


class StateBox(NamedTuple):
    name: str
    is_start: bool = False
    is_end: bool = False
    is_gap: bool = False  # it stands for states that are left out
    chance: Fraction | None = None  # of ending here


class StateDiagram(NamedTuple):
    title: str
    boxes: tuple[StateBox, ...]
    moves: dict[tuple[int, int], Fraction | None]  # from a gap, a move has no one chance

    @property
    def description(self) -> str:
        lines = [f"{self.title}."]
        for place, box in enumerate(self.boxes):
            onward = [(self.boxes[to].name, p) for (at, to), p in self.moves.items() if at == place]
            if box.is_end:
                lines.append(tr("{state} is an end.", state=box.name))
            elif onward:
                moves = (
                    tr("to {state} {chance}", state=name, chance=brief(p))
                    if p
                    else tr("on to {state}", state=name)
                    for name, p in onward
                )
                lines.append(tr("From {state}: {moves}.", state=box.name, moves=separated(moves)))
        ends = [
            tr("{state} with chance {chance}", state=box.name, chance=brief(box.chance))
            for box in self.boxes
            if box.chance is not None
        ]
        return "\n".join([*lines, *([tr("It ends at {ends}.", ends="; ".join(ends))] if ends else [])])


def state_diagram(chain: Chain[Any]) -> StateDiagram:
    try:
        states, summary = list(chain.states), chain.summary()
        endings = chain.ending().exact() if chain.always_ends else {}
    except TooBig:
        states, summary, endings = _explored(chain), tr("too big to solve"), None
    ends = dict.fromkeys(state for state in states if chain.step(state) is None)
    drawn = set(states)
    if len(states) > _MOST_STATES:
        likeliest = sorted(ends, key=lambda end: -(endings or {}).get(end, 0))
        drawn = {*[state for state in states if state not in ends][:_NEAR], *likeliest[:_MOST_ENDS]}

    boxes: list[StateBox] = []
    places: dict[Any, int] = {}
    for group in _groups(_natural_order(chain, states, ends), drawn, ends):
        places |= dict.fromkeys(group, len(boxes))
        if (state := group[0]) in drawn:
            chance = endings.get(state) if endings and len(endings) > 1 else None
            boxes.append(StateBox(shown(state), state == chain.start, state in ends, chance=chance))
        else:
            boxes.append(
                StateBox(trc("states", "others") if endings is None else _gap_name(group), is_gap=True)
            )

    moves: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    onward: dict[tuple[int, int], None] = {}
    for state in states if len(states) <= 10 * _EXPLORED else [state for state in states if state in drawn]:
        step = None if state in ends else chain.step(state)
        for target, chance in step.exact().items() if step is not None else ():
            if state in drawn:
                moves[places[state], places[target]] += chance
            elif target in drawn and target in ends:
                onward[places[state], places[target]] = None
    return StateDiagram(
        tr("Chain from {start}: {summary}", start=shown(chain.start, 24), summary=summary),
        tuple(boxes),
        {**moves, **onward},
    )


def _explored(chain: Chain[Any]) -> list[Any]:
    """The nearest states, and wherever the first few of them lead."""
    found, seen = [chain.start], {chain.start}
    for number, state in enumerate(found):
        if len(found) > _EXPLORED and number > _NEAR + _MOST_ENDS:
            break
        if (step := chain.step(state)) is not None:
            found += [target for target in step.exact() if target not in seen]
            seen.update(step.exact())
    return found


def _natural_order(chain: Chain[Any], states: list[Any], ends: dict[Any, None]) -> list[Any]:
    """What has numbers in it goes by them. Plain words go as they are reached, with the ends last."""
    numbered = in_order(state for state in states if not _is_word(state))
    words = sorted(filter(_is_word, states), key=ends.__contains__)
    opening, words = (words[:1], words[1:]) if _is_word(chain.start) else ([], words)

    def chance_of_a_word(state: Any) -> Fraction:
        step = chain.step(state)
        return Fraction(0) if step is None else step.p(_is_word)

    if numbered and not opening and chance_of_a_word(numbered[0]) > chance_of_a_word(numbered[-1]):
        return [*reversed(words), *numbered]  # "home" stands next to "1 away"
    return [*opening, *numbered, *words]


def _is_word(state: Any) -> bool:
    return isinstance(state, str) and not any(map(str.isdigit, state))


def _groups(states: list[Any], drawn: set[Any], ends: dict[Any, None]) -> list[list[Any]]:
    """A shown state stands alone. Those left out between two of them go together, or else all do."""
    groups: list[list[Any]] = []
    for is_shown, run in groupby(states, drawn.__contains__):
        neighbours = list(run)
        groups += [[state] for state in neighbours] if is_shown else [neighbours]
    if len(groups) - len(drawn) <= _MOST_GAPS:
        return groups
    kept = [group for group in groups if group[0] in drawn]
    last = max(place for place, (state,) in enumerate(kept, 1) if state not in ends)
    return [*kept[:last], [state for state in states if state not in drawn], *kept[last:]]


def _gap_name(states: list[Any]) -> str:
    if len(states) == 1:
        return shown(states[0])
    if all(isinstance(state, Real) for state in states) and states[-1] - states[0] == len(states) - 1:
        return f"{shown(states[0])} … {shown(states[-1])}"
    return trn("{n:,} other", "{n:,} others", len(states))
