"""The probability lab beside its peers: `python -m benchmarks.lab`. Times are processor time."""

import subprocess
import sys
import time
from collections import Counter
from random import Random

import icepool
import numpy as np

from muppetnb.chance import Chain, Die
from muppetnb.rules.experiments import well_jump

JUMPS = 1_000_000
MANY_JUMPS = 100_000_000
TRACK = 1_000


def best_of(repeats, job):
    """The least time that the job took, and its result."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = job()
        times.append(time.process_time() - start)
    return min(times), result


def lab_jumps():
    return well_jump().simulate(JUMPS, seed=1).p("pool")


# In the peers, 1 stands for the turn symbol: icepool can't hold a word beside numbers.
def icepool_jumps():
    jump = icepool.d6.reroll([1], depth="inf")
    counts = Counter(jump.sample() for _ in range(JUMPS))
    return (counts[2] + counts[3]) / JUMPS


def loop_jumps():
    rng, counts = Random(1), Counter()
    for _ in range(JUMPS):
        while (face := rng.randint(1, 6)) == 1:
            pass
        counts[face] += 1
    return (counts[2] + counts[3]) / JUMPS


def numpy_jumps():
    rng = np.random.default_rng(1)
    faces = rng.integers(1, 7, JUMPS)
    again = np.flatnonzero(faces == 1)
    while len(again):
        faces[again] = rng.integers(1, 7, len(again))
        again = again[faces[again] == 1]
    return np.bincount(faces)[2:4].sum() / JUMPS


def along_the_track(space, face):
    """A 1 is a setback. Moves of one space are icepool's best case: longer ones take it minutes."""
    return max(0, space - 1) if face == 1 else space + 1


def lab_track():
    die = Die(range(1, 7))
    chain = Chain(0, lambda space: None if space == TRACK else die.map(lambda f: along_the_track(space, f)))
    return chain.mean_steps()


def icepool_track():
    def step(space):
        return space if space == TRACK else icepool.d6.map(lambda face: along_the_track(space, face))

    return icepool.Die([0]).mean_time_to_absorb(step)


def many_jumps():
    """Seconds and peak megabytes of a fresh Python process."""
    program = (
        "import resource, sys, time, muppetnb\n"
        f"muppetnb.well_jump().simulate({MANY_JUMPS}, seed=1)\n"
        "peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss\n"
        "print(time.process_time(), peak / (1e6 if sys.platform == 'darwin' else 1e3))"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    return map(float, output.stdout.split())


def main():
    seconds, megabytes = many_jumps()  # first: a child's peak starts from its parent's
    print("| Job | Who | Seconds | Against the lab | Target |\n|---|---|---|---|---|")
    ours, share = best_of(15, lab_jumps)
    print(f"| {JUMPS:,} well jumps | the lab | {ours:.4f} | | |")
    for name, repeats, job, target in (
        ("icepool's `sample()`", 2, icepool_jumps, "100 times or more"),
        ("a plain loop", 3, loop_jumps, ""),
        ("hand-written numpy", 15, numpy_jumps, "0.25 times or more"),
    ):
        theirs, their_share = best_of(repeats, job)
        assert abs(share - their_share) < 0.004
        print(f"| | {name} | {theirs:.4f} | {theirs / ours:.3g} times | {target} |")

    ours, mean = best_of(5, lab_track)
    theirs, their_mean = best_of(1, icepool_track)
    assert mean == their_mean
    print(f"| Exact mean steps, {TRACK:,}-state track | the lab | {ours:.3f} | | |")
    print(f"| | icepool | {theirs:.1f} | {theirs / ours:.0f} times | 50 times or more |")
    print(
        f"| {MANY_JUMPS:,} well jumps | the lab | {seconds:.1f} | {megabytes:.0f} MB at peak | under 300 MB |"
    )


if __name__ == "__main__":
    main()
