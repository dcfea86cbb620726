"""The `play` kind of step."""
