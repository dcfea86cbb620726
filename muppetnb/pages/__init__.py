"""What a pupil, a teacher and a projector see."""
