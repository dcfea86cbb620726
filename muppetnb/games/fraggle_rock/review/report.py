"""A review, as text and as a page."""

from dataclasses import dataclass
from html import escape

from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.review.accounts import Account
from muppetnb.strategy.position import RED_DIE
from muppetnb.text import counted

KEY = (
    "A plus means more turns, and a minus fewer. The yardstick is best play by one Fraggle alone, "
    f"which makes no plans about rivals. {RED_DIE}"
)
STYLE = """<style>
.mnb-review {max-width: 32em; line-height: 1.35; text-align: left; font-variant-numeric: tabular-nums}
.mnb-review .review-player {padding: .4em 0; border-bottom: 1px solid #8885}
.mnb-review .review-rows {display: grid; grid-template-columns: auto 3.3em minmax(3em, 1fr); gap: .15em .6em;
  align-items: center; margin: .3em 0}
.mnb-review .review-number {text-align: right}
.mnb-review .review-bar {height: .9em; background: linear-gradient(#888, #888) center / 1px 100% no-repeat}
.mnb-review .review-bar span {display: block; height: 100%}
.mnb-review .review-choice {margin-top: .25em; padding-left: .5em; border-left: 3px solid #d9772b;
  font-size: .9em}
.mnb-review .review-note {padding-top: .3em; font-size: .85em; opacity: .8}
</style>"""


@dataclass(frozen=True)
class Review:
    """`review["gobo"]` is that player's account."""

    accounts: dict[str, Account]
    left_out: dict[str, str]
    """Why each of the other players has no account."""

    def __getitem__(self, player: str) -> Account:
        name = find_player(player, [*self.accounts, *self.left_out])
        if name in self.left_out:
            raise Refusal(f"There is no review for {name.title()}. {self.left_out[name]}")
        return self.accounts[name]

    def html(self) -> str:
        """Fits a panel of 250 pixels or more, in any theme."""
        sizes = [abs(turns) for account in self.accounts.values() for turns in _causes(account).values()]
        parts = [_account_html(account, scale=max([1, *sizes])) for account in self.accounts.values()]
        parts += [f"<b>{name.title()}:</b> {escape(reason)}" for name, reason in self.left_out.items()]
        players = "".join(f'<div class="review-player">{part}</div>' for part in parts)
        key = f'<div class="review-note">{KEY}</div>' if self.accounts else ""
        return f'{STYLE}<div class="mnb-review">{players}{key}</div>'

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        lines = []
        for name, account in self.accounts.items():
            lines.append(f"{name.title()} {_headline(account)}")
            lines += [f"  {cause:<30}{_signed(turns):>7}" for cause, turns in _causes(account).items()]
            lines += [f"  {choice}" for choice in account.costliest]
        lines += [f"{name.title()}: {reason}" for name, reason in self.left_out.items()]
        return "\n".join(lines + [KEY] * bool(self.accounts))


def _headline(account: Account) -> str:
    taken = counted(account.taken, "turn")
    if account.still_needed:
        done = (
            f"has taken {taken}, with {account.still_needed:.2f} to go on average: {account.total:.2f} in all"
        )
    else:
        done = f"got home in {taken}"
    return f"{done}. Best play expected {account.expected:.2f}."


def _causes(account: Account) -> dict[str, float]:
    causes = {"Luck of the dice": account.luck, "Own choices": account.choices}
    if account.rivals:
        causes["Rivals turning the turntables"] = account.rivals
    return causes | {"Altogether": account.total - account.expected}


def _signed(turns: float) -> str:
    return f"{turns:+.2f}".replace("-", "−") if round(turns, 2) else "0.00"


def _account_html(account: Account, scale: float) -> str:
    rows = "".join(
        f'<span>{cause}</span> <span class="review-number">{_signed(turns)}</span> {_bar_html(turns / scale)}'
        for cause, turns in _causes(account).items()
    )
    choices = "".join(
        f'<div class="review-choice">{escape(str(choice))}</div>' for choice in account.costliest
    )
    return (
        f'<b>{account.player.title()}</b> {_headline(account)}<div class="review-rows">{rows}</div>{choices}'
    )


def _bar_html(share: float) -> str:
    """From the middle: to the right for more turns, and to the left for fewer."""
    colour = "#d9772b" if share > 0 else "#3b8fd9"
    place = f"margin-left: {(1 + min(share, 0)) / 2:.1%}; width: {abs(share) / 2:.1%}"
    return f'<span class="review-bar"><span style="{place}; background: {colour}"></span></span>'
