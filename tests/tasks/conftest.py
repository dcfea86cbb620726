import pytest

from muppetnb.storage import Store
from tests.tasks.school import School


@pytest.fixture
def school(tmp_path, monkeypatch):
    school = School(tmp_path, monkeypatch, ["Ann Lee", "Bo Diaz", "Cy Wu"])
    yield school
    school.restart()
    Store.use(None)
