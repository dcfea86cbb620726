"""The `picture` kind of step."""
