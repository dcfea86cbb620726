"""Look back at a game of Fraggle Rock, and tell luck from choices."""

from muppetnb.chance import TooBig
from muppetnb.engine.game import Game
from muppetnb.engine.players import find_player
from muppetnb.games.fraggle_rock.review.accounts import account_of
from muppetnb.games.fraggle_rock.review.report import Review
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.solver import NoSureFinish


def review(game: Game[RockState], player: str | None = None) -> Review:
    """Why each Fraggle took more or fewer turns than expected: the dice, their choices, or their rivals.

    The figures would give away target cards, so until the game is over they cover only the players who
    have none left to hide, and the `player` who is named.

    >>> from muppetnb import FraggleRock
    >>> rock = FraggleRock(players=1)
    >>> rock.arrange({"gobo": "c6"}, todo={"gobo": []}, cave=4, garden=0)
    >>> rock.roll(green=2, red=1)
    >>> print(review(rock)["gobo"].costliest[0])  # doctest: +ELLIPSIS
    History line 3, on c6: choosing to roll both dice cost 1.85 turns. It was better to roll the green die...
    """
    steps = game.steps
    now = steps[-1].state
    named = None if player is None else find_player(player, now.players)
    accounts, left_out = {}, {}
    for seat, name in enumerate(now.players):
        if now.targets_left(name) and len(now.players) > 1 and not now.winner and name != named:
            left_out[name] = "Hidden until the game is over, as the figures would give away target cards."
            continue
        try:
            accounts[name] = account_of(steps, seat)
        except (TooBig, NoSureFinish) as reason:
            left_out[name] = str(reason)
    return Review(accounts, left_out, game.words.caveats(now.board))
