"""The course: questions and their feedback, a pupil's work, and the whole class's results."""
