"""Assignments and tests: the teacher's tab, a pupil's rooms, and an assignment at home."""
