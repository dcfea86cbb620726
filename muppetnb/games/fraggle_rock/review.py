"""Look back at a game of Fraggle Rock, and tell luck from choices.

At every moment a player is heading for some total: the turns finished, plus the turns that best play still
needs. Each action changes that total, and the change is put down to whoever or whatever caused it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from muppetnb.chance import TooBig
from muppetnb.engine import Game, Step
from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.solver import NoSureFinish, best_play
from muppetnb.games.fraggle_rock.solver.advice import RockOption, option_words, turns_needed
from muppetnb.games.fraggle_rock.solver.solution import TIE
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.language import N_, local_numbers, tr, trc, trn
from muppetnb.markup import html, html_table, style_sheet

WORTH_NAMING = 0.005
MOST_NAMED = 3

KEY = N_(
    "A plus means more turns, and a minus fewer. The yardstick is best play by one Fraggle alone, which "
    "makes no plans about rivals."
)

_REVIEW = """{{ style }}<div class="mnb-review">
{% for headline, causes, costliest in accounts %}
<div class="review-player">{{ headline }}{{ causes }}
{% for choice in costliest %}<div class="review-choice">{{ choice }}</div>{% endfor %}</div>
{% endfor %}
{% for name, reason in left_out %}<div class="review-player"><b>{{ name }}:</b> {{ reason }}</div>{% endfor %}
{% if accounts %}<div class="review-note">{{ key }}</div>{% endif %}</div>"""
_BAR = """<svg class="review-bar" viewBox="-1 0 2 1" preserveAspectRatio="none" aria-hidden="true">
<rect class="review-{{ 'more' if share > 0 else 'fewer' }}" x="{{ [share, 0] | min }}"
 width="{{ share | abs }}" height="1"/></svg>"""


class Decision(NamedTuple):
    """A choice that was not the best."""

    step: int
    """Its place in `game.history`, which is its number on the History page and in the CSV."""
    turn: int
    state: RockState
    chosen: RockOption
    best: RockOption
    cost: float

    def __repr__(self) -> str:
        chosen, best = option_words(self.chosen, self.state), option_words(self.best, self.state)
        return tr(
            "History line {line}, on {space}: choosing to {chosen} cost {cost:.2f} turns. It was better to "
            "{best}.",
            line=self.step,
            space=self.state.at[self.state.seat],
            chosen=chosen,
            cost=self.cost,
            best=best,
        )


@dataclass
class Account:
    """`taken + still_needed - expected == luck + choices + rivals`. Above 0 means more turns."""

    player: str
    expected: float = 0.0
    """With best play from the start. Arranging the board adds or takes away here."""
    taken: int = 0
    """Finished turns."""
    still_needed: float = 0.0
    luck: float = 0.0
    choices: float = 0.0
    rivals: float = 0.0
    mistakes: list[Decision] = field(default_factory=list)

    @property
    def total(self) -> float:
        return self.taken + self.still_needed

    @property
    def costliest(self) -> list[Decision]:
        """The few mistakes that cost most, worst first."""
        named = [choice for choice in self.mistakes if choice.cost >= WORTH_NAMING]
        return sorted(named, key=lambda choice: -round(choice.cost, 6))[:MOST_NAMED]


def account_of(steps: Sequence[Step[RockState]], seat: int) -> Account:
    account = Account(steps[0].state.players[seat])

    def reach(state: RockState, *, own_turn: bool = False) -> float:
        """Move on to this state, and tell how many turns that added to the total."""
        before = account.total
        account.taken += own_turn and state.stage in ("choose", "over")
        account.still_needed = turns_needed(state, seat)
        return account.total - before

    def choose(number: int, start: RockState, option: RockOption) -> None:
        turn = account.taken + 1
        cost = reach(start.after(option), own_turn=True)
        if cost > TIE:
            account.choices += cost
            account.mistakes.append(Decision(number, turn, start, option, best_play(start).choice, cost))

    for number, (previous, step) in enumerate(pairwise(steps), 1):
        if not step.transition:
            continue
        start = previous.state
        if not previous.transition:  # the board has just been set up or arranged
            account.expected += reach(start)
        if start.seat != seat:
            account.rivals += reach(step.state)
        elif start.stage == "move":
            choose(number, start, step.transition.outcome)
        else:
            if start.stage == "choose":
                choose(number, start, step.transition.before.stage)
            account.luck += reach(step.state, own_turn=True)
    account.expected += reach(steps[-1].state)
    return account


@dataclass(frozen=True)
class Review:
    """`review["gobo"]` is that player's account."""

    accounts: dict[str, Account]
    left_out: dict[str, str]
    """Why each of the other players has no account."""
    caveats: tuple[str, ...]

    def __getitem__(self, player: str) -> Account:
        name = find_player(player, [*self.accounts, *self.left_out])
        if name in self.left_out:
            raise Refusal(
                tr("There is no review for {name}.", name=WORDS.player(name)) + f" {self.left_out[name]}"
            )
        return self.accounts[name]

    def html(self) -> str:
        """Fits a panel of 250 pixels or more, in any theme."""
        sizes = [abs(turns) for account in self.accounts.values() for _, turns in _causes(account)]
        accounts = [
            (_headline_html(account), _table(account, max([1, *sizes])), account.costliest)
            for account in self.accounts.values()
        ]
        left_out = [(WORDS.player(name), reason) for name, reason in self.left_out.items()]
        style = style_sheet(Path(__file__).with_suffix(".css"))
        return str(html(_REVIEW, style=style, accounts=accounts, left_out=left_out, key=self._key))

    @property
    def _key(self) -> str:
        return " ".join([tr(KEY), *self.caveats])

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        lines = []
        for name, account in self.accounts.items():
            lines.append(_headline(account, WORDS.player(name)))
            lines += [f"  {cause:<30}{_signed(turns):>7}" for cause, turns in _causes(account)]
            lines += [f"  {choice}" for choice in account.costliest]
        lines += [f"{WORDS.player(name)}: {reason}" for name, reason in self.left_out.items()]
        return "\n".join(lines + [self._key] * bool(self.accounts))


def _headline(account: Account, name: str) -> str:
    turns = trn("{n} turn", "{n} turns", account.taken)
    done = tr("{name} got home in {turns}.", name=name, turns=turns)
    if account.still_needed:
        message = N_("{name} has taken {turns}, with {left:.2f} to go on average: {total:.2f} in all.")
        done = tr(message, name=name, turns=turns, left=account.still_needed, total=account.total)
    return f"{done} " + tr("Best play expected {turns:.2f}.", turns=account.expected)


def _headline_html(account: Account) -> Markup:
    return Markup(_headline(account, html("<b>{{ name }}</b>", name=WORDS.player(account.player))))


def _causes(account: Account) -> list[tuple[str, float]]:
    """Luck takes up the rounding, so that the rows add up as printed, and agree with the headline."""
    choices, rivals = round(account.choices, 2), round(account.rivals, 2)
    altogether = round(account.total, 2) - round(account.expected, 2)
    causes = [(tr("Luck of the dice"), altogether - choices - rivals), (tr("Own choices"), choices)]
    if account.rivals:
        causes.append((tr("Rivals turning the turntables"), rivals))
    return [*causes, (trc("a sum of turns", "Altogether"), altogether)]


def _signed(turns: float) -> str:
    return local_numbers(f"{turns:+.2f}".replace("-", "−") if round(turns, 2) else "0.00")


def _table(account: Account, scale: float) -> str:
    rows = [
        (cause, _signed(turns), html(_BAR, share=round(turns / scale, 3)))
        for cause, turns in _causes(account)
    ]
    return html_table((), rows, "review-causes")


def review(game: Game[RockState], player: str | None = None) -> Review:
    """Why each Fraggle took more or fewer turns than expected: the dice, their choices, or their rivals.

    The figures would give away target cards, so until the game is over they cover only the players who
    have none left to hide, and the `player` who is named.

    >>> from muppetnb import FraggleRock
    >>> rock = FraggleRock(players=1)
    >>> rock.arrange({"gobo": "c6"}, todo={"gobo": []}, cave=4, garden=0)
    >>> rock.roll(green=2, red=1)
    >>> print(review(rock)["gobo"].costliest[0])  # doctest: +ELLIPSIS
    History line 2, on c6: choosing to roll both dice cost 1.85 turns. It was better to roll the green die...
    """
    steps = game.steps
    now = steps[-1].state
    named = None if player is None else find_player(player, now.players)
    accounts, left_out = {}, {}
    for seat, name in enumerate(now.players):
        if now.targets_left(name) and len(now.players) > 1 and not now.winner and name != named:
            left_out[name] = tr("Hidden until the game is over, as the figures would give away target cards.")
            continue
        try:
            accounts[name] = account_of(steps, seat)
        except (TooBig, NoSureFinish) as reason:
            left_out[name] = str(reason)
    return Review(accounts, left_out, game.words.caveats(now.board))
