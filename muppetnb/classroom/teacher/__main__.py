"""Write the guides again after a lesson has changed: python -m muppetnb.classroom.teacher docs/teachers"""

import argparse
from pathlib import Path

from muppetnb.classroom.teacher import simulated
from muppetnb.classroom.teacher.guides import guides

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--replay", action="store_true", help="first play the quoted tournaments again")
    options = parser.parse_args()
    if options.replay:
        simulated.replay()
    for name, text in guides().items():
        (options.folder / name).write_text(text, encoding="utf-8", newline="\n")
