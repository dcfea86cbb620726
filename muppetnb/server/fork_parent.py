"""What the process that kernels are forked from imports. In any other process, this does nothing."""

import sys

from muppetnb.server.warm import warm_up_for_forking

if sys.argv[0] == "-c":
    warm_up_for_forking()
