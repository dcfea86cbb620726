"""A lesson and practice, as a pupil sees them."""
