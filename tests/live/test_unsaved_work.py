"""A real server, while a pupil's work can't be written."""

import shutil
from pathlib import Path

import pytest

from tests.live.serving import RunningClass
from tests.live.wire import WiredDevice

pytestmark = pytest.mark.slow


def test_an_answer_outlasts_a_reload_while_it_can_not_be_saved(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "cases/coins.md", tmp_path)
    with RunningClass(tmp_path, "--lesson=coins.md") as run:
        pupil = WiredDevice(run.pupils_link).load().join("Ann")
        run.live.refresh()
        in_the_way = run.live.store_of(*run.live.roster.pupils).path("lesson-coins")
        in_the_way.touch()
        pupil.press("Next")
        pupil.wait_for("chance of three heads")
        pupil.type("Your answer", "1/8")
        pupil.press("Check")
        pupil.wait_for("Tell your teacher")

        pupil.hang_up()
        pupil.load().listen(4)  # by when an ordinary kernel would have been stopped
        assert "work of Ann is not saved" in WiredDevice(run.teachers_link).load().words()
        in_the_way.unlink()
        pupil.wait_for("Right!")
