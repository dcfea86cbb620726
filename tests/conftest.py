import pytest
from hypothesis import HealthCheck, settings

from muppetnb.storage import Store

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _keep_nothing():
    """A test that wants a store on disk says so, with `Store.use`."""
    Store.use(Store(None))
