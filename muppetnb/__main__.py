"""`python -m muppetnb`, for when the `muppetnb` command is not on the PATH."""

import sys

from muppetnb.cli import main

if __name__ == "__main__":
    sys.exit(main())
