"""The one store for games, answers and markbooks, and the files and codes that carry them elsewhere."""

from muppetnb.storage.journal import Entry, Journal, new_id, stable_id
from muppetnb.storage.store import Store

__all__ = ["Entry", "Journal", "Store", "new_id", "stable_id"]
