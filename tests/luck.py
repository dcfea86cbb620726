"""Takes the luck out of tests: whatever the package leaves to chance comes out the same in every run."""

import os
import random
import sys

KERNEL_STARTUP = """\
def _seed_dice():
    import random, secrets, numpy.random.bit_generator as bits

    rng = random.Random(1)
    secrets.randbelow, bits.randbits = rng.randrange, rng.getrandbits

_seed_dice()
"""
"""Seeds games, simulations and practice, but not ids, which have to differ from one kernel to the next."""

_SEEDED_MAIN = f"""\
from muppetnb.cli import main
from muppetnb.server import class_handlers

def seeded(*arguments, page=class_handlers.PupilPage):
    exec({KERNEL_STARTUP!r}, {{}})
    return page(*arguments)

class_handlers.PupilPage = seeded
main()"""
SEEDED_COMMAND = (sys.executable, "-c", _SEEDED_MAIN)
"""The `muppetnb` command, for a class whose pupils all have the same dice."""


def seed_entropy(seed):
    """For this process. Ids, unseeded games and numpy's unseeded generators all draw on this one source."""
    random._urandom = random.Random(seed).randbytes


def restore_entropy():
    random._urandom = os.urandom


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=restore_entropy)  # or two forks would make the same ids
