"""The `board` kind of step."""
