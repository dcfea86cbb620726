"""The Muppet Show between bots, set up by clicking: who plays what, who starts, and by which Script."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.saves import SetUp
from muppetnb.engine.seeding import choose_seed
from muppetnb.errors import Refusal
from muppetnb.games.muppet_show.bots import StepWorth, greedy_muppet
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules import COLOURS, KINDS, Instruction, ShowBoard, ShowState
from muppetnb.games.muppet_show.rules.cast import colour_name
from muppetnb.language import N_, tr
from muppetnb.strategy.bots import Bot, bot_called
from muppetnb.strategy.match import Match, MatchForm
from muppetnb.text import listed

if TYPE_CHECKING:
    from muppetnb.widgets.panel import Panel

IN_TURN = ""
"""In place of the colour that starts."""
AS_PRINTED = "printed"


class ScriptChange(NamedTuple):
    label: str
    apply: Callable[[Instruction], Instruction]


CHANGES = {
    AS_PRINTED: ScriptChange(N_("as printed"), lambda line: line),
    "more": ScriptChange(N_("one step more"), lambda line: line._replace(steps=line.steps + 1)),
    "one": ScriptChange(N_("always one step"), lambda line: line._replace(steps=1)),
    "own": ScriptChange(N_("your own Muppet instead"), lambda line: line._replace(kind="own")),
    "set": ScriptChange(N_("any Set instead"), lambda line: line._replace(kind="set")),
    "other": ScriptChange(N_("a rival's Muppet instead"), lambda line: line._replace(kind="other")),
}


BOTS = {
    "greedy": Bot("greedy", greedy_muppet),
    "muppets": Bot(N_("Muppets first"), partial(greedy_muppet, worth=StepWorth(muppet=30))),
    "set": Bot(N_("Set first"), partial(greedy_muppet, worth=StepWorth(stage_set=30))),
    "spoiler": Bot(N_("spoiler"), partial(greedy_muppet, worth=StepWorth(rival=30))),
    "selfish": Bot(N_("ignores rivals"), partial(greedy_muppet, worth=StepWorth(rival=0))),
}


def name_of(bot: Bot) -> str:
    return bot_called(tr(bot.name))


@dataclass(frozen=True)
class ShowMatch(Match):
    tag = "show"

    colours: tuple[str, ...] = COLOURS[:2]
    starter: str = COLOURS[0]
    """A colour, or IN_TURN."""
    bots: tuple[str, ...] = ()
    """A key of BOTS for each colour. Empty for greedy bots all round, which can't be changed."""
    changes: tuple[tuple[str, str], ...] = ()
    """(a kind of instruction, a key of CHANGES)"""

    def __post_init__(self) -> None:
        if len(self.colours) < 2:
            raise Refusal(tr("A game needs at least two players."))
        if len(set(self.colours)) < len(self.colours):
            raise Refusal(tr("Two players can't have the same colour."))
        if self.starter not in (IN_TURN, *self.colours):
            raise Refusal(
                tr("Nobody plays {colour}, so {colour} can't start.", colour=colour_name(self.starter))
            )

    def parts(self) -> list[Sequence[str]]:
        return [self.colours, [self.starter], self.bots, ["=".join(change) for change in self.changes]]

    @classmethod
    def from_parts(cls, parts: list[list[str]]) -> Self | None:
        known = {f"{kind}={id}": (kind, id) for kind in KINDS for id in CHANGES}
        allowed = [COLOURS, COLOURS, BOTS, known]
        if len(parts) != len(allowed) or not all(map(set.issubset, map(set, parts), allowed)):
            return None
        colours, starter, bots, changes = parts
        if len(bots) not in (0, len(colours)):
            return None
        return cls(tuple(colours), "".join(starter), tuple(bots), tuple(known[each] for each in changes))

    @property
    def board(self) -> ShowBoard:
        return _changed_board(self.changes)

    @property
    def seats(self) -> dict[str, Bot]:
        bots = self.bots or ["greedy"] * len(self.colours)
        return {colour: BOTS[bot] for colour, bot in zip(self.colours, bots, strict=True)}

    def game(self, seed: int | None = None) -> MuppetShow:
        """Even by a Script that nobody can win: that is for the pupil to find out, and her design is kept."""
        set_up = SetUp(list(self.colours), choose_seed(seed), self.starter or self.colours[0], [])
        return MuppetShow.from_steps([MuppetShow.opening(self.board, set_up)])

    def opening(self, number: int, rng: Random) -> ShowState:
        return self._openings[number % len(self._openings)]

    @cached_property
    def _openings(self) -> list[ShowState]:
        starters = self.colours if self.starter == IN_TURN else [self.starter]
        return [replace(self, starter=starter).game(seed=0).state for starter in starters]

    def rules_form(self, panel: "Panel", on_change: Callable[[], object]) -> MatchForm:
        from muppetnb.games.muppet_show.widgets.match_forms import rules_form

        return rules_form(self, panel, on_change)

    def bots_form(self, panel: "Panel", on_change: Callable[[], object]) -> MatchForm | None:
        from muppetnb.games.muppet_show.widgets.match_forms import bots_form

        return bots_form(self, panel, on_change) if self.bots else None

    def __str__(self) -> str:
        players = [
            colour_name(colour) + (f" ({name_of(bot)})" if self.bots else "")
            for colour, bot in self.seats.items()
        ]
        start = (
            tr("they take turns to start")
            if self.starter == IN_TURN
            else tr("{colour} starts", colour=colour_name(self.starter))
        )
        script = [f"{tr(KINDS[kind].label)}: {tr(CHANGES[change].label)}" for kind, change in self.changes]
        return "; ".join([listed(players), start, *script])


@lru_cache(maxsize=8)
def _changed_board(changes: tuple[tuple[str, str], ...]) -> ShowBoard:
    stock, chosen = board_or_stock(None, ShowBoard), dict(changes)

    def changed(line: Instruction) -> str:
        return CHANGES[chosen.get(line.kind, AS_PRINTED)].apply(line).code

    acts = [[changed(stock.script[act, scene]) for scene in stock.scenes.faces] for act in stock.acts.faces]
    return stock.with_rules(script=acts) if changes else stock
