"""The `simulate` kind of step."""
