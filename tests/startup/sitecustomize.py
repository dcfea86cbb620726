"""Every kernel and server that a test starts runs this first, as the root's conftest.py arranges."""

import gc

gc.set_threshold(50_000)  # at Python's own pace, collecting takes a sixth of a short life
