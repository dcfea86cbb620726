"""The probability lab beside its peers: `python -m benchmarks.lab`. Times are processor time."""

import subprocess
import sys
import time
from collections import Counter
from functools import partial
from multiprocessing import get_context
from random import Random

import icepool
import numpy as np

from muppetnb.chance import Chain, Die, deck
from muppetnb.games.fraggle_rock.experiments import well_jump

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


# In the peers, 1 stands for the turn symbol.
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


def lab_total(dice):
    return Die(range(1, 7)).total(dice).at_least(4 * dice)


def icepool_total(dice):
    sys.setrecursionlimit(10 * dice)  # it recurses once for each die
    return (dice @ icepool.Die(range(1, 7))).probability(">=", 4 * dice)


def lab_birthdays():
    return Die(range(365)).matches(23).p(lambda groups: groups[0] > 1)


def icepool_birthdays():
    return icepool.Die(range(365)).pool(23).largest_count().probability(">", 1)


def lab_best_five():
    return Die(range(1, 11)).pool(50, highest=5).map(sum).mean()


def icepool_best_five():
    return icepool.Die(range(1, 11)).pool(50).highest(5).sum().mean()


def lab_full_house():
    return deck().map(lambda card: card.rank).matches(5, put_back=False).p((3, 2))


def lab_full_house_by_hands():
    ranks = deck().map(lambda card: card.rank)
    return ranks.hand(5).p(lambda hand: len(set(hand)) == 2 and hand.count(hand[0]) in (2, 3))


def icepool_full_house():
    return icepool.Deck(range(2, 15), times=4).deal(5).all_counts().probability((3, 2))


EXACT_JOBS = {
    "Total of 100 dice": (partial(lab_total, 100), partial(icepool_total, 100), "0.02 at most"),
    "Total of 1,000 dice": (partial(lab_total, 1000), partial(icepool_total, 1000), "0.02 at most"),
    "Birthdays of 23": (lab_birthdays, icepool_birthdays, "0.02 at most"),
    "Best 5 of 50 ten-sided dice": (lab_best_five, icepool_best_five, "2 at most"),
    "Full house, from ranks": (lab_full_house, icepool_full_house, "1 at most"),
    "The same, by a function of each hand": (lab_full_house_by_hands, icepool_full_house, "5 at most"),
    f"Mean steps of a {TRACK:,}-state track": (lab_track, icepool_track, "0.02 at most"),
}


def from_cold(job):
    """The least time of up to 3 runs, and the result. Each is in a new process, so no cache is warm."""
    times = []
    while len(times) < 3 and sum(times) < 2:
        with get_context("spawn").Pool(1) as child:
            seconds, result = child.apply(best_of, (1, job))
        times.append(seconds)
    return min(times), result


def row(job, ours, peer, theirs, target):
    print(f"| {job} | {ours:.3g} | {peer} | {theirs:.3g} | {ours / theirs:.2g} | {target} |", flush=True)


def main():
    seconds, megabytes = many_jumps()  # first: a child's peak starts from its parent's
    print("| Job | The lab, s | Peer | Peer, s | Lab ÷ peer | Target |\n|---|---|---|---|---|---|")
    for name, (lab_job, icepool_job, target) in EXACT_JOBS.items():
        (ours, answer), (theirs, their_answer) = from_cold(lab_job), from_cold(icepool_job)
        assert answer == their_answer, name
        row(name, ours, "icepool", theirs, target)

    ours, share = best_of(15, lab_jumps)
    for peer, repeats, job, target in (
        ("hand-written numpy", 15, numpy_jumps, "2 at most"),
        ("a plain loop", 3, loop_jumps, ""),
    ):
        theirs, their_share = best_of(repeats, job)
        assert abs(share - their_share) < 0.004
        row(f"{JUMPS:,} well jumps", ours, peer, theirs, target)
    print(f"\n{MANY_JUMPS:,} well jumps take {seconds:.1f} s, and {megabytes:.0f} MB at peak (target: 300).")


if __name__ == "__main__":
    main()
