"""The minimums in pyproject.toml are true. browser/test_places.py tries them in a page."""

from pathlib import Path

import pytest

from tests.ways_in.environments import lowest_python, run

pytestmark = pytest.mark.slow


def test_every_library_does_its_job_at_its_lowest_version(tmp_path):
    run(lowest_python(), Path(__file__).parent / "ways_in/every_library.py", cwd=tmp_path)
