"""The `compare` kind of step."""
