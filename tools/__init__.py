"""What the Makefile runs. None of this is in the wheel."""
