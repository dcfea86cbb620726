"""Find the values of one hand: first which positions can be finished at all, then how quickly."""

from collections.abc import Callable

import numpy as np

from muppetnb.chance import TooBig
from muppetnb.games.fraggle_rock.solver.hand import Hand, Throw
from muppetnb.games.fraggle_rock.solver.maze import Floats
from muppetnb.language import tr

TOLERANCE = 1e-10
"""Each turn costs 1, so once a round changes no value by this much, all are right to about this share."""
ROUNDING = 1e-14  # of the largest value: floats can do no better
SWEEPS = 16
QUICK_ROUNDS = 30
MAX_ROUNDS = 300
NOT_YET = 1e300  # worse than any number of turns, and better than never

Throws = list[Throw]
"""A policy: one throw for each position that can be finished."""

MAX_DIRECTIONS = 120
MAX_NUMBERS = 8_000_000  # 64 MB of directions
GOOD_ENOUGH = 1e-4


def best_values(hand: Hand) -> Floats:
    """Policy iteration: find the best policy for the values, bring the values nearer its own, repeat."""
    values = _luckiest_values(hand)
    for round_ in range(MAX_ROUNDS):
        policy = _best_policy(hand, values)
        errors = _errors(policy, values)
        error, largest = np.abs(errors).max(), values.max(where=np.isfinite(values), initial=1)
        if error < max(TOLERANCE, ROUNDING * largest):
            return values
        if round_ < QUICK_ROUNDS:
            _sweep(policy, values)
        else:
            values += _leap(policy, errors, horizon=4 * largest / min(error, 1))
    raise TooBig(
        tr(
            "Games on this board take so long that the solver can't settle on their length. Try dice whose "
            "faces are more even."
        )
    )


def _luckiest_values(hand: Hand) -> Floats:
    """A first guess from the luckiest rolls, and inf wherever no way of playing is sure to finish.

    A position is safe if some choice may get nearer the end and can't lead to an unsafe one. Striking
    out positions can make others unsafe, so this repeats until none is struck out.
    """
    safe = np.ones(hand.size, bool)
    while True:
        values = np.concatenate([np.where(safe, NOT_YET, np.inf), hand.exit_values])
        values[hand.won] = 0
        waiting = values.size + 1
        while 0 < (still_waiting := int(np.sum(values == NOT_YET))) < waiting:
            waiting = still_waiting
            for throw in (*hand.rolls(values), hand.jump):
                ends = values.take(throw.ends)
                luckiest = np.where(ends.max(axis=0) < np.inf, throw.turns + ends.min(axis=0), np.inf)
                values[throw.positions] = np.minimum(values[throw.positions], luckiest)
        if not still_waiting:
            return values
        safe = values[: hand.size] < NOT_YET


def _best_policy(hand: Hand, values: Floats) -> Throws:
    rolls = hand.rolls(values)
    best = np.argmin([roll.expected(values) for roll in rolls], axis=0)
    safe = np.isfinite(values)
    policy = [roll.only(np.flatnonzero((best == n) & safe[roll.positions])) for n, roll in enumerate(rolls)]
    return [*policy, hand.jump.only(np.flatnonzero(safe[hand.jump.positions]))]


def _errors(policy: Throws, values: Floats) -> Floats:
    errors = np.zeros_like(values)
    for throw in policy:
        errors[throw.positions] = throw.turns + throw.expected(values) - values[throw.positions]
    return errors


def _sweep(policy: Throws, values: Floats) -> None:
    for _ in range(SWEEPS):
        for throw in policy:
            values[throw.positions] = throw.turns + throw.expected(values)


def _leap(policy: Throws, errors: Floats, horizon: float) -> Floats:
    """What about `horizon` sweeps would add to the values, for boards where that would take too long.

    The horizon keeps the equations solvable even when the policy goes round in circles.
    """
    keep = horizon / (horizon + 1)

    def swept(change: Floats, source: Floats) -> Floats:
        change = change.copy()
        for _ in range(SWEEPS):
            for throw in policy:
                change[throw.positions] = keep * throw.expected(change) + source[throw.positions]
        return change

    nothing = np.zeros_like(errors)
    return solve_roughly(lambda change: change - swept(change, nothing), swept(nothing, errors))


def solve_roughly(times: Callable[[Floats], Floats], target: Floats) -> Floats:
    """An `x` for which the linear function `times(x)` comes close to `target`.

    This is GMRES. NumPy has no solver for large sparse equations, and SciPy is a big download.
    """
    most = min(MAX_DIRECTIONS, MAX_NUMBERS // len(target))
    length = np.linalg.norm(target)
    directions = np.empty((most + 1, len(target)))
    directions[0] = target / length
    images = np.zeros((most + 1, most))  # times(direction), in terms of the directions
    missed = np.ones(most + 1)  # at right angles to every image: its length tells what they can't reach
    for count in range(1, most + 1):
        known, image = directions[:count], images[:, count - 1]
        new = times(known[-1])
        for _ in range(2):  # once leaves too much rounding error
            overlap = np.einsum("dp,p->d", known, new)
            new -= np.einsum("d,dp->p", overlap, known)
            image[:count] += overlap
        image[count] = np.linalg.norm(new)
        if image[count] < 1e-14:
            break
        directions[count] = new / image[count]
        missed[count] = -(missed[:count] @ image[:count]) / image[count]
        if np.linalg.norm(missed[: count + 1]) * GOOD_ENOUGH > 1:
            break
    wanted = np.zeros(count + 1)
    wanted[0] = length
    amounts = np.linalg.lstsq(images[: count + 1, :count], wanted, rcond=None)[0]
    return np.asarray(amounts @ directions[:count])
