"""Call it: before a throw, a person says how likely something is."""

from muppetnb.widgets.play.call_it.caller import Caller

__all__ = ["Caller"]
