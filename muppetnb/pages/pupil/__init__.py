"""A pupil's device in a live class."""
