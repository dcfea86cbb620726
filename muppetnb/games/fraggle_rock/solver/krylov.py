"""Large sparse linear equations, by GMRES. NumPy has no solver for them, and SciPy is a big download."""

from collections.abc import Callable

import numpy as np

from muppetnb.games.fraggle_rock.solver.maze import Floats

MAX_DIRECTIONS = 120
MAX_NUMBERS = 8_000_000  # 64 MB of directions
GOOD_ENOUGH = 1e-4


def solve_roughly(times: Callable[[Floats], Floats], target: Floats) -> Floats:
    """An `x` for which the linear function `times(x)` comes close to `target`."""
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
