"""Past a stated limit, input is refused inside a cap on time and memory, which only a runaway would reach."""

import json
import os
import subprocess
import sys

import pytest

import muppetnb as mnb
from muppetnb.storage import codes
from tests.boards import ROCK_TEXT, SHOW_TEXT, rock_text

pytestmark = pytest.mark.slow

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
import muppetnb as mnb
file = sys.argv[1]
try:
    {code}
except ValueError as error:
    print(type(error).__name__, error)
"""
TARGETS = " ".join(map(str, range(1, 38)))
OPEN_FIELD = "\n".join([f"P R W {TARGETS}", *[". " * 40] * 40])
TOO_MANY_ROUTES = (
    "rock = mnb.FraggleRock(1, board=mnb.load_board(file)); "
    "rock.arrange({'gobo': 't41'}, todo={'gobo': range(1, 38)}); rock.roll(green=30)"
)
LONG_GAME = json.loads(mnb.FraggleRock().to_json()) | {"actions": [["roll", "turn"]] * 100_001}
READ_BOARD, READ_SAVE, READ_CODE = (
    "mnb.load_board(file)",
    "mnb.load(file)",
    "mnb.from_code(open(file).read())",
)
CASES = {
    "board file": (READ_BOARD, None, "BoardError input is too big"),
    "save file": (READ_SAVE, None, "SaveError input is too big"),
    "code": (READ_CODE, lambda: "MNBGAME:" + "A" * 3_000_000, "too long"),
    "unpacked code": (READ_CODE, lambda: codes.pack("MNBGAME", " " * 50_000_000), "unpacks to more than"),
    "actions": (READ_SAVE, lambda: json.dumps(LONG_GAME), "limit is 100,000"),
    "nesting": (READ_BOARD, lambda: "a = " + "[" * 90_000, "BoardError"),
    "map": (READ_BOARD, lambda: rock_text((". " * 200 + "\n") * 200), "limit is 100 by 100"),
    "faces": (READ_BOARD, lambda: rock_text("P 1 R W", green=[1] * 5000), "limit is 100"),
    "face": (READ_BOARD, lambda: ROCK_TEXT.replace('"turn", 1, 2', '"turn", 10000000, 2'), "from 1 to 30"),
    "steps": (READ_BOARD, lambda: SHOW_TEXT.replace("own 4", "own 40"), "1 to 10 steps"),
    "routes": (
        TOO_MANY_ROUTES,
        lambda: rock_text(OPEN_FIELD, green=[30], arrow="[]").replace("5, 6]", "30]"),
        "routes",
    ),
    "trials": ("mnb.well_jump().simulate(10**15)", lambda: "", "TooBig"),
    "enumeration": ("mnb.green_die().repeat(50).exact()", lambda: "", "simulate"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux resource limits")
@pytest.mark.parametrize("limit", CASES)
def test_past_the_limit_input_is_refused(tmp_path, limit):
    code, content, message = CASES[limit]
    file = tmp_path / "input"
    file.write_text(content() if content else "")
    if content is None:
        os.truncate(file, 2**32)
    command = [sys.executable, "-c", CAPPED.format(code=code), file]
    assert message in subprocess.check_output(
        command, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    )
