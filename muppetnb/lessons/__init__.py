"""Lessons: their file, their kinds of step, and a pupil working through one."""
