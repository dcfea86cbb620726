"""The `arena` kind of step."""
