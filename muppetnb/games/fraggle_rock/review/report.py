"""A review, as text and as a page."""

from dataclasses import dataclass
from pathlib import Path

from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.review.accounts import Account
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.markup import html, html_table, style_sheet
from muppetnb.text import counted

KEY = (
    "A plus means more turns, and a minus fewer. The yardstick is best play by one Fraggle alone, "
    "which makes no plans about rivals."
)

_REVIEW = """{{ style }}<div class="mnb-review">
{% for name, headline, causes, costliest in accounts %}
<div class="review-player"><b>{{ name }}</b> {{ headline }}{{ causes }}
{% for choice in costliest %}<div class="review-choice">{{ choice }}</div>{% endfor %}</div>
{% endfor %}
{% for name, reason in left_out %}<div class="review-player"><b>{{ name }}:</b> {{ reason }}</div>{% endfor %}
{% if accounts %}<div class="review-note">{{ key }}</div>{% endif %}</div>"""
_BAR = """<svg class="review-bar" viewBox="-1 0 2 1" preserveAspectRatio="none" aria-hidden="true">
<rect class="review-{{ 'more' if share > 0 else 'fewer' }}" x="{{ [share, 0] | min }}"
 width="{{ share | abs }}" height="1"/></svg>"""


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
            raise Refusal(f"There is no review for {WORDS.player(name)}. {self.left_out[name]}")
        return self.accounts[name]

    def html(self) -> str:
        """Fits a panel of 250 pixels or more, in any theme."""
        sizes = [abs(turns) for account in self.accounts.values() for _, turns in _causes(account)]
        accounts = [
            (WORDS.player(name), _headline(account), _table(account, max([1, *sizes])), account.costliest)
            for name, account in self.accounts.items()
        ]
        left_out = [(WORDS.player(name), reason) for name, reason in self.left_out.items()]
        style = style_sheet(Path(__file__).with_suffix(".css"))
        return str(html(_REVIEW, style=style, accounts=accounts, left_out=left_out, key=self._key))

    @property
    def _key(self) -> str:
        return " ".join([KEY, *self.caveats])

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        lines = []
        for name, account in self.accounts.items():
            lines.append(f"{WORDS.player(name)} {_headline(account)}")
            lines += [f"  {cause:<30}{_signed(turns):>7}" for cause, turns in _causes(account)]
            lines += [f"  {choice}" for choice in account.costliest]
        lines += [f"{WORDS.player(name)}: {reason}" for name, reason in self.left_out.items()]
        return "\n".join(lines + [self._key] * bool(self.accounts))


def _headline(account: Account) -> str:
    taken = counted(account.taken, "turn")
    if account.still_needed:
        done = (
            f"has taken {taken}, with {account.still_needed:.2f} to go on average: {account.total:.2f} in all"
        )
    else:
        done = f"got home in {taken}"
    return f"{done}. Best play expected {account.expected:.2f}."


def _causes(account: Account) -> list[tuple[str, float]]:
    """Luck takes up the rounding, so that the rows add up as printed, and agree with the headline."""
    choices, rivals = round(account.choices, 2), round(account.rivals, 2)
    altogether = round(account.total, 2) - round(account.expected, 2)
    causes = [("Luck of the dice", altogether - choices - rivals), ("Own choices", choices)]
    if account.rivals:
        causes.append(("Rivals turning the turntables", rivals))
    return [*causes, ("Altogether", altogether)]


def _signed(turns: float) -> str:
    return f"{turns:+.2f}".replace("-", "−") if round(turns, 2) else "0.00"


def _table(account: Account, scale: float) -> str:
    rows = [
        (cause, _signed(turns), html(_BAR, share=round(turns / scale, 3)))
        for cause, turns in _causes(account)
    ]
    return html_table((), rows, "review-causes")
