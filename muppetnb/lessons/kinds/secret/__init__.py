"""The `secret` kind of step."""
