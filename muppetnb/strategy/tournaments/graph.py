"""The chances of winning from the start of a game to its finish, and the actions that swung them most."""

import math
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from muppetnb.chance.limits import whole_number
from muppetnb.chance.progress import with_progress
from muppetnb.engine import Game, Step, definition_of, seeding
from muppetnb.engine.game import view_after
from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.markup import html, style_sheet
from muppetnb.strategy.bots import bot_called
from muppetnb.strategy.tournaments.chances import AnyBots, Endings, GameBatch, WinningChances
from muppetnb.strategy.tournaments.series import MAX_GAMES
from muppetnb.text import listed, quoted

GAMES_EACH = 100
CANDIDATES = 8
"""The biggest changes on the graph. Each is measured again, since noise helped it to be among them."""
CHECKING_FACTOR = 4
STANDARD_ERRORS = 3  # noise takes one of the candidates past this in about 2 games in 100
MOST_SWINGS = 3

WIDTH, HEIGHT = 260, 110
DASHES = ("none", "5 2", "1.5 2", "7 2 1.5 2", "3 3")

_GRAPH = """{{ style }}<div class="mnb-win-graph">
<svg viewBox="-32 -8 300 146" role="img"
 aria-label='{{ tr("Each player's chance of winning, from start to finish") }}'>
<path class="graph-frame" d="M0 0H{{ width }}V{{ height }}H0ZM0 {{ height / 2 }}H{{ width }}"/>
{% for at in (0, 50, 100) %}
<text x="-16" y="{{ height + 3 - at * height / 100 }}">{{ at }}%</text>{% endfor %}
{% for x, number in ticks %}<text x="{{ x }}" y="{{ height + 12 }}">{{ number }}</text>{% endfor %}
<text x="{{ width / 2 }}" y="{{ height + 24 }}">{{ tr("line of the History") }}</text>
{% for name, colour, dashes, points in lines %}
<polyline points="{{ points }}" stroke="{{ colour }}" stroke-dasharray="{{ dashes }}"/>{% endfor %}
{% if marked is not none %}<path class="graph-marked" d="M{{ marked }} 0V{{ height }}"/>{% endif %}
{% for swing, x, y in swings %}<circle cx="{{ x }}" cy="{{ y }}" r="6"/>
<text x="{{ x }}" y="{{ y + 3.3 }}">{{ loop.index }}</text>{% endfor %}
{% for x, number in targets %}
<rect x="{{ x - gap / 2 }}" width="{{ gap }}" height="{{ height }}" data-act="show {{ number }}"/>{% endfor %}
</svg>
<div>{% for name, colour, dashes, points in lines %}<span class="graph-key"><svg viewBox="0 0 20 6">
<polyline points="0,3 20,3" stroke="{{ colour }}" stroke-dasharray="{{ dashes }}"/></svg> {{ name }}</span>
{% endfor %}</div>
<ol>{% for swing, x, y in swings %}<li>
{% if targets %}<button data-act="show {{ swing.step }}">{{ swing }}</button>{% else %}{{ swing }}{% endif %}
</li>{% endfor %}</ol><p>{{ notes | join(" ") }}</p></div>"""


def win_graph(
    game: Game[Any],
    bots: AnyBots = None,
    games: int = GAMES_EACH,
    *,
    player: str | None = None,
    seed: int | None = None,
) -> "WinGraph":
    """The chances after every roll and choice, from so many `games` each, with the biggest `.swings`.

    It counts on the cards of the `player` who is named; otherwise on none until the game is won, then on all.
    """
    if not isinstance(game, Game):
        raise Refusal(f"win_graph needs a game, such as FraggleRock(), not {quoted(game)}.")
    hands = game.players if game.winner or len(game.players) == 1 else ()
    if player is not None:
        hands = (find_player(player, game.players),)
    graph = WinGraph(game.steps, hands, bots, whole_number(games, "The number of games", 1, MAX_GAMES), seed)
    for stage in (graph.drawing_batches, graph.checking_batches):
        batches = stage()
        for chances, numbers in with_progress(batches, len(batches), N_("batches")):
            chances.play(len(numbers), progress=False)
    return graph


class GraphPoint(NamedTuple):
    step: int
    """The line of the History that led here."""
    cause: str
    """ "roll" for any throw, "choice", or "set-up"."""
    chances: WinningChances


class Swing(NamedTuple):
    """A change in a player's chance that noise can't explain."""

    step: int
    cause: str
    player: str
    before: float
    after: float
    words: str

    def __repr__(self) -> str:
        return self.words


class WinGraph:
    """The result of `win_graph`: its `points`, and its `swings`, biggest first."""

    def __init__(
        self, steps: Sequence[Step[Any]], hands: Collection[str], bots: AnyBots, games: int, seed: int | None
    ) -> None:
        self._steps, self._games, self._hands = steps, games, hands
        self._state = steps[-1].state
        self._definition = definition_of(self._state.board)
        self._seeds = seeding.stream(seeding.choose_seed(seed), "graph")
        self.points = [
            GraphPoint(number, cause, self._chances(Endings(view_after(so_far, hands), bots, 0)))
            for number, cause, so_far in _positions(steps)
        ]
        self._checks: dict[int, tuple[WinningChances, WinningChances]] | None = None

    def drawing_batches(self) -> list[GameBatch]:
        """A few games for every point and then more, so that the whole graph is there early."""
        batches = [batch for point in self.points for batch in point.chances.batches(self._games)]
        return sorted(batches, key=lambda batch: batch.numbers.start)

    def checking_batches(self) -> list[GameBatch]:
        """Fresh games on both sides of the biggest changes. Ask once the graph is drawn."""
        changes = {
            place: max(after.chances.p(who) - before.chances.p(who) for who in self._state.players)
            for place, (before, after) in enumerate(pairwise(self.points), 1)
            if after.cause != "set-up"
        }
        self._checks = {
            place: (self._afresh(place - 1), self._afresh(place))
            for place in sorted(changes, key=lambda place: -changes[place])[:CANDIDATES]
        }
        games = CHECKING_FACTOR * self._games
        return [batch for pair in self._checks.values() for side in pair for batch in side.batches(games)]

    @property
    def is_finished(self) -> bool:
        games = CHECKING_FACTOR * self._games
        return self._checks is not None and all(after.games == games for _, after in self._checks.values())

    @property
    def swings(self) -> list[Swing]:
        return list(self._swings().values())

    def _swings(self) -> dict[int, Swing]:
        """By their places among the points."""
        checks = self._checks if self._checks and self.is_finished else {}
        found = [(place, swing) for place in checks if (swing := self._swing(place, *checks[place]))]
        return dict(sorted(found, key=lambda each: -abs(each[1].after - each[1].before))[:MOST_SWINGS])

    def _swing(self, place: int, before: WinningChances, after: WinningChances) -> Swing | None:
        """It is told for the player who acted, unless another's chance moved clearly more."""
        number, cause, _ = self.points[place]
        actor = before.endings.seen.turn
        player = max(
            before.players, key=lambda who: abs(after.p(who) - before.p(who)) + 0.02 * (who == actor)
        )
        old, new = before.p(player), after.p(player)
        pooled = (old + new) / 2
        if abs(new - old) <= STANDARD_ERRORS * math.sqrt(2 * pooled * (1 - pooled) / after.games):
            return None
        name = self._definition.words.player
        message = (
            N_("Luck took {player} from {old:.0%} to {new:.0%}.")
            if cause == "roll"
            else N_("{actor}'s choice took {player} from {old:.0%} to {new:.0%}.")
        )
        told = tr(message, actor=name(actor), player=name(player), old=old, new=new)
        line = tr("Line {number}: {event}", number=number, event=self._steps[number].sentence)
        return Swing(number, cause, player, old, new, f"{told} {line}")

    def _afresh(self, place: int) -> WinningChances:
        return self._chances(self.points[place].chances.endings)

    def _chances(self, endings: Endings) -> WinningChances:
        """With dice of its own, so that no two estimates share their noise."""
        endings = copy(endings)
        endings.seed = self._seeds.getrandbits(60)
        return WinningChances(endings)

    def _notes(self) -> list[str]:
        bots = listed(
            dict.fromkeys(bot_called(bot.name) for bot in self.points[0].chances.endings.bots.values())
        )
        games = min(point.chances.games for point in self.points)
        message = N_("Each point is from {games:,} games between {bots} bots, so small wobbles are noise.")
        notes = [tr(message, games=games, bots=bots)]
        if not self.is_finished:
            notes.append(tr("The bots are still playing."))
        elif not self.swings:
            notes.append(tr("No one roll or choice changed the chances by more than noise."))
        if self._definition.deal_unseen and len(self._hands) < len(self._state.players):
            notes.append(tr("A move also changes the chances by what it gives away of hidden cards."))
        return notes

    def html(self, *, clickable: bool = False, marked: int | None = None) -> str:
        """An SVG with the swings under it. `marked` is a step, and a click asks a LiveSheet to "show" one."""
        gap = WIDTH / max(1, len(self.points) - 1)
        across = {point.step: round(place * gap, 1) for place, point in enumerate(self.points)}
        last = len(self._steps) - 1

        def height(place: int, player: str) -> float:
            return round(HEIGHT * (1 - self.points[place].chances.p(player)), 1)

        def line(player: str) -> str:
            played = [place for place, point in enumerate(self.points) if point.chances.games]
            return " ".join(f"{place * gap:.1f},{height(place, player)}" for place in played)

        name, colour = self._definition.words.player, self._definition.art.colour
        return html(
            _GRAPH,
            style=style_sheet(Path(__file__).with_suffix(".css")),
            width=WIDTH,
            height=HEIGHT,
            gap=gap,
            ticks=[(across[number], number) for number in sorted({0, last // 2, last})],
            lines=[
                (name(player), colour(self._state, player), dashes, line(player))
                for player, dashes in zip(self._state.players, cycle(DASHES))
            ],
            marked=None if marked is None else across[marked],
            swings=[(swing, at * gap, height(at, swing.player)) for at, swing in self._swings().items()],
            targets=[(round(at * gap, 1), point.step) for at, point in enumerate(self.points) if clickable],
            notes=self._notes(),
        )

    def _repr_html_(self) -> str:
        return str(self.html())

    def __repr__(self) -> str:
        return "\n".join(
            [tr("Chances of winning, from start to finish"), *map(repr, self.swings), *self._notes()]
        )


def _positions(steps: Sequence[Step[Any]]) -> Iterator[tuple[int, str, Sequence[Step[Any]]]]:
    """(line, cause, the steps up to there). A line that both picks the dice and rolls them gives two."""
    for number, step in enumerate(steps):
        if not step.transition:
            yield number, "set-up", steps[: number + 1]
            continue
        before, previous = step.transition.before, steps[number - 1]
        if before != previous.state:
            yield number, "choice", [*steps[: number - 1], previous._replace(state=before)]
        yield number, "choice" if before.options else "roll", steps[: number + 1]
