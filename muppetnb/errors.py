"""Refusals: what a user asked for can't be done, and the message says why. Any other exception is a bug."""


class Refusal(ValueError):
    """Widgets show one of these as advice. Nothing has changed."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback, when a cell ends in this."""
        return [str(self), *getattr(self, "__notes__", ())]


class SaveError(Refusal):
    """A save, a code or stored work can't be written or opened. The message names the cause."""
