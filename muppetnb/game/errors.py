"""What goes wrong with saves and codes."""


class SaveError(ValueError):
    """A save or a code can't be written or opened. The message names the cause."""
