"""The panels that several kinds of step share."""
