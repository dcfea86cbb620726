import logging
from logging.handlers import BufferingHandler

import pytest
from hypothesis import HealthCheck, settings

from muppetnb.storage import Store, journal

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _keep_nothing():
    """A test that wants a store on disk says so, with `Store.use`."""
    Store.use(Store(None))


@pytest.fixture(autouse=True)
def _give_up_failed_saves():
    """Or a journal on a disk that a test broke would go on retrying through all the later tests."""
    yield
    while journal._unsaved:
        journal._unsaved.pop()._unwritten.clear()


@pytest.fixture(autouse=True)
def panel_bugs():
    """Log records of what the panels' guards caught. A test that means to cause one takes it out."""
    handler, logger = BufferingHandler(capacity=10**6), logging.getLogger("muppetnb.widgets.panel")
    logger.addHandler(handler)
    yield handler.buffer
    logger.removeHandler(handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A bug that a panel caught fails the test, with its own traceback."""
    try:
        return (yield)
    finally:
        for record in getattr(item, "funcargs", {}).get("panel_bugs", ()):
            raise record.exc_info[1]
